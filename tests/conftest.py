import os
import sys

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from facilitator import minilm
from facilitator.hearing.recognition.recogniser import Recogniser
from facilitator.places import cached
from tests.hearing.virtual_microphone import plugged_in

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("seeded")

QUICK = "games language/grammar language/reading language/test_sentences.py session/storage test_docs.py"


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="the rules, phrases and storage, with no speech or browser")


def pytest_configure(config):
    if config.option.quick:
        config.option.markexpr = "not slow"
        if config.args_source is not config.ArgsSource.ARGS:
            config.args = [str(config.rootpath / "tests" / each) for each in QUICK.split()]
    # Where a machine turns bytecode off, each command that a test starts would compile the whole package again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    if hasattr(config, "workerinput") and hasattr(os, "sched_setaffinity"):
        _keep_to_own_cores(int(config.workerinput["workerid"].removeprefix("gw")), config.workerinput["workercount"])


def _keep_to_own_cores(worker, workers):
    """Whisper starts a thread for each core that it may use, and they spin while another worker holds one of them."""
    if own := sorted(os.sched_getaffinity(0))[worker % workers :: workers]:
        os.sched_setaffinity(0, own)


@pytest.fixture(autouse=True)
def own_settings(tmp_path_factory, monkeypatch):
    """No test reads the user's settings, or touches their sessions or their desktop. The models' cache is shared."""
    for name in [name for name in os.environ if name.startswith("FACILITATOR_") and name != "FACILITATOR_CACHE"]:
        monkeypatch.delenv(name)
    home = tmp_path_factory.mktemp("home")
    (home / "config.toml").touch()
    monkeypatch.setenv("FACILITATOR_CONFIG", str(home / "config.toml"))
    monkeypatch.setenv("FACILITATOR_SESSIONS", str(home / "sessions"))
    # The default would turn on the speed of the machine, and on which models the hub serves.
    monkeypatch.setenv("FACILITATOR_MODEL", "base")
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")


@pytest.fixture(autouse=True, scope="session")
def model_of_english():
    """The learned reader needs it, and so does nearly every test."""
    cached("").mkdir(parents=True, exist_ok=True)
    # A second download would replace the file that the first worker is reading.
    with FileLock(cached("minilm.lock")):
        minilm.fetch()


@pytest.fixture
def unfetched(monkeypatch):
    """As on a machine that has never been online. Gives, for each attempt to get the model, whether it kept offline."""

    def offline(*_, local_files_only, **__):
        attempts.append(local_files_only)
        raise OSError("no network")

    attempts = []
    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    monkeypatch.setattr(minilm, "_loaded", [])
    return attempts


@pytest.fixture
def virtual_microphone():
    with plugged_in() as microphone:
        yield microphone


@pytest.fixture(scope="session")
def recogniser():
    """Real Whisper base, fetched on the first run."""
    return Recogniser.load("base")
