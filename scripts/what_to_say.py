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

Say “Facilitator”, and then anything on this page, as it is written or in your own words. Where there is a ✓, you can
leave out “Facilitator” while the game is waiting for you to say that. In place of “I”, you can name a player or a
character. [Playing](playing.md#moves-and-talk) explains how it knows a move from ordinary talk.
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
