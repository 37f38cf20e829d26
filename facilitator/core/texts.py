"""Marks the fields of commands and events that hold people's own words, so that they can be stored apart and erased.

A game gives such a field the type `OwnText` or `QuotedText` in place of `str`. Once the words are erased:

- the field is empty, or an item of a tuple is left out;
- an event whose `OwnText` is erased is left out whole, since it only recorded those words;
- the game's `awaited` asks again for any that it needs.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, PlainSerializer, SerializationInfo

from facilitator.text import fold


@dataclass(frozen=True)
class Marked:
    text: str
    own: bool
    """The words are given here, and not repeated from an earlier move."""
    stand_in: str
    """What the field holds once they are erased."""


def marked(own: bool, stock: Iterable[str] = (), stand_in: str = "") -> PlainSerializer:
    """`stock` is the game's own words for such a field, which are nobody's to erase."""
    known = {fold(each) for each in (*stock, stand_in) if each}

    def dumped(text: str, info: SerializationInfo) -> Any:
        if not (callable(info.context) and text) or fold(text) in known:
            return text
        return info.context(Marked(text, own, stand_in))

    return PlainSerializer(dumped, when_used="json")


OwnText = Annotated[str, marked(own=True)]
QuotedText = Annotated[str, marked(own=False)]


def dumped_with(value: BaseModel, put: Callable[[Marked], object]) -> dict[str, Any]:
    """As JSON, with what `put` gives in the place of each marked text."""
    return value.model_dump(mode="json", context=put)


def texts_in(values: Iterable[BaseModel]) -> list[Marked]:
    found: list[Marked] = []
    for value in values:
        dumped_with(value, found.append)
    return found


def own_texts(values: Iterable[BaseModel]) -> list[str]:
    return [each.text for each in texts_in(values) if each.own]
