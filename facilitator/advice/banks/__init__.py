"""The prompts and word lists, as TOML."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def bank(name: str, folder: Path = Path(__file__).parent) -> dict[str, Any]:
    return tomllib.loads((folder / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(bank("words")[name].split())
