"""Where things are on disk: what is shipped, and what has been fetched."""

import os
from pathlib import Path

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).parent


def shipped(relative: str) -> Path:
    """The prompts and the demo, in a wheel or in a checkout."""
    in_wheel = _PACKAGE / "_shipped"
    return (in_wheel if in_wheel.is_dir() else _PACKAGE.parent) / relative


def cached(relative: str) -> Path:
    return Path(os.environ.get("FACILITATOR_CACHE") or user_cache_path("facilitator", appauthor=False)) / relative
