"""Writes docs/what-to-say.md from the phrase files: .venv/bin/python scripts/what_to_say.py"""

from itertools import groupby
from pathlib import Path

from facilitator.games import GAMES
from facilitator.language.reading import phrasebook
from facilitator.language.reading.phrasebook import Tier

PAGE = Path(__file__).parent.parent / "docs" / "what-to-say.md"
OPENING = """\
# What to say

<!-- Made from the phrase files by scripts/what_to_say.py. -->

Everything here works after the wake word, “Facilitator”, and in your own words too. A ✓ marks what needs no
wake word while the game is waiting for it from you. Where an example says “I”, a player's or a character's name works
too. [Playing](playing.md) tells how moves are told from talk.
"""


def section(title, book, intents):
    unasked = {saying.intent for saying in book.sayings if saying.tier in (Tier.PLAIN, Tier.ALWAYS)}
    yield f"\n## {title}"
    for topic, group in groupby(intents, key=lambda intent: book.about[intent]["topic"]):
        yield f"\n### {topic.capitalize()}\n\n| To do this | Say | |\n| --- | --- | --- |"
        for intent in group:
            about = book.about[intent]
            yield f"| {about['does']} | {' · '.join(about['examples'])} | {'✓' * (intent in unasked)} |"


def page():
    common = phrasebook.load(GAMES)
    lines = [OPENING.rstrip(), *section("Any game", common, common.about)]
    for name, game in GAMES.items():
        book = phrasebook.load(GAMES, name)
        lines += section(
            game.dialect.wording.title, book, [intent for intent in book.about if intent not in common.about]
        )
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
