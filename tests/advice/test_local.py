"""`--llm local`, with the smallest model. Its judgement is poor, so what it chooses is left to the bench."""

import asyncio
import json
import os
import shutil
import sys

import numpy as np
import pytest

from bench.advice import probes as fitting
from bench.advice import tables
from facilitator.advice.builtin import meaning
from facilitator.advice.llm.requests import ChatRequest
from facilitator.advice.local import files, genre, model, probes, smoothing
from facilitator.advice.local.engine import Engine
from facilitator.advice.local.model import LocalModel
from facilitator.cli import local_model
from facilitator.cli import settings as configuration
from facilitator.errors import FacilitatorError
from tests.advice.helpers import ask, eventually, texts
from tests.tables import say, table

SMALLEST = "smollm2:135m"
CAPITAL = [
    {"role": "user", "content": "What is the capital of Italy?"},
    {"role": "assistant", "content": "It is Rome."},
    {"role": "user", "content": "What is the capital of France?"},
    {"role": "assistant", "content": "It is"},
]


@pytest.fixture(scope="session")
def converted():
    return files.fetch(SMALLEST, print)


@pytest.fixture
def local(advisers, converted, monkeypatch):
    # At the lowest priority it would hardly run beside other work.
    monkeypatch.setattr(model, "NICENESS", 1)
    return lambda **more: advisers(llm="local", model=SMALLEST, deadline_s=300, **more)


def process_of(adviser):
    return adviser._server._process


def test_the_converted_model_knows_things_and_reads_the_fixed_part_once(converted):
    engine = Engine(converted)
    first, again = (engine.weigh(CAPITAL, [" Paris", " Rome", " cheese"]) for _ in range(2))
    assert np.exp(first["odds"][0]) > 0.5 and first["odds"] == pytest.approx(again["odds"], abs=0.01)
    assert again["read"] < first["read"] / 2 + 5
    assert engine.write(CAPITAL, 20, r"\.", 0, 0, lambda: False)["text"] == " Paris."
    assert engine.write(CAPITAL, 20, "", 0, 0, lambda: True)["written"] == 1


def test_what_it_holds_is_bounded(converted, monkeypatch):
    monkeypatch.setattr("facilitator.advice.local.engine._TOKENS_HELD", 90)
    engine = Engine(converted)
    cold = engine.weigh(CAPITAL, [" Paris"])["read"]
    engine.weigh([{"role": "user", "content": "Name a capital. " * 8}, *CAPITAL[1:]], [" Paris"])
    assert engine.weigh(CAPITAL, [" Paris"])["read"] == cold


def test_smoothing_leaves_what_a_layer_computes():
    rng, config = np.random.default_rng(0), {"rms_norm_eps": 1e-5, "rope_theta": 1e4}
    config |= {"num_attention_heads": 2, "num_key_value_heads": 2}
    names = [*(f"self_attn.{part}_proj" for part in "qkvo"), *(f"mlp.{part}_proj" for part in ("gate", "up", "down"))]
    layer = {name: rng.normal(size=(8, 8)).astype(np.float32) / 3 for name in names}
    layer |= {name: np.float32([30, *[1] * 7]) for name in ("input_layernorm", "post_attention_layernorm")}
    states = rng.normal(size=(6, 8)).astype(np.float32)
    before = smoothing.smooth(layer, states, config)
    assert layer["input_layernorm"][0] < 10
    assert smoothing.smooth(layer, states, config) == pytest.approx(before, rel=1e-2, abs=1e-2)


def test_it_advises_while_people_talk_and_yields_to_them(local, won):
    adviser = local(busy=lambda: True)
    adviser.prefetch(won.view, won.memory)
    eventually(lambda: adviser.usage.requests >= 2)
    advice = ask(adviser, "trait", won)
    assert (advice.source, len(advice.options)) == ("llm", 3) and all(map(won.accepts, advice.options))
    assert not adviser.usage.leaves_machine
    if sys.platform != "win32":
        assert os.getpriority(os.PRIO_PROCESS, process_of(adviser).pid) > os.getpriority(os.PRIO_PROCESS, 0)

    scene = ask(adviser, "scene", tables.desert_rose(2).say("A maid is crying over a broken mask."))
    assert scene.source == "llm" and any("the maid" in text for text in texts(scene))
    check = ask(adviser, "genre", won.do("set_tone", text="solemn").say("The priest reads his email."))
    assert check.source == "llm" and check.note


def test_the_shipped_probes_were_fitted_to_today_s_prompts():
    kept = json.loads((probes.FOLDER / f"{files.place(files.DEFAULT).name}.json").read_bytes())
    assert {prompt: each["prompt"] for prompt, each in kept.items()} == {
        prompt: fitting.stamp(prompt) for prompt in (genre.WORLD, genre.FACT)
    }
    assert LocalModel(None).probes.keys() == kept.keys() and not LocalModel(SMALLEST).probes


def test_probes_that_are_fitted_to_a_model_decide_its_checks(local, mini_lm, tmp_path, monkeypatch):
    """None of these lines has a word that the built-in adviser knows."""
    world = {"setting": "A quiet village.", "facts": ["Anna is blind."], "kinds": "fw"}
    world["fits"] = ["I lead Anna to the well.", "I bake bread."]
    world["breaches"] = ["Anna admires the sunset.", "The moon comes down for tea."]
    monkeypatch.setattr(probes, "FOLDER", tmp_path)
    monkeypatch.setattr(fitting, "RIDGE", 0.01)

    def checked(adviser):
        lines = (*world["fits"], *world["breaches"])
        return [ask(adviser, "genre", tables.pilgrimage(world).say(line)) for line in lines]

    async def fit():
        own = LocalModel(SMALLEST)
        try:
            fitting.write(own, await fitting.examples(world, own, meaning.load()))
        finally:
            await own.close()

    assert [each.fits for each in checked(local())] == [True] * 4
    asyncio.run(fit())
    found = checked(local())
    assert [each.fits for each in found] == [True, True, False, False]
    assert "Anna is blind" in found[2].note and "this world" in found[3].note


