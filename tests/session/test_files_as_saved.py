"""Table files and scripts, clean and as people save them."""

import io
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

import facilitator
from facilitator.errors import FacilitatorError
from facilitator.games import GAMES
from facilitator.language.script import utterance_of, without_numbers
from facilitator.session.table_file import MAX_BYTES, read_table
from facilitator.session.text_file import lines_of, read_toml
from tests.tables import ROOT

TABLES = ROOT / "fixtures" / "tables"
SCRIPT = """Zoë: Facilitator, let's play Pilgrimage.
Zoë: Facilitator, Zoë plays Éowyn.
Brad: Facilitator, Brad plays Hammer.
Zoë: Facilitator, Zoë's wealth is three.
Zoë: Facilitator, begin.
Zoë: I'm looking for the Rose of Doubt.
"""
SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "code page": lambda text: text.encode("cp1252"),
    "code page, after much ASCII": lambda text: ("# A remark.\n" * 3000 + text).encode("cp1252"),
    "curly": lambda text: text.replace("'s ", "’s ").replace(' "', " “").replace('"', "”").encode(),
    "decomposed": lambda text: text.replace("ë", "e\u0308").encode(),
    "stray spaces": lambda text: (
        text.replace("\n", " \t\n\n  ").replace(" = ", "\xa0=  ").replace(": ", " :\xa0").encode()
    ),
}


def table_state(path):
    with facilitator.Session(table=path) as session:
        return session.state


@pytest.mark.filterwarnings("ignore:.*Windows-1252")
@pytest.mark.parametrize("saved", SAVINGS)
def test_a_file_gives_the_same_game_however_it_was_saved(saved, tmp_path):
    toml = (TABLES / "pilgrimage.toml").read_text(encoding="utf-8")
    for text, play in ((SCRIPT, lambda path: facilitator.check_script(path)[-1].state), (toml, table_state)):
        (tmp_path / "clean").write_bytes(text.encode())
        (tmp_path / "saved").write_bytes(SAVINGS[saved](text))
        assert play(tmp_path / "saved") == play(tmp_path / "clean")


@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_a_script_in_one_case_gives_the_same_game(case, tmp_path):
    (tmp_path / "clean").write_text(SCRIPT, encoding="utf-8")
    (tmp_path / "cased").write_text(case(SCRIPT), encoding="utf-8")
    clean, cased = (facilitator.check_script(tmp_path / name)[-1].state for name in ("clean", "cased"))
    assert cased == clean
    assert clean["scene"]["rose"] == "Doubt"


@pytest.mark.parametrize("mark", ["{}. ", "{})", "({}) ", "{:6}\t", "{}: ", "{} ", "- ", "• ", "[00:{:02}] ", "{} - "])
def test_a_script_whose_lines_are_marked_gives_the_same_replies(mark, tmp_path):
    rows = ["# Facilitator, a remark", *SCRIPT.splitlines(), "Facilitator, whose turn is it?"]
    (tmp_path / "clean").write_text("\n".join(rows), encoding="utf-8")
    (tmp_path / "marked").write_text("\n".join(mark.format(n) + row for n, row in enumerate(rows, 1)), encoding="utf-8")
    assert facilitator.check_script(tmp_path / "marked") == facilitator.check_script(tmp_path / "clean")


def test_a_terminals_colours_are_no_part_of_a_name():
    assert utterance_of("\x1b[1;32mZoë\x1b[0m: Hello", None, "Facilitator").speaker == "Zoë"


@pytest.mark.parametrize(
    ("line", "told", "untold"),
    [('sessions = "C:\\Users\\Zoë"', "single quotes", "\n"), ("llm_key = sk-secret", "line 2", "secret")],
)
def test_a_mistake_in_toml_gets_its_remedy_and_gives_no_key_away(line, told, untold, tmp_path):
    (tmp_path / "config.toml").write_text(f"speak\xa0= true\n{line}\n", encoding="utf-8")
    with pytest.raises(FacilitatorError, match=told) as raised:
        read_toml(tmp_path / "config.toml", 1000, pytest.fail)
    assert untold not in str(raised.value)


def test_only_a_numbered_script_loses_its_numbers():
    assert list(without_numbers(["# Hi", "1. Begin", "2.", "3. 4, 5, 6", "4) #= act 1"])) == [
        *("# Hi", "Begin", "", "4, 5, 6", "#= act 1")
    ]
    for rows in (["Begin", "2. Peace", "3 things: a rope"], ["1. 5. 6.", "2. Peace"], ["1.5 miles on", "2. Peace"]):
        assert list(without_numbers(rows)) == rows
        assert [utterance_of(row, None, "Facilitator").text for row in rows] == rows


def test_a_table_file_may_rule_out_as_many_topics_as_the_table_can(tmp_path):
    topics = [f"topic {n}" for n in range(100)]
    (tmp_path / "table.toml").write_text(f'game = "Pilgrimage"\nruled_out = {[*topics, "", "topic 7"]}')
    assert read_table(GAMES, tmp_path / "table.toml", pytest.fail).preferences["ruled_out"] == topics


