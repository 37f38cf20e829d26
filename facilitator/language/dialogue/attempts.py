"""Takes moves as they were said to commands, or to the question or the offer that must come first."""

from dataclasses import replace

from facilitator.core.game import Command, View
from facilitator.language.dialect import SpokenGames
from facilitator.language.dialogue import commands, movers
from facilitator.language.dialogue.meanings import (
    Attempt,
    Meaning,
    Moves,
    Offer,
    Question,
    Remark,
    Request,
    Situation,
    Talk,
)
from facilitator.language.dialogue.movers import Unsettled, Voice
from facilitator.language.grammar.words import split, spoken
from facilitator.language.reading import names
from facilitator.language.reading.expectation import ANSWER
from facilitator.language.reading.phrasebook import Tier
from facilitator.language.reading.reader import Intent
from facilitator.text import joined, listed

_WHO = "([it was|that was|it's|it is|that's|this is] {person:player}|[it was|that was|it's] me {me=1})"
# These mend or complete another move, and are neither moves nor requests.
_REPAIRS = ("spell", "amend", ANSWER)
_ADVERBS = ("also", "just", "now", "then", "still")
_NAME_MISSED = "I did not catch the name. Try “my name is … and I play …”, or spell it."


def resolve(attempt: Attempt, situation: Situation) -> Meaning:
    made: list[Command] = []
    left: list[str] = []
    request: Request | None = None
    firm, games = attempt.sure, situation.games
    view = situation.foresee((), True) if attempt.replaces_last else situation.view
    for said in attempt.reading.intents:
        intent = _with_subject(said, made)
        meant = intent.addressed or attempt.wanted
        kind = commands.kind_of(intent.name, view, games)
        if intent.name in _REPAIRS:
            renaming = commands.respelling(intent, view) if intent.get("known") else None
            made += [renaming] if renaming else []
            continue
        if not commands.belongs(intent, view, games):
            continue
        if kind is None:
            if intent.name == "undo" and said is attempt.reading.intents[0] and len(attempt.reading.intents) > 1:
                rest = replace(attempt.reading, intents=attempt.reading.intents[1:])
                return resolve(replace(attempt, reading=rest, replaces_last=True), situation)
            request = request or (_asked(intent, attempt) if meant or not made else None)
            continue
        named = intent.get("player")
        if _seats(intent, view, games) and attempt.heard and meant and named and not names.is_name(named):
            return Question(_NAME_MISSED, "again", about=attempt.voice.known)
        player = movers.mover(intent, kind.personal, attempt.voice, view)
        plain = _is_plain(intent, player, attempt, view, games)
        if not plain and intent.saying.tier == Tier.FOLLOWS:
            continue
        if not (plain or meant) and (made or _seats(intent, view, games)):
            left += [attempt.reading.text[slice(*intent.span)]] if made else []
            continue
        if intent.saying.tier == Tier.PROPOSED and view and not games[view.game].dialect.sounds_meant(intent, view):
            continue
        # Two free names fit any mishearing, and a latecomer changes the whole table.
        latecomer = intent.name == "sit" and attempt.heard and view is not None and view.phase != "setup"
        firm = firm and not intent.doubt and not latecomer and (meant or plain)
        if intent.saying.tier == Tier.UNFINISHED:
            return (
                Question(intent.saying.ask, "piece", attempt, answer=intent.saying.answer) if meant or firm else Talk()
            )
        if isinstance(player, Unsettled) and not kind.personal and player.players:
            # Nothing is spent, so it is no matter who if the rules do not need to know.
            anybody = commands.build(intent, kind, None, view, games, attempt.caseless)
            player = None if situation.foresee([*made, anybody], attempt.replaces_last) else player
        if isinstance(player, Unsettled):
            if meant or firm:
                return _who(player, intent, attempt)
            # An offer is only a guess, so it can name the likeliest player; taking it asks again if need be.
            player = player.guess or next(iter(player.players), None)
        made.append(commands.build(intent, kind, player, view, games, attempt.caseless))
        if (view := situation.foresee(made, attempt.replaces_last)) is None:
            break
    if not made:
        return _request(request, attempt, situation)
    return _moves(tuple(made), replace(attempt, left=(*attempt.left, *left)), firm, view is not None, request)


def _seats(intent: Intent, view: View | None, games: SpokenGames) -> bool:
    """The names in such a move are free words, so it fits a good deal of talk."""
    return intent.name == "sit" or (view is not None and intent.name in games[view.game].dialect.seating)


def _asked(intent: Intent, attempt: Attempt) -> Request:
    speaker = attempt.voice.known
    return Request(intent, intent.get("player") or (speaker if intent.get("me") else None), speaker)


