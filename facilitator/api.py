"""The public API. It is a promise, so it deals in plain values and keeps the internals out of sight."""

import json
import os
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from facilitator.errors import FacilitatorError
from facilitator.games import GAMES
from facilitator.language.script import without_numbers
from facilitator.session import replay, session
from facilitator.session.storage.store import Store
from facilitator.session.table_file import read_table
from facilitator.session.text_file import lines_of, open_text

StrPath = str | os.PathLike[str]
State = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Reply:
    """What was made of one line. The fields are those of a `--json` record."""

    speaker: str | None
    heard: str
    outcome: str
    said: str
    events: list[dict[str, Any]]
    refusal: str | None
    offer: str | None
    suggestions: list[str]
    advice_from: str | None
    fits: bool | None
    state: State | None


class Session:
    """An evening, for one thread. It loads no speech model, and nothing leaves the machine."""

    def __init__(self, folder: StrPath | None = None, *, seed: int | None = None, table: StrPath | None = None) -> None:
        """Starts a session in `folder`, or goes on with the one there. With no folder, nothing is stored."""
        prepared = None if table is None else read_table(GAMES, Path(table), warnings.warn)
        store = Store.in_memory(GAMES, seed) if folder is None else Store.open(GAMES, Path(folder), seed)
        self._session = session.Session(store)
        self._closed = False
        if prepared and self._session.view is None and (reply := self._session.prepare(prepared)).refusal:
            self.close()
            raise FacilitatorError(reply.said)
        for note in store.notes:
            warnings.warn(note, stacklevel=2)

    def say(self, line: str) -> Reply:
        """One line, as in a table script: 'Eric: Facilitator, I go first'."""
        if self._closed:
            raise FacilitatorError("This session is closed. Open it again with Session(folder).")
        if (reply := self._session.say(line)) is None:
            raise FacilitatorError("That line is blank or a comment. Give the words that are said.")
        return Reply(**{key: value for key, value in reply.record.items() if key != "version"})

    @property
    def state(self) -> State | None:
        """As the whole table may see it. None before a game is chosen."""
        view = self._session.view
        return view.model_dump(mode="json") if view else None

    def story(self, to: str = "md") -> str:
        """The evening so far, as `export --story` gives it. `to` is "md" or "html"."""
        from facilitator.display.story.pages import PAGES
        from facilitator.display.story.summaries import Summaries
        from facilitator.display.story.tale import tale_of

        if to not in PAGES:
            raise FacilitatorError("The story is md or html. Ask for one of those.")
        return PAGES[to](tale_of(self._session.store, GAMES), Summaries(self._session.store))

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def read_state(folder: StrPath) -> State | None:
    """The public state of a stored session, even while it is being played."""
    view = Store.read(GAMES, Path(folder)).history.position.view()
    return view.model_dump(mode="json") if view else None


def check_session(folder: StrPath) -> None:
    """As `replay --check`: raises AssertionError at the first difference."""
    if difference := replay.check(Store.read(GAMES, Path(folder))):
        raise AssertionError(f"{os.fspath(folder)}: {difference}")


def check_script(script: StrPath, *, seed: int = 1) -> list[Reply]:
    """Plays a table script, and raises AssertionError at the first `#= KEY VALUE` comment that does not hold."""
    path = Path(script)
    replies: list[Reply] = []
    with open_text(path) as stream, Session(seed=seed) as playing:
        for number, text in enumerate(without_numbers(lines_of(stream, str(path), warnings.warn)), 1):
            line = text.strip()
            if line.startswith("#="):
                _check(line, replies, f"{path}, line {number}")
            elif line and not line.startswith("#"):
                replies.append(playing.say(line))
    return replies


def _check(comment: str, replies: list[Reply], where: str) -> None:
    if len(parts := comment[2:].split(maxsplit=1)) != 2 or not replies:
        raise FacilitatorError(f"{where}: a check is “#= KEY VALUE”, under the line that it is about.")
    key, text = parts
    try:
        expected = json.loads(text)
    except ValueError:
        expected = text
    found: Any = {"outcome": replies[-1].outcome, **(replies[-1].state or {})}
    for part in key.split("."):
        found = found.get(part, "<missing>") if isinstance(found, dict) else "<missing>"
    if found != expected:
        raise AssertionError(f"{where}: {key} is {found!r}, not {expected!r}. It said: {replies[-1].said}")
