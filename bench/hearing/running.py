"""Runs a row's trials on every core, one thread each, and keeps what was heard."""

import json
from collections import Counter
from functools import cache

from bench.hearing.stock import Stock
from bench.hearing.trials import Unspoken
from facilitator.hearing.recognition.recogniser import Recogniser
from facilitator.utterance import Utterance

_QUIET = ("of", "right", "faces", "faces right", "narration", "words")


@cache
def _recogniser(model, baseline):
    return Stock(model, threads=1) if baseline else Recogniser.load(model, threads=1)


def _hear(job):
    trial, data, model, baseline = job
    heard = [each.model_dump() for each in trial.hear(_recogniser(model, baseline), data)]
    seconds = {f"{trial.kind} s": round(trial.seconds(data))} if isinstance(trial, Unspoken) else {}
    return {"trial": trial.label, "utterances": heard, "seconds": seconds}


def counted(name, trials, options, pool, baseline=False):
    path = options.keep and options.keep / f"{name}{'-baseline' * baseline}.jsonl"
    kept = path.read_text(encoding="utf-8").splitlines() if options.again and path.exists() else []
    records, model = list(map(json.loads, kept)), options.stock if baseline else options.model
    if [record["trial"] for record in records] != [trial.label for trial in trials[: len(records)]]:
        raise SystemExit(f"{path} is from other trials. Give the same options as then, or leave out --again.")
    for record in pool.map(_hear, [(trial, options.data, model, baseline) for trial in trials[len(records) :]]):
        records.append(record)
        # After each, so that --again can finish a run that was stopped.
        if path:
            path.write_text("".join(json.dumps(each) + "\n" for each in records), encoding="utf-8")
    total = Counter()
    for trial, record in zip(trials, records, strict=True):
        utterances = [Utterance(**each) for each in record["utterances"]]
        counts = trial.judge(utterances)
        total.update(counts | record["seconds"])
        faults = [key for key, count in counts.items() if count and key not in _QUIET and not key[-1].isdigit()]
        if options.faults and faults and not baseline:
            _show(faults, trial, utterances)
    return total


def _show(faults, trial, utterances):
    print(f"  {', '.join(faults)}: {trial.label}")
    for utterance in utterances:
        print(
            f"      {utterance.text}",
            *(f"{each.score:.1f} {each.text}" for each in utterance.candidates[:3]),
            sep=" | ",
        )
