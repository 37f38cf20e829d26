"""Breaks, names, voices and the end of the evening."""

from typing import TYPE_CHECKING

from facilitator.core.game import View
from facilitator.language.dialogue.meanings import Request
from facilitator.language.reading import names
from facilitator.session.requests.registry import handles, in_a_game

if TYPE_CHECKING:
    from facilitator.session.session import Session


@handles
def _take_break(session: "Session", request: Request) -> str:
    session.on_break = True
    return f"A break: nothing is stored. Say “{session.store.preferences.wake_word}, we're back”."


@handles
def _end_break(session: "Session", request: Request) -> str:
    session.on_break = False
    return f"Welcome back. {session.guide.task}"


@handles
def _end_evening(session: "Session", request: Request) -> str:
    session.ended = True
    return "Good night. Everything is kept."


@handles
def _sounds_like(session: "Session", request: Request) -> str:
    name, sound = request.intent.get("known"), str(request.intent.get("sound"))
    if names.seated_as(sound, session.view):
        return f"“{sound}” is a name at this table already."
    session.store.prefer(session.line, "sounds", {**session.store.preferences.sounds, sound: name})
    return f"When I hear “{sound}”, I will write {name}."


@handles
def _wake_word(session: "Session", request: Request) -> str:
    word = names.titled(str(request.intent.get("word")))
    if fault := names.wake_word_fault(word, session.view):
        return fault
    session.store.prefer(session.line, "wake_word", word)
    return f"I now answer to “{word}”."


@in_a_game
def _learn_voices(session: "Session", request: Request, view: View) -> str:
    return session.welcome.learn([request.player] if request.player else [*view.players, *view.others])


@handles
def _forget_voices(session: "Session", request: Request) -> str:
    return session.welcome.forget_voices()


@handles
def _skip(session: "Session", request: Request) -> str:
    return "There is nothing to skip."
