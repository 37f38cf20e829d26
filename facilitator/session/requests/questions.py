"""Answers questions from the passages that we wrote, and from the table's view."""

import re
from collections.abc import Callable

from facilitator import minilm
from facilitator.core.game import View
from facilitator.language import speech
from facilitator.language.dialect import Dialect
from facilitator.language.dialogue.meanings import Request
from facilitator.language.grammar.words import spoken
from facilitator.language.reading import names, phrasebook
from facilitator.language.reading.reader import Intent
from facilitator.language.teaching import answering
from facilitator.language.teaching.answering import MAX_WORDS, UNSURE, Found, Part, fitted
from facilitator.language.teaching.passages import course, passages
from facilitator.language.teaching.ranking import Ranked
from facilitator.session import guidance
from facilitator.session.effects import Result
from facilitator.session.evening import Evening
from facilitator.session.reply import Reply
from facilitator.text import joined, listed

_KNOWN = "I can tell you about the rules, the game's world, how things stand, and what I do."
_FIRST_PERSON = frozenset({"i", "me", "my", "mine"})
_COMPARES = frozenset({"who", "anyone", "anybody", "everyone", "everybody", "than"})
# In these "I" is who asks, and not who is asked about.
_ASIDE = re.compile(r"\b(?:(?:tell|remind|give|show|read) me|i (?:\w+ )?(?:forgot\w*|forget|missed|lost track))\b")
_ADVICE = ("advise", "advise_again")
_MOST_EXAMPLES = 3
_AS_GOOD = 0.75
# Scores: below the first the reader knows better, and from the second advice is given on a passage's word alone.
_LIKELY, _PLAINLY_WANTED = 0.25, 0.4


def how_to_play(evening: Evening, request: Request) -> str:
    return _premise(evening, request.intent.get("game") or (evening.view.game if evening.view else None))


def ask(evening: Evening, request: Request, view: View) -> str:
    """For a set phrase, which names its topic."""
    player = request.player or (view.turn if request.intent.get("me") else None)
    dialect, topic = evening.games[view.game].dialect, request.intent.get("topic")
    rule = next((each.says for each in passages(dialect.teaching) if each.state == topic), "")
    return fitted(Part(dialect.wording.answers[topic](view, player)), Part(rule))


def question(evening: Evening, request: Request, pass_on: Callable[[Evening, Request], Result]) -> Result | str:
    """For any other words. What the reader took them for, if anything, is passed on where the passages agree."""
    view, otherwise, said = evening.view, request.otherwise, request.intent.free_text
    words, players = answering.named(said, names.people(view, evening.preferences.sounds))
    encoder = minilm.load() if evening.glosses else None
    step, about = speech.guide(view, evening.games).step, _about(evening, said)
    found = {name: answering.look_up(each.teaching, words, encoder, step) for name, each in about.items()}
    game = max(found, key=lambda name: found[name].score)
    best = next(iter(found[game].passages), None)
    if otherwise and _agree(otherwise, found[game]):
        return pass_on(evening, otherwise)
    if best and (
        best.request == "about_care" or (best.request == "advise" and view and found[game].score >= _PLAINLY_WANTED)
    ):
        saying = next(each for each in phrasebook.load(evening.games).sayings if each.intent == best.request)
        intent = Intent(saying, (("kind", best.kind),), addressed=True)
        return pass_on(evening, Request(intent, speaker=request.speaker))
    if best and best.request == "how_to_play":
        return _premise(evening, game if len(found) == 1 else None)
    player = _player(said, players, request.speaker, view)
    parts = [part for each in found[game].ranked for part in _told(each, found[game], evening, player) if part.text]
    if not parts:
        nearest = listed((f"“{each}?”" for each in found[game].nearest), "or")
        return Result(evening, Reply("asked", f"I don't know. {f'You could ask {nearest}' if nearest else _KNOWN}"))
    dialect = evening.games[game].dialect
    if view is None and best in passages(dialect.teaching):
        parts[0] = parts[0]._replace(text=f"{dialect.wording.title}: {parts[0].text}")
    if found[game].sure:
        return fitted(*parts)
    return f"{UNSURE} {fitted(*parts, room=MAX_WORDS - len(UNSURE.split()))}"


def _agree(request: Request, found: Found) -> bool:
    name = request.intent.name
    if not found.passages:
        return name in (*_ADVICE, "about_care")
    if name in _ADVICE:
        # What advice is asked about is the story's own, which no passage knows.
        return found.score < _LIKELY or any(each.request == "advise" for each in found.passages[:2])
    return found.passages[0].request == name and found.sure


def _premise(evening: Evening, game: str | None) -> str:
    premise = course(evening.games[game].dialect.teaching).premise if game else speech.guide(None, evening.games).why
    return joined(premise, _next_step(evening, examples=2))


def _about(evening: Evening, said: str) -> dict[str, Dialect]:
    """Until a game is chosen, a question may be about any."""
    dialects = {name: game.dialect for name, game in evening.games.items()}
    if evening.view:
        return {evening.view.game: dialects[evening.view.game]}
    named = {name: each for name, each in dialects.items() if any(c.lower() in said.lower() for c in each.called)}
    return named or dialects


def _player(said: str, named: list[str], speaker: str | None, view: View | None) -> str | None:
    """Whom a question is about. None for everybody."""
    words = set(_ASIDE.sub("", " ".join(spoken(said))).split())
    if len(named) > 1 or (not words.isdisjoint(_COMPARES) and not (named and "than" not in words)):
        return None
    if named or words.isdisjoint(_FIRST_PERSON):
        return next(iter(named), None)
    return speaker or (view.turn if view else None)


def _told(ranked: Ranked, found: Found, evening: Evening, player: str | None) -> tuple[Part, ...]:
    view, passage, leads = evening.view, ranked.passage, ranked is found.ranked[0]
    worth = ranked.score / found.score
    wording = evening.games[view.game].dialect.wording if view else None
    match passage.request:
        case "whose_turn" | "what_now":
            return Part(_next_step(evening), worth), Part(speech.guide(view, evening.games).why * leads, worth / 2)
        case "games" if leads:
            return (Part(speech.guide(None, evening.games).why),)
        case "status" if view and wording and leads:
            return (Part(wording.status(view)),)
    if passage.request and not leads:
        return ()
    # Where it may only be what was asked, the rule is the safer thing to say.
    wanted = passage.state and (worth >= _AS_GOOD or not passage.says)
    state = wording.answers[passage.state](view, player) if wording and wanted else ""
    return Part(state, worth), Part(passage.says, worth, ranked.bearing)


def _next_step(evening: Evening, examples: int = _MOST_EXAMPLES) -> str:
    guide = guidance.guide(evening)
    hints = [f"“{guide.shown(each, evening.preferences.wake_word)}”" for each in guide.say[:examples]]
    return joined(guide.task, hints and f"Say {listed(hints, 'or')}.")
