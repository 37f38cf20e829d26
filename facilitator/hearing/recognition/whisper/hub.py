"""Downloads a model's files by name. Some mirrors of the hub serve the files, and refuse to list them."""

import json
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

        return Path(hf_hub_download(self.name, file, local_files_only=self.into is None, local_dir=self.into))

    def get_if_there(self, file: str) -> Path | None:
        from huggingface_hub.errors import EntryNotFoundError, LocalEntryNotFoundError

        try:
            return self.get(file)
        except EntryNotFoundError as error:
            # A mirror's bare 404 comes as the same error as a broken connection, which must not pass for a lack.
            answer = getattr(error.__cause__, "response", None)
            if self.into and isinstance(error, LocalEntryNotFoundError) and getattr(answer, "status_code", 0) != 404:
                raise
            return None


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
