"""The sentences, each with the situation that it is spoken in and the typed lines that mean the same."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "sentences"
WAKE_WORD = "Facilitator"
TUNING_CAST = {
    **{"Eric": "Owen", "Jody": "Carmen", "Priya": "Dev", "Brad": "Helen"},
    **{"Cherak": "Thessaly", "Miravel": "Brannock", "Tobin": "Ishka", "Hammer": "Sparrow"},
    **{"Mark": "Tom", "Shelly": "Greta", "Luke": "Sanjay", "Nadia": "Bea"},
    **{"Constance Miller": "Lord Ashby", "Tad Griffon": "Zafira", "Al-Qubar": "Rourke", "Yusra": "Mirembe"},
    "Fast Runner": "Keen Archer",
}


@dataclass(frozen=True)
class Case:
    situation: tuple[tuple[str, str], ...]
    """(speaker, typed line) from an empty table."""
    speaker: str
    said: str
    typed: tuple[str, ...] = ()
    """Empty where it is no move."""


def cases(name, tuning=False):
    found = []
    for line in _lines(FOLDER / ("tuning" if tuning else "held-out") / f"{name}.txt"):
        if line.startswith("## "):
            lines = situation(line[3:], tuning)
        else:
            speaker, said, *typed = line.split(" | ")
            typed = tuple(f"{WAKE_WORD}, {part}" for whole in typed for part in whole.split("; "))
            found.append(Case(lines, speaker, said.replace("@", f"{WAKE_WORD},"), typed))
    return found


def situation(name, tuning=False):
    return tuple((cast(speaker, tuning), f"{WAKE_WORD}, {cast(line, tuning)}") for speaker, line in _situations()[name])


def cast(text, tuning):
    return re.sub("|".join(TUNING_CAST), lambda name: TUNING_CAST[name.group()], text) if tuning else text


@cache
def _situations():
    found = {}
    for line in _lines(FOLDER / "situations.txt"):
        if line.startswith("## "):
            name, _, earlier = line[3:].partition(" < ")
            found[name] = list(found[earlier]) if earlier else []
        else:
            found[name].append(tuple(line.split(": ", 1)))
    return found


def _lines(path):
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line and not line.startswith("# ")]
