"""Downloads a model's files by name. Some mirrors of the hub serve the files, and refuse to list them."""

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from facilitator.hearing.recognition.whisper import convert

READY_NEEDED = ("model.bin", "config.json", "tokenizer.json")
READY_OPTIONAL = ("preprocessor_config.json", "vocabulary.txt", "vocabulary.json")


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


Build = Callable[[Repository], Path]
"""Fetches a model in one of its forms, and gives the folder that holds it."""


def ready(repository: Repository) -> Path:
    """Converted for CTranslate2 already."""
    needed = [repository.get(file) for file in READY_NEEDED]
    for file in READY_OPTIONAL:
        repository.get_if_there(file)
    return needed[0].parent


def published(repository: Repository) -> Path:
    """As its makers publish it. Large weights come in shards, which an index names."""
    needed = [repository.get(file) for file in convert.NEEDED]
    repository.get_if_there("generation_config.json")
    if not repository.get_if_there("model.safetensors"):
        index = json.loads(repository.get("model.safetensors.index.json").read_bytes())
        for shard in sorted(set(index["weight_map"].values())):
            repository.get(shard)
    return needed[0].parent
