import os

import pytest
from hypothesis import HealthCheck, settings

from facilitator import minilm
from facilitator.hearing.recognition.recogniser import Recogniser
from tests.hearing.virtual_microphone import plugged_in

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_settings(tmp_path_factory, monkeypatch):
    """No test reads the user's settings, or touches their sessions or their desktop. The models' cache is shared."""
    for name in [name for name in os.environ if name.startswith("FACILITATOR_") and name != "FACILITATOR_CACHE"]:
        monkeypatch.delenv(name)
    home = tmp_path_factory.mktemp("home")
    (home / "config.toml").touch()
    monkeypatch.setenv("FACILITATOR_CONFIG", str(home / "config.toml"))
    monkeypatch.setenv("FACILITATOR_SESSIONS", str(home / "sessions"))
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")


@pytest.fixture(autouse=True, scope="session")
def model_of_english():
    """The learned reader needs it, and so does nearly every test."""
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
    return Recogniser.load()
