"""Writing what came from people's voices."""

import tempfile
from contextlib import suppress
from pathlib import Path

from facilitator.errors import FacilitatorError


def write_private(path: Path, content: bytes) -> None:
    """Writes the file whole or not at all, so that only its owner can read it."""
    partial = None
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".partial", delete=False) as file:
            partial = Path(file.name)
            file.write(content)
        partial.replace(path)
    except OSError as error:
        if partial:
            with suppress(OSError):
                partial.unlink()
        raise FacilitatorError(f"Cannot write {path}: {error.strerror}. Check the disk and the folder.") from error