@pytest.mark.parametrize(
    ("data", "cause"), [(b"RIFF\0\0\0\0WAVE\1\0", "not a text"), (b"PK\x03\x04", "Word"), (b"{\\rtf1", "rich")]
)
def test_a_file_that_is_not_text_is_named(data, cause, tmp_path):
    (tmp_path / "script").write_bytes(data)
    with pytest.raises(FacilitatorError, match=cause):
        facilitator.check_script(tmp_path / "script")


@given(st.binary(max_size=200))
def test_any_bytes_give_lines_or_a_clear_error(data):
    try:
        found = list(lines_of(io.BufferedReader(io.BytesIO(data)), "x", lambda note: None))
    except FacilitatorError as error:
        assert "plain text" in str(error)
    else:
        assert all("\n" not in line and line.encode() is not None for line in found)


@pytest.mark.parametrize("first", ["", "begin", "\x1b[32mbegin\x1b[0m", "Zoë"])
def test_a_piped_line_comes_before_the_next_is_written_and_does_not_spoil_it(first):
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as stream, os.fdopen(writing, "wb", buffering=0) as pipe:
        found = lines_of(stream, "The input", pytest.fail)
        for line in (first, "美咲 plays Éowyn"):
            pipe.write(f"{line}\n".encode())
            assert next(found) == line


def test_letters_that_cannot_be_read_are_noted_once():
    notes, stream = [], io.BufferedReader(io.BytesIO(b"begin\nZo\xeb\nZo\xeb\n"), buffer_size=6)
    assert list(lines_of(stream, "The input", notes.append)) == ["begin", "Zo\ufffd", "Zo\ufffd"]
    assert notes == ["The input has letters that cannot be read. Save it as UTF-8."]


def test_the_example_tables_set_everything_up():
    pilgrimage = table_state(TABLES / "pilgrimage.toml")
    assert (pilgrimage["roses_needed"], pilgrimage["struck_roses"], pilgrimage["first"]) == (3, ["Lust", "Sex"], "Zoë")
    assert pilgrimage["players"]["Siobhan"]["direction"] == "north"
    assert pilgrimage["house_rules"]["ages_in_order"]
    with facilitator.Session(table=TABLES / "desert-rose.toml") as session:
        assert session.say("Navigator, begin").state["players"]["Anna"]["tokens"]["empathy"] == 5
    with facilitator.Session(table=TABLES / "pilgrimage.toml") as session:
        assert session.say("Facilitator, Shivawn goes first").state["first"] == "Siobhan"


SEAT = 'game = "Pilgrimage"\n[[seats]]\nplayer = "A"\ncharacter = "B"\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "game: it is missing"),
        ('game = "Chess"', "game: there is no 'Chess'"),
        ('game = "Pilgrimage"\nseting = "x"', "seting: there is no such key. Did you mean setting"),
        ('game = "Pilgrimage"\ntone = grim', "not valid TOML.*line 2.*tone = grim"),
        ('game = "Pilgrimage"\nfirst = "Z"', "first: nobody"),
        ('game = "Pilgrimage"\nwake_word = "Al"', "wake_word: .*letters"),
        ('game = "Pilgrimage"\n[[seats]]\nplayer = "A"', r"seats\[1\].character: it is missing"),
        (SEAT + "wealth = 9", r"seats\[1\].wealth: "),
        (SEAT + 'wealth = "rich"', r"seats\[1\].wealth: it should be a whole number"),
        (SEAT + 'direction = "up"', r"seats\[1\].direction: "),
        (SEAT + 'drives = ["Peace", "Control"]', r"seats\[1\].drives: there is no such key"),
        (SEAT + '[[seats]]\nplayer = "a"\ncharacter = "C"', r"seats\[2\].player: "),
        (SEAT + '[house_rules]\nstruck_roses = ["Tulip"]', "house_rules.struck_roses: "),
        (SEAT + '[sounds]\nZ = ["Zed"]', "sounds.Z: nobody"),
        (SEAT + f'[sounds]\nA = ["{"a" * 41}"]', "sounds.A: .*at most 40"),
        (f'game = "Pilgrimage"\nruled_out = {[f"t{n}" for n in range(101)]}', "ruled_out: at most 100.*101"),
        ("#" * (MAX_BYTES + 1), "over the limit"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_in_a_table_file_is_named_with_its_key(text, message, tmp_path):
    (tmp_path / "table.toml").write_text(text)
    with pytest.raises(FacilitatorError, match=message):
        facilitator.Session(tmp_path / "s", table=tmp_path / "table.toml")
    assert not (tmp_path / "s").exists()


def test_a_table_file_warns_of_names_that_sound_alike(tmp_path):
    (tmp_path / "table.toml").write_text(
        f'{SEAT}[[seats]]\nplayer = "Eric"\ncharacter = "X"\n[[seats]]\nplayer = "Erik"\ncharacter = "Y"'
    )
    with pytest.warns(UserWarning, match="“Eric” and “Erik” sound alike"):
        table_state(tmp_path / "table.toml")
