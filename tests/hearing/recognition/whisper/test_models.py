import json
import shutil
from pathlib import Path

import huggingface_hub
import numpy as np
import pytest
from huggingface_hub.errors import LocalEntryNotFoundError
from safetensors.numpy import load_file, save_file

from bench.synthesis import speak
from facilitator.errors import FacilitatorError
from facilitator.hearing.recognition.recogniser import Recogniser
from facilitator.hearing.recognition.whisper import choice, convert, models
from facilitator.language.grammar.phrases import Grammar
from facilitator.language.grammar.words import spoken

SENTENCE = "The caravan reaches the city at sunset."


@pytest.fixture(scope="module")
def published():
    """Whisper tiny as its makers publish it."""

    def get(name):
        try:
            return huggingface_hub.hf_hub_download("openai/whisper-tiny", name, local_files_only=True)
        except LocalEntryNotFoundError:
            return huggingface_hub.hf_hub_download("openai/whisper-tiny", name)

    (folder,) = {Path(get(name)).parent for name in (*convert.NEEDED, "generation_config.json", "model.safetensors")}
    return folder


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FACILITATOR_CACHE", str(tmp_path / "cache"))
    return models.cache_folder()


@pytest.fixture
def folder(published, tmp_path):
    return shutil.copytree(published, tmp_path / "my model")


def hears(model):
    return spoken(Recogniser.load(str(model)).recognise(speak(SENTENCE), Grammar(())).text) == spoken(SENTENCE)


def test_without_a_ready_build_the_published_weights_are_converted_once(published, cache, hub):
    asked, notes = hub({"openai/whisper-tiny": published}).asked, []
    assert not models.is_cached("tiny")
    models.fetch("tiny", notes.append)
    assert models.is_cached("tiny")
    assert hears("tiny")
    assert asked == ["Systran/faster-whisper-tiny", "openai/whisper-tiny"]
    assert [note.split()[0] for note in notes] == ["Fetching", "Converting"]


def test_the_default_takes_the_closest_model_that_is_served_and_then_leaves_the_hub_alone(published, cache, hub):
    served, notes = hub({"openai/whisper-base": published}), []
    assert not choice.is_fetched("auto")
    choice.fetch("auto", notes.append)
    assert "“base.en” could not be had, so I try “base”, the closest to it." in notes
    served.asked.clear()
    assert choice.is_fetched("auto") and hears("auto") and served.asked == []


def test_a_ready_build_in_half_precision_is_taken_as_it_is(folder, cache, tmp_path, hub):
    spec = convert._spec(folder)
    spec.validate()
    spec.optimize(quantization="float16")
    ready = tmp_path / "ready"
    ready.mkdir()
    spec.save(str(ready))
    shutil.copy(folder / "tokenizer.json", ready)
    asked = hub({"Systran/faster-whisper-tiny": ready}).asked
    assert hears("tiny")
    assert asked == ["Systran/faster-whisper-tiny"]
    assert models.fetch(str(ready)) == ready


def test_a_folder_of_half_precision_shards_is_converted_and_left_alone(folder, cache):
    weights = {name: value.astype(np.float16) for name, value in load_file(folder / "model.safetensors").items()}
    (folder / "model.safetensors").unlink()
    for shard in (0, 1):
        save_file(dict(list(weights.items())[shard::2]), folder / f"model-0000{shard + 1}-of-00002.safetensors")
    before = sorted(folder.iterdir())
    assert hears(folder)
    assert sorted(folder.iterdir()) == before


def test_shards_are_fetched_by_the_names_in_their_index(folder, cache, hub):
    shard = "model-00001-of-00001.safetensors"
    (folder / "model.safetensors").rename(folder / shard)
    (folder / "model.safetensors.index.json").write_text(json.dumps({"weight_map": {"any": shard}}))
    hub({"somebody/whisper": folder}, breaks_at=shard)
    with pytest.raises(FacilitatorError, match="could not be fetched"):
        models.fetch("somebody/whisper")
    hub({"somebody/whisper": folder})
    models.fetch("somebody/whisper")
    assert models.is_cached("somebody/whisper")


def test_a_broken_connection_is_not_taken_for_a_file_that_the_model_lacks(published, cache, hub):
    hub({"openai/whisper-tiny": published}, breaks_at="generation_config.json")
    with pytest.raises(FacilitatorError, match="could not be fetched"):
        models.fetch("tiny")
    assert not models.is_cached("tiny")


def test_with_no_hub_the_error_says_what_to_do(cache, hub):
    hub({})
    with pytest.raises(FacilitatorError, match=r"could not be fetched.*--typed"):
        models.fetch("base")


@pytest.mark.parametrize("name", ["bass", "", "../no/such/folder", "~nobody/x", "x" * 5000, "a\0b"])
def test_an_unknown_name_lists_the_known_ones(name, cache):
    with pytest.raises(FacilitatorError, match="tiny, base, small"):
        models.fetch(name)


def test_an_empty_folder_is_told_what_it_lacks(tmp_path):
    with pytest.raises(FacilitatorError, match=r"model\.safetensors"):
        models.fetch(str(tmp_path))


@pytest.mark.parametrize(
    ("name", "content"),
    [("model.safetensors", "cut off"), ("config.json", "{"), ("config.json", json.dumps({"model_type": "bert"}))],
)
def test_a_failed_conversion_leaves_no_model_behind(folder, cache, name, content):
    (folder / name).write_text(content)
    with pytest.raises(FacilitatorError, match="whole Whisper model"):
        models.fetch(str(folder))
    assert not models.is_cached(str(folder))
    assert not [path for path in cache.iterdir() if path.is_dir()]


def test_a_cache_that_cannot_be_written_names_the_setting(folder, cache):
    cache.parent.write_text("a file in the way")
    with pytest.raises(FacilitatorError, match="FACILITATOR_CACHE"):
        models.fetch(str(folder))


def test_a_damaged_copy_says_which_folder_to_delete(folder, cache):
    place = models.fetch(str(folder))
    (place / "model.bin").write_bytes((place / "model.bin").read_bytes()[:1000])
    with pytest.raises(FacilitatorError, match="could not be loaded") as raised:
        Recogniser.load(str(folder))
    assert str(place) in str(raised.value)


@pytest.mark.parametrize("named", [[[31, 3], [2, 2]], [[3, 19]], None])
def test_heads_that_a_distilled_model_lacks_give_way_to_its_own(folder, cache, tmp_path, hub, named):
    def heads(place):
        return json.loads((place / "config.json").read_text())["alignment_heads"]

    def name_heads(path):
        path.write_text(json.dumps(json.loads(path.read_text()) | {"alignment_heads": named}))

    later_half = [[layer, head] for layer in (2, 3) for head in range(6)]
    name_heads(folder / "generation_config.json")
    ready = shutil.copytree(models.fetch(str(folder)), tmp_path / "ready")
    assert heads(ready) == later_half and models.fetch(str(ready)) == ready
    name_heads(ready / "config.json")
    hub({"somebody/distilled": ready})
    assert heads(models.fetch("somebody/distilled")) == heads(models.fetch(str(ready))) == later_half
    assert heads(ready) == named
