import re

import pytest
from markdown_it import MarkdownIt

from facilitator.core.table import AddFact, Rename, SetTone
from facilitator.display.exports import export
from facilitator.games import GAMES
from facilitator.text import clean
from tests.display.browsers import PHONE
from tests.display.evenings import HOSTILE, HOSTILE_NAME, PILGRIM_WIN, ROSE_ANTES, played, say
from tests.tables import GOLDEN

_OUR_MARKS = {"text", "strong_open", "strong_close", "em_open", "em_close", "softbreak"}
_LABEL_SIZES = """[...document.querySelectorAll("svg text")].map(
    each => parseFloat(getComputedStyle(each).fontSize) * each.getScreenCTM().a)"""
EVENINGS = {
    "pilgrimage": (PILGRIM_WIN, "Eric"),
    "desert-rose": (f"{ROSE_ANTES}Mark: Facilitator, I drop out.\nFacilitator, end the scene.", "Mark"),
}


def evening(game, name, words):
    script, player = EVENINGS[game]
    session = played(script)
    made = session.make([Rename(player=player, character=name), AddFact(text=words), SetTone(text=words)])
    assert made.outcome == "acted"
    # A typed line loses its colour codes whole, and the test counts one spelling.
    say(session, f"{player}: {clean(words)}")
    return session.store


def parsed(note):
    return MarkdownIt().enable(["table", "strikethrough"]).parse(note.split("---\n", 2)[2])


def shape(note):
    return [
        (token.type, [child.type for child in token.children or () if child.type != "text"]) for token in parsed(note)
    ]


@pytest.mark.parametrize("game", EVENINGS)
def test_markup_stays_text_in_markdown(game):
    note = export(evening(game, HOSTILE_NAME, HOSTILE), "md", GAMES)
    assert shape(note) == shape(export(evening(game, "Plain", "The sand is warm."), "md", GAMES))
    children = [child for token in parsed(note) for child in token.children or ()]
    assert {child.type for child in children} <= _OUR_MARKS
    text = "".join(child.content for child in children)
    assert text.count(clean(HOSTILE)) == 4
    assert clean(HOSTILE_NAME) in text
    assert not re.search(r"\[\[|%%|==|(?<!\\)[$^]|(?<!\\)#tag|http://", note)


@pytest.mark.parametrize("words", ["- a list", "+ a list", "12. a list", "3) a list", "> a quote", "--- a", "``` a"])
def test_words_cannot_open_a_block_in_markdown(words):
    plain = export(evening("pilgrimage", "Plain", "The sand is warm."), "md", GAMES)
    note = export(evening("pilgrimage", "Plain", words), "md", GAMES)
    assert shape(note) == shape(plain)
    assert words in [child.content for token in parsed(note) for child in token.children or ()]


def test_the_note_has_front_matter_callouts_and_a_tree():
    note = export(played(f"{PILGRIM_WIN}Facilitator, the north thread is winter.").store, "md", GAMES)
    assert re.match(r'---\ngame: "Pilgrimage"\ndate: \d{4}-\d\d-\d\d\nfinished: false\ntags: \[chronicle]\n---\n', note)
    assert "> [!success] Cherak wins the Rose of Growth." in note
    assert "\n\t- north, winter (not followed)" in note


@pytest.mark.parametrize("game", EVENINGS)
def test_markup_stays_text_on_the_page(browser, game):
    with browser.new_page() as page:
        tags = []
        for name, words in (("Plain", "The sand is warm."), (HOSTILE_NAME, HOSTILE)):
            page.set_content(export(evening(game, name, words), "html", GAMES))
            tags.append(page.evaluate("[...document.querySelectorAll('*')].map(each => each.tagName)"))
        assert tags[0] == tags[1]
        assert page.text_content("main").count(clean(HOSTILE)) == 4
        assert page.text_content(".cast h3") == clean(HOSTILE_NAME)


@pytest.mark.parametrize("game", GOLDEN, ids=lambda path: path.stem)
def test_a_golden_chronicle_needs_nothing_fits_a_phone_and_prints(browser, game):
    session = played(game.read_text(encoding="utf-8"))
    html = export(session.store, "html", GAMES)
    assert not re.search(r"<script|<link|src=|url\(|@import|href=\"[^#]", html)
    with browser.new_page(**PHONE) as page:
        page.set_content(html)
        text = page.inner_text("main")
        assert all(line.words in text for line in session.store.lines if line.outcome == "narration")
        assert page.locator("svg.vine, svg.chart").count() > 0
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        assert min(page.evaluate(_LABEL_SIZES)) >= 11
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf())) > 1
