"""Reads text files and piped lines as people save them, in whatever encoding."""

import io
import re
import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from facilitator.errors import FacilitatorError
from facilitator.text import clean

Note = Callable[[str], None]

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_SAMPLE_BYTES = 1_000_000
_OTHER_KINDS = {b"PK\x03\x04": "a Word or other zipped document", b"{\\rtf": "rich text", b"%PDF": "a PDF"}
# Past this the rest of a line is skipped unread, and the session refuses what is left as too long.
_LINE_CHARS = 100_000


def _encoding(stream: io.BufferedReader, name: str) -> str:
    """Of all that has arrived. It takes nothing from the stream, and waits for no more than a pipe's first bytes."""
    import chardet

    sample = stream.peek()
    if kind := next((kind for start, kind in _OTHER_KINDS.items() if sample.startswith(start)), None):
        raise FacilitatorError(f"{name} is {kind}. Save it as plain text (UTF-8).")
    # A terminal's colour codes are no sign of a binary file.
    encoding = chardet.detect(
        sample.replace(b"\x1b", b" "), max_bytes=_SAMPLE_BYTES, include_encodings=_ENCODINGS, compat_names=False
    )["encoding"]
    if encoding is None:
        raise FacilitatorError(f"{name} is not a text file. Give plain text (UTF-8); a recording goes with --audio.")
    # What a pipe has yet to bring need not be ASCII.
    return "utf-8" if encoding == "ascii" else encoding


def lines_of(stream: io.BufferedReader, name: str, note: Note) -> Iterator[str]:
    """Each line as soon as it has arrived."""
    text = io.TextIOWrapper(stream, _encoding(stream, name), "replace")
    if text.encoding == "cp1252":
        note(f"{name} is not UTF-8, so it is read as Windows-1252. If letters look wrong, save it as UTF-8.")
    told = False
    try:
        while line := text.readline(_LINE_CHARS):
            rest = line
            while len(rest) == _LINE_CHARS and not rest.endswith("\n"):
                rest = text.readline(_LINE_CHARS)
            if "\ufffd" in line and not told:
                note(f"{name} has letters that cannot be read. Save it as UTF-8.")
                told = True
            yield line.rstrip("\n")
    finally:
        if not stream.closed:
            text.detach()


def open_text(path: Path) -> io.BufferedReader:
    try:
        stream: io.BufferedReader = io.BufferedReader(io.FileIO(path), _SAMPLE_BYTES)
    except FileNotFoundError:
        raise FacilitatorError(f"{path} does not exist. Check the name and the folder.") from None
    except OSError as error:
        raise FacilitatorError(f"Cannot read {path}: {error.strerror}. Give a text file.") from error
    try:
        _encoding(stream, str(path))
    except FacilitatorError:
        stream.close()
        raise
    return stream


def read_text(path: Path, limit_bytes: int, note: Note) -> str:
    with open_text(path) as stream:
        data = stream.read(limit_bytes + 1)
    if len(data) > limit_bytes:
        raise FacilitatorError(f"{path} is over the limit of {limit_bytes // 1000} kB. Is it the right file?")
    return "\n".join(lines_of(io.BufferedReader(io.BytesIO(data), _SAMPLE_BYTES), str(path), note))


def read_toml(path: Path, limit_bytes: int, note: Note) -> dict[str, Any]:
    return _parsed(read_text(path, limit_bytes, note), path)


def _parsed(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        # What a word processor does to quotes and spaces is no mistake of the writer's.
        plain = re.sub(r"[^\S\n]", " ", re.sub("[“”„]", '"', text))
        plain = re.sub(r"(?<=[=\[,\s])‘|’(?=\s*(?:[,\]]|$))", "'", plain, flags=re.MULTILINE)
        if plain != text:
            return _parsed(plain, path)
        at = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        line = clean(text.split("\n")[int(at[1]) - 1]) if at else ""
        hint = " Text with backslashes, such as a folder on Windows, goes in single quotes." if "\\" in line else ""
        # A setting can be a key, and a message gets pasted into bug reports.
        shown = f" The line is: {line[:80]}" if line and "key" not in line.casefold() else ""
        raise FacilitatorError(f"{path} is not valid TOML: {error}.{hint}{shown}") from error
