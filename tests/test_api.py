import re
import subprocess
import sys

import pytest

import facilitator
from tests.tables import ROOT


def test_the_api_is_exactly_this():
    assert facilitator.__all__ == [
        "FacilitatorError",
        "Reply",
        "Session",
        "check_script",
        "check_session",
        "read_state",
    ]
    with pytest.raises(AttributeError):
        facilitator.Store  # noqa: B018


def test_a_session_is_started_closed_and_opened_again(tmp_path):
    with facilitator.Session(tmp_path / "s", seed=4, table=ROOT / "fixtures/demo/table.toml") as session:
        reply = session.say("Anna: Facilitator, begin.")
        assert (reply.speaker, reply.outcome, reply.state["plate"]) == ("Anna", "acted", 14)
        assert facilitator.read_state(tmp_path / "s") == session.state
    with pytest.raises(facilitator.FacilitatorError, match="closed"):
        session.say("Hello")
    with facilitator.Session(str(tmp_path / "s")) as again:
        assert again.state == reply.state
        assert again.say("Facilitator, undo").state["phase"] == "setup"
        with pytest.raises(facilitator.FacilitatorError, match="blank"):
            again.say("  ")
    facilitator.check_session(tmp_path / "s")


def test_a_script_that_does_not_hold_names_its_line(tmp_path):
    script = tmp_path / "bug.txt"
    script.write_text("Facilitator, let's play Pilgrimage\n#= game pilgrimage\n#= plate 3\n")
    with pytest.raises(AssertionError, match="line 3: plate is 0, not 3"):
        facilitator.check_script(script)


def test_the_manuals_examples_run(tmp_path):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(encoding="utf-8"), re.DOTALL)
    assert len(examples) == 2
    (tmp_path / "test_example.py").write_text(
        "\n".join(examples).replace('"fixtures/', f'"{ROOT.as_posix()}/fixtures/')
    )
    result = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, text=True)
    assert "1 passed" in result.stdout, result.stdout
