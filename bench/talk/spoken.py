"""The rows for the same lines when they are spoken. Recognising is the costly half, so its results can be kept."""

import hashlib
import json
import tempfile
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from bench.rates import report, sampled
from bench.talk import internals, tables, versions
from bench.talk.scores import Scores, at_least, at_most
from bench.talk.typed import HARMFUL, RIGHT
from bench.talk.verdicts import judge

_BELOW_TYPED = 0.10


def spoken(run):
    ours = _scores(run, versions.TODAY, run.cases, "spoken")
    if run.options.faults:
        ours.print_faults()
    fewer = sampled(run.cases, run.options.baseline_sample)
    theirs = run.release and _scores(run, run.release, fewer, "spoken-baseline")
    for title, groups, verdicts, _ in RIGHT:
        typed = run.typed.share(groups, verdicts) or 0
        met = at_least(ours.share(groups, verdicts), round(typed - _BELOW_TYPED, 9))
        told = [scores and scores.tell(groups, verdicts) for scores in (ours, theirs)]
        report(f"Spoken: {title}", f"within {100 * _BELOW_TYPED:.0f} points of typed, {typed:.1%}", met, *told)
    for title, groups, verdicts, target in HARMFUL:
        met = at_most(ours.share(groups, verdicts), target)
        told = [scores and scores.tell(groups, verdicts) + _misworded(scores, groups) for scores in (ours, theirs)]
        report(f"Spoken: {title}", f"≤ {target:.0%}", met, *told)


def _misworded(scores, groups):
    count = sum(each.misworded for case, each in scores.judged if case.group in groups)
    return f", {count} of them the right move with misheard free text" if count else ""


def _scores(run, version, cases, name):
    path = run.options.keep and run.options.keep / f"{name}.jsonl"
    heard = {}
    if run.options.again and path.exists():
        heard = dict(json.loads(line) for line in path.read_text(encoding="utf-8").splitlines())
    elif path:
        path.write_text("")
    for case, utterances in _recognise_all(run, version, [case for case in cases if _key(case) not in heard]):
        heard[_key(case)] = utterances
        if path:
            # One at a time, so that --again can finish a run that was stopped.
            with path.open("a", encoding="utf-8") as kept:
                kept.write(json.dumps([_key(case), utterances]) + "\n")
    return Scores(cases, run.each(version, _judge, [(case, heard[_key(case)]) for case in cases]))


def _key(case):
    return hashlib.sha256(repr((case.setup, case.line, case.turn)).encode()).hexdigest()[:16]


def _recognise_all(run, version, cases):
    with tempfile.TemporaryDirectory() as folder:
        clips = list(run.each(versions.TODAY, partial(_make_clip, run.options.data, Path(folder)), cases))
        yield from zip(cases, run.each(version, _recognise, zip(cases, clips, strict=True), 1), strict=True)


def _make_clip(data, folder, case):
    from bench.talk.clips import clip

    path = folder / f"{_key(case)}.npy"
    np.save(path, clip(case, data))
    return path


@cache
def _recogniser():
    return internals.recogniser(threads=1)


def _recognise(job):
    case, clip = job
    with tables.at(case.setup) as session:
        return internals.recognised(session, _recogniser(), np.load(clip), case.speaker)


def _judge(job):
    case, utterances = job
    judged = judge(case, lambda session: [internals.hear(session, each) for each in utterances])
    return replace(judged, shown=f"heard {[each['text'] for each in utterances]} | {judged.shown}")
