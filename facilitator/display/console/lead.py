"""What leads the screen: who is awaited, for what, and how to say it."""

from collections.abc import Iterator, Mapping

from rich.console import Group
from rich.padding import Padding
from rich.text import Text

from facilitator.display.console import ink, letters
from facilitator.display.console.layout import Form, Need, Part
from facilitator.session.screen import Screen

# For the steps that belong to no game.
_CALLS = {
    "microphone": "Say hello",
    "consent": "Agreed?",
    "choose_game": "Which game?",
    "tone": "The tone",
    "voice": "Read",
    "break": "Break",
    "over": "The end",
}


def _question(screen: Screen) -> str:
    """One that the game's own task asks already needs no more."""
    return "" if screen.question in screen.guide.task else screen.question


def banner(screen: Screen, calls: Mapping[str, str], width: int, tall: bool) -> Part:
    """In large letters. `calls` has a word for what each step of the game asks."""
    guide = screen.guide
    # Others may be free to move too, but the task opens with those whom it is for.
    who = tuple(each for each in guide.who if each in guide.task.partition(":")[0]) or guide.who
    who, call = ((), "Question") if _question(screen) else (who, calls.get(guide.step, _CALLS.get(guide.step, "")))
    colour = ink.ASKING if _question(screen) else ink.ACCENT
    fitting = (each for each in _wordings(who, call, colour) if letters.large(each, width - 2))
    if (words := next(fitting, None)) is None:
        return []
    sizes = ((Need.LEAD, letters.large(words, width - 2)), (Need.DETAIL, tall and letters.huge(words, width - 2)))
    return [Form(need, ink.inset(drawn)) for need, drawn in sizes if drawn]


def _wordings(who: tuple[str, ...], call: str, colour: str) -> Iterator[Text]:
    """From the fullest to the shortest."""
    names = [", ".join(who), f"{who[0]} +{len(who) - 1}"] if len(who) > 1 else list(who)
    yield from (Text.assemble(f"{each}  ", (call, colour)) for each in names if call)
    yield from map(Text, names)
    yield Text.assemble((call, colour))


def bar(screen: Screen) -> Part:
    """An open question is what the table is awaited for, and the game's own task stands back."""
    task = ink.labelled(((ink.AWAITED, ""), ink.prose(screen.guide.task)))
    if not _question(screen):
        return [Form(Need.ALWAYS, Padding(task, (0, 1), style=ink.BAR))]
    asked = Padding(ink.labelled((("?", ""), ink.prose(_question(screen)))), (0, 1), style=f"{ink.BAR} {ink.ASKING}")
    how = ink.inset(ink.prose("Just answer: it needs no wake word.", style=ink.ASKING))
    return [Form(Need.ALWAYS, Group(asked, how, ink.inset(task)))]


def examples(screen: Screen) -> Part:
    """The first moves the game on, and is the one that stands out."""
    guide = screen.guide
    first, *others = (f"“{guide.shown(each, screen.wake_word)}”" for each in guide.say or ("end the evening",))
    otherwise_awaited = _question(screen) or guide.step == "voice"
    hints: list[ink.Piece] = [(first, "" if otherwise_awaited else f"{ink.STRONG} {ink.ACCENT}"), *others]
    forms = ((Need.ALWAYS, 1), (Need.DETAIL, 2), (Need.LUXURY, None))
    return [Form(need, ink.inset(ink.labelled((("Say", ""), ink.Flow(hints, "  ", rows))))) for need, rows in forms]


def why(screen: Screen) -> Part:
    guide = screen.guide
    if guide.why_needed:
        return [Form(Need.ALWAYS, ink.inset(ink.prose(guide.why, style=ink.STRONG)))]
    explained = guide.why and not (screen.familiar or _question(screen))
    return [Form(Need.GUIDANCE, ink.inset(ink.prose(guide.why, style=ink.FAINT)))] if explained else []


def story(screen: Screen) -> Part:
    if not screen.story_folder:
        return []
    return [Form(Need.SPOKEN, ink.inset(ink.prose(f"Your story is then written in {screen.story_folder}")))]
