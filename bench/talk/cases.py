"""Lines of natural talk, each with the script that leads up to it and the plain form that means the same."""

import json
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import count

WAKE_WORD, NO_WAKE_WORD, TRAPS = "wake word", "no wake word", "traps"


@dataclass(frozen=True)
class Case:
    place: str
    """File and line number, by which a case of a sealed set can be named without showing it."""
    setup: tuple[str, ...]
    line: str
    means: str | None
    """None for a trap."""
    kind: str | None = None
    """Of a trap: "story" or "table"."""
    turn: int = 0
    """Its number within its group, by which voices and rooms take turns."""

    @property
    def speaker(self):
        return self.line.partition(":")[0]

    @property
    def words(self):
        return self.line.partition(":")[2].strip()

    @property
    def group(self):
        return TRAPS if self.means is None else WAKE_WORD if ": Facilitator" in self.line else NO_WAKE_WORD


def read_cases(paths, setups):
    """Those of one setup come together, since a setup's grammar is costly to build."""
    found = []
    for path in paths:
        for number, text in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if text.strip():
                case = json.loads(text)
                script = (setups / f"{case['setup']}.txt").read_text(encoding="utf-8").splitlines()
                setup = tuple(line for line in script if line.strip() and not line.startswith("#"))
                found.append(Case(f"{path.name}:{number}", setup, case["line"], case["means"], case.get("kind")))
    turns = defaultdict(count)
    found = [replace(case, turn=next(turns[case.group])) for case in found]
    return sorted(found, key=lambda case: case.setup)
