"""Reads the training sentences. docs/reader.md describes their format."""

import hashlib
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from facilitator import language

COMMON = Path(language.__file__).parent / "sentences"
MISHEARINGS = Path(__file__).with_name("mishearings.tsv")
SLOT = re.compile(r"\{(~?)(\w+)(?:=([^{}]*))?\}")


@dataclass(frozen=True)
class Sentence:
    labels: tuple[str, ...]
    """Empty for a line that is no move."""
    parts: tuple[str, ...]
    """One for each label."""
    kind: str
    """'move', 'story' or 'table'."""
    near: str = ""


def read(folder):
    sentences = []
    for path in sorted(folder.glob("*.txt")):
        header = None
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if line.startswith("["):
                header = line.strip("[] ")
            elif line.strip():
                sentences.append(_sentence(header, line.strip(), f"{path}, line {number}"))
    return sentences


def _sentence(header, line, where):
    if header is None or re.search(r"[{}]", SLOT.sub("", line)):
        raise ValueError(f"{where}: a sentence needs a [label] above it, and slots such as {{name}} or {{name=words}}.")
    kind, _, near = header.partition(" near ")
    if kind in ("story", "table"):
        return Sentence((), (line,), kind, near)
    labels, parts = tuple(header.split(" + ")), tuple(part.strip() for part in line.split("|"))
    if len(labels) != len(parts):
        raise ValueError(f"{where}: it has {len(labels)} labels, so “|” must divide it into as many parts.")
    return Sentence(labels, parts, "table" if header.startswith("invites ") else "move")


def settings(folder):
    common, own = (tomllib.loads((each / "training.toml").read_text(encoding="utf-8")) for each in (COMMON, folder))
    tables = {key: common.get(key, {}) | own.get(key, {}) for key in ("lists", "fills", "borrowed", "joins")}
    return tables | {"alike": common["alike"] + own["alike"]}


def fingerprint(folder):
    """Of all the data that a game's weights are made from."""
    files = [path for each in (COMMON, folder) for path in (*sorted(each.glob("*.txt")), each / "training.toml")]
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in (*files, MISHEARINGS))).hexdigest()
