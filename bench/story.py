"""How much of an evening's narration its story keeps, and how much table talk it lets in. It prints counts only.

    python -m bench.story EVENING LABELS [EVENING LABELS …]

With no arguments it takes the labelled evenings. An evening is in the natural form of `bench/talk/evenings.py`. It is
typed into a session, and a move that is missed or mistaken is put right with its plain form.

A file of labels has a row for each line of the evening: the line's number in that file, and what it is.

    14 story                                      All of it is narration, or a character's speech.
    23 story The Doctor points and shouts thief.  Only these words are, copied from the line. The rest is move or talk.
    11 table                                      The players' own talk: rules, tactics, bargains, snacks.
    19 move                                       Only a move or a request, with any words that the move records.

The story is judged as a reader gets it, by which of a line's runs of three words are in its Markdown.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import facilitator
from bench.talk import internals, tables
from bench.talk.evenings import read_evening

TUNING = Path(__file__).parent / "talk" / "cases" / "tuning"
KINDS = ("story", "table", "move")
# Narration must be there nearly whole to count as kept, while half of a line of table talk is enough to count against.
KEPT, LET_IN = 0.75, 0.5
_RUN = 3
_NOISES = {"um", "uh", "er", "erm", "hmm"}


def read_labels(path, turns):
    """Each line's kind and words, by its number."""
    said, labels = {turn.number: turn.words for turn in turns}, {}
    for at, row in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if not row.strip() or row.startswith("#"):
            continue
        found = re.fullmatch(rf"(\d+)\s+({'|'.join(KINDS)})(?:\s+(.+))?", row.strip())
        if not found or int(found[1]) not in said or int(found[1]) in labels:
            raise SystemExit(f"{path}, row {at}: give a line's number, once, and then story, table or move.")
        number, words = int(found[1]), found[3] or said[int(found[1])]
        if share_in(words, spaced_out(said[number])) < 1:
            raise SystemExit(f"{path}, row {at}: copy one unbroken stretch of line {number}.")
        labels[number] = found[2], words
    if unlabelled := sorted(said.keys() - labels.keys()):
        raise SystemExit(f"{path} has no row for these lines: {unlabelled}.")
    return labels


def _words(text):
    return [word for word in re.findall(r"[^\W_]+", text.casefold()) if word not in _NOISES]


def spaced_out(text):
    return f" {' '.join(_words(text))} "


def share_in(line, spaced):
    words = _words(line)
    runs = [" ".join(words[at : at + _RUN]) for at in range(max(len(words) - _RUN, 0) + 1)]
    return sum(f" {run} " in spaced for run in runs) / len(runs)


def story_of(evening, to="md"):
    """With how many moves had to be put right."""
    internals.stop_clock()
    mended = 0
    with facilitator.Session(seed=tables.SEED) as session:
        for turn in evening.turns:
            reply = session.say(f"{turn.speaker}: {turn.words}")
            if evening.same(session.state, turn.state):
                continue
            mended += 1
            for words in filter(None, ("Facilitator, undo." * (reply.outcome == "acted"), turn.plain)):
                session.say(f"{turn.speaker}: {words}")
            if not evening.same(session.state, turn.state):
                raise SystemExit(f"The game could not be brought to where line {turn.number} has it.")
        return session.story(to), mended


def measure(evening_path, labels_path):
    evening = read_evening(evening_path)
    labels = read_labels(labels_path, evening.turns)
    story, mended = story_of(evening)
    spaced, counts = spaced_out(story), Counter(mended=mended)
    moves = {turn.number for turn in evening.turns if turn.plain}
    for number, (kind, words) in labels.items():
        found = share_in(words, spaced) >= (KEPT if kind == "story" else LET_IN)
        for row in (kind, *["story with a move"] * (kind == "story" and number in moves)):
            counts[row] += 1
            counts[f"{row} in"] += found
    return counts


def _report(title, counts):
    print(f"{title} ({counts['mended']} lines put right)")
    for row, name in (
        ("story", "narrated lines kept (target ≥ 95%)"),
        ("story with a move", "  of those, beside a move"),
        ("table", "table talk let in (target ≤ 10%)"),
    ):
        found, of = counts[f"{row} in"], counts[row]
        print(f"  {name:<36}{found:>4} of {of:<4}{f'{found / of:.1%}' if of else ''}")


def main(arguments):
    if len(arguments) % 2:
        raise SystemExit(__doc__)
    pairs = list(zip(map(Path, arguments[::2]), map(Path, arguments[1::2]), strict=True))
    total = Counter()
    for evening, labels in pairs or [(path.with_suffix(".txt"), path) for path in sorted(TUNING.glob("*.labels"))]:
        total.update(counts := measure(evening, labels))
        _report(evening.name, counts)
    _report("All", total)


if __name__ == "__main__":
    main(sys.argv[1:])
