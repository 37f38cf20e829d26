import io
from dataclasses import replace

import pytest
from rich.console import Console
from rich.text import Text

from facilitator.advice.shapes import Advice, Option, Usage
from facilitator.core.game import Seat, View
from facilitator.display.console import letters, panels
from facilitator.display.console.layout import Form, Need, fit
from facilitator.display.console.painter import Painter
from facilitator.display.console.panels.panel import Layout
from facilitator.games import GAMES
from facilitator.games.record import GameRecord
from facilitator.session.reply import Reply
from facilitator.session.screen import Ears, Peek
from tests.display.console.evening import text_of, words_of
from tests.display.console.moments import moments

HOSTILE = "[/x][b]:cat:\x1b[2J\x9b\u202e<i>"
AS_TEXT = "[/x][b]:cat:"


@pytest.fixture
def crowded():
    return moments("pilgrimage")["eight-threshold"]


def shown(view, width=100, games=GAMES):
    console = Console(file=io.StringIO(), width=width)
    console.print(panels.table_of(games, view))
    return console.file.getvalue()


@pytest.mark.parametrize("group", ["pilgrimage", "desert-rose"])
def test_hostile_names_stay_text_in_every_panel(group):
    for name, screen in moments(group).items():
        if name.startswith("eight"):
            continue
        dumped = screen.view.model_dump_json()
        for word in ("Eric", "Cherak", "Runner", "shrine", "bronze", "flooded"):
            dumped = dumped.replace(word, Option(text=HOSTILE + word[0]).model_dump_json().split('"')[3])
        view = type(screen.view).model_validate_json(dumped)
        for text in (text_of(replace(screen, view=view), 160, 45), shown(view)):
            assert AS_TEXT in text and "could not be drawn" not in text, name
            assert not set(text) & set("\x1b\x9b\u202e"), name


def test_hostile_words_stay_text_in_the_talk(crowded):
    advice = Advice(kind="trait", options=(Option(text=HOSTILE, hook=HOSTILE),), note=HOSTILE)
    line = crowded.lines[-1]
    changes = {
        "last": Reply("acted", HOSTILE),
        "guide": crowded.guide.but(task=HOSTILE, say=(HOSTILE,)),
        "lines": (line.but(speaker=HOSTILE, words=HOSTILE),),
        "advice": advice,
        "doubt": advice,
        "notes": (HOSTILE,),
        "ears": Ears("trouble", HOSTILE),
        "usage": Usage(host=HOSTILE, leaves_machine=True),
        "peek": Peek(HOSTILE, (HOSTILE,), 3),
        **dict.fromkeys(("wake_word", "pending", "question", "offer"), HOSTILE),
    }
    for field, value in changes.items():
        # The wake word shows only where it is needed, as it is for taking an offer.
        text = text_of(replace(crowded, **{"offer": "I help", field: value}), 160, 45)
        assert AS_TEXT in text and not set(text) & set("\x1b\x9b\u202e"), field


def test_an_answer_of_a_thousand_characters_is_whole_on_a_small_screen(crowded):
    said = " ".join(f"word{n}" for n in range(140))
    assert len(said) > 1000
    assert said in words_of(text_of(replace(crowded, last=Reply("answered", said))))


def test_a_longer_one_comes_in_pages_that_leave_nothing_out(crowded):
    words = [f"word{n}" for n in range(400)]
    screen = replace(crowded, last=Reply("answered", " ".join(words)))
    assert Painter(GAMES).paint(screen, 80, 22).paged and not Painter(GAMES).paint(crowded, 80, 22).paged
    pages = [text_of(screen, page=page) for page in range(3)]
    assert "page 3 of 3" in pages[2]
    assert [word for page in pages for word in page.split() if word.startswith("word")] == words
    assert all(screen.guide.task in words_of(page) for page in pages)


def test_the_passage_is_whole_under_a_long_announcement(crowded):
    guide = moments("room")["voice"].guide
    assert GAMES["pilgrimage"].dialect.wording.passage in words_of(
        text_of(replace(crowded, guide=guide, familiar=True, last=Reply("answered", "x " * 900)))
    )


