"""The free text of moves. It lies beside the journal, which holds only its ids, so that it can be erased."""

from collections.abc import Iterable
from typing import Any

from facilitator.core.history import Move
from facilitator.core.texts import Marked, dumped_with, own_texts, texts_in
from facilitator.frozen import Frozen
from facilitator.session.storage.journal import Moved

_OWN, _QUOTED, _STAND_IN = "$own", "$quoted", "else"
REFERENCE = b'{"$'
"""Every record that refers to a text has these bytes in it."""


class Text(Frozen):
    id: int
    text: str
    """Empty once it is erased."""


def given_by(move: Move) -> list[str]:
    """The words that the table heard in it. Those of a secret move count as given by the move that shows them."""
    spoken = own_texts(command for command in move.commands if not command.private)
    return spoken or [each.text for each in texts_in(event for event in move.public_events if event.reveals)]


class Texts:
    def __init__(self, texts: Iterable[Text] = ()) -> None:
        self.by_id: dict[int, str] = {}
        self._ids: dict[str, int] = {}
        self.add({text.id: text for text in texts}.values())

    def add(self, texts: Iterable[Text]) -> None:
        for each in texts:
            self.by_id[each.id] = each.text
            self._ids[each.text] = each.id

    def erase(self, ids: Iterable[int]) -> list[str]:
        """Returns the words that they held."""
        gone = {each: text for each in ids if (text := self.by_id.get(each))}
        for each, text in gone.items():
            self.by_id[each] = ""
            self._ids.pop(text, None)
        return list(gone.values())

    def filed(self, record: Moved, move: Move) -> tuple[Moved, list[Text]]:
        """The record as the journal holds it, and the texts that are new with it. They are not yet added."""
        new: dict[str, int] = {}

        def id_of(text: str) -> int:
            return self._ids.get(text) or new.setdefault(text, max(self.by_id, default=0) + len(new) + 1)

        def reference(marked: Marked) -> dict[str, object]:
            stand_in = {_STAND_IN: marked.stand_in} if marked.stand_in else {}
            return {_OWN if marked.own else _QUOTED: id_of(marked.text), **stand_in}

        filed = record.but(
            commands=tuple(dumped_with(command, reference) for command in move.commands),
            events=tuple(dumped_with(event, reference) for event in move.events),
            gives=tuple(dict.fromkeys(map(id_of, given_by(move)))),
        )
        return filed, [Text(id=number, text=text) for text, number in new.items()]

    def filled(self, filed: Moved, stand_in: str = "") -> Moved:
        """With the words in place of their ids. Raises ValueError for an id that is unknown."""
        events = (event for event in filed.events if not any(map(self._is_erased_own, event.values())))
        return filed.but(
            commands=tuple(self._filled(command, stand_in) for command in filed.commands),
            events=tuple(self._filled(event, stand_in) for event in events),
        )

    def _is_erased_own(self, value: Any) -> bool:
        return isinstance(value, dict) and _OWN in value and not self._filled(value, "")

    def _filled(self, value: Any, stand_in: str) -> Any:
        if isinstance(value, list):
            items = ((item, self._filled(item, stand_in)) for item in value)
            return [filled for item, filled in items if filled != "" or item == ""]
        if not isinstance(value, dict):
            return value
        if (number := value.get(_OWN, value.get(_QUOTED))) is None:
            return {name: self._filled(each, stand_in) for name, each in value.items()}
        if number not in self.by_id:
            raise ValueError(f"the words that it calls text {number} are missing from the file beside it")
        return self.by_id[number] or value.get(_STAND_IN, stand_in)


def ids_in(value: Any) -> set[int]:
    """Of all the texts that some part of a filed record refers to."""
    if isinstance(value, dict):
        number = value.get(_OWN, value.get(_QUOTED))
        return {number} if isinstance(number, int) else ids_in(list(value.values()))
    return set().union(*map(ids_in, value)) if isinstance(value, list | tuple) else set()
