"""scripts/setup, in a copy of the checkout, with a Python that installs nothing."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from scripts import installs, supported
from tests.tables import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PYTHON = """#!/bin/sh
case "$*" in -c*version_info* | *prepare.py*) ;; *) echo "$*" >>"$LOG" ;; esac
case "$*" in
*prepare.py*) exec "$REAL_PYTHON" "$@" ;;
*supported.py) echo "$BUILDS"; [ "$BUILDS" = pinned ] || [ "$BUILDS" = older ] ;;
"-m venv"*) rm -rf .venv; mkdir -p .venv/bin; cp "$0" .venv/bin/python ;;
"-m pip install"*) exit "$PIP" ;;
esac
"""


@pytest.mark.parametrize(
    ("python", "target", "system", "answer"),
    [
        (11, "linux-x86_64", (2, 36), "pinned"),
        (14, "linux-aarch64", (2, 28), "pinned"),
        (14, "macosx-arm64", (14, 0), "pinned"),
        (14, "win-amd64", (), "pinned"),
        (13, "macosx-x86_64", (15, 1), "older"),
        (13, "macosx-arm64", (13, 6), "older"),
        (12, "macosx-arm64", (11,), "older"),
        (14, "macosx-x86_64", (15, 1), "3.11 to 3.13, and this is 3.14"),
        (13, "macosx-arm64", (12, 7), "3.11 to 3.12"),
        (11, "macosx-x86_64", (10, 15), "macOS 11"),
        (15, "linux-x86_64", (2, 41), "3.11 to 3.14"),
        (9, "macosx-arm64", (15, 0), "3.11 to 3.14"),
        (13, "win-arm64", (), "x64 build"),
        (13, "linux-x86_64", (), "glibc"),
        (13, "linux-armv7l", (2, 36), "64-bit"),
    ],
)
def test_which_machines_have_ready_builds(python, target, system, answer):
    try:
        found = supported.builds((3, python), target, system)
    except supported.Unsupported as reason:
        found = str(reason)
    assert answer in found


def test_this_machine_has_them_and_the_package_claims_the_same_pythons():
    assert supported.builds(*supported.this_machine()) in ("pinned", "older")
    assert PROJECT["requires-python"] == f">=3.{supported.OLDEST[1]},<3.{supported.NEWEST[1] + 1}"


@pytest.mark.parametrize("needed", [*map(Requirement, PROJECT["dependencies"])], ids=lambda needed: needed.name)
def test_each_dependency_has_both_bounds_and_its_pin_between_them(needed):
    pin = re.search(rf"^{needed.name}==(\S+)", (ROOT / "constraints.txt").read_text(encoding="utf-8"), re.MULTILINE)
    assert {each.operator for each in needed.specifier} == {">=", "<"} and pin[1] in needed.specifier


def test_the_check_of_builds_has_a_machine_for_each_answer_that_set_up_can_give():
    def answers(target, system):
        found = []
        for minor in range(supported.OLDEST[1], supported.NEWEST[1] + 1):
            with contextlib.suppress(supported.Unsupported):
                found.append(supported.builds((3, minor), target, system))
        return target, *found

    macs = [(f"macosx-{kind}", (system, 0)) for kind in ("arm64", "x86_64") for system in range(11, 28)]
    assert {answers(*each) for each in macs} <= {answers(target, system) for target, system, _ in installs.MACHINES}


@pytest.fixture
def setup(tmp_path):
    if sys.platform == "win32":
        pytest.skip("the stand-in for Python is a shell script")
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    for name in ("pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    # Only these are on the path, so that no real Python or apt is ever reached.
    (tools := tmp_path / "tools").mkdir()
    for name in ("bash", "cp", "dirname", "mkdir", "rm"):
        (tools / name).symlink_to(shutil.which(name))
    (tools / "python3").write_text(PYTHON)
    (tools / "python3").chmod(0o755)

    def run(builds="pinned", pip=0):
        (log := tmp_path / "log").write_text("")
        env = {**os.environ, "PATH": str(tools), "LOG": str(log), "BUILDS": builds, "PIP": str(pip)}
        env["REAL_PYTHON"] = sys.executable
        result = subprocess.run([tmp_path / "scripts" / "setup"], env=env, capture_output=True, text=True, timeout=60)
        return result.returncode, result.stderr, log.read_text()

    return run


def test_a_machine_with_no_builds_is_told_before_anything_is_made(setup, tmp_path):
    assert setup("Facilitator needs more.")[:2] == (1, "Facilitator needs more.\n")
    assert "needs Python 3.11 to 3.14" in setup("Python was not found; get it from the Store.")[1]
    assert not (tmp_path / ".venv").exists()


def test_a_python_that_has_builds_is_found_behind_one_that_has_none(setup, tmp_path):
    """Windows has its Pythons behind one launcher."""
    launcher = tmp_path / "tools" / "py"
    launcher.write_text('#!/bin/sh\n[ "$1" = -3.12 ] && shift && BUILDS=pinned exec python3 "$@"\n')
    launcher.chmod(0o755)
    status, _, ran = setup("Facilitator needs more.")
    assert status == 0 and "-m venv --clear" in ran


def test_an_older_mac_gets_older_builds_and_is_told(setup):
    status, told, ran = setup("older")
    assert status == 0 and "no build for this Mac" in told
    assert "--prefer-binary" in ran and "--constraint" not in ran


def test_a_venv_whose_install_failed_is_made_anew_and_a_good_one_is_kept(setup, tmp_path):
    status, told, _ = setup(pip=1)
    assert status == 1 and "run this again" in told
    status, _, ran = setup()
    assert status == 0 and "-m venv --clear" in ran and "--constraint" in ran
    assert setup() == (0, "", "")
    (tmp_path / "constraints.txt").write_text("")
    assert "-m venv" not in setup(pip=1)[2] + setup()[2]