def _with_subject(intent: Intent, made: list[Command]) -> Intent:
    """'Tad goes first and steps away' is Tad's both times."""
    if made and made[-1].player and (intent.get("subject") or intent.saying.tier == Tier.FOLLOWS):
        return replace(intent, fills=(*intent.fills, ("player", made[-1].player)))
    return intent


def _is_plain(
    intent: Intent, player: str | Unsettled | None, attempt: Attempt, view: View | None, games: SpokenGames
) -> bool:
    """Whether it would be a move with no wake word: in the game's terms, and awaited from this speaker."""
    if view is None or (intent.saying.tier in (Tier.LIKELY, Tier.PROPOSED) and not intent.glossed):
        return view is None and intent.name == "choose_game"
    if _seats(intent, view, games) and not intent.glossed:
        # "My brother plays guitar" seats nobody.
        written = [str(intent.get(field, "A")) for field in ("player", "character")]
        return all(word[:1].isupper() for name in written for word in (name.split()[0], name.split()[-1]))
    if (
        intent.get("player")
        and not intent.glossed
        and _urges_or_recalls(attempt.reading.text[slice(*intent.span)], view)
    ):
        return False
    who = player if isinstance(player, str) else attempt.voice.known
    return movers.is_awaited(intent.name, who, view) and games[view.game].dialect.sounds_meant(intent, view)


def _urges_or_recalls(phrase: str, view: View) -> bool:
    """ "Tad, step away" and "Tad go first" are not "Tad steps away" and "Tad goes first"."""
    named = {key for name in names.people(view, {}) for key in spoken(name)}
    words = split(phrase)
    count = next((at for at, word in enumerate(words) if word.key not in named), 0)
    verbs = [word.key for word in words[count : count + 2]]
    told = any(
        verb.endswith(("s", "ed")) or verb in ("will", "threw", "got") for verb in verbs[: 1 + (verbs[0] in _ADVERBS)]
    )
    return count > 0 and (words[count - 1].pause or not told)


def _moves(made: tuple[Command, ...], attempt: Attempt, firm: bool, legal: bool, then: Request | None) -> Meaning:
    if not (firm or attempt.wanted):
        if any(intent.addressed for intent in attempt.reading.intents):
            return _confirm(attempt) if legal else not_understood(attempt.voice)
        return Offer(made, attempt) if legal else Talk()
    # What was overheard in other words, and cannot be done, was more likely never a move.
    first = attempt.reading.intents[0]
    if not (legal or attempt.wanted or first.addressed) and first.glossed:
        return Talk()
    for command in made:
        if command.uses_secret() and (question := _consent(command.player, attempt)):
            return question
    return Moves(made, attempt, then)


def _request(request: Request | None, attempt: Attempt, situation: Situation) -> Meaning:
    if request is None:
        return Talk()
    intent = request.intent
    if intent.name == "end_evening" and (intent.glossed or not attempt.sure):
        return (
            Remark("To stop for tonight, say “end the evening”.") if intent.glossed else not_understood(attempt.voice)
        )
    if not (attempt.sure or attempt.wanted):
        # Such as taking a suggestion when there is none.
        if intent.addressed and intent.saying.tier == Tier.PLAIN and not intent.saying.expected:
            return not_understood(attempt.voice)
        return _confirm(attempt) if intent.addressed else Talk()
    if intent.name != "peek":
        return request
    player = request.player or attempt.voice.known
    if player is None and situation.view:
        return _who(Unsettled(tuple(situation.view.players)), intent, attempt)
    return _consent(player, attempt) or replace(request, player=player)


def not_understood(voice: Voice, more: str = "") -> Question:
    text = joined("I did not understand that.", more, "Say it another way, or ask “what can I say?”")
    return Question(text, "again", about=voice.known)


def _confirm(attempt: Attempt) -> Question:
    return Question(f"Did you mean “{attempt.quoted}”? Yes or no.", "confirm", attempt)


def _consent(owner: str | None, attempt: Attempt) -> Question | None:
    named_by_another = any(intent.get("player") for intent in attempt.reading.intents) and owner != attempt.voice.known
    if owner is None or not named_by_another or owner in attempt.consenting:
        return None
    return Question(f"{owner}, that touches your secret cards. Is it all right? Yes or no.", "consent", attempt, owner)


def _who(who: Unsettled, intent: Intent, attempt: Attempt) -> Question | Remark:
    if not who.players or intent.name == "sit":
        return Remark("I cannot tell who that is. Say it with your name in place of “I”.")
    text = f"Was that {who.guess}? Yes, or say who." if who.guess else f"Who is that: {listed(who.players, 'or')}?"
    return Question(text, "who", attempt, who.guess, _WHO)
