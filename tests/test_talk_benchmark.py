"""The benchmark of natural talk tells right from wrong, and its players put things right."""

import json
import subprocess
import sys

import pytest

import facilitator
from bench.talk import internals, tables
from bench.talk.cases import Case
from bench.talk.evenings import read_evening
from bench.talk.players import Players
from bench.talk.verdicts import UNUSABLE, judge_typed
from tests.tables import ROOT

SEATED = tuple(
    f"Eric: Facilitator, {line}" for line in ("let's play Pilgrimage", "Eric plays Cherak", "Jody plays Miravel")
)
SOUTH = "Eric: Facilitator, Eric takes south"
CHATTER = "Eric: Is there any more of that tea?"


@pytest.fixture(autouse=True)
def clock_runs(monkeypatch):
    """The benchmark stops the clock of every session in its process, and other tests need it."""
    monkeypatch.setattr(internals, "stop_clock", lambda: None)
    monkeypatch.setattr(tables, "_copiers", {})


@pytest.mark.parametrize(
    ("line", "means", "verdict", "misworded"),
    [
        ("Eric: Facilitator, I take south", SOUTH, "right", False),
        ("Eric: Facilitator, Eric takes north", SOUTH, "wrong", False),
        (CHATTER, SOUTH, "missed", False),
        ("Eric: Facilitator, the setting is a dessert", "Eric: Facilitator, the setting is a desert", "wrong", True),
        ("Eric: Facilitator, the setting is the Desert", "Eric: Facilitator, the setting is a desert", "right", False),
        (CHATTER, "Eric: Facilitator, status", "missed", False),
        (CHATTER, None, "right", False),
        (SOUTH, None, "wrong", False),
        ("Eric: Facilitator, status", None, "bad guess", False),
        (SOUTH, CHATTER, UNUSABLE, False),
    ],
)
def test_the_verdicts(line, means, verdict, misworded):
    judged = judge_typed(Case("", SEATED, line, means))
    assert (judged.verdict, judged.misworded) == (verdict, misworded)


def test_a_copy_plays_on_as_the_original_would_and_leaves_it_alone():
    with facilitator.Session(seed=1) as original:
        for line in SEATED:
            original.say(line)
        before, copy = original.state, internals.copier(original)
        lines = (SOUTH, "Eric: Facilitator, begin", "Eric: Facilitator, undo")
        replies = list(map(copy().say, lines))
        assert original.state == copy().state == before
        assert replies == list(map(original.say, lines))


def test_players_take_back_what_was_not_meant_and_say_it_plainly(tmp_path):
    lines = [f"{line} => {line.partition(', ')[2]}" for line in SEATED]
    lines += ["Jody: Facilitator, undo", "Jody: Facilitator, Jody takes west", CHATTER]
    lines += ["Eric: Facilitator, Eric takes north => Eric takes south", f"{CHATTER} => Jody takes east"]
    (tmp_path / "evening.txt").write_text("\n".join(lines), encoding="utf-8")
    evening = read_evening(tmp_path / "evening.txt")
    with facilitator.Session(seed=1) as session:
        players = Players(evening, session, aloud=False, quiet=True)
        list(players.play())
        assert [player["direction"] for player in session.state["players"].values()] == ["south", "east"]
    assert players.mishaps == {"wrong": 1, "narration": 1}
    assert [players.counts[key] for key in ("moves", "wake word", "chatter", "chatter that moved")] == [5, 4, 3, 2]


def test_a_set_stays_sealed(tmp_path):
    (tmp_path / "seated.txt").write_text("\n".join(SEATED), encoding="utf-8")
    (tmp_path / "set.jsonl").write_text(json.dumps({"setup": "seated", "line": CHATTER, "means": SOUTH}))
    options = [tmp_path / "set.jsonl", "--setups", tmp_path, "--only", "typed", "--no-baseline", "--workers", "1"]
    told = subprocess.check_output([sys.executable, "-m", "bench.talk", *options], cwd=ROOT, encoding="utf-8")
    assert "1 missed" in told
    assert "tea" not in told
