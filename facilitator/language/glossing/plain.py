"""The plain sentence for each of the network's labels. docs/reader.md describes plain.toml."""

import re
import tomllib
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

from facilitator.frozen import Frozen
from facilitator.language.dialect import Slots
from facilitator.language.grammar.words import number_words
from facilitator.text import listed

COMMON = Path(__file__).parent.parent / "sentences"
MOVER = "player"
_SLOT = re.compile(r"\{(\w+)(\+?)\}")
_VERB = re.compile(r"(\w+)/(\w+)")


class Plain(Frozen):
    say: dict[str, list[str]] = {}  # noqa: RUF012 - pydantic copies defaults
    """By label, its sentences. The first whose slots are all filled is used."""
    reckoned_from: dict[str, list[str]] = {}  # noqa: RUF012
    """By move, the slots that the game works its sentence's slots out from."""
    cues: dict[str, str] = {}  # noqa: RUF012
    """By move, the words of which an overheard line needs one. For moves that much ordinary talk resembles."""
    in_place_of: dict[str, list[str]] = {}  # noqa: RUF012
    """By label, the others that mean it while it is timely and they are not."""
    declined: dict[str, str] = {}  # noqa: RUF012
    """The label that a "no" to an invitation has."""
    repeats: tuple[str, ...] = ()
    """Labels that one line can have several times."""
    final: tuple[str, ...] = ()
    """Moves that end something or give it up."""
    flow: tuple[str, ...] = ()
    """Moves that, made out of their time, show that the table has gone on."""

    def slots(self, label: str) -> list[str]:
        named = (
            name
            for template in self.say.get(label) or self.say.get(label.split()[0], [])
            for name, _ in _SLOT.findall(template)
        )
        own = (MOVER if name in ("I", "my") else name for name in named)
        return list(dict.fromkeys((*own, *self.reckoned_from.get(label.split()[0], ()))))

    def sentences(self, label: str, slots: Slots) -> list[str]:
        """None, if a slot is missing or has more values than the move can take."""
        values: dict[str, list[Any]] = defaultdict(list)
        for slot, value in slots:
            values[slot].append(value)
        for template in self.say.get(label, ()):
            needed = {name: bool(joined) for name, joined in _SLOT.findall(template) if name not in ("I", "my")}
            if all(values[name] for name in needed):
                single = [name for name in (*needed, MOVER) if values[name] and not needed.get(name)]
                return [
                    _filled(template, values | each) for each in self._rounds(label, {n: values[n] for n in single})
                ]
        return []

    def _rounds(self, label: str, values: dict[str, list[Any]]) -> list[dict[str, list[Any]]]:
        several = {slot: each for slot, each in values.items() if len(set(each)) > 1}
        if not several:
            return [{}]
        counts = {len(each) for each in several.values()}
        if label not in self.repeats or len(counts) > 1:
            return []
        return [{slot: [each[at]] for slot, each in several.items()} for at in range(counts.pop())]


def _filled(template: str, values: dict[str, list[Any]]) -> str:
    mover = values[MOVER][0] if values.get(MOVER) else None
    subjects = {"I": mover or "I", "my": f"{mover}'s" if mover else "my"}

    def written(slot: re.Match[str]) -> str:
        if slot[1] in subjects:
            return subjects[slot[1]]
        words = ["-".join(number_words(each)) if isinstance(each, int) else each for each in values[slot[1]]]
        return listed(words) if slot[2] else words[0]

    return _SLOT.sub(written, _VERB.sub(r"\2" if mover else r"\1", template))


@cache
def load(folder: Path | None) -> Plain:
    """A game's, with those of every game."""
    merged: dict[str, Any] = {}
    for path in (each / "plain.toml" for each in (COMMON, folder) if each and (each / "plain.toml").is_file()):
        for key, value in tomllib.loads(path.read_text(encoding="utf-8")).items():
            merged[key] = merged.get(key, {}) | value if isinstance(value, dict) else merged.get(key, []) + value
    return Plain.model_validate(merged)
