"""The files of a speech model on the hub, in either of its forms."""

from collections.abc import Callable
from pathlib import Path

from facilitator.checkpoints import Repository
from facilitator.hearing.recognition.whisper import convert

READY_NEEDED = ("model.bin", "config.json", "tokenizer.json")
READY_OPTIONAL = ("preprocessor_config.json", "vocabulary.txt", "vocabulary.json")

Build = Callable[[Repository], Path]
"""Fetches a model in one of its forms, and gives the folder that holds it."""


def ready(repository: Repository) -> Path:
    """Converted for CTranslate2 already."""
    needed = [repository.get(file) for file in READY_NEEDED]
    for file in READY_OPTIONAL:
        repository.get_if_there(file)
    return needed[0].parent


def published(repository: Repository) -> Path:
    """As its makers publish it."""
    needed = [repository.get(file) for file in convert.NEEDED]
    repository.get_if_there("generation_config.json")
    repository.get_weights()
    return needed[0].parent
