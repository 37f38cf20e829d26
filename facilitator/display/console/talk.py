"""What the facilitator has to tell the table: its last announcement, its advice, and what to do next."""

from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.segment import SegmentLines
from rich.text import Text

from facilitator.advice.shapes import Advice
from facilitator.display.console import ink, letters
from facilitator.display.console.layout import Form, Need, Part, rows
from facilitator.session.advising import told
from facilitator.session.screen import Screen

_BOX_CELLS = 4
_BOX_ROWS = 2
_ADVISERS = {"built-in": "the built-in adviser", "llm": "the language model"}


def announcement(screen: Screen, width: int, room: int, page: int) -> tuple[Part, bool]:
    """One that is taller than `room` comes a page at a time, which the second value tells."""
    said, title, colour = _announced(screen)
    if not said:
        return [], False
    lines = rows(ink.prose(said, style=ink.STRONG), width - _BOX_CELLS)
    each = max(room - _BOX_ROWS, 1)
    pages = [lines[start : start + each] for start in range(0, len(lines), each)]
    page %= len(pages)
    hint = "Just answer: it needs no wake word" if screen.question else ""
    if len(pages) > 1:
        hint = f"page {page + 1} of {len(pages)}: it turns by itself"
    boxed = Panel(
        SegmentLines(pages[page], new_lines=True),
        box.HEAVY,
        title=ink.line(title, style=ink.STRONG),
        title_align="left",
        subtitle=ink.line(hint) if hint else None,
        subtitle_align="right",
        border_style=colour,
    )
    return [Form(Need.ALWAYS, boxed)], len(pages) > 1


def _announced(screen: Screen) -> tuple[str, str, str]:
    last = screen.last
    said = last.said if last else ""
    if last and last.advice and last.advice.options and last.advice == screen.advice:
        said = said.removesuffix(told(last.advice)).strip()
    if screen.question:
        both = said if screen.question in said else f"{said}\n{screen.question}".strip()
        return both, f"? {screen.wake_word} asks", ink.ASKING
    if last and last.outcome == "refused":
        return said, "✗ Not done", ink.BAD
    if last and last.outcome == "acted":
        return said, "✓ Done", ink.GOOD
    return said, screen.wake_word, ink.ACCENT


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


def banner(screen: Screen, width: int) -> Part:
    """Who is awaited, in large letters."""
    names = letters.large(" · ".join(screen.guide.who), width - 2)
    return [Form(Need.COMFORT, ink.inset(names))] if names else []


def task(screen: Screen) -> Part:
    words = ink.labelled(((ink.AWAITED, ""), ink.prose(screen.guide.task)))
    return [Form(Need.ALWAYS, Padding(words, (0, 1), style=ink.BAR))]


def why(screen: Screen) -> Part:
    guide = screen.guide
    if guide.why_needed:
        return [Form(Need.ALWAYS, ink.inset(ink.prose(guide.why, style=ink.STRONG)))]
    return [Form(Need.GUIDANCE, ink.inset(ink.prose(guide.why)))] if guide.why and not screen.familiar else []


def examples(screen: Screen) -> Part:
    guide = screen.guide
    hints = [_quoted(guide.shown(each, screen.wake_word)) for each in guide.say or ("end the evening",)]
    forms = (
        (Need.ALWAYS, ink.Flow(hints, "  ", most_rows=1)),
        (Need.CHOICE, ink.Flow(hints, "  ", most_rows=2)),
        (Need.DETAIL, ink.Flow(hints, "  ")),
    )
    return [Form(need, ink.inset(ink.labelled((("Say", ink.STRONG), flow)))) for need, flow in forms]


def _quoted(words: str) -> Text:
    return ink.prose("“", (words, f"{ink.STRONG} {ink.ACCENT}"), "”")
