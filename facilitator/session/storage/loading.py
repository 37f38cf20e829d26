"""Turns the lines of a session's files into records, or names the line that is wrong."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from facilitator.errors import FacilitatorError
from facilitator.session.storage.folder import JOURNAL
from facilitator.session.storage.journal import FORMAT, Header
from facilitator.session.storage.lines_file import Contents, Damaged

BAD_CHECKSUM = "it does not match its checksum"
Kind = TypeVar("Kind")


def read_header(folder: Path, contents: Contents) -> Header:
    if not (folder / JOURNAL).is_file():
        raise FacilitatorError(f"{folder} holds no session: it has no {JOURNAL}. `facilitator sessions` lists yours.")
    found = contents.first.get("format") if isinstance(contents.first, dict) else None
    if isinstance(found, int) and found > FORMAT:
        raise FacilitatorError(
            f"{folder} is a session of format {found}, and this Facilitator reads up to format {FORMAT}. "
            "Upgrade Facilitator to open it; nothing has been changed."
        )
    try:
        if contents.records and not (contents.damaged and contents.damaged[0] < contents.records[0][0]):
            return Header.model_validate_json(contents.records[0][1])
    except ValidationError as error:
        raise Damaged(folder / JOURNAL, 1, reason(error)) from error
    raise Damaged(folder / JOURNAL, 1, "it is not a session's first record")


def records_of(path: Path, contents: Contents, parse: Callable[[bytes], Kind]) -> list[Kind]:
    if contents.damaged:
        raise Damaged(path, contents.damaged[0], BAD_CHECKSUM)
    found = []
    for number, data in contents.records:
        try:
            found.append(parse(data))
        except ValidationError as error:
            raise Damaged(path, number, reason(error)) from error
    return found


def reason(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return f"{'.'.join(map(str, first['loc'])) or 'the record'}: {first['msg']}"
    return str(error) if isinstance(error, ValueError) else "its events do not fit the game at that point"
