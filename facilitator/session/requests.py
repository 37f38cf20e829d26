"""Everything that can be asked of the facilitator that is not a move."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from facilitator.language import names, rules_page, speech
from facilitator.language.games import DIALECTS
from facilitator.language.meanings import Context, Moves, Offer, Request
from facilitator.rules.game import View, refuse
from facilitator.session import erasing, journal, moves
from facilitator.session.reply import Reply
from facilitator.text import counted, fold, listed

if TYPE_CHECKING:
    from facilitator.session.session import Session

Handler = Callable[["Session", Request], Reply | str]
GameHandler = Callable[["Session", Request, View], Reply | str]
HANDLERS: dict[str, Handler] = {}
_MAX_TOPICS = 100


def answer(session: "Session", request: Request) -> Reply:
    session.context = replace(session.context, question=None)
    found = HANDLERS[request.intent.name](session, request)
    return Reply("answered", found) if isinstance(found, str) else found


def _handles(handler: Handler) -> Handler:
    HANDLERS[handler.__name__.lstrip("_")] = handler
    return handler


def _in_a_game(handler: GameHandler) -> GameHandler:
    def once_chosen(session: "Session", request: Request) -> Reply | str:
        return handler(session, request, session.view) if session.view else speech.refuse(refuse("no_game"), None)

    HANDLERS[handler.__name__.lstrip("_")] = once_chosen
    return handler


@_handles
def _undo(session: "Session", request: Request) -> Reply:
    session.context = Context()
    return moves.undo(session.store, session.line)


@_handles
def _redo(session: "Session", request: Request) -> Reply:
    session.context = Context()
    return moves.redo(session.store, session.line)


@_handles
def _yes(session: "Session", request: Request) -> str:
    return "No question is open. If you meant a move, say it again."


@_handles
def _no(session: "Session", request: Request) -> str:
    had_offer, session.context = session.context.offer, replace(session.context, offer=None)
    return "All right." if had_offer else "Nothing is waiting for an answer. “Undo” takes back the last move."


@_handles
def _hello(session: "Session", request: Request) -> str:
    return "I hear you."


@_handles
def _whose_turn(session: "Session", request: Request) -> str:
    return session.guide.task


@_in_a_game
def _status(session: "Session", request: Request, view: View) -> str:
    return DIALECTS[view.game].wording.status(view)


@_handles
def _what_to_say(session: "Session", request: Request) -> str:
    guide = session.guide
    always = (
        "undo",
        "status",
        "any ideas?",
        "repeat that",
        "why?",
        "off the record",
        "take a break",
        "end the evening",
    )
    now, also, ever = (" · ".join(f"“{each}”" for each in group) for group in (guide.say, guide.also, always))
    return f"{guide.task} {f'Say: {now}. ' if now else ''}{f'Also: {also}. ' if also else ''}Always: {ever} · “X card”."


@_handles
def _repeat(session: "Session", request: Request) -> Reply:
    return Reply("answered", session.last_said or "I have said nothing yet.", echoes=True)


@_handles
def _why(session: "Session", request: Request) -> Reply:
    if session.explained is None:
        return Reply("answered", "I have kept nothing to explain.", echoes=True)
    utterance, understood, reply = session.explained
    who = f" from {utterance.speaker}{', I think' * utterance.doubtful}" if utterance.speaker else ""
    said = f"I heard “{utterance.text}”{who}."
    if understood.words != utterance.text:
        said += f" It sounded like “{understood.words}”."
    if isinstance(understood.meaning, Moves | Offer):
        moved = listed(command.type.replace("_", " ") for command in understood.meaning.commands)
        said += f" I took it as: {moved}."
    if reply.outcome == "narration":
        wake = session.store.preferences.wake_word
        made = "It was not sure, so it is only offered." if reply.offer else "It held no move that the game awaited."
        said += f" {made} To make a move of it, start with “{wake}”."
    return Reply("answered", f"{said} {reply.said}".strip(), echoes=True)


@_in_a_game
def _ask(session: "Session", request: Request, view: View) -> str:
    player = request.player or (view.turn if request.intent.get("me") else None)
    return DIALECTS[view.game].wording.answers[request.intent.get("topic")](view, player)


@_in_a_game
def _rules_question(session: "Session", request: Request, view: View) -> Reply | str:
    found = rules_page.look_up(view.game, request.intent.get("term"))
    return found or Reply(
        "asked", "The rules page has nothing under those words. Ask with one of the game's own terms."
    )


@_in_a_game
def _peek(session: "Session", request: Request, view: View) -> str:
    seen = session.store.history.position.view(request.player) if request.player in view.players else None
    if seen is None or not DIALECTS[view.game].wording.secrets(seen):
        return "There is nothing secret to look at."
    if not session.can_peek:
        return "Secrets show only on the live console or a phone, where they leave no trace. Resume there to peek."
    session.peeking = request.player
    return f"Everyone but {request.player}, look away."


@_handles
def _hide(session: "Session", request: Request) -> str:
    session.peeking, session.showing_phones = None, False
    return "Hidden."


@_handles
def _secret_aloud(session: "Session", request: Request) -> Reply:
    said = "That is a secret, so I have not kept it. Pick on your phone, or be dealt one; “let me peek” shows yours."
    return Reply("answered", said, unkept=True)


@_in_a_game
def _advise(session: "Session", request: Request, view: View) -> Reply:
    intent = request.intent
    session.advising.ask(session.line, intent.get("kind"), view, request.speaker, intent.get("direction"))
    return Reply("answered", "One moment.", awaits_advice=True)


@_in_a_game
def _advise_again(session: "Session", request: Request, view: View) -> Reply:
    session.advising.ask_again(session.line, view)
    return Reply("answered", "One moment.", awaits_advice=True)


@_in_a_game
def _take(session: "Session", request: Request, view: View) -> Reply | str:
    advice = session.advising.on_offer(view)
    if advice is None:
        return "Nothing is on offer. Ask “any ideas?”"
    number = request.intent.get("number", 1 if len(advice.options) == 1 else None)
    if number not in (-1, *range(1, len(advice.options) + 1)):
        if not request.intent.addressed:
            return Reply("narration")
        return Reply("asked", f"There are {counted(len(advice.options), 'option')}. Say which: “take the first one”.")
    option = advice.options[number - 1 if number > 0 else number]
    if changed := request.intent.get("changed"):
        option = option.changed(str(changed))
    if option.command is None:
        return f"Yours to tell: {option.text}"
    command = journal.read_command(option.command, session.store.history.position.game)
    reply = moves.make(session.store, session.line, [command])
    if reply.outcome == "acted":
        session.context, session.advising.shown = Context(), None
    return reply


@_handles
def _quiet_checks(session: "Session", request: Request) -> str:
    on = bool(request.intent.get("on"))
    session.store.prefer(session.line, "quiet_checks", on)
    return "I will note a doubt now and then. It never blocks a move." if on else "I will check only when asked."


@_handles
def _rule_out(session: "Session", request: Request) -> str:
    topic = str(request.intent.get("topic"))
    others = [each for each in session.store.preferences.ruled_out if fold(each) != fold(topic)]
    if request.intent.get("allowed"):
        session.store.prefer(session.line, "ruled_out", [*others])
        return f"“{topic}” is allowed."
    if len(others) >= _MAX_TOPICS:
        return f"At most {_MAX_TOPICS} topics can be ruled out. Allow one again first."
    session.store.prefer(session.line, "ruled_out", [*others, topic])
    session.advising.forget()
    return f"Nothing that I suggest will touch “{topic}”."


def erase_latest(session: "Session") -> Reply:
    # Off the record, what was just said was never kept; the narration before it is not what is meant.
    ids = set() if session.store.preferences.off_record else erasing.latest_narration(session.store.entries)
    _erase(session, ids)
    return Reply("answered", "X card. That is gone from the story and the record; go on from before it.", unkept=True)


@_handles
def _x_card(session: "Session", request: Request) -> Reply:
    return erase_latest(session)


@_handles
def _forget(session: "Session", request: Request) -> Reply:
    seconds = int(request.intent.get("minutes", 0)) * 60 + int(request.intent.get("seconds", 0))
    ids = erasing.since(session.store.entries, session.now_s - seconds)
    _erase(session, ids)
    return Reply("answered", f"Forgotten: {counted(len(ids), 'line')}. The moves stay.", unkept=True)


def _erase(session: "Session", ids: set[int]) -> None:
    if ids:
        session.store.erase(ids)
    session.advising.forget()
    session.sealed_s = session.now_s
    session.context, session.explained, session.last_said = Context(), None, ""


@_handles
def _off_record(session: "Session", request: Request) -> Reply:
    session.store.prefer(session.line, "off_record", True)
    session.advising.forget()
    said = "Off the record: no words are stored or sent until “back on the record”. Moves still count."
    return Reply("answered", said)


@_handles
def _on_record(session: "Session", request: Request) -> str:
    session.store.prefer(session.line, "off_record", False)
    session.context = Context()
    return "Back on the record."


@_handles
def _take_break(session: "Session", request: Request) -> str:
    session.on_break = True
    return f"A break: nothing is stored. Say “{session.store.preferences.wake_word}, we're back”."


@_handles
def _end_break(session: "Session", request: Request) -> str:
    session.on_break = False
    return f"Welcome back. {session.guide.task}"


@_handles
def _end_evening(session: "Session", request: Request) -> str:
    session.ended = True
    return "Good night. Everything is kept."


@_handles
def _sounds_like(session: "Session", request: Request) -> str:
    name, sound = request.intent.get("known"), str(request.intent.get("sound"))
    if names.seated_as(sound, session.view):
        return f"“{sound}” is a name at this table already."
    session.store.prefer(session.line, "sounds", {**session.store.preferences.sounds, sound: name})
    return f"When I hear “{sound}”, I will write {name}."


@_handles
def _wake_word(session: "Session", request: Request) -> str:
    word = names.titled(str(request.intent.get("word")))
    if fault := names.wake_word_fault(word, session.view):
        return fault
    session.store.prefer(session.line, "wake_word", word)
    return f"I now answer to “{word}”."


@_in_a_game
def _learn_voices(session: "Session", request: Request, view: View) -> str:
    return session.welcome.learn([request.player] if request.player else [*view.players, *view.others])


@_handles
def _forget_voices(session: "Session", request: Request) -> str:
    return session.welcome.forget_voices()


@_handles
def _skip(session: "Session", request: Request) -> str:
    return "There is nothing to skip."


@_handles
def _show_phones(session: "Session", request: Request) -> str:
    if session.reissue_link is None:
        return "Phones are not on. End the evening, and resume with --phones."
    if request.player:
        session.reissue_link(request.player)
    session.showing_phones = True
    cut_off = f"{request.player}'s old link no longer works. " if request.player else ""
    return f"{cut_off}Scan your own code, then say “hide it”."
