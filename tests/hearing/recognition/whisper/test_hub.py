"""Downloads through the real client, from a hub that breaks off."""

import random

import pytest

from facilitator.checkpoints import Repository
from facilitator.errors import FacilitatorError
from facilitator.hearing.recognition.whisper import models

NAME = "somebody/whisper"
WEIGHTS = random.Random(0).randbytes(200_000)


@pytest.fixture
def served(tmp_path, monkeypatch, hub):
    """A model whose download has broken off half-way."""
    monkeypatch.setenv("FACILITATOR_CACHE", str(tmp_path / "cache"))
    (folder := tmp_path / "served").mkdir()
    (folder / "model.bin").write_bytes(WEIGHTS)
    for name in ("config.json", "tokenizer.json", "vocabulary.json"):
        (folder / name).write_text("{}")
    hub({NAME: folder}, breaks_at="model.bin")
    with pytest.raises(FacilitatorError, match="goes on from what has arrived"):
        models.fetch(NAME)
    assert not models.is_cached(NAME)
    return folder


def fetched():
    return (models.fetch(NAME) / "model.bin").read_bytes()


def test_a_broken_download_goes_on_from_where_it_stopped(served, hub):
    server = hub({NAME: served})
    assert fetched() == WEIGHTS
    assert server.sent < 0.51 * len(WEIGHTS)
    assert not list(models.cache_folder().glob("*.download"))


def test_a_server_that_cannot_send_only_the_rest_sends_all(served, hub):
    hub({NAME: served}, ranges=False)
    assert fetched() == WEIGHTS


def test_a_file_that_has_changed_meanwhile_is_fetched_whole(served, hub):
    (served / "model.bin").write_bytes(WEIGHTS[::-1])
    hub({NAME: served})
    assert fetched() == WEIGHTS[::-1]


@pytest.mark.parametrize("size", [100_000, 200_000, 300_000])
def test_a_damaged_part_is_not_built_on(served, hub, size):
    (part,) = models.cache_folder().rglob("model.bin.*.part")
    part.write_bytes(bytes(size))
    hub({NAME: served})
    assert fetched() == WEIGHTS


def test_a_file_that_arrived_whole_is_not_fetched_again(served, hub):
    hub({NAME: served}, breaks_at="vocabulary.json")
    with pytest.raises(FacilitatorError):
        models.fetch(NAME)
    server = hub({NAME: served})
    assert fetched() == WEIGHTS and server.sent < 100


def test_a_shard_cannot_be_named_out_of_its_folder(tmp_path, hub):
    server = hub({})
    with pytest.raises(ValueError, match="plain"):
        Repository(NAME, tmp_path / "into").get("../model.safetensors")
    assert server.asked == []
