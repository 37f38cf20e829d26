"""What the facilitator has to tell the table: its last announcement, and its advice."""

from rich.console import Group, RenderableType
from rich.segment import Segment, SegmentLines
from rich.style import Style
from rich.text import Text

from facilitator.advice.shapes import Advice
from facilitator.display.console import ink
from facilitator.display.console.layout import Form, Need, Part, rows
from facilitator.session.advising import told
from facilitator.session.screen import Screen

_EDGE = " ┃ "
_ADVISERS = {"built-in": "the built-in adviser", "llm": "the language model"}
_LABELS = {"acted": ("✓ ", ink.GOOD), "refused": ("✗ Not done. ", ink.BAD)}


def announcement(screen: Screen, width: int, room: int, page: int) -> tuple[Part, bool]:
    """One that is taller than `room` comes a page at a time, which the second value tells."""
    if not (screen.last and (said := _announced(screen))):
        return [], False
    label, colour = _LABELS.get(screen.last.outcome, ("", ink.ACCENT))
    inner = width - len(_EDGE) - 1
    lines = rows(ink.prose((label, f"{ink.STRONG} {colour}"), said), inner)
    paged = len(lines) > room
    if paged:
        each = max(room - 1, 1)
        starts = range(0, len(lines), each)
        hint = ink.line((f"page {page % len(starts) + 1} of {len(starts)}: it turns by itself", ink.FAINT))
        lines = [*lines[starts[page % len(starts)] :][:each], *rows(hint, inner)]
    edge = Segment(_EDGE, Style.parse(colour))
    return [Form(Need.ALWAYS, SegmentLines(([edge, *row] for row in lines), new_lines=True))], paged


def _announced(screen: Screen) -> str:
    """Without what stands elsewhere on the screen."""
    last = screen.last
    said = last.said if last else ""
    if last and last.advice and last.advice.options and last.advice == screen.advice:
        said = said.removesuffix(told(last.advice))
    return said.replace(screen.question, "").strip()


def suggestions(screen: Screen) -> Part:
    advice = screen.advice
    if advice is None:
        return []
    title = ink.heading(f"From {_ADVISERS[advice.source]}", (f"  “{screen.wake_word}, take the first one”", "not bold"))
    notes = [ink.prose(note) for note in (advice.note, advice.remedy, advice.stand_in) if note]
    bare = ink.Flow(ink.prose((f"{n}. {each.text}", ink.STRONG)) for n, each in enumerate(advice.options, 1))
    # They stay for the whole scene, but give way once the table has gone on to something else.
    fresh = bool(screen.last and screen.last.advice == advice)
    return [
        Form(Need.SPOKEN if fresh else Need.GUIDANCE, Group(title, ink.inset(bare))),
        Form(Need.SPOKEN if fresh else Need.COMFORT, Group(title, ink.inset(Group(_hooked(advice), *notes)))),
    ]


def _hooked(advice: Advice) -> RenderableType:
    return ink.labelled(
        *(
            ((f"{n}.", ink.STRONG), ink.joined([(each.text, ink.STRONG), each.hook], " — "))
            for n, each in enumerate(advice.options, 1)
        )
    )


def asides(screen: Screen) -> list[Part]:
    """An offer, a quiet doubt, and passing notes."""
    found: list[Part] = []
    if screen.offer:
        offer = ink.prose((f"“{screen.offer}”", ink.STRONG), f"? Say “{screen.wake_word}, take that”, or talk on.")
        found.append(_aside(("Did you mean", ink.ASKING), offer, Need.SPOKEN))
    if doubt := screen.doubt:
        words = " ".join(filter(None, (doubt.note, doubt.remedy, f"(From {_ADVISERS[doubt.source]}.)")))
        found.append(_aside("A doubt:", ink.prose(words, style="italic"), Need.CHOICE))
    found += [_aside(("Note:", ink.ASKING), ink.prose(note), Need.COUNT) for note in screen.notes]
    return found


def _aside(label: ink.Piece, words: Text, need: Need) -> Part:
    return [Form(need, ink.inset(ink.labelled((label, each)))) for each in (ink.line(words), words)]
