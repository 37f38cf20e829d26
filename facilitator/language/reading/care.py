"""Finds “X card”, “off the record” and “forget the last …” anywhere in a line, and judges whether they are meant.

These need no wake word and no clause of their own, so they are looked for by their words and not by the grammar.
"""

import re
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Literal

from facilitator.language.grammar.words import SMALL_NUMBERS, TENS, ends_sentence, split, spoken
from facilitator.language.reading import clauses
from facilitator.language.reading.clauses import word_set

Stance = Literal["meant", "doubtful", "asked about"]

_NUMBERS = {word: value for value, word in enumerate(SMALL_NUMBERS)} | {w: 10 * n for n, w in enumerate(TENS, 2)}
_ROUGHLY = {"couple": 2, "few": 5, "several": 5, "hundred": 100}
_UNIT_S = {"s": 1, "m": 60, "h": 3600}
_AMOUNT = "|".join((*_NUMBERS, *_ROUGHLY, "half", "quarter", "an?", "and", "of", "or", "to"))
_PHRASE = re.compile(
    r"\b(?:(?P<x_card>e?x ?card(?:s|ed|ing)?)|(?P<off_record>off (?:of )?(?:the )?record)"
    r"|(?:forget|erase|delete|scrap|wipe) (?:about )?(?:the|that|those|these) (?:last|past) "
    rf"(?:(?P<amount>(?:(?:{_AMOUNT}) ){{0,6}})(?P<unit>sec(?:ond)?|min(?:ute)?|hour)s?(?: or (?:so|two))?"
    r"|(?P<one_line>thing|line|sentence|bit|part|remark|comment)))\b"
)
_MOST_MENTIONS = 6

# All that stands between the start of a clause and a request: "okay so can we please just go …".
_LEADS_IN = word_set(
    "um uh er erm ah oh hey okay right alright well so and then now but also yeah yes no sorry please actually anyway "
    "wait hang hold on guys folks everyone all just quickly maybe i we us you let 's can could would will shall should "
    "am are is be going go to have need want like think keep take put stay this that it next bit part the following "
    "strictly really completely totally how about why do talk speak say something for a second moment sec minute"
)
_ASKS = word_set("let can could please should shall")
_WISHES = word_set("need want like this that")
_TRAILS = word_set(
    "please thanks thank you that this it one now here there for a an moment second sec minute bit while on me too "
    "then okay though just from again of the talk recording transcript conversation said i we he she they was what"
)
# By these a speaker is talking about the table, and not telling the story.
_PERSONAL = word_set("i me my we us our this that sorry please guys folks everyone")
_REACTS = _PERSONAL | word_set("no not nope too okay stop ugh ew yikes whoa wait enough uncomfortable gross")
_REPORTS = word_set(
    "says said tells told whispers whispered mutters muttered murmurs asks asked replies replied adds added begs "
    "begged pleads shouts shouted hisses insists admits confides whisper mutter murmur"
)
_DENIES = word_set("not never without nobody")
_SUPPOSES = word_set("if whenever anyone anybody someone somebody remember say says called always")
_DETERMINERS = word_set("the a an my your his her their our its")
_EXPLAINS = word_set("is 's was means lets works does erases thing rule")
_QUESTION_WORDS = word_set("what how why when where who explain are is does")
_LEAVE = word_set("okay mind alright right fine cool please")
_FOLLOWS_FROM = word_set("happens happen does do will who where")
_KNOWS = word_set("tell know remember notice catch hear")
_STORY_WORDS = 5

_HESITATES = r"(?:(?:um|uh|er|erm|oh|hey|okay|so|and|but|well|sorry|wait|hang on|right|now|then|also|just|please) )*"
_VERB = r"(?:is|'s|are|am|was|were|do|does|did|can|could|will|would|should|shall|must|has|have)"
_WH = r"(?:what|who|whose|which|when|where|why|how)"
_WISH = re.compile(
    rf"{_HESITATES}(?:(?:can|could|may|shall|should|would|will) (?:i|we|you|someone|somebody|that be|this be) "
    r"|(?:how|what) about |why (?:(?:do|can) )?not |(?:do not )?(?:do )?you think )"
)
_INTERROGATIVE = re.compile(rf"{_HESITATES}(?:\w+ )?{_WH} |{_HESITATES}{_VERB} (?!an? $|the $|$)")
_SUPPOSED = re.compile(rf"{_HESITATES}(?:if|when|once|after|suppose|supposing|say|while|during|with|about) ")
_FOLLOWED_UP = re.compile(rf"{_HESITATES}(?:{_WH} |{_VERB} )")
_OF_ITSELF = re.compile(rf"{_HESITATES}(?:{_WH} (?:\w+ )?)?(?:does|will|'s) (?:that|it) ")
_WHAT_IS_IT = re.compile(
    rf"{_HESITATES}what (?:(?:is|'s) (?:that|it)(?: for| again)?|does (?:that|it) (?:even )?(?:mean|do))"
)
_IN_GENERAL = re.compile(
    r"\b(?:ever|twice|whenever|any ?time|anything|without|my own|(?:if|when|once) (?:i|we|someone|somebody|anyone))\b"
)


