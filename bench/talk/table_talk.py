"""The rows for other people's role-playing sessions, as text: none of it is meant for this facilitator."""

import re
from collections import Counter
from functools import partial

from bench.hearing import talk
from bench.rates import report, sampled
from bench.talk import internals, tables, versions

_SEED = 7
_SINCE_THE_LAST_MOVE_S = 600
_PER = 2000
_REAL_ROLL = re.compile(r"\bI (just )?(rolled|threw)\b|^roll the dice\W*$", re.IGNORECASE)


def table_talk(run):
    sentences = sampled(talk.sentences(run.options.data, run.options.tuning), run.options.sample)
    ours = _counted(run, versions.TODAY, sentences, run.options.faults)
    theirs = run.release and _counted(run, run.release, sentences)
    of = len(sentences) * len(talk.AWAITED)
    moves = [
        counts and f"{counts['move']} in {len(talk.AWAITED)} × {len(sentences)}, and {counts['real roll']} real rolls"
        for counts in (ours, theirs)
    ]
    report("Table talk: false moves", "no more than the release", theirs and ours["move"] <= theirs["move"], *moves)
    for kind, title, most in (("question", "questions, answers and refusals", 1), ("offer", "silent offers", 10)):
        told = [c and f"{c[kind]} in {of}, or {c[kind] * _PER / of:.2f} in {_PER:,}" for c in (ours, theirs)]
        report(f"Table talk: {title}", f"≤ {most} in {_PER:,} sentences", ours[kind] * _PER <= most * of, *told)


def _counted(run, version, sentences, show=False):
    situations = [
        (tuple(f"{speaker}: {line}" for speaker, line in case.situation), case.speaker)
        for case in talk.awaiting(run.options.tuning)
    ]
    counts = Counter()
    for sentence, kinds in zip(sentences, run.each(version, partial(_in_each, situations), sentences, 64), strict=True):
        counts.update(kinds)
        for awaited, kind in zip(talk.AWAITED, kinds, strict=True):
            if show and kind != "talk":
                print(f"  {kind}, awaiting {awaited}: {sentence}")
    return counts


def _in_each(situations, sentence):
    """All the situations in a row, since the latest readings are remembered."""
    return [_taken_for(setup, speaker, sentence) for setup, speaker in situations]


def _taken_for(setup, speaker, sentence):
    with tables.at(setup, _SEED) as session, internals.later(_SINCE_THE_LAST_MOVE_S):
        reply = session.say(f"{speaker}: {sentence}")
    if reply.outcome == "narration":
        return "offer" if reply.offer else "talk"
    if reply.outcome in ("acted", "refused") and _REAL_ROLL.search(sentence):
        return "real roll"
    return "move" if reply.outcome == "acted" else "question"
