"""Models as their makers publish them: fetched by file name, read with NumPy alone, and installed once.

Some mirrors of the hub serve the files, and refuse to list them.
"""

import hashlib
import json
import math
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from facilitator.errors import FacilitatorError

# NumPy has no bfloat16. It is the upper half of a float32.
_FLOATS = {"F64": "<f8", "F32": "<f4", "F16": "<f2", "BF16": "<u2"}


@dataclass(frozen=True)
class Repository:
    name: str
    into: Path | None
    """None looks only in the hub's own cache, where another program may have left a copy."""

    def get(self, file: str) -> Path:
        from huggingface_hub import hf_hub_download

        # The name of a shard is the repository's own to give.
        if not re.fullmatch(r"\w[\w.-]*", file):
            raise ValueError("a file's name is not a plain one")
        if self.into is None:
            return Path(hf_hub_download(self.name, file, local_files_only=True))
        return _download(self.name, self.into / file)

    def get_if_there(self, file: str) -> Path | None:
        from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError

        try:
            return self.get(file)
        except LocalEntryNotFoundError:
            return None
        except HfHubHTTPError as error:
            # A server in trouble must not pass for a file that the model lacks.
            if error.response.status_code != 404:
                raise
            return None

    def get_weights(self) -> None:
        """Large ones come in shards, which an index names."""
        if not self.get_if_there("model.safetensors"):
            index = json.loads(self.get("model.safetensors.index.json").read_bytes())
            for shard in sorted(set(index["weight_map"].values())):
                self.get(shard)


def _download(repository: str, path: Path) -> Path:
    """Goes on from what an earlier run left. The client's own download throws that away."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url
    from huggingface_hub.file_download import http_get
    from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

    url = hf_hub_url(repository, path.name)
    found = get_hf_file_metadata(url)
    # Named for the version, so that one file is never made of two.
    part = path.with_name(f"{path.name}.{hashlib.sha256(f'{found.etag} {found.size}'.encode()).hexdigest()[:12]}.part")
    if path.is_file() and part.with_suffix(".done").is_file():
        return path
    path.parent.mkdir(parents=True, exist_ok=True)
    had = part.stat().st_size if part.is_file() else 0
    headers = {**build_hf_headers(), "Accept-Encoding": "identity"}
    for start in dict.fromkeys((had if found.etag and had <= (found.size or 0) else 0, 0)):
        with part.open("r+b" if start else "wb") as file:
            file.seek(start)
            try:
                http_get(
                    url,
                    file,
                    resume_size=start,
                    headers=headers,
                    expected_size=found.size,
                    displayed_filename=path.name,
                )
            except OSError:
                # Older clients add the whole file to the part, if the server cannot send only the rest.
                if not (start and file.tell() > (found.size or 0)):
                    raise
                continue
        if not start or _is_sound(part, found.etag or ""):
            break
    part.replace(path)
    part.with_suffix(".done").touch()
    return path


def _is_sound(path: Path, etag: str) -> bool:
    """A flat battery can leave rubbish at the end of a part. The tag of a large file is its SHA-256."""
    with path.open("rb") as file:
        return len(etag) != 64 or hashlib.file_digest(file, "sha256").hexdigest() == etag


def installed(place: Path, called: str, is_ready: Callable[[Path], bool], build: Callable[[Path, Path], None]) -> Path:
    """`build` gets a folder for its downloads, and an empty one to fill.

    The first is kept after a failure, so that the next try goes on from there. The second is renamed to `place` when
    it is whole, so that half a model is never found.
    """
    if is_ready(place):
        return place
    from filelock import FileLock

    downloads = place.with_name(f"{place.name}.download")
    try:
        place.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(place.with_name(f"{place.name}.lock")):
            if is_ready(place):
                return place
            with tempfile.TemporaryDirectory(dir=place.parent, prefix=f"{place.name}.") as scratch:
                built = Path(scratch) / "model"
                built.mkdir()
                build(downloads, built)
                shutil.rmtree(place, ignore_errors=True)
                built.rename(place)
            shutil.rmtree(downloads, ignore_errors=True)
    except OSError as error:
        raise FacilitatorError(
            f"The {called} could not be stored in {place.parent} ({error.strerror or error}). "
            "Make room there, or set FACILITATOR_CACHE to another folder."
        ) from error
    return place


class Tensors(Mapping[str, NDArray[np.float32]]):
    """A folder's safetensors, each read when it is asked for. The library's own reader needs PyTorch for bfloat16."""

    def __init__(self, folder: Path) -> None:
        self._places: dict[str, tuple[Path, int, dict[str, Any]]] = {}
        for path in sorted(folder.glob("model*.safetensors")):
            with path.open("rb") as file:
                if (start := 8 + int.from_bytes(file.read(8), "little")) > path.stat().st_size:
                    raise ValueError(f"{path.name} is damaged")
                entries = dict(json.loads(file.read(start - 8)))
            entries.pop("__metadata__", None)
            self._places |= {name.removeprefix("model."): (path, start, entry) for name, entry in entries.items()}

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        path, start, entry = self._places[name]
        shape, offset = entry["shape"], start + entry["data_offsets"][0]
        stored = np.fromfile(path, _FLOATS[entry["dtype"]], math.prod(shape), offset=offset).reshape(shape)
        if entry["dtype"] == "BF16":
            return np.left_shift(stored, 16, dtype=np.uint32).view(np.float32)
        return stored.astype(np.float32, copy=False)

    def __contains__(self, name: object) -> bool:
        return name in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)
