"""A table that has read no rulebook, and types what the screen tells it to."""

from itertools import count

from facilitator.display.console.painter import Painter, footer
from facilitator.games import GAMES
from facilitator.session.loop import Loop
from facilitator.session.session import Session
from facilitator.session.storage.store import Store

CAST = (
    ("Eric", "Cherak"),
    ("Jody", "Marisol"),
    ("Brad", "Old Tobias"),
    ("Wanda", "Ilse"),
    ("Maximiliana-Theodora", "Grand Duchess Philippa of Thule"),
    ("美咲", "月影の巫女"),
    ("Дмитрий", "Святослав"),
    ("Zoë", "Ægir"),
)
_GOOD = (
    "Fast Runner", "Patient", "Silver Tongue", "Keen Eyes", "Kind", "Steady Hands", "Good Memory", "Loyal",
    "Sure Swimmer", "Generous", "Sharp Ears", "Brave", "Honest", "Night Walker",
)  # fmt: skip
_BAD = ("Stubborn", "Afraid of Water", "Proud", "Restless", "Blunt", "Hasty", "Lonely", "Quick Temper")
_COLOURS = ("Amber", "Crimson", "Hollow", "Quiet", "Golden", "Winter", "Distant", "Secret", "Iron", "Gentle")
_MOST_LINES = 2000


class Evening:
    def __init__(self, seed=1, games=GAMES):
        self.session = Session(Store.in_memory(games, seed))
        self.session.change(can_peek=True)
        self.loop = Loop(self.session)
        self._blanks = {_GOOD: count(), _BAD: count()}

    def __enter__(self):
        self.loop.__enter__()
        return self

    def __exit__(self, *_):
        self.loop.__exit__()
        self.session.close()

    @property
    def screen(self):
        return self.loop.screen

    def tell(self, line):
        return self.loop.type(line).result()

    def ask(self, words, speaker=None):
        return self.tell(f"{f'{speaker}: ' if speaker else ''}Facilitator, {words}")

    def move(self, *moves, speaker=None):
        for words in moves:
            reply = self.ask(words, speaker)
            assert reply.outcome == "acted", f"“{words}”, at “{self.screen.guide.task}”: {reply.said}"

    def seat(self, game, players):
        self.move(f"let's play {game}")
        for player, character in CAST[:players]:
            self.move(f"{player} plays {character}", speaker=player if " " not in player else None)

    def follow(self, labelled=True):
        """Makes the first move on the screen just as it is shown, with words of its own where that has a blank."""
        guide = self.screen.guide
        speaker = guide.who[0] if guide.who and labelled else None
        words = guide.shown(guide.say[0], self.screen.wake_word)
        words = words.replace("…", self._invented()) if "…" in words else words
        reply = self.tell(f"{speaker}: {words}" if speaker else words)
        assert reply.outcome == "acted", f"“{words}”, at “{guide.task}”: {reply.said}"

    def until(self, reached, labelled=True):
        """`reached` is a step's name, or a test of the view."""
        for _ in range(_MOST_LINES):
            if self.screen.guide.step == reached if isinstance(reached, str) else reached(self.screen.view):
                return self.screen
            assert not self.screen.view.over, f"the game ended before {reached}"
            self.follow(labelled)
        raise AssertionError(f"following the screen goes round in circles, at “{self.screen.guide.task}”")

    def _invented(self):
        traits = _BAD if self.screen.guide.step == "bad_trait" else _GOOD
        turn, at = divmod(next(self._blanks[traits]), len(traits))
        return " ".join([*(_COLOURS[int(digit)] for digit in str(turn or "")), traits[at]])


def painted(screen, width=80, height=24, games=GAMES, **options):
    """The rows above the input line."""
    picture = Painter(games).paint(screen, width, height - 2, **options)
    return [*picture.rows, footer(screen, 4, "Ctrl-Q ends", width)]


def text_of(screen, width=80, height=24, **options):
    return "\n".join("".join(s.text for s in row).rstrip() for row in painted(screen, width, height, **options))


def words_of(text):
    """Without boxes or line breaks, to look for a sentence in."""
    return " ".join(text.translate(dict.fromkeys(map(ord, "┃║│"), " ")).split())
