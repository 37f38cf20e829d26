"""Undo and redo, and the set questions about what comes next and what was heard."""

from dataclasses import replace

from facilitator.core.game import View
from facilitator.language.dialogue.meanings import Context, Moves, Offer, Request
from facilitator.session import guidance, moves
from facilitator.session.effects import Result, answered
from facilitator.session.evening import Evening
from facilitator.session.reply import Reply
from facilitator.text import listed


def undo(evening: Evening, request: Request) -> Result:
    return moves.undo(evening.but(context=Context()))


def redo(evening: Evening, request: Request) -> Result:
    return moves.redo(evening.but(context=Context()))


def no(evening: Evening, request: Request) -> Result | str:
    if evening.context.offer is None:
        return "Nothing is waiting for an answer. “Undo” takes back the last move."
    return answered(evening.but(context=replace(evening.context, offer=None)), "All right.")


def whose_turn(evening: Evening, request: Request) -> str:
    return guidance.guide(evening).task


def status(evening: Evening, request: Request, view: View) -> str:
    return evening.games[view.game].dialect.wording.status(view)


def what_to_say(evening: Evening, request: Request) -> str:
    guide, wake_word = guidance.guide(evening), evening.preferences.wake_word
    requests = ("undo", "status", "any ideas?", "repeat that", "why?", "take a break", "end the evening")
    groups = {
        "Say": [guide.shown(each, wake_word) for each in guide.say],
        "Also": [guide.shown(each, wake_word) for each in guide.also],
        f"After “{wake_word}”": requests,
        "At any time": ("off the record", "X card"),
    }
    told = (f"{label}: {' · '.join(f'“{each}”' for each in group)}." for label, group in groups.items() if group)
    return " ".join((guide.task, *told))


def repeat(evening: Evening, request: Request) -> Result:
    return Result(evening, Reply("answered", evening.last_said or "I have said nothing yet.", echoes=True))


def why(evening: Evening, request: Request) -> Result:
    if evening.explained is None:
        return Result(evening, Reply("answered", "I have kept nothing to explain.", echoes=True))
    utterance, understood, reply = evening.explained
    who = f" from {utterance.speaker}{', I think' * utterance.doubtful}" if utterance.speaker else ""
    said = f"I heard “{utterance.text}”{who}."
    if understood.words != utterance.text:
        said += f" It sounded like “{understood.words}”."
    if isinstance(understood.meaning, Moves | Offer):
        moved = listed(command.type.replace("_", " ") for command in understood.meaning.commands)
        said += f" I took it as: {moved}."
    if reply.outcome == "narration":
        wake = evening.preferences.wake_word
        made = "It was not sure, so it is only offered." if reply.offer else "It held no move that the game awaited."
        said += f" {made} To make a move of it, start with “{wake}”."
    return Result(evening, Reply("answered", f"{said} {reply.said}".strip(), echoes=True))
