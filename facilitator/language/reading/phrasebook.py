"""Loads the phrase files. docs/architecture.md describes their format."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any

from facilitator.language.dialect import SpokenGames
from facilitator.language.grammar.openings import Openings, openings
from facilitator.language.grammar.phrases import Phrase
from facilitator.language.grammar.syntax import Node, parse

COMMON = Path(__file__).parents[1] / "phrases"
EVERYWHERE = "everywhere.toml"
"""A game's file of phrases that are understood in any game, so that a request for its advice gets an answer."""
_DISAGREES = re.compile(r"^I (also |just |now |then |still )?(?!was\b|always\b|sometimes\b)(\w*[^\Ws]s|passes)\b")
_BARE = {"is": "am", "has": "have", "goes": "go", "does": "do", "tries": "try"} | {
    verb + "es": verb for verb in ("pass", "cash", "toss", "search", "veto")
}
_LIST = re.compile(r"\{(\w+)(?::\w+)?\}")
_VERB = re.compile(r"~(\w+)/(\w+)(?:/(\w+))?")


class Tier(StrEnum):
    """How much a phrase proves that a move is meant. After the wake word, the first three all act."""

    PLAIN = "plain"
    """In the game's own terms: it needs no wake word while the game awaits it."""
    LIKELY = "likely"
    """It could be ordinary talk, so with no wake word it is only offered."""
    ADDRESSED = "addressed"
    FOLLOWS = "follows"
    """It counts only behind another move in the same breath: 'at the ferry'."""
    PROPOSED = "proposed"
    """One player's idea for another, which is offered: 'How about Light Fingers?'"""
    ALWAYS = "always"
    """It never needs the wake word, and counts even as a question."""
    UNFINISHED = "unfinished"
    """A move with a piece missing, which is asked for."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Saying(Phrase):
    tier: Tier
    template: str
    openings: Openings
    ask: str = ""
    """For an unfinished move: the question, and the template of its answer."""
    answer: str = ""
    after: tuple[str, ...] = ()
    """For a phrase that follows: the moves that it can follow."""


@dataclass(frozen=True, eq=False)
class Phrasebook:
    sayings: tuple[Saying, ...]
    rules: Mapping[str, Node]
    about: Mapping[str, dict[str, Any]]
    """For each intent, its `topic` (the file's name), `does` and `examples`."""
    borrowed_lists: frozenset[str]
    """The lists that the `EVERYWHERE` files name. Where this game has no such list, it is empty."""


def load(games: SpokenGames, game: str | None = None) -> Phrasebook:
    """The phrases that are understood while that game is played, or before one is chosen."""
    own = games[game].dialect.phrases if game else None
    return _load(own, tuple(each.dialect.phrases for each in games.values()))


@cache
def _load(own: Path | None, folders: tuple[Path, ...]) -> Phrasebook:
    shared = [folder / EVERYWHERE for folder in folders if (folder / EVERYWHERE).is_file()]
    paths = [path for folder in (own, COMMON) if folder for path in sorted(folder.glob("*.toml")) if path not in shared]
    files = [(path.stem, tomllib.loads(path.read_text(encoding="utf-8"))) for path in (*paths, *shared)]
    rules = {name: _parsed(template) for _, file in files for name, template in file.pop("rules", {}).items()}
    sayings = tuple(
        saying for _, file in files for intent, entry in file.items() for saying in _sayings(intent, entry, rules)
    )
    about: dict[str, dict[str, Any]] = {}
    for topic, file in files:
        for intent, entry in file.items():
            if "does" in entry:
                about[intent] = {"topic": topic, "does": entry["does"], "examples": entry.get("examples", [])}
            elif "examples" in entry:
                about[intent]["examples"] += entry["examples"]
    borrowed = (name for path in shared for name in _LIST.findall(path.read_text(encoding="utf-8")))
    return Phrasebook(sayings, rules, about, frozenset(borrowed))


def saying(intent: str, tier: Tier, template: str, rules: Mapping[str, Node], **more: Any) -> Saying:
    """A template that starts with '^' counts only as the whole of what was said."""
    node = _parsed(template.removeprefix("^"))
    return Saying(
        intent,
        node,
        expected=tier not in (Tier.ADDRESSED, Tier.FOLLOWS),
        alone=template.startswith("^"),
        closing=tier == Tier.UNFINISHED,
        tier=tier,
        template=template,
        openings=openings(node, rules),
        **more,
    )


def agreed(phrase: str) -> str:
    """A phrase that was put together by its sound may have "I seeks" in it."""
    return _DISAGREES.sub(lambda found: f"I {found[1] or ''}{_BARE.get(found[2], found[2][:-1])}", phrase)


def _parsed(template: str) -> Node:
    """'~seek/seeking' stands for the ways to say that one does it now; a third form replaces 'seeks'."""

    def forms(verb: re.Match[str]) -> str:
        bare, ongoing, third = verb.groups()
        return f"([<also>] ([<will> [<also>]] {bare}|{third or bare + 's'})|<am> [<also>] {ongoing})"

    return parse(_VERB.sub(forms, template))


def _sayings(intent: str, entry: dict[str, Any], rules: Mapping[str, Node]) -> Iterator[Saying]:
    for key, templates in entry.items():
        if key == Tier.UNFINISHED:
            for each in templates:
                yield saying(intent, Tier.UNFINISHED, each["say"], rules, ask=each["ask"], answer=each["answer"])
        elif key not in ("does", "examples", "after"):
            after = tuple(entry.get("after", ()))
            yield from (saying(intent, Tier(key), template, rules, after=after) for template in templates)
