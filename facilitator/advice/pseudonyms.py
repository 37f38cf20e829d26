"""Keeps the players' names from a language model, which hears of them only by their characters'."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from facilitator.core.game import View
from facilitator.text import fold

_NOBODY = "someone"
# Names that are also everyday words, and so count only with their capital.
_ALSO_WORDS = (  # noqa: SIM905 - reads better as a line
    "will mark may june april bill pat sue rob bob jack grace hope faith joy art ray dawn frank guy max sky river "
    "lily iris ivy jade amber holly robin chase hunter grant drew miles wade nick rich don a i me an he so the of"
).split()
_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class Pseudonyms:
    by_word: tuple[tuple[str, str], ...] = ()
    """Each word of each player's name, folded, with what is sent in its place."""

    @classmethod
    def of(cls, view: View, other_names: Mapping[str, str]) -> "Pseudonyms":
        characters = {player: seat.character for player, seat in view.players.items()}
        in_story = {fold(word) for name in characters.values() for word in _WORD.findall(name)}
        called = {**other_names, **{name: name for name in (*characters, *view.others)}}
        found = {
            fold(word): characters.get(player, _NOBODY)
            for name, player in called.items()
            for word in _WORD.findall(name)
        }
        return cls(tuple((word, name) for word, name in found.items() if word not in in_story))

    def within(self, value: Any) -> Any:
        """Applied to every text in some lists and dicts, but not to their keys."""
        if isinstance(value, Mapping):
            return {key: self.within(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [self.within(each) for each in value]
        return self.applied(value) if isinstance(value, str) else value

    def applied(self, text: str) -> str:
        names = dict(self.by_word)
        sent, at, last = "", 0, None
        for word in _WORD.finditer(text):
            name = None if word[0] in _ALSO_WORDS or word[0] == "I" else names.get(fold(word[0]))
            if name:
                # "Mary Ann" is one name.
                goes_on = name == last and text[at : word.start()] in (" ", "-")
                sent, at = sent if goes_on else sent + text[at : word.start()] + name, word.end()
            last = name
        return sent + text[at:]
