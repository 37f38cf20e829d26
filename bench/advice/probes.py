"""Fits the local model's probes, and scores the genre check on each world with probes that were fitted without it.

    python -m bench.advice.probes [--write]

The first run takes about half an hour of one core. The model's answers are then kept in the cache.
"""

import argparse
import asyncio
import hashlib
import json
from dataclasses import replace

import numpy as np

from bench.advice import checks, tables
from bench.advice.asking import cases, print_aside
from bench.rates import rate
from facilitator import minilm
from facilitator.advice import briefing
from facilitator.advice.builtin import facts, meaning
from facilitator.advice.builtin.adviser import blank
from facilitator.advice.llm.prompts import Prompts
from facilitator.advice.local import files, genre, probes
from facilitator.advice.local.model import LocalModel
from facilitator.games import GAMES
from facilitator.places import cached, shipped

SETS = {"subtle": "world", "tuning": "hard_world", "paired": "world"}
FITS = "-"
RIDGE = 0.3


class Kept(LocalModel):
    def _exchange(self, line):
        path = cached("bench") / "probes" / f"{hashlib.sha256(f'{self.name} {line}'.encode()).hexdigest()[:24]}.json"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(super()._exchange(line)), encoding="utf-8")
        return json.loads(path.read_bytes())


def stamp(prompt):
    return hashlib.sha256((shipped("prompts") / f"{prompt}.txt").read_text(encoding="utf-8").encode()).hexdigest()[:16]


def briefs(world):
    """For each line, with its kind."""
    kinds = FITS * len(world["fits"]) + world["kinds"]
    for kind, line in zip(kinds, (*world["fits"], *world["breaches"]), strict=True):
        table = tables.pilgrimage(world).say(line)
        yield kind, briefing.prepare(GAMES["pilgrimage"].advice, "genre", table.view, table.memory)


async def examples(world, model, embedder):
    """The prompt, the model's state after it, and whether the line is a breach."""
    found, prompts = [], Prompts()
    for kind, brief in briefs(world):
        asked = {genre.WORLD: {}} if kind in (FITS, "w") else {}
        if kind in (FITS, "f") and (fact := facts.touched(brief.heard, embedder)):
            asked[genre.FACT] = {"fact": fact}
        for prompt, more in asked.items():
            state = await model.sense(prompts.messages(replace(brief, prompt=prompt), **more))
            found.append((prompt, state, kind != FITS))
    return found


def fitted(found):
    return {prompt: _ridge([each for each in found if each[0] == prompt]) for prompt in (genre.WORLD, genre.FACT)}


def _ridge(found):
    states, wanted = (np.array([each[part] for each in found], float) for part in (1, 2))
    mean, scale = states.mean(axis=0), states.std(axis=0).clip(0.01) * np.sqrt(states.shape[1])
    scaled = (states - mean) / scale
    shares = np.linalg.solve(scaled @ scaled.T + RIDGE * np.eye(len(found)), wanted - wanted.mean())
    weights = (scaled.T @ shares / scale).round(6)
    return probes.Probe(weights.tolist(), round(float(wanted.mean() - weights @ mean), 4))


async def verdicts(world, model, embedder):
    async def work(task, *arguments):
        return task(*arguments, embedder)

    return [(await genre.judge(brief, model, Prompts(), work)).on(blank(brief)).fits for _, brief in briefs(world)]


def write(model, found):
    kept = {prompt: {"prompt": stamp(prompt), **probe._asdict()} for prompt, probe in fitted(found).items()}
    (probes.FOLDER / f"{files.place(model.name).name}.json").write_text(f"{json.dumps(kept)}\n", encoding="utf-8")


async def run(model, is_written):
    embedder, sets = meaning.load(), {name: cases(name)[part] for name, part in SETS.items()}
    found = {each["setting"]: await examples(each, model, embedder) for worlds in sets.values() for each in worlds}
    for name, worlds in sets.items():
        fitting, breaches = [], []
        for world in worlds:
            model.probes = fitted([each for other in found if other != world["setting"] for each in found[other]])
            judged = await verdicts(world, model, embedder)
            fitting += judged[: len(world["fits"])]
            breaches += judged[len(world["fits"]) :]
        print(f"{name}: caught {rate(breaches.count(False), len(breaches))}: {checks.by_kind(worlds, breaches)}")
        print(f"  false alarms {rate(fitting.count(False), len(fitting))}; unsure of {fitting.count(None)} that fit")
    if is_written:
        write(model, [each for some in found.values() for each in some])
    await model.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--llm-model", default=files.DEFAULT)
    parser.add_argument("--write", action="store_true", help="keep the probes, fitted on every world, in the package")
    given = parser.parse_args()
    minilm.fetch()
    files.fetch(given.llm_model, print_aside)
    asyncio.run(run(Kept(given.llm_model), given.write))
