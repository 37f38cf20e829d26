"""What becomes of a sentence between a mouth and a transcript."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extract

from facilitator.language.grammar.sound import marks, sound
from facilitator.language.grammar.words import SMALL_NUMBERS
from training.sentences import MISHEARINGS, SLOT

_MISHEARD_LINES, _MISHEARD_WORDS, _BLURRED_WORDS = 0.33, 0.1, 0.06
_RUN_ON_LINES = 0.25
_COMMON_WORDS = 60
_SOUNDS_ALIKE, _MOST_ALIKE = 0.6, 6
_SMALL = frozenset({"i", "a", "the", "my", "i'll", "and", "is", "to"})
# Losing one of these changes what was meant, and the reader must not learn to overlook that.
MEANINGFUL = re.compile(r"n't$|'d$|^(not|no|if|would|should|could)$")
# A shorter question is known only by its mark: "Two Control?"
_PLAINLY_ASKED = re.compile(r"(?i)(who|what|where|when|why|how|which|do|does|did|is|are|can|should)\b(\S* \S+){3}")


@cache
def mishearings():
    """For each word, what Whisper has written in its place."""
    heard = defaultdict(list)
    for line in MISHEARINGS.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            said, *written = line.split("\t")
            heard[said] += written
    return heard


class Roughener:
    def __init__(self, sentences, rng):
        self.rng = rng
        texts = (SLOT.sub(r"\3", part).lower() for each in sentences for part in each.parts)
        counts = Counter(word for text in texts for word in re.findall(r"[a-z']+", text))
        self._sounds = {word: marks(sound(word)) for word, count in counts.items() if count > 1 and _may_blur(word)}
        self._common = {word for word, _ in counts.most_common(_COMMON_WORDS) if len(word) < 4} - {*SMALL_NUMBERS}
        self._alike = cache(self._sounding_like)

    def roughened(self, example):
        pieces = example.pieces
        for way in self._ways(example.text):
            pieces = [(way(text), label, slot) for text, label, slot in pieces]
        if self.rng.random() < 0.25:
            pieces = [*pieces[:-1], (pieces[-1][0].rstrip(" .!"), *pieces[-1][1:])]
        return replace(example, pieces=pieces)

    def _ways(self, whole):
        rng = self.rng
        if rng.random() < _MISHEARD_LINES:
            yield lambda text: re.sub(r"[\w']+", lambda word: self._misheard(word.group()), text)
        if rng.random() < 0.25:
            yield str.lower
        if _PLAINLY_ASKED.match(whole) and rng.random() < 0.2:
            yield lambda text: text.replace("?", ".")
        chance = rng.random()
        if chance < 0.06 and not whole.rstrip().endswith("?"):
            yield lambda text: re.sub(r'[,.!:;"]', "", text)
        elif chance < 0.22:
            yield lambda text: re.sub(r'[,.!:;"]', lambda mark: self._repunctuated(mark.group()), text)
        elif chance < 0.22 + _RUN_ON_LINES:
            yield self._run_on

    def _misheard(self, word):
        rng, said = self.rng, word.lower()
        if said in _SMALL and rng.random() < 0.04:
            return ""
        heard = mishearings().get(said)
        # A word that Whisper often gets wrong is changed more often, unless that is only because it is so common.
        if heard and rng.random() < _MISHEARD_WORDS * (0.5 if said in self._common else min(len(heard), 4)):
            return rng.choice(heard)
        return rng.choice(self._alike(said) or [word]) if rng.random() < _BLURRED_WORDS and _may_blur(said) else word

    def _sounding_like(self, word):
        """Whisper was tried on few of the words, and takes any of them for a common one of like sound."""
        scorer = Levenshtein.normalized_similarity
        found = extract(marks(sound(word)), self._sounds, scorer=scorer, limit=_MOST_ALIKE, score_cutoff=_SOUNDS_ALIKE)
        return [other for _, _, other in found if other != word]

    def _repunctuated(self, mark):
        return self.rng.choice({",": ",,. ", ".": "..,", "!": ".", ":": ",. ", ";": ",.", '"': ' "'}[mark]).strip()

    def _run_on(self, text):
        """Whisper joins short sentences, writes no quotation marks, and gives a game's terms no capitals."""
        text = re.sub(r"[.!:;] ", lambda _: self.rng.choice((", ", ", ", " ", ". ")), text.replace('"', ""))
        return re.sub(r"(?<!\. )\b[A-Z](?=[a-z])", lambda first: self.rng.choice((first[0], first[0].lower())), text)


def _may_blur(word):
    return len(word) > 2 and word not in SMALL_NUMBERS and not word.isdigit() and not MEANINGFUL.search(word)
