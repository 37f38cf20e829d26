import os

import pytest


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """No test here cuts the power, and on a busy disk the syncs would be most of their time."""
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
