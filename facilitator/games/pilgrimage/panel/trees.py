"""Each thread as a tree: memories won and lost, and the threads that are still open."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from facilitator.display.console import ink
from facilitator.display.console.layout import WIDE, Form, Need, Part
from facilitator.games.pilgrimage.panel.compass import POINTS
from facilitator.games.pilgrimage.rules.pieces import Memory, Thread, Tree
from facilitator.games.pilgrimage.rules.view import PilgrimageView
from facilitator.text import counted

_LEAST_WIDTH = 36
_MOST_INDENT = 14
_KEY = "  ✓ won  ✗ lost  ○ open"


def trees(view: PilgrimageView, width: int) -> Part:
    """As many as stand side by side, the active player's among them; and then all of them."""
    grown = [at for at, tree in enumerate(view.trees) if tree.memories]
    if not grown:
        return []
    current = [at for at in grown if any(pilgrim.tree == at for pilgrim in view.players.values())] or grown
    active = view.players[view.active].tree if view.active else None
    most_across = width // _LEAST_WIDTH if width >= WIDE else 1
    nearest = sorted(sorted(current, key=lambda at: at != active)[:most_across])

    def drawn(which: Sequence[int], spread: bool, most_rows: int | None = None) -> RenderableType:
        across = min(most_across, len(which))
        columns = [(_tree(view, at, spread, most_rows), None) for at in which]
        columns += [(Text(), None)] * (-len(columns) % across)
        bands = [ink.inset(ink.beside(*columns[at : at + across])) for at in range(0, len(columns), across)]
        more = f"  ({len(which)} of {len(grown)} shown)" if len(which) < len(grown) else ""
        return Group(ink.heading("Threads", (_KEY + more, "not bold dim")), *bands)

    need = Need.DETAIL if view.over or width >= WIDE else Need.COMFORT
    if view.scene and "thread" in view.scene.missing:
        need = Need.GUIDANCE
    return [
        *(Form(need, drawn(nearest, False, most_rows)) for most_rows in (3, 5)),
        *(Form(Need.COMFORT, drawn(nearest, False, most_rows)) for most_rows in (8, 12, None)),
        Form(Need.LUXURY, drawn(nearest, True)),
        *(Form(Need.LUXURY, drawn(current, False, most_rows)) for most_rows in (5, None) if current != nearest),
        Form(Need.SPARE, drawn([*current, *(at for at in grown if at not in current)], True)),
    ]


def _tree(view: PilgrimageView, at: int, spread: bool, most_rows: int | None) -> RenderableType:
    """`spread` gives each open thread a row. What is over `most_rows` is cut from the top."""
    tree = view.trees[at]
    walkers = [pilgrim.character for pilgrim in view.players.values() if pilgrim.tree == at]
    title = ink.line((", ".join(walkers), ink.STRONG)) if walkers else ink.line(f"{tree.character} (left behind)")
    roots = [memory for memory in tree.memories if memory.parent not in {each.scene for each in tree.memories}]
    lines = [line for root in roots for line in _branch(tree, root, "", "", spread)]
    if most_rows is not None and len(lines) > most_rows:
        title = ink.line(title, (f"  ({counted(len(lines) - most_rows, 'row')} above)", ink.FAINT))
        indent = min(map(_indent, lines[-most_rows:]))
        lines = [line[indent:] for line in lines[-most_rows:]]
    return Group(title, *map(_within_reach, lines))


def _indent(line: Text) -> int:
    return len(line) - len(line.plain.lstrip(" │"))


def _within_reach(line: Text) -> Text:
    """A deep branch starts again from the left, under a mark for each time that it has."""
    folds = _indent(line) // _MOST_INDENT
    return ink.line(("»" * folds, ink.FAINT), line[folds * _MOST_INDENT :])


def _branch(tree: Tree, memory: Memory, fork: str, trunk: str, spread: bool) -> Iterator[Text]:
    """Leaves come before branches, so that the newest growth is at the bottom."""
    yield ink.line((fork, ink.FAINT), _memory(tree, memory))
    leaves = [_leaf(thread) for thread in memory.threads if thread.fate in ("open", "yielded")]
    shoots: list[Text | Memory] = [*leaves] if spread or not leaves else [Text(" ").join(leaves)]
    shoots += [each for each in tree.memories if each.parent == memory.scene]
    for at, shoot in enumerate(shoots, 1):
        twig, below = ("└─", "  ") if at == len(shoots) else ("├─", "│ ")
        if isinstance(shoot, Text):
            yield ink.line((trunk + twig, ink.FAINT), shoot)
        else:
            yield from _branch(tree, shoot, trunk + twig, trunk + below, spread)


def _memory(tree: Tree, memory: Memory) -> Text:
    guest = f" ({memory.character})" if memory.character != tree.character else ""
    return ink.line(
        (f"{'✓' if memory.won else '✗'} {POINTS[memory.direction]} {memory.word}", ink.GOOD if memory.won else ink.BAD),
        (f" ✿ {memory.rose}", ink.ASKING) if memory.won else (f" ({memory.rose})", ink.FAINT),
        (f"{guest}, {memory.age}", ink.FAINT),
    )


def _leaf(thread: Thread) -> Text:
    words = f"{POINTS[thread.direction]} {thread.word}"
    return ink.line(f"○ {words}") if thread.fate == "open" else ink.line((f"● {words} (a coin)", ink.FAINT))
