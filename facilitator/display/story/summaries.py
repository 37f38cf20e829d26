"""A language model's summaries of the chapters. Each belongs to the very words that it was made from."""

import hashlib
import json
from collections.abc import Callable
from concurrent.futures import Future

from pydantic import TypeAdapter, ValidationError

from facilitator.display.story.tale import Chapter, Tale
from facilitator.errors import FacilitatorError
from facilitator.session.storage import lines_file
from facilitator.session.storage.folder import SUMMARIES
from facilitator.session.storage.store import Store

_STORED = TypeAdapter(dict[str, str])
# A shorter chapter is its own summary.
_FEWEST_WORDS = 25

Summarise = Callable[[str], "Future[str | FacilitatorError]"]
"""A scene -> its summary; or "" if the model's was dropped; or why the model gave none."""


class Summaries:
    def __init__(self, store: Store) -> None:
        self._path = store.folder / SUMMARIES if store.folder else None
        self._ruled_out = store.preferences.ruled_out
        try:
            self._by_key = _STORED.validate_json(self._path.read_bytes()) if self._path else {}
        # They can all be made again.
        except (OSError, ValidationError):
            self._by_key = {}

    def of(self, chapter: Chapter) -> str:
        return self._by_key.get(self._key(chapter), "")

    def missing(self, tale: Tale) -> list[Chapter]:
        long_enough = (each for each in tale.chapters if len(each.retold.split()) >= _FEWEST_WORDS)
        return [each for each in long_enough if self._key(each) not in self._by_key]

    def make(self, chapter: Chapter, summarise: Summarise) -> None:
        """Waits for the model."""
        answer = summarise(chapter.retold).result()
        if isinstance(answer, FacilitatorError):
            raise answer
        self._by_key[self._key(chapter)] = answer

    def save(self, tale: Tale) -> None:
        """Those of this tale, and none that is left from a scene as it was before."""
        kept = {key: self._by_key[key] for key in map(self._key, tale.chapters) if key in self._by_key}
        if self._path and (kept or self._path.exists()):
            lines_file.replace(self._path, _STORED.dump_json(kept))

    def _key(self, chapter: Chapter) -> str:
        return hashlib.sha256(json.dumps([chapter.retold, self._ruled_out]).encode()).hexdigest()
