import json
import re
import shutil

import pytest
from markdown_it import MarkdownIt

import facilitator
from bench import story as benchmark
from bench.advice.mock import Mock, completion
from facilitator.cli import settings, story
from facilitator.display.story.pages import PAGES
from facilitator.display.story.summaries import Summaries
from facilitator.display.story.tale import tale_of
from facilitator.games import GAMES
from facilitator.session.session import Session
from facilitator.session.storage import shelf
from facilitator.session.storage.folder import STORIES, SUMMARIES
from facilitator.session.storage.store import Store
from facilitator.text import clean
from tests.display.browsers import PHONE
from tests.display.chronicle.test_pages import EVENINGS, evening, shape
from tests.display.evenings import HOSTILE, HOSTILE_NAME, ROSE_ANTES, played, played_by_bot, say
from tests.tables import GOLDEN, ROOT, run

SCENE = f"""{ROSE_ANTES}
Mark: Um, Constance creeps along the wall and lifts the keys from the guard, while Shelly looks away.
Luke: Can somebody pass me the crisps?
Shelly: Facilitator, I bid two Empathy.
Mark: Facilitator, I drop out.
Shelly: A spider drops on the guard, and he wakes with a scream.
"""
FAITHFUL = "A spider drops on the guard."


def page(store, to="md"):
    return PAGES[to](tale_of(store, GAMES), Summaries(store))


def everything_in(folder):
    return "".join(path.read_text(encoding="utf-8") for path in folder.iterdir() if path.is_file())


def summary(ending, beginning=""):
    return completion(json.dumps({"beginning": beginning, "ending": ending}))


def with_model(mock):
    return settings.load({"llm": mock.url, "llm_model": "small"})


def test_a_scene_is_a_chapter_in_the_players_words_with_its_mechanics_in_a_line():
    text = page(played(SCENE).store)
    assert text.startswith("# The Search for the Desert Rose\n")
    assert "- **Constance**, played by Mark" in text
    assert text[text.index("### ") :].split("\n\n") == [
        "### Chapter 1: Constance’s scene",
        "*At stake for Constance:* I pocket the keys",
        "**Mark (Constance):** Constance creeps along the wall and lifts the keys from the guard, while Shelly looks "
        "away.",
        "**Shelly (Tad):** A spider drops on the guard, and he wakes with a scream.",
        "*Bids: Tad 2. Tad wins.*",
        "*To be continued*\n",
    ]


@pytest.mark.parametrize("game", ["pilgrimage", "desert-rose"])
def test_a_random_game_has_a_chapter_for_each_scene(game):
    session = played_by_bot(game, 1)
    tale = tale_of(session.store, GAMES)
    scenes = [scene.number for part in tale.chronicle.parts for scene in part.scenes if scene.number]
    assert [chapter.number for chapter in tale.chapters] == scenes != []
    assert page(session.store).endswith("*The end*\n")


def test_a_first_format_session_keeps_all_its_narration():
    for journal in (ROOT / "fixtures" / "sessions" / "format-1").rglob("journal.jsonl"):
        store = Store.read(GAMES, journal.parent)
        spaced = benchmark.spaced_out(page(store))
        talk = [line.words for line in store.lines if line.outcome == "narration"]
        assert talk and all(benchmark.share_in(words, spaced) >= benchmark.KEPT for words in talk)


@pytest.mark.parametrize("game", EVENINGS)
def test_markup_stays_text(browser, game):
    plain, hostile = evening(game, "Plain", "The sand is warm."), evening(game, HOSTILE_NAME, HOSTILE)
    for store in (plain, hostile):
        store.entries[-1] = store.entries[-1].but(story=True)
    assert shape(f"---\n---\n{page(hostile)}") == shape(f"---\n---\n{page(plain)}")
    assert "<script" not in MarkdownIt().render(page(hostile))
    with browser.new_page() as shown:
        shown.set_content(page(hostile, "html"))
        assert shown.locator("script, i").count() == 0
        assert shown.text_content("body").count(clean(HOSTILE)) == 3


@pytest.mark.parametrize("game", GOLDEN, ids=lambda path: path.stem)
def test_a_golden_story_needs_nothing_and_fits_a_phone(browser, game):
    html = page(played(game.read_text(encoding="utf-8")).store, "html")
    assert not re.search(r"<script|<link|src=|url\(|@import|href=", html)
    with browser.new_page(**PHONE) as shown:
        shown.set_content(html)
        assert shown.locator(".chapter").count() > 2
        assert shown.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


@pytest.fixture
def ended(tmp_path):
    """The folder of an evening that has left its story, with a summary."""
    session = Session(Store.open(GAMES, tmp_path, 1), mute=True)
    say(session, f"{SCENE}Off the record, please.\nMark: The queen poisons the well.\nFacilitator, back on the record.")
    say(session, "Luke: The guard flees from the tarantula into the night.")
    session.close()
    with Mock(summary("The guard flees from the tarantula.")) as mock:
        session = Session(Store.open(GAMES, tmp_path), story.Adviser(GAMES, with_model(mock).advice))
        story.leave(session, tmp_path, None)
        session.close()
    assert all("tarantula" in (tmp_path / name).read_text(encoding="utf-8") for name in (*STORIES.values(), SUMMARIES))
    assert "poisons" not in everything_in(tmp_path) + str(mock.requests)
    return tmp_path


