"""The shape of a sentence around a phrase: where one can start and end, and what makes it mere talk."""

from itertools import pairwise

from facilitator.language.grammar.words import SMALL_NUMBERS, Word, ends_sentence

Words = tuple[Word, ...]


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_JOINS = word_set("and so then but plus")
_GOES_ON = word_set("because since please thanks now too also instead anyway obviously")
# After a short phrase these more often continue it: "I refuse to believe it".
_GOES_ON_AFTER_LONG = word_set("to as by while with for")
_LONG_WORDS = 4
_CONDITIONS = word_set("if unless provided providing assuming whenever until once when")
_SUPPOSING = _CONDITIONS - {"once", "when"} | word_set(
    "whether suppose supposing imagine pretend hypothetically maybe perhaps example could would might should wish"
)
_REPORTING = word_set(
    "said says saying told tells shout shouts shouted whisper whispers whispered yell yells cry cries reply replies "
    "replied mutter mutters announce announces declare declares write writes wrote reads quote say tell ask asks"
)
_ASKING = word_set("what when why how who which where should")
_POINTING = word_set("you him her them this that it the my your a top")
_PAST = word_set("earlier yesterday ago previously remember usually normally always never sometimes")
_PERIODS = word_set("time round scene turn act game week session night year")
_NUMBERS = frozenset(SMALL_NUMBERS[1:])


def starts_clause(words: Words, at: int) -> bool:
    return at == 0 or words[at - 1].pause or words[at - 1].key in _JOINS or words[at].key in _JOINS


def ends_clause(words: Words, text: str, start: int, end: int, addressed: bool) -> bool:
    if end == len(words) or words[end - 1].pause:
        return True
    if words[end].start == words[end - 1].start:
        return False
    following = words[end].key
    if following in _JOINS or following in _GOES_ON:
        return True
    # "I give a point to Zork" is no gift to somebody else.
    names_somebody = end + 1 < len(words) and text[words[end + 1].start].isupper() and words[end + 1].key != "i"
    if following in ("to", "for") and names_somebody:
        return False
    return following in _GOES_ON_AFTER_LONG and (addressed or end - start >= _LONG_WORDS)


def has_other_object(words: Words, end: int) -> bool:
    """'I spend a point on bread' is no move with a loose ending."""
    return end + 1 < len(words) and words[end].key == "on" and words[end + 1].key not in _POINTING


def sentence_start(words: Words, at: int) -> int:
    while at and not ends_sentence(words, at - 1):
        at -= 1
    return at


def sentence_end(words: Words, at: int) -> int:
    """One past the last word of the sentence that holds this one."""
    while not ends_sentence(words, at):
        at += 1
    return at + 1


def speaker_goes_on(words: Words, at: int) -> bool:
    """'I look her in the eye and spend two points': the verb here shares the sentence's first word."""
    first = sentence_start(words, at)
    denied = any(word.key in ("not", "to") for word in words[first : first + 4])
    return at > first + 2 and words[first].key == "i" and words[at - 1].key in ("and", "then") and not denied


def cuts_in(words: Words, start: int, end: int) -> bool:
    """'…at the Facilitator, I pass': the wake word fell in the middle of another speaker's sentence."""
    before = {word.key for word in words[sentence_start(words, start) : start]}
    explained = not before.isdisjoint(_REPORTING | _SUPPOSING)
    return words[start - 1].key in ("the", "a") and words[end - 1].after == "," and not explained


def is_question(words: Words, end: int) -> bool:
    return "?" in words[sentence_end(words, end - 1) - 1].after


def asks_about(words: Words, start: int, end: int, addressed_from: int) -> bool:
    """'What happens when I leave': the phrase lies inside a question."""
    before = words[max(sentence_start(words, start), addressed_from) : start]
    asking = [at for at, word in enumerate(before) if word.key in _ASKING]
    return bool(asking) and (is_question(words, end) or not any(word.pause for word in before[asking[-1] :]))


def is_conditional(words: Words, end: int) -> bool:
    """'I drop out, if you pay me', even across the full stop that a pause may have become."""
    following = [word.key for word in words[end : end + 4] if word.key not in ("but", "only", "just", "that", "is")]
    if following[:2] in (["as", "long"], ["so", "long"], ["on", "condition"]):
        return True
    if following[:1] and following[0] in _CONDITIONS:
        rest = words[end : sentence_end(words, end) - 1]
        return not (ends_sentence(words, end - 1) and any(word.pause for word in rest))
    rest = words[end - 1 : sentence_end(words, end - 1)]
    return any(word.key in ("if", "unless") and (last.pause or last.key == "only") for last, word in pairwise(rest))


def may_go_on(words: Words, end: int) -> bool:
    """A number or an 'or' comes next, so the phrase may be only the part of the move that was understood."""
    if ends_sentence(words, end - 1):
        return False
    following = [word.key for word in words[end : end + 2] if word.key not in ("and", "plus")]
    return bool(following) and (following[0] in _NUMBERS or following[0] == "or")


def is_talk(words: Words, text: str, start: int, end: int, first_free: int) -> bool:
    """Supposed, quoted, remembered or joked. Words before `first_free` belong to an earlier move."""
    before = words[max(sentence_start(words, start), first_free) : start]
    after = words[end : min(sentence_end(words, end - 1), end + 4)]
    keys = {word.key for word in before}
    opened = text[: words[start].start]
    return (
        bool(keys & (_SUPPOSING | _PAST | _REPORTING))
        or (opened.count('"') + opened.count("“") + opened.count("”")) % 2 == 1
        or _is_bargain(before, words[start : start + 2])
        or _names_another_time(before)
        or _names_another_time(after)
        or (bool(after) and after[0].key in _PAST)
        or (len(after) in (2, 3) and after[-1].key in ("said", "says") and words[end - 1].pause)
        or any(word.key in ("kidding", "joking", "hypothetically") for word in words[end : end + 5])
    )


def _is_bargain(before: Words, opening: Words) -> bool:
    """'Step aside and I will …' promises a move, and does not make it."""
    promised = [word.key for word in (*before[-1:], *opening)] == ["and", "i", "will"]
    return promised and len(before) > 1 and not any(word.key == "i" or word.pause for word in before)


def _names_another_time(words: Words) -> bool:
    return any(
        first.key in ("last", "next", "previous", "every", "other") and second.key in _PERIODS
        for first, second in pairwise(words)
    )
