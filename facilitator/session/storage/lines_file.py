"""An append-only file of JSON lines that survives a kill, a full disk and a flipped byte."""

import contextlib
import json
import os
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from facilitator.errors import FacilitatorError

_CHECK_BYTES = len(b',"crc":"00000000"}')
_BOM = b"\xef\xbb\xbf"


class NotStored(FacilitatorError):
    """The disk would not take a record. The file is as it was before."""

    def __init__(self, path: Path, error: OSError) -> None:
        super().__init__(
            f"Could not write to {path}: {error.strerror or error}. Free some space or mend the disk, "
            "then say it again; all that was announced before is safe."
        )
        self.cause = f"{path}: {error.strerror or error}"


class Damaged(FacilitatorError):
    def __init__(self, path: Path, line: int, reason: str) -> None:
        super().__init__(
            f"{path} is damaged at line {line}: {reason}. The file is left as it is. "
            f'To copy what is sound into a new session, run: facilitator recover "{path.parent}"'
        )
        self.line = line


def seal(record: str) -> bytes:
    """A JSON object as a line, with the checksum of all before it as its last key."""
    body = record.encode()[:-1]
    return b'%s,"crc":"%08x"}\n' % (body, zlib.crc32(body))


def unseal(line: bytes) -> bytes | None:
    """The object without its checksum, or None if that does not match."""
    line = line.strip()
    body = line[:-_CHECK_BYTES]
    return body + b"}" if line[-_CHECK_BYTES:] == b',"crc":"%08x"}' % zlib.crc32(body) else None


@dataclass(frozen=True)
class Contents:
    records: list[tuple[int, bytes]]
    """The sound ones, each with its line number."""
    damaged: list[int]
    torn: bytes
    """What a write that was cut short left at the end."""
    first: object
    """The first line as JSON, checked or not, since a later format may seal its lines another way."""


def read(path: Path) -> Contents:
    try:
        data = path.read_bytes().removeprefix(_BOM)
    except FileNotFoundError:
        data = b""
    except OSError as error:
        raise FacilitatorError(f"Could not read {path}: {error.strerror}. Check its permissions.") from error
    lines = data.split(b"\n")
    records, damaged = [], []
    for number, line in enumerate(lines, 1):
        if record := unseal(line):
            records.append((number, record))
        elif line.strip():
            damaged.append(number)
    # Only a line with no end can be an unfinished write; a whole one that fails its check was once announced.
    torn = lines[damaged.pop() - 1] if damaged and damaged[-1] == len(lines) else b""
    try:
        first = json.loads(lines[0])
    except (ValueError, RecursionError):
        first = None
    return Contents(records, damaged, torn, first)


def _open_private(path: Path, mode: str) -> BinaryIO:
    return open(path, mode, buffering=0, opener=lambda name, flags: os.open(name, flags, 0o600))  # type: ignore[return-value]


def _write_all(file: BinaryIO, data: bytes) -> None:
    while data:
        data = data[file.write(data) :]
    os.fsync(file.fileno())


def _sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and needs no such step.
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def replace(path: Path, data: bytes) -> None:
    """Writes the whole file anew, so that a kill leaves either the old one or the new."""
    draft = path.with_name(path.name + ".new")
    try:
        with _open_private(draft, "wb") as file:
            _write_all(file, data)
        draft.replace(path)
        _sync_folder(path.parent)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise NotStored(path, error) from error


def append(path: Path, *records: str) -> None:
    """On return the records are on disk. On failure no part of them is."""
    try:
        with _open_private(path, "a+b") as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - 1, 0))
            start = b"" if file.read(1) in (b"", b"\n") else b"\n"
            try:
                _write_all(file, start + b"".join(map(seal, records)))
            except OSError:
                file.truncate(size)
                raise
    except OSError as error:
        raise NotStored(path, error) from error


def write_over(path: Path, change: Callable[[bytes], str | None]) -> None:
    """Changes records in place, as far as the disk allows. `change` gives a shorter one, "" for none, or None."""
    with contextlib.suppress(OSError), _open_private(path, "r+b") as file:
        at = 0
        for line in file.read().split(b"\n"):
            if (record := unseal(line)) and (new := change(record)) is not None:
                file.seek(at)
                file.write((seal(new).rstrip() if new else b"").ljust(len(line)))
            at += len(line) + 1
        os.fsync(file.fileno())


def set_aside(path: Path, torn: bytes) -> Path:
    """Moves a torn end into a file beside it."""
    aside = path.with_name(path.name + ".torn")
    replace(aside, (aside.read_bytes() if aside.exists() else b"") + torn + b"\n")
    replace(path, path.read_bytes()[: -len(torn)])
    return aside
