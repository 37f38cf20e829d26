"""Letters several rows tall, to be read from the far side of a table."""

from collections.abc import Callable

from rich.text import Text

from facilitator.display.console import ink

# Five rows of dots each, from the top.
_SHAPES = {
    "A": ".##. #..# #### #..# #..#",
    "B": "###. #..# ###. #..# ###.",
    "C": ".### #... #... #... .###",
    "D": "###. #..# #..# #..# ###.",
    "E": "#### #... ###. #... ####",
    "F": "#### #... ###. #... #...",
    "G": ".### #... #.## #..# .###",
    "H": "#..# #..# #### #..# #..#",
    "I": "### .#. .#. .#. ###",
    "J": "...# ...# ...# #..# .##.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#... #... #... #... ####",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#...# ##..# #.#.# #..## #...#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "###. #..# ###. #... #...",
    "Q": ".##.. #..#. #..#. #.##. .##.#",
    "R": "###. #..# ###. #.#. #..#",
    "S": ".### #... .##. ...# ###.",
    "T": "##### ..#.. ..#.. ..#.. ..#..",
    "U": "#..# #..# #..# #..# .##.",
    "V": "#...# #...# #...# .#.#. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#...# .#.#. ..#.. .#.#. #...#",
    "Y": "#...# .#.#. ..#.. ..#.. ..#..",
    "Z": "#### ...# .##. #... ####",
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    " ": ". . . . .",
    "-": "... ... ### ... ...",
    "'": "# # . . .",
    ".": ". . . . #",
    ",": ". . . # #",
    "+": "... .#. ### .#. ...",
    "?": "### ..# .## ... .#.",
}
_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def large(words: Text, width: int) -> Text | None:
    """Three rows. None if it is too wide, or has a letter that would have to be misspelt."""
    return _set(words, width, _in_half_blocks)


def huge(words: Text, width: int) -> Text | None:
    """The same at twice the size, for a terminal with small type."""
    return _set(words, width, lambda dots: [row.replace("#", "██").replace(".", "  ") for row in (*dots, ".")])


def _in_half_blocks(dots: list[str]) -> list[str]:
    pairs = zip(dots[::2], [*dots[1::2], "." * len(dots[0])], strict=True)
    return ["".join(_BLOCKS[a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]


def _set(words: Text, width: int, draw: Callable[[list[str]], list[str]]) -> Text | None:
    """Each letter keeps its style."""
    if not words or not all(letter.upper() in _SHAPES for letter in words.plain):
        return None
    columns = []
    for at, letter in enumerate(words.plain):
        style = " ".join(str(span.style) for span in words.spans if span.start <= at < span.end)
        dots = [f"{'.' * bool(at)}{row}" for row in _SHAPES[letter.upper()].split()]
        columns.append([(row, style) for row in draw(dots)])
    rows = [Text.assemble(*row) for row in zip(*columns, strict=True)]
    return ink.line(Text("\n").join(rows)) if rows[0].cell_len <= width else None
