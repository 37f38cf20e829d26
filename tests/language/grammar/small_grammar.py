"""A few phrases of each kind, for the tests of hearing by sound."""

from facilitator.language.grammar.phrases import Choices, FreeText, Grammar, Phrase
from facilitator.language.grammar.syntax import parse
from facilitator.language.grammar.words import SMALL_NUMBERS

DRIVES = ("Peace", "Control", "Empathy", "Hedonism")
NAMES = ("Cherak", "Al-Qubar", "Jody")
GRAMMAR = Grammar(
    phrases=(
        Phrase("bid", parse("(I [will] bid|{name} bids) <tokens> [and <tokens>]")),
        Phrase("drop", parse("I drop out")),
        Phrase("roll", parse("I rolled {face}+")),
        Phrase("trait", parse("my trait is {words}")),
        Phrase("stakes", parse("the stakes are {text}")),
        Phrase("drives", parse("{name} 's drive is {drive}")),
        Phrase("undo", parse("undo"), expected=False),
        Phrase("north", parse("north"), alone=True),
    ),
    rules={"tokens": parse("{number} {drive}")},
    lists={
        "number": Choices(SMALL_NUMBERS),
        "face": Choices(SMALL_NUMBERS[1:7]),
        "drive": Choices(DRIVES),
        "name": Choices(NAMES),
        "words": FreeText(3),
        "text": FreeText(100, whole_sentences=True),
    },
    wake_word="Facilitator",
    vocabulary=(*NAMES, *DRIVES),
)
