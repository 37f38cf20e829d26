"""The benchmark's sentences mean what their labels say, and its judge tells right from wrong."""

import pytest

from bench.hearing.cases import Case, cases, situation
from bench.hearing.table import Table, outcome, typed


@pytest.mark.parametrize("tuning", [False, True])
@pytest.mark.parametrize("name", ["commands", "natural", "traits", "illegal"])
def test_the_typed_lines_are_understood_and_only_the_illegal_ones_refused(name, tuning):
    for case in cases(name, tuning):
        assert any(reply.outcome == "refused" for reply in typed(case).replies) == (name == "illegal"), case.typed


@pytest.mark.parametrize(
    ("where", "speaker", "meant", "heard", "result"),
    [
        ("d-bid-1", "Shelly", "I bid two Empathy", "Tad bids two Empathy.", "right"),
        ("d-bid-1", "Shelly", "I bid two Empathy", "I bid three Empathy.", "wrong"),
        ("d-bid-1", "Shelly", "I bid two Empathy", "Two Empathy.", "offered"),
        ("d-bid-1", "Shelly", "I bid two Empathy", "Three Empathy.", "missed"),
        ("d-bid-1", "Shelly", "I bid two Empathy", "Facilitator, I bid two.", "asked"),
        ("d-antes", "Shelly", "I ante one Peace", "Luke antes one Peace.", "wrong"),
        ("p-won", "Eric", "my trait is Brave", "My trait is Grave.", "misworded"),
        ("d-bid-1", "Shelly", None, "I drop out.", "wrong"),
        ("d-bid-1", "Shelly", None, "I drop my sword.", "right"),
    ],
)
def test_the_judge(where, speaker, meant, heard, result, unfetched):
    """With the phrases alone, so that each verdict can be brought about."""
    case = Case(situation(where), speaker, heard, (f"Facilitator, {meant}",) if meant else ())
    table = Table(case.situation)
    table.type(speaker, heard)
    assert outcome(case, table) == result
