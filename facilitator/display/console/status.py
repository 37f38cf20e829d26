"""The top and bottom rows: what is being kept or sent, and how the microphone is doing."""

from rich.console import Group, RenderableType
from rich.text import Text

from facilitator.display.console import ink
from facilitator.display.console.layout import Form, Need, Part
from facilitator.session.screen import Screen
from facilitator.text import counted

METER_STEPS = 10
_STATES = {
    "typing": "Typing only",
    "starting": "Getting ready to listen",
    "listening": "Listening",
    "speaking": "Not listening while I speak",
    "trouble": "NOT HEARING",
    "ended": "The audio has ended",
}


def header(screen: Screen, headline: Text, width: int) -> RenderableType:
    title = ink.line(" ", ink.joined([screen.title or "Facilitator", headline]))
    title.stylize(f"{ink.FAINT} not bold")
    flags = _flags(screen)
    if not flags:
        return title
    together = ink.line(ink.joined(flags, "  "), " ")
    if title.cell_len + together.cell_len < width:
        return ink.line(title, " " * (width - title.cell_len - together.cell_len), together)
    return Group(title, ink.inset(ink.Flow(flags, "  ")))


def _flags(screen: Screen) -> list[ink.Piece]:
    usage, private = screen.usage, screen.off_record or screen.on_break
    flags: list[ink.Piece] = []
    if screen.off_record:
        flags.append((" OFF THE RECORD ", ink.ALARM))
    if screen.on_break:
        flags.append((" ON A BREAK ", ink.ALARM))
    if screen.keeps_audio and not private:
        flags.append(("● Audio is kept", f"{ink.STRONG} {ink.BAD}"))
    if usage.leaves_machine:
        going = "Nothing goes" if screen.off_record else "↑ Sending text" if usage.in_flight else "↑ Text goes"
        used = f"{usage.prompt_tokens + usage.completion_tokens:,} tokens"
        flags.append((f"{going} to {usage.host} ({used})", f"{ink.STRONG} {ink.ASKING}"))
    return flags


def trouble(screen: Screen) -> Part:
    """Why nothing is heard, where that is too long for the bottom row."""
    ears = screen.ears
    if ears.state == "trouble":
        return [Form(Need.ALWAYS, ink.inset(ink.labelled(((" ! ", ink.ALARM), ink.prose(ears.note)))))]
    if ears.state == "typing" and ears.note and screen.view is None:
        return [Form(Need.COUNT, ink.inset(ink.labelled(("Typing only:", ink.prose(ears.note)))))]
    return []


def level(loudness: float) -> int:
    return min(max(round(loudness * METER_STEPS), 0), METER_STEPS)


def footer(screen: Screen, steps: int, keys: str, width: int) -> Text:
    """The words being heard come before the microphone's name, and both before the keys."""
    ears = screen.ears
    state = ink.line((_STATES[ears.state], ink.ALARM if ears.state == "trouble" else ""))
    if ears.state == "listening":
        state = ink.line(("█" * steps, ink.GOOD), ("·" * (METER_STEPS - steps), ink.FAINT), " ", state)
    behind = (f"{counted(max(round(ears.behind_s), 1), 'second')} behind", ink.BAD) if ears.behind_s else None
    left = ink.line(" ", ink.joined([state, behind, ("Thinking…", ink.ASKING) if screen.thinking else None]))
    if screen.pending:
        return ink.line(left, (" · ", ink.FAINT), _pending(screen, width - left.cell_len - 4))
    if ears.note and not trouble(screen):
        left = ink.line(left, (f" · {ears.note.partition('. ')[0]}", ink.FAINT))
    spare = width - left.cell_len - len(keys) - 1
    return ink.line(left, " " * spare, (keys, ink.FAINT)) if spare > 1 else left


def _pending(screen: Screen, room: int) -> Text:
    if screen.pending_move:
        return ink.line((f" About to take “{screen.pending}” ", f"{ink.BAR} {ink.ASKING}"))
    # The newest words are the ones to see.
    return ink.line(ink.short(screen.pending[::-1], max(room, 1))[::-1], style="italic")