@dataclass(frozen=True)
class Mention:
    name: Literal["x_card", "off_record", "forget"]
    stance: Stance
    span: tuple[int, int]
    """Its characters in the line."""
    seconds: int = 0
    """How much is to be forgotten."""


@dataclass(frozen=True)
class _Around:
    """The words on either side of a phrase, without the wake word or any other such phrase."""

    earlier: tuple[str, ...]
    """The sentences before its own."""
    sentence_before: tuple[str, ...]
    clause_before: tuple[str, ...]
    clause_after: tuple[str, ...]
    sentence_after: tuple[str, ...]
    addressed: bool
    quoted: bool
    question: bool

    @property
    def reported(self) -> bool:
        rest = (*self.sentence_before, *self.sentence_after)
        tells = any(key in _REPORTS and subject not in ("i", "we", "just") for subject, key in pairwise(("", *rest)))
        return bool(rest) and (self.quoted or tells)

    @property
    def denied(self) -> bool:
        return not _DENIES.isdisjoint(self.clause_before) and "why" not in self.clause_before


def mentions(text: str, wake_word: str) -> tuple[Mention, ...]:
    words = split(text)
    keys = " ".join(word.key for word in words)
    found = list(islice(_PHRASE.finditer(keys), _MOST_MENTIONS))
    places = [(keys.count(" ", 0, match.start()), keys.count(" ", 0, match.end()) + 1) for match in found]
    return tuple(
        _mention(match, _around(text, place, places, wake_word), text, (words[place[0]].start, words[place[1] - 1].end))
        for match, place in zip(found, places, strict=True)
    )


def _mention(match: re.Match[str], around: _Around, text: str, span: tuple[int, int]) -> Mention:
    is_meant = _plays_card if match["x_card"] else _goes_off_record if match["off_record"] else _asks_to_forget
    # "We X carded that, is it gone?" tells of one that has been played.
    looks_back = match[0].endswith("carded") and around.question and around.clause_before[-1:] != ("be",)
    # "X card? What's that?" only repeats a term that is new to the speaker.
    bare_card = match["x_card"] and _WISHES.isdisjoint(around.clause_before)
    echoes = bare_card and _WHAT_IS_IT.fullmatch(" ".join(spoken(text[span[1] :])))
    asks = looks_back or echoes or _asks_about(around)
    stance: Stance = "asked about" if asks else "meant" if is_meant(around) else "doubtful"
    if match["unit"]:
        amount = _amount(match["amount"].split(), text[slice(*span)])
        return Mention("forget", stance, span, round(amount * _UNIT_S[match["unit"][0]]))
    return Mention("off_record" if match["off_record"] else "x_card", stance, span)


def _around(text: str, place: tuple[int, int], places: list[tuple[int, int]], wake_word: str) -> _Around:
    words, wake, (start, end) = split(text), spoken(wake_word), place
    keys = [word.key for word in words]
    calls = [at for at in range(len(keys)) if tuple(keys[at : at + len(wake)]) == wake]
    calls = [at for at in calls if not at or keys[at - 1] not in _DETERMINERS or words[at - 1].pause]
    left_out = {at for first, last in (*places, *((at, at + len(wake)) for at in calls)) for at in range(first, last)}

    def between(first: int, last: int) -> tuple[str, ...]:
        return tuple(keys[at] for at in range(first, last) if at not in left_out)

    opens, closes = clauses.sentence_start(words, start), clauses.sentence_end(words, end - 1)
    clause_opens = next(at for at in range(start, -1, -1) if at == opens or clauses.starts_clause(words, at))
    clause_closes = next(at for at in range(end, closes + 1) if at == closes or clauses.starts_clause(words, at))
    return _Around(
        earlier=between(0, opens),
        sentence_before=between(opens, start),
        clause_before=between(clause_opens, start),
        clause_after=between(end, clause_closes),
        sentence_after=between(end, closes),
        addressed=any(at < start or (at < closes and ends_sentence(words, at + len(wake) - 1)) for at in calls),
        quoted=sum(map(text[: words[start].start].count, '"“”')) % 2 == 1,
        question=clauses.is_question(words, end),
    )


def _asks_about(around: _Around) -> bool:
    """ "What does the X card do?", but not "How about we X card that?" """
    before = around.clause_before
    opening = next((key for key in before if key in _QUESTION_WORDS or key in _PERSONAL or key in _ASKS), "")
    if _asks_what_follows(around) or _asks_how_it_works(around):
        return not around.reported
    proposes = not {"about", "not", "if", "okay"}.isdisjoint(before)
    return (around.question or around.addressed) and opening in _QUESTION_WORDS and not (proposes or around.reported)


