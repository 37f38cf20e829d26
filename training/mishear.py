"""Notes how Whisper mishears the training sentences: python -m training.mishear [CLIPS]

Synthetic voices say them in a simulated room. The result, mishearings.tsv, is kept with the sentences.
"""

import difflib
import random
import re
import sys
from collections import defaultdict

from bench.room import babble, in_room, with_noise
from bench.synthesis import VOICES, speak
from facilitator.hearing.recognition.recogniser import Recogniser
from facilitator.language.grammar.phrases import Grammar
from facilitator.language.grammar.words import spoken
from training.examples import Maker
from training.games import lists_of, taught
from training.roughening import MEANINGFUL
from training.sentences import MISHEARINGS

_LONGEST_WORDS = 9


def main(clips=600):
    rng, recogniser, heard = random.Random(0), Recogniser.load(threads=1), defaultdict(list)
    for folder, game in taught().items():
        maker = Maker(folder, lists_of(game))
        moves = [
            each for each in maker.own if each.kind == "move" and len(" ".join(each.parts).split()) <= _LONGEST_WORDS
        ]
        grammar = Grammar((), wake_word="Facilitator", vocabulary=game.dialect.terms)
        for seed, sentence in enumerate(rng.sample(moves, clips // len(taught()))):
            text = maker.example(sentence).text
            speech = in_room(speak(text, rng.choice(VOICES), rng.uniform(0.95, 1.2)), seed, rng.choice((1.0, 2.0)))
            if written := recogniser.transcribe(with_noise(speech, babble(), rng.uniform(8, 16), seed, 0.2), grammar):
                for said, instead in _differences(text, written.text):
                    heard[said].append(instead)
    rows = ("\t".join((said, *instead)) for said, instead in sorted(heard.items()))
    MISHEARINGS.write_text("\n".join(("# Made by training/mishear.py.", *rows)) + "\n", encoding="utf-8")


def _differences(text, written):
    said, heard = (re.findall(r"[\w']+", each.lower()) for each in (text, written))
    for change, a, b, c, d in difflib.SequenceMatcher(a=said, b=heard, autojunk=False).get_opcodes():
        pairs = [(said[a], " ".join(heard[c:d]))] if b - a == 1 and d - c <= 3 else []
        pairs = zip(said[a:b], heard[c:d], strict=True) if b - a == d - c <= 3 else pairs
        for word, instead in pairs if change == "replace" else ():
            if spoken(word) != spoken(instead) and not any(map(MEANINGFUL.search, (word, *instead.split()))):
                yield word, instead


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