@pytest.mark.parametrize("request_", ["X card", "Forget the last five minutes."])
def test_an_erasure_reaches_a_story_that_was_written_before_it(ended, request_):
    with facilitator.Session(ended) as session:
        session.say(request_)
        assert "tarantula" not in everything_in(ended) + session.story() + session.story("html")


def test_an_erasure_that_a_kill_cut_short_takes_the_story_when_it_is_finished(ended, tmp_path_factory):
    before = shutil.copytree(ended, tmp_path_factory.mktemp("killed"), dirs_exist_ok=True)
    with facilitator.Session(ended) as session:
        session.say("X card")
    shutil.copy(ended / "journal.jsonl", before)
    assert "tarantula" not in page(Store.read(GAMES, before))
    Store.open(GAMES, before).close()
    assert "tarantula" not in everything_in(before)


def test_deleting_takes_the_story_and_not_the_users_own(ended):
    (ended / "story.md").write_text("Mine.", encoding="utf-8")
    shelf.delete(ended)
    assert [path.name for path in ended.iterdir()] == ["story.md"]


def test_a_stored_summary_lasts_as_long_as_its_scene_is_the_same(ended):
    with facilitator.Session(ended) as session:
        assert "> *Summary by a language model:* The guard flees from the tarantula." in session.story()
        session.say("Mark: Constance runs after him through the empty market.")
        assert "Summary" not in session.story()


def test_the_model_hears_of_characters_and_story_and_never_of_players_or_chatter():
    with Mock(summary(FAITHFUL)) as mock:
        text = story.exported(played(SCENE).store, "html", with_model(mock))
    assert f"<small>Summary by a language model</small> {FAITHFUL}" in text
    (asked,) = map(str, mock.requests)
    assert "while Tad looks away" in asked
    assert not re.search("Mark|Shelly|Luke|crisps", asked)


@pytest.mark.parametrize(
    "reply",
    [summary("Tad lifts the keys.", "Constance creeps along the wall."), summary(""), completion("Sure!"), (500, {})],
)
def test_without_a_faithful_summary_the_story_is_whole(reply):
    store = played(SCENE).store
    with Mock(reply) as mock:
        assert story.exported(store, "md", with_model(mock)) == page(store)
    assert mock.requests


@pytest.mark.parametrize(
    ("beginning", "ending", "shown"),
    [
        ("Constance lifts the keys", FAITHFUL, f"Constance lifts the keys. {FAITHFUL}"),
        ("Tad lifts the keys.", FAITHFUL, FAITHFUL),
        (FAITHFUL, FAITHFUL, FAITHFUL),
        ("Tad looks away.", "A spider drops, and he wakes.", "A spider drops, and he wakes."),
    ],
)
def test_a_beginning_is_shown_if_it_is_true_and_cannot_mislead(beginning, ending, shown):
    with Mock(summary(ending, beginning)) as mock:
        assert f"model:* {shown}\n" in story.exported(played(SCENE).store, "md", with_model(mock))


def test_nothing_is_sent_from_a_session_that_is_off_the_record():
    with Mock(summary(FAITHFUL)) as mock:
        story.exported(played(f"{SCENE}Off the record, please.").store, "md", with_model(mock))
    assert mock.requests == []


def test_the_evenings_end_leaves_the_story_and_says_where(tmp_path):
    ended = run("play", "--typed", "--session", tmp_path, stdin=f"{SCENE}Facilitator, end the evening.\n")
    assert f'Your story is in "{tmp_path / STORIES["html"]}"' in ended.stderr
    exported = run("export", tmp_path, "--story", "--to", "md").stdout
    assert "lifts the keys" in exported and exported == (tmp_path / STORIES["md"]).read_text(encoding="utf-8")
    assert "md or html" in run("export", tmp_path, "--story", "--to", "srt").stderr


def test_the_benchmark_counts_what_is_kept_and_what_is_let_in(tmp_path, monkeypatch):
    # Other tests need the clock.
    monkeypatch.setattr(benchmark.internals, "stop_clock", lambda: None)
    monkeypatch.setattr(benchmark.tables, "_copiers", {})
    seats = ("let's play Pilgrimage", "Eric plays Cherak")
    rows = [f"Eric: Facilitator, {move}. => {move}" for move in seats]
    rows += ["Eric: Cherak wades into the black river.", "Eric: Can somebody pass me the crisps?"]
    evening, labels = tmp_path / "evening.txt", tmp_path / "evening.labels"
    evening.write_text("\n".join(rows), encoding="utf-8")
    for kinds, expected in ((("story", "table"), (1, 0)), (("table", "story"), (0, 1))):
        labels.write_text("1 move\n2 move\n3 {}\n4 {}\n".format(*kinds), encoding="utf-8")
        counts = benchmark.measure(evening, labels)
        assert (counts["story in"], counts["table in"]) == expected