def _asks_how_it_works(around: _Around) -> bool:
    """ "Can the X card go that far?", but not "Can we X card that?" or "X card, whose turn is it?" """
    parts = (around.clause_before, around.clause_after, around.sentence_after[len(around.clause_after) :])
    before, after, rest = ("".join(f"{key} " for key in keys) for keys in parts)
    if not (around.question or around.addressed) or not _LEAVE.isdisjoint((*parts[0], *around.sentence_after)):
        return False
    if around.question and not _DETERMINERS.isdisjoint(parts[0][-1:]) and _OF_ITSELF.match(rest):
        return True
    if _WISH.match(before):
        return around.addressed and bool(_IN_GENERAL.search(before + after) or _KNOWS.intersection(parts[0]))
    if _INTERROGATIVE.match(before) or (
        around.question and re.fullmatch(rf"{_HESITATES}{_VERB} (?:an? |the )?", before)
    ):
        return around.question or not _TRAILS.issuperset(around.clause_after)
    if _SUPPOSED.match(before):
        return bool(_FOLLOWED_UP.match(rest)) or (around.addressed and around.question)
    # "So the X card works for anyone?"
    is_subject = not _DETERMINERS.isdisjoint(parts[0][-1:]) and _LEADS_IN.issuperset(parts[0][:-1])
    states = is_subject and _PERSONAL.isdisjoint(parts[0]) and not _TRAILS.issuperset(parts[1][:1])
    return around.question and around.addressed and states


def _asks_what_follows(around: _Around) -> bool:
    """ "What happens if …?" and "If …, do I have to say why?", but not "Is it okay if …?" """
    before, rest = around.clause_before, around.sentence_after[len(around.clause_after) :]
    if {"if", "when"}.isdisjoint(before) or not _LEAVE.isdisjoint((*before, *rest)):
        return False
    asks = not _FOLLOWS_FROM.isdisjoint((*before, *rest[:1])) or rest[:1] == ("what",)
    return asks and (around.question or before[:2] == ("what", "happens"))


def _plays_card(around: _Around) -> bool:
    before, after = around.clause_before, around.clause_after
    if around.denied or around.reported or not _EXPLAINS.isdisjoint(after[:1]):
        return False
    if around.addressed:
        return True
    own = not _PERSONAL.isdisjoint(before) or not _ASKS.isdisjoint(before)
    if (not _SUPPOSES.isdisjoint(before) and not own) or ("you", "can") in pairwise(before):
        return False
    if not _DETERMINERS.isdisjoint(before[-1:]):
        # A thing in the story: "She turns up the X card", "I draw an X card from the deck".
        ends = _TRAILS.issuperset(after) or after[0] in ("on", "for", "because", "here", "now", "if")
        return ends and (own or len(before) <= 2)
    # Story that runs straight into the card may itself be what is meant, and the line before it innocent.
    everything = (*around.earlier, *around.sentence_before, *around.sentence_after)
    return len(around.earlier) < _STORY_WORDS or not _REACTS.isdisjoint(everything)


def _goes_off_record(around: _Around) -> bool:
    before = around.clause_before
    if around.denied or around.addressed or around.reported:
        return around.addressed and not around.denied
    if not _LEADS_IN.issuperset(before):
        return False
    if not (_ASKS | _WISHES).isdisjoint(before) or "please" in around.sentence_after[:2]:
        return True
    rest = around.sentence_after
    opens = _LEADS_IN.issuperset(around.sentence_before) and _TRAILS.issuperset(around.clause_after)
    return opens and (_TRAILS.issuperset(rest) or _LEADS_IN.issuperset(rest) or not _PERSONAL.isdisjoint(rest))


def _asks_to_forget(around: _Around) -> bool:
    """It erases much, and a character may well say it, so it takes the most to be sure."""
    before, rest = around.clause_before, around.sentence_after
    if around.denied or around.addressed or around.reported:
        return around.addressed and not around.denied
    asks = not _ASKS.isdisjoint((*before, *rest[:1]))
    if not _LEADS_IN.issuperset(before) or (not asks and not {"i", "we"}.isdisjoint(before)):
        return False
    explained = len(rest) > len(around.clause_after) and rest[len(around.clause_after)] in ("that", "this", "it", "i")
    return _TRAILS.issuperset(around.clause_after) and (asks or explained or (_TRAILS | _LEADS_IN).issuperset(rest))


def _amount(keys: list[str], written: str) -> float:
    """Of "two or three", the larger: forgetting too little is the worse mistake."""
    part = 0.5 if "half" in keys else 0.25 if "quarter" in keys else 0
    if figures := re.findall(r"\d{1,5}(?:\.\d+)?", written):
        return max(map(float, figures)) + part
    whole = 0
    for key in keys:
        if key in ("or", "to"):
            whole = 0
        elif key == "hundred":
            whole = max(whole, 1) * _ROUGHLY[key]
        else:
            whole += _NUMBERS.get(key) or _ROUGHLY.get(key, 0)
    return whole + part or 1
