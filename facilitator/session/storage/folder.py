"""The files of a session's folder. The user may keep others beside them, which are never touched."""

import contextlib
import re
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from facilitator.errors import FacilitatorError
from facilitator.session.storage.lines_file import NotStored

JOURNAL, TEXTS, TRANSCRIPT = "journal.jsonl", "move-texts.jsonl", "transcript.jsonl"
LINES_FILES = (TRANSCRIPT, TEXTS, JOURNAL)
AUDIO, VOICES, LOCK = "audio", "voices", "lock"
# Named so that no file of the user's own is taken for one of these.
STORIES = {"html": "facilitator-story.html", "md": "facilitator-story.md"}
SUMMARIES = "facilitator-summaries.json"
_AUDIO_NAME = r"\d{6,}(?:-\d+)?\.flac"


def locked(folder: Path) -> BaseFileLock:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not any(folder.iterdir()):
            folder.chmod(0o700)
        lock = FileLock(folder / LOCK, mode=0o600, thread_local=False)
        lock.acquire(blocking=False)
    except Timeout:
        raise FacilitatorError(f"{folder} is open in another Facilitator. End that one first.") from None
    except (FileExistsError, NotADirectoryError):
        raise FacilitatorError(f"{folder} is a file, or inside one. A session needs a folder.") from None
    except OSError as error:
        raise NotStored(folder, error) from error
    return lock


def unused(path: Path, ending: str = "") -> Path:
    """This name, or the first like it that is free."""
    found, number = path.with_name(path.name + ending), 1
    while found.exists():
        number += 1
        found = path.with_name(f"{path.name}-{number}{ending}")
    return found


def new_audio(folder: Path, line: int) -> Path:
    return unused(folder / AUDIO / f"{line:06}", ".flac")


def audio_named(folder: Path, name: str | None) -> list[Path]:
    """Nothing for a name that we would not have given, so that an edited transcript cannot point at other files."""
    return [folder / AUDIO / name] if name and re.fullmatch(_AUDIO_NAME, name) else []


def all_audio(folder: Path) -> list[Path]:
    """What the transcript names, even in a damaged line."""
    try:
        transcript = (folder / TRANSCRIPT).read_text(encoding="utf-8", errors="replace")
    except OSError:
        return []
    return [folder / AUDIO / name for name in re.findall(f'"audio": ?"({_AUDIO_NAME})"', transcript)]


def voice_prints(folder: Path) -> Path:
    return folder / VOICES / "voices.json"


def leftovers(folder: Path) -> list[Path]:
    """Torn ends, drafts and the story, which may hold anybody's words."""
    beside = [folder / f"{name}{ending}" for name in LINES_FILES for ending in (".torn", ".new", ".torn.new")]
    beside += [folder / f"{name}{ending}" for name in (*STORIES.values(), SUMMARIES) for ending in ("", ".new")]
    return [*beside, *drafts_in(folder / AUDIO), *drafts_in(folder / VOICES)]


def drafts_in(folder: Path) -> list[Path]:
    return list(folder.glob("tmp????????.partial"))


def remove(paths: list[Path]) -> None:
    for path in paths:
        try:
            path.unlink(missing_ok=True)
        except NotADirectoryError:
            continue
        except OSError as error:
            raise NotStored(path, error) from error


def remove_if_empty(*folders: Path) -> None:
    for folder in folders:
        with contextlib.suppress(OSError):
            folder.rmdir()