def test_the_reason_goes_once_the_step_is_familiar(crowded):
    assert crowded.guide.why in words_of(text_of(replace(crowded, familiar=False)))
    assert crowded.guide.why not in words_of(text_of(replace(crowded, familiar=True)))


def test_what_is_kept_or_sent_shows_however_full_the_screen_is(crowded):
    full = replace(crowded, last=Reply("answered", "x " * 900), keeps_audio=True)
    full = replace(full, usage=Usage(host="api.openai.com", leaves_machine=True, prompt_tokens=1200))
    assert "Audio is kept" in text_of(full) and "Text goes to api.openai.com (1,200 tokens)" in text_of(full)
    private = text_of(replace(full, off_record=True))
    assert "OFF THE RECORD" in private and "Nothing goes to" in private and "Audio is kept" not in private
    assert "api.openai.com" not in text_of(replace(full, usage=full.usage.but(leaves_machine=False)))


def test_a_peek_covers_the_table_and_shows_a_long_hand_whole(crowded):
    lines = tuple(f"Card {n}: 2 Peace and 1 Control" for n in range(1, 31))
    text = words_of(text_of(replace(crowded, peek=Peek("Jody", lines, 5))))
    assert all(line in text for line in lines) and "Hides in 5 s" in text and "Plate" not in text


def drawn_by(panel):
    return {"pilgrimage": replace(GAMES["pilgrimage"], panel=panel)}


class Breaks:
    def __rich_console__(self, console, options):
        raise ZeroDivisionError


@pytest.mark.parametrize(
    "panel", [lambda view, width: 1 / 0, lambda view, width: Layout(Text(), [[Form(Need.COUNT, Breaks())]])]
)
def test_a_panel_that_raises_becomes_a_note(crowded, panel):
    text = words_of(text_of(crowded, games=drawn_by(panel)))
    assert "could not be drawn (ZeroDivisionError)" in text and crowded.guide.task in text


def test_a_game_with_no_panel_gets_a_plain_one():
    players = {"Ann": Seat(seat=1, character="Rook"), "Bo": Seat(seat=2, character="Pawn", away=True)}
    view = View(game="pilgrimage", phase="opening", awaited=(), over=False, players=players, turn="Ann", tone="grim")
    text = shown(view, games=drawn_by(GameRecord.panel))
    assert words_of(text).startswith("Pilgrimage · opening ▶ Ann as Rook Bo as Pawn · away")
    assert "grim" in text


def test_the_whole_table_leaves_out_no_trait_and_no_memory():
    view = moments("pilgrimage")["over"].view
    text = words_of(shown(view, 80))
    assert all(trait in text for pilgrim in view.players.values() for trait in pilgrim.positive + pilgrim.negative)
    assert text.count("✓") + text.count("✗") - 2 == sum(len(tree.memories) for tree in view.trees)


def test_no_motive_shows_until_the_game_is_over():
    screens = moments("desert-rose")
    motives = [motive.title().split()[0] for motive in screens["over"].view.revealed.values()]
    for name, screen in screens.items():
        assert [motive in shown(screen.view) for motive in motives] == [name == "over"] * len(motives), name


def test_the_table_is_drawn_once_while_only_the_talk_changes(crowded):
    drawn = []
    painter = Painter(drawn_by(lambda view, width: drawn.append(width) or Layout(Text(), [])))
    for width, pending in ((80, "I"), (80, "I roll"), (90, "I roll")):
        painter.paint(replace(crowded, pending=pending), width, 22)
    assert drawn == [80, 90]


def test_room_goes_by_need_and_not_by_place():
    first = [Form(Need.COUNT, Text("a")), Form(Need.LUXURY, Text("a\na\na"))]
    second = [Form(Need.DETAIL, Text("b\nb"))]
    heights = [[len(part) for part in fit([(first, 5), (second, 5)], height)] for height in (1, 2, 3, 4, 5)]
    assert heights == [[1, 0], [1, 0], [1, 2], [1, 2], [3, 2]]


def test_large_letters_never_misspell_or_overflow():
    assert letters.large(Text("Hi"), 8).plain == "█  █ ▀█▀\n█▀▀█  █ \n▀  ▀ ▀▀▀"
    assert [letters.large(Text(name), 7) for name in ("Hi", "Zoë", "美", "")] == [None] * 4
