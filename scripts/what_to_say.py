"""Writes docs/what-to-say.md from the phrase files: .venv/bin/python scripts/what_to_say.py"""

from pathlib import Path
from statistics import median

from facilitator.games import GAMES
from facilitator.language.reading import phrasebook
from facilitator.language.reading.phrasebook import Tier

PAGE = Path(__file__).parent.parent / "docs" / "what-to-say.md"
OPENING = """\
# What to say

<!-- Made by scripts/what_to_say.py. -->

Say these as they are written, or [in your own words](playing.md#moves-and-talk). Where a line starts with
“Facilitator”, all its phrases need that. Most others work without it while the game is waiting for them."""
# The phrase files that every game shares, in the order in which a table needs them.
SHARED = {
    "table": "Setting up",
    "talking": "Help and corrections",
    "advice": "Advice",
    "care": "Privacy",
    "evening": "The evening",
}
FORMS_OF_A_MOVE = 2
MOVES = {name for game in GAMES.values() for name in game.rules.commands}


def entry(book, intent):
    """A request shows all its examples, since each asks for something else."""
    about = book.about[intent]
    forms = about["examples"][: FORMS_OF_A_MOVE if intent in MOVES else None]
    if any(saying.intent == intent and saying.tier in (Tier.PLAIN, Tier.ALWAYS) for saying in book.sayings):
        forms = [form[0].upper() + form[1:] for form in forms]
    else:
        forms[0] = f"Facilitator, {forms[0]}"
    phrases = ", ".join(f"“{form}”" for form in forms)
    return f"- **{phrases}** {about['does']}." if about["does"] else f"- **{phrases}**"


def by_topic(book, intents):
    topics = {}
    for intent in intents:
        topics.setdefault(book.about[intent]["topic"], []).append(intent)
    return topics


def in_order_of_play(topics, game):
    """A game lists its commands in that order. Topics with none come last."""
    places = {name: place for place, name in enumerate(game.rules.commands)}
    return sorted(topics, key=lambda topic: median(places.get(intent, len(places)) for intent in topics[topic]))


def page():
    common = phrasebook.load(GAMES)
    lines, topics = [OPENING, "\n## Any game"], by_topic(common, common.about)
    for topic in sorted(topics, key=list(SHARED).index):
        lines += [f"\n### {SHARED[topic]}\n", *(entry(common, intent) for intent in topics[topic])]
    for name, game in GAMES.items():
        book = phrasebook.load(GAMES, name)
        lines.append(f"\n## {game.dialect.wording.title}")
        topics = by_topic(book, [intent for intent in book.about if intent not in common.about])
        for topic in in_order_of_play(topics, game):
            lines += [f"\n### {topic.capitalize()}\n", *(entry(book, intent) for intent in topics[topic])]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