def test_forgetting_and_closing_end_its_process_and_a_dead_one_is_replaced(local, won):
    adviser = local()
    ask(adviser, "trait", won)
    first = process_of(adviser)
    adviser.forget()
    eventually(lambda: first.poll() is not None)
    assert ask(adviser, "trait", won).source == "llm"
    second = process_of(adviser)
    second.kill()
    second.wait()
    assert ask(adviser, "trait", won.say("I carry him home on my back.")).source == "llm"
    third = process_of(adviser)
    adviser.close()
    eventually(lambda: third.poll() is not None)


def test_its_process_ends_with_its_input(converted):
    with model._started(converted) as process:
        process.stdin.close()
        assert process.wait(300) == 0


def test_it_answers_in_the_form_that_a_server_is_asked_for(converted, monkeypatch):
    monkeypatch.setattr(model, "NICENESS", 1)
    examples = [CAPITAL[0], {"role": "assistant", "content": '{"city":"Rome"}'}, CAPITAL[2]]

    async def asked():
        own = LocalModel(SMALLEST)
        try:
            return await own.ask(ChatRequest(examples, 30, {"city": None}))
        finally:
            await own.close()

    assert asyncio.run(asked()).json_object() == {"city": "Paris"}


@pytest.mark.parametrize("rewords", [False, True])
def test_it_gives_no_second_opinion_and_one_from_a_real_model_makes_no_move(local, rewords, monkeypatch):
    assert not LocalModel.rewords
    monkeypatch.setattr(LocalModel, "rewords", rewords)
    adviser = local()
    session = table("desert-rose/bidding", adviser=adviser)
    session.change(glosses=False)
    before = session.view
    reply = say(session, "Peter: F, two of my Control on that, please and thank you")
    assert adviser.usage.requests == rewords
    assert (reply.outcome, reply.view) == ("asked", before)


def test_without_its_files_the_built_in_adviser_stands_in_and_names_the_remedy(advisers, won, tmp_path, monkeypatch):
    monkeypatch.setenv("FACILITATOR_CACHE", str(tmp_path))
    adviser = advisers(llm="local")
    advice = ask(adviser, "trait", won)
    assert advice.source == "built-in" and advice.options and "doctor --fetch --llm local" in advice.stand_in
    files.place(files.DEFAULT).mkdir(parents=True)
    (files.place(files.DEFAULT) / "model.bin").write_bytes(b"damaged")
    monkeypatch.setattr(model, "NICENESS", 1)
    finding = adviser.check()[-1]
    assert not finding.ok and "damaged" in finding.detail and str(tmp_path) not in finding.public


def test_a_name_or_a_folder_that_is_no_such_model_is_refused(converted, tmp_path, monkeypatch):
    monkeypatch.setenv("FACILITATOR_CACHE", str(tmp_path / "cache"))
    with pytest.raises(FacilitatorError, match="smollm2:360m"):
        files.fetch("no such thing", print)
    shutil.copy(converted / "tokenizer.json", tmp_path)
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "whisper"}))
    with pytest.raises(FacilitatorError, match="not built like SmolLM2"):
        files.fetch(str(tmp_path), print)
    assert not files.is_here(str(tmp_path))


@pytest.mark.parametrize("wanted", [True, False])
def test_it_is_offered_once_with_its_size(wanted, monkeypatch, capsys):
    asked, fetched = [], []
    monkeypatch.setattr("typer.confirm", lambda *_, **__: asked.append(1) or wanted)
    monkeypatch.setattr(files, "fetch", lambda name, note: fetched.append(name))
    plain = configuration.load({})
    assert local_model.offered(plain, can_ask=False).llm is None
    assert local_model.offered(configuration.load({"llm": "none"}), can_ask=True).llm == "none" and not asked
    for _ in range(2):
        assert local_model.offered(plain, can_ask=True).advice.is_local is wanted
    assert len(asked) == 1 and bool(fetched) is wanted and "3.4 GB" in capsys.readouterr().err


def test_a_download_that_fails_after_the_offer_does_not_stop_the_evening(tmp_path, monkeypatch, capsys):
    def offline(*_, **__):
        raise OSError("no network")

    monkeypatch.setenv("FACILITATOR_CACHE", str(tmp_path))
    monkeypatch.setattr("typer.confirm", lambda *_, **__: True)
    monkeypatch.setattr("facilitator.checkpoints.Repository.get", offline)
    assert local_model.offered(configuration.load({}), can_ask=True).llm is None
    assert "The built-in adviser answers tonight" in capsys.readouterr().err


def test_it_answers_the_other_kinds(local, threshold):
    adviser, bidding = local(), tables.bidding(tables.desert_rose()).say("A drunk captain drops his key.")
    asked = [(ask(adviser, kind, threshold), threshold) for kind in ("stakes", "fact", "scene")]
    asked.append((ask(adviser, "word", tables.rolled(threshold)), threshold))
    asked.append((ask(adviser, "bid", bidding), bidding))
    assert [(advice.source, len(advice.options)) for advice, _ in asked] == [("llm", 3)] * 5
    assert all(at.accepts(option) for advice, at in asked[3:] for option in advice.options)
    assert (
        "failed" not in ask(adviser, "drive", tables.bid(bidding, "peace").say("I hide behind the curtain.")).stand_in
    )
