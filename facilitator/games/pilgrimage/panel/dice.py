"""The pool, its odds, and the faces that it showed."""

from rich.text import Text

from facilitator.display.console import ink
from facilitator.games.pilgrimage.rules.lists import WINNING_FACE
from facilitator.games.pilgrimage.rules.view import PilgrimageView, SceneView
from facilitator.games.pilgrimage.wording import names
from facilitator.text import counted

_PIPS = {
    0: ("     ", "  ?  ", "     "),
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
_DIE_CELLS = 10
_ANSWERS = {"help": "helps", "refuse": "refuses", None: "is asked to help"}
_WINNER = f"{ink.STRONG} {ink.GOOD}"


def outlook(view: PilgrimageView, scene: SceneView) -> Text:
    """The roll that was made, and the one to come."""
    result = None if scene.won is None else ("✓ won", _WINNER) if scene.won else ("✗ lost", f"{ink.STRONG} {ink.BAD}")
    coming = view.dice and ink.line((names.dice(view.dice), ink.STRONG), f", {names.percent(view.odds)} to win")
    helped = view.odds_with_coins > view.odds and f"{names.percent(view.odds_with_coins)} with the coins"
    coins = scene.coin_faces and ink.line("coins ", _faces(scene.coin_faces))
    return ink.joined(each or None for each in (_faces(scene.faces), coins, result, coming, helped))


def _faces(faces: tuple[int, ...]) -> Text:
    return Text(" ").join(ink.line((f"[{face}]", _WINNER if face >= WINNING_FACE else "")) for face in faces)


def sources(scene: SceneView) -> Text:
    """What has changed the pool, and who has been called on."""
    pool = scene.pool

    def used(signed: str, colour: str) -> Text:
        return ink.line((signed, colour), (" (ruled)" * (signed[1:] in scene.ruled), ink.FAINT))

    return ink.joined(
        [
            *(used(f"+{trait}", ink.GOOD) for trait in pool.positive),
            *(used(f"−{trait}", ink.BAD) for trait in pool.negative),
            *((f"{each}: ruled out", ink.FAINT) for each in scene.ruled if each not in pool.positive + pool.negative),
            counted(pool.own_coins, "own coin") if pool.own_coins else None,
            *(f"{names.coins(count)} from {giver}" for giver, count in pool.gifts.items()),
            *(f"{names.dice(count)} from {lender}" for lender, count in pool.loans.items()),
            *(f"{call.helper} {_ANSWERS[call.answer]}" if call.helper else "a plate coin" for call in scene.calls),
        ]
    )


def drawn(view: PilgrimageView, scene: SceneView, width: int) -> Text | None:
    """Five rows of dice, blank while unrolled. Winners have a heavy edge. None if there are none, or too many."""
    faces = (*scene.faces, *scene.coin_faces, *(0,) * view.dice)
    if not faces or len(faces) * _DIE_CELLS > width + 1:
        return None
    return ink.line(Text("\n").join(Text(" ").join(row) for row in zip(*map(_die, faces), strict=True)))


def _die(face: int) -> list[Text]:
    wins = face >= WINNING_FACE
    top, side, bottom = ("┏━━━━━━━┓", "┃", "┗━━━━━━━┛") if wins else ("╭───────╮", "│", "╰───────╯")
    style = _WINNER if wins else "" if face else ink.FAINT
    return [ink.line((row, style)) for row in (top, *(f"{side} {pips} {side}" for pips in _PIPS[face]), bottom)]
