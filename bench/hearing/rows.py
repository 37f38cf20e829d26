"""What is measured: for each row its trials, its target, and how its counts are told."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from bench.hearing import answers, talk
from bench.hearing.cases import cases
from bench.hearing.clips import TUNING_VOICES, Setting
from bench.hearing.conversation import SOUNDS, amid
from bench.hearing.meetings import meetings
from bench.hearing.trials import Order, Reading, Spoken, Unspoken, manifest
from bench.rates import rate
from bench.synthesis import VOICES

SNRS_DB = range(6, 25, 3)
TUNING_ORDERS = 40
TALK_WORDS = 5000
NOISES = (("kitchen.flac", 24), ("coffee-shop.ogg", 12), ("hiss", 10), ("silence", 10))
GAME_SOUNDS = {"music": 50, "dice": 26, "laughter": 8, "chips": 9, "cards": 10, "wrapper": 4, "coins": 2, "eating": 1}
"""And the seconds of each."""


@dataclass(frozen=True)
class Row:
    title: str
    target: str
    trials: Callable
    """(data folder, tuning) -> trials."""
    tell: Callable
    """Counts -> a line."""
    met: Callable
    """(counts, the baseline's counts) -> bool; None where it needs a baseline that was not run."""
    baseline_sample: int | None = 16
    """None for every trial."""


def outcomes(counts):
    others = [f"{counts[key]} {key}" for key in ("offered", "misworded", "asked", "missed") if counts[key]]
    rates = [f"{key} {rate(counts[key], counts['of'])}" for key in ("right", "wrong")]
    return ", ".join(rates + others)


def spoken_by(count, name, setting=None):
    """Each sentence of a set in this many voices, which take turns."""

    def trials(data, tuning):
        voices, each = (TUNING_VOICES, 2) if tuning else (VOICES, count)
        return [
            Spoken(case, voices[(index + turn * len(voices) // each) % len(voices)], setting or Setting())
            for index, case in enumerate(cases(name, tuning))
            for turn in range(each)
        ]

    return trials


def orders(data, tuning):
    labels = sorted(json.loads((data / "orders" / "labels.json").read_text(encoding="utf-8")).items())
    part = labels[:TUNING_ORDERS] if tuning else labels[TUNING_ORDERS:]
    return [Order(name, json.dumps(slots), snr_db) for name, slots in part for snr_db in SNRS_DB]


def tell_orders(counts):
    each = ", ".join(f"{counts[f'right {snr}']}/{counts[f'of {snr}']} at {snr} dB" for snr in SNRS_DB)
    return f"right {rate(counts['right'], counts['of'])}: {each}"


def read_clips(data, tuning):
    """Three of each reader's ten may be used for tuning; the test takes all."""
    return [row for index, row in enumerate(manifest(data / "read-speech")) if not tuning or index % 10 < 3]


def readings(data, tuning):
    awaiting = talk.awaiting(tuning)
    return [
        Reading(awaiting[index % len(awaiting)], path, text)
        for index, (path, _, text) in enumerate(read_clips(data, tuning))
    ]


def no_commands(data, tuning):
    awaiting, voices = talk.awaiting(tuning), TUNING_VOICES if tuning else VOICES
    lines = talk.sentences(data, tuning)
    # From the middle of the first session for tuning, and of the last for the test.
    lines, words, talks = iter(lines[1500:] if tuning else lines[-2500:]), 0, []
    while words < (TALK_WORDS // 3 if tuning else TALK_WORDS):
        talks.append(tuple(next(lines) for _ in range(6)))
        words += len(" ".join(talks[-1]).split())
    noises = [
        (name, round(0.5 * 0.8**minute, 4), 60)
        for name, minutes in NOISES
        for minute in range(tuning, minutes, 4 if tuning else 1)
    ]
    sources = [("reading", f"read-speech/{path}") for path, _, _ in read_clips(data, tuning)]
    sources += [*(("talk", each) for each in talks), *(("noise", each) for each in noises)]
    return [
        Unspoken(awaiting[index % len(awaiting)], voices[index // 2 % len(voices)], kind=kind, source=source)
        for index, (kind, source) in enumerate(sources)
    ]


def sounds_alone(data, tuning):
    awaiting, peaks = talk.awaiting(tuning), (0.3,) if tuning else (0.5, 0.1)
    return [
        Unspoken(awaiting[1], None, kind="noise", source=(kind, peak, seconds))
        for kind, seconds in GAME_SOUNDS.items()
        for peak in peaks
    ]


def tell_meetings(c):
    told = f"word errors {rate(c['errors'], c['words'])}"
    if not c["player's"]:
        return told
    named, misnamed = rate(c["player's named"], c["player's"]), rate(c["player's misnamed"], c["player's"])
    guests = rate(c["guest's misnamed"], c["guest's"])
    return (
        f"{told}; of players' right words, named {named}, another's name {misnamed}; "
        f"guests' words under a name {guests}; {c['moves']} moves, {c['asked']} questions"
    )


def meetings_met(c, base):
    misnamed = c["player's misnamed"] + c["guest's misnamed"]
    named = c["player's named"] >= 0.92 * c["player's"] and misnamed <= 0.02 * (c["player's"] + c["guest's"])
    return base and c["errors"] <= 0.85 * base["errors"] and named and not (c["moves"] or c["asked"])


def tell_no_commands(counts):
    lengths = ", ".join(f"{counts[f'{kind} s'] / 60:.0f} of {kind}" for kind in ("reading", "talk", "noise"))
    found = ", ".join(f"{counts[key]} {key}" for key in ("moves", "words from noise", "asked", "refused", "offered"))
    return f"{found}, in {counts['narration']} utterances of narration; minutes: {lengths}"


def at_least(right, wrong, also=()):
    return lambda c, _: sum(c[key] for key in ("right", *also)) >= right * c["of"] and c["wrong"] <= wrong * c["of"]


def harder(title, trials):
    return Row(title, "≥ 85% right, ≤ 1% wrong", trials, outcomes, at_least(0.85, 0.01))


ROWS = {
    "turns": Row("Moves amid talk, 0.2 s gaps", "≥ 92% right, ≤ 0.5% wrong", amid(), outcomes, at_least(0.92, 0.005)),
    "overlap": harder("The same with 0.5 s of overlap at one end", amid(overlap=True)),
    **{sound: harder(f"The same under {sound} at 10 dB", amid(sound=sound)) for sound in SOUNDS},
    "unenrolled": harder("The same with nobody enrolled, who may be asked", amid(enrolled=False)),
    "meetings": Row(
        "Real meetings, with a bid awaited",
        "word errors ≤ 0.85 x the baseline; ≥ 92% named, ≤ 2% another's name; no move or question",
        meetings,
        tell_meetings,
        meetings_met,
        baseline_sample=None,
    ),
    "sounds": Row(
        "Game-night sounds alone, with a bid awaited",
        "no move, question or word",
        sounds_alone,
        tell_no_commands,
        lambda c, _: not (c["moves"] or c["asked"] or c["words from noise"]),
        baseline_sample=6,
    ),
    "answers": Row(
        "Human one-word answers", "≥ 95% right, ≤ 1% wrong", answers.answers, outcomes, at_least(0.95, 0.01)
    ),
    "rolls": Row(
        "Rolls of 2 to 5 dice, joined from human words",
        "≥ 95% of faces",
        answers.rolls,
        lambda c: f"faces {rate(c['faces right'], c['faces'])}; rolls {outcomes(c)}",
        lambda c, _: c["faces right"] >= 0.95 * c["faces"],
    ),
    "commands": Row(
        "Commands at 15 dB",
        "≥ 97% right, ≤ 0.5% wrong",
        spoken_by(4, "commands"),
        outcomes,
        at_least(0.97, 0.005),
        baseline_sample=40,
    ),
    "noisy": harder("Commands at 6 dB", spoken_by(2, "commands", Setting(snr_db=6))),
    "natural": Row(
        "Moves with no wake word",
        "≥ 85% right or offered, ≤ 0.5% wrong",
        spoken_by(2, "natural"),
        lambda c: f"right or offered {rate(c['right'] + c['offered'], c['of'])}: {outcomes(c)}",
        at_least(0.85, 0.005, also=("offered",)),
    ),
    "traits": Row("Spoken traits at 15 dB", "≥ 90% right", spoken_by(4, "traits"), outcomes, at_least(0.9, 1), 12),
    "orders": Row("Coffee orders in a kitchen", "≥ 95% right", orders, tell_orders, at_least(0.95, 1), 21),
    "illegal": Row(
        "Clear but illegal commands (right is refused)",
        "none wrong",
        spoken_by(4, "illegal"),
        outcomes,
        at_least(0, 0),
    ),
    "traps": Row("Traps (right is ignored)", "none wrong", spoken_by(2, "traps"), outcomes, at_least(0, 0)),
    "no-commands": Row(
        "Audio with no command",
        "no move, and no words from noise",
        no_commands,
        tell_no_commands,
        lambda c, _: not (c["moves"] or c["words from noise"]),
        baseline_sample=6,
    ),
    "words": Row(
        "Word errors on read speech",
        "at most 0.5 points over the baseline",
        readings,
        lambda c: f"errors {rate(c['errors'], c['words'])}, {c['moves']} moves",
        lambda c, base: base and c["errors"] / c["words"] <= base["errors"] / base["words"] + 0.005,
        baseline_sample=None,
    ),
}
