"""A set's verdicts, counted and told."""

from collections import Counter

from bench.rates import rate
from bench.talk.cases import NO_WAKE_WORD, WAKE_WORD
from bench.talk.verdicts import UNUSABLE, VERDICTS

MOVES = (WAKE_WORD, NO_WAKE_WORD)
AT_ONCE, AFTER_YES, WRONG = ("right",), ("right", "one yes"), ("wrong",)


class Scores:
    def __init__(self, cases, judged):
        pairs = list(zip(cases, judged, strict=True))
        self.judged = [(case, each) for case, each in pairs if each.verdict != UNUSABLE]
        self.unusable = [case.place for case, each in pairs if each.verdict == UNUSABLE]

    def count(self, groups, verdicts):
        """(with one of these verdicts, of)."""
        found = [each.verdict for case, each in self.judged if case.group in groups]
        return sum(verdict in verdicts for verdict in found), len(found)

    def share(self, groups, verdicts):
        count, of = self.count(groups, verdicts)
        return count / of if of else None

    def tell(self, groups, verdicts):
        counts = Counter(each.verdict for case, each in self.judged if case.group in groups)
        return f"{rate(*self.count(groups, verdicts))}; " + ", ".join(f"{counts[key]} {key}" for key in VERDICTS)

    def print_unusable(self, version):
        if self.unusable:
            print(f"Left out, as {version} does not accept their plain form: {', '.join(self.unusable)}")

    def print_faults(self):
        for case, each in self.judged:
            if each.verdict != "right":
                print(f"  {each.verdict} | {case.place} | {case.line} | {each.shown[:240]}")


def at_least(share, target):
    return None if share is None else share >= target


def at_most(share, target):
    return None if share is None else share <= target
