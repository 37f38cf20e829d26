"""Reads text files and piped lines as people save them, in whatever encoding."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from facilitator.errors import FacilitatorError

Note = Callable[[str], None]

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_UTF8 = re.compile("[\udc80-\udcff]")
_OTHER_KINDS = {b"PK\x03\x04": "a Word or other zipped document", b"{\\rtf": "rich text", b"%PDF": "a PDF"}
# Past this the rest of a line is skipped unread, and the session refuses what is left as too long.
_LINE_CHARS = 100_000


def _encoding(head: bytes, name: str) -> str:
    if marked := next((encoding for mark, encoding in _MARKS if head.startswith(mark)), None):
        return marked
    if kind := next((kind for start, kind in _OTHER_KINDS.items() if head.startswith(start)), None):
        raise FacilitatorError(f"{name} is {kind}. Save it as plain text (UTF-8).")
    if head.count(0) <= len(head) // 100:
        return "utf-8-sig"
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) <= len(head) / 50:
        return "utf-16-be" if even > odd else "utf-16-le"
    raise FacilitatorError(f"{name} is not a text file. Give plain text (UTF-8); a recording goes with --audio.")


def lines_of(stream: io.BufferedReader, name: str, note: Note) -> Iterator[str]:
    """Each line as soon as it has arrived."""
    encoding = _encoding(stream.peek(512)[:512], name)
    errors = "surrogateescape" if encoding == "utf-8-sig" else "replace"
    text = io.TextIOWrapper(stream, encoding, errors)
    told = False
    try:
        while line := text.readline(_LINE_CHARS):
            rest = line
            while len(rest) == _LINE_CHARS and not rest.endswith("\n"):
                rest = text.readline(_LINE_CHARS)
            if _NOT_UTF8.search(line):
                line = line.encode("utf-8", "surrogateescape").decode("cp1252", "replace")
                if not told:
                    note(
                        f"{name} is not UTF-8, so it is read as Windows-1252. If letters look wrong, save it as UTF-8."
                    )
                told = True
            yield line.rstrip("\n")
    finally:
        if not stream.closed:
            text.detach()


def open_text(path: Path) -> io.BufferedReader:
    try:
        stream = path.open("rb")
    except FileNotFoundError:
        raise FacilitatorError(f"{path} does not exist. Check the name and the folder.") from None
    except OSError as error:
        raise FacilitatorError(f"Cannot read {path}: {error.strerror}. Give a text file.") from error
    try:
        _encoding(stream.peek(512)[:512], str(path))
    except FacilitatorError:
        stream.close()
        raise
    return stream


def read_text(path: Path, limit_bytes: int, note: Note) -> str:
    with open_text(path) as stream:
        data = stream.read(limit_bytes + 1)
    if len(data) > limit_bytes:
        raise FacilitatorError(f"{path} is over the limit of {limit_bytes // 1000} kB. Is it the right file?")
    return "\n".join(lines_of(io.BufferedReader(io.BytesIO(data)), str(path), note))
