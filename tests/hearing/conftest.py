import pytest

from facilitator.hearing.recogniser import Recogniser


@pytest.fixture(scope="session")
def recogniser():
    """Real Whisper base, fetched on the first run."""
    return Recogniser.load()
