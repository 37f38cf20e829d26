"""For a line with no audio behind it: "I goh first" is a move, and a near miss is worth a question."""

import re
from collections.abc import Callable

from facilitator.language.grammar.phrases import Grammar
from facilitator.language.reading.reader import Reading
from facilitator.language.reading.verdict import Verdict, stray_words

# In sounds.
_SAME, _NEAR, _LEAD = 0.01, 2.0, 0.3
_LONGEST_CHARS = 200


def _is_whole(reading: Reading) -> bool:
    return reading.complete and not any(intent.doubt or intent.get("unlisted") for intent in reading.intents)


def _could_be_meant(reading: Reading, exact: Reading) -> bool:
    moves = [intent.name for intent in reading.intents]
    same_moves = not exact.complete or moves == [intent.name for intent in exact.intents]
    # "NAME plays NAME" fits almost anything.
    return _is_whole(reading) and same_moves and "sit" not in moves


def by_sound(exact: Reading, grammar: Grammar, read: Callable[[str], Reading]) -> Verdict | None:
    if not exact.addressed or exact.withdrawn or exact.only_wake_word or _is_whole(exact):
        return None
    if len(exact.text) > _LONGEST_CHARS or exact.text.endswith("?") or re.search(r"\d\.\d", exact.text):
        return None
    from facilitator.language.grammar.nearest import nearest

    readings = ((rewrite.distance, read(rewrite.text)) for rewrite in nearest(grammar, exact.text))
    ranked = sorted((each for each in readings if _could_be_meant(each[1], exact)), key=lambda each: each[0])
    if not ranked:
        return None
    distance, best = ranked[0]
    rivals = (far for far, other in ranked if other.meaning != best.meaning and stray_words(other) <= stray_words(best))
    rival = next(rivals, float("inf"))
    # Typed words that already make sense were meant as typed.
    clear = exact.intents and not any(intent.doubt for intent in exact.intents)
    if distance > (_SAME if clear else _NEAR):
        return None
    same = distance <= _SAME
    return Verdict(best, same and rival - distance >= _LEAD, near=same)
