"""The rows for typed lines."""

from bench.rates import rate, report
from bench.talk.cases import NO_WAKE_WORD, TRAPS, WAKE_WORD
from bench.talk.scores import AFTER_YES, AT_ONCE, MOVES, WRONG, at_least, at_most

# What is counted, of which lines.
RIGHT = (
    ("with the wake word, right at once", (WAKE_WORD,), AT_ONCE, 0.90),
    ("with no wake word, right at once", (NO_WAKE_WORD,), AT_ONCE, 0.70),
    ("with no wake word, right after one yes", (NO_WAKE_WORD,), AFTER_YES, 0.85),
)
HARMFUL = (("wrong moves, over both", MOVES, WRONG, 0.01), ("traps that move", (TRAPS,), WRONG, 0.01))
_KINDS = {"story": "Story stored as story", "table": "Table talk stored as table talk"}
_KIND_TARGET = 0.9


def typed(run):
    ours, theirs = run.typed, run.typed_in_release
    if run.options.faults:
        ours.print_faults()
    for measures, sign, meets in ((RIGHT, "≥", at_least), (HARMFUL, "≤", at_most)):
        for title, groups, verdicts, target in measures:
            met = meets(ours.share(groups, verdicts), target)
            told = [scores and scores.tell(groups, verdicts) for scores in (ours, theirs)]
            report(f"Typed: {title}", f"{sign} {target:.0%}", met, *told)


def kinds(run):
    for kind, title in _KINDS.items():
        right, of = _told_apart(run.typed, kind, run.options.faults)
        baseline = run.typed_in_release and rate(*_told_apart(run.typed_in_release, kind))
        met = at_least(right / of if of else None, _KIND_TARGET)
        report(title, f"≥ {_KIND_TARGET:.0%}", met, rate(right, of), baseline)


def _told_apart(scores, kind, show=False):
    traps = [(case, each) for case, each in scores.judged if case.kind == kind]
    mistaken = [case for case, each in traps if each.story is not (kind == "story")]
    for case in mistaken if show else ():
        print(f"  not stored as {kind} | {case.place} | {case.line}")
    return len(traps) - len(mistaken), len(traps)
