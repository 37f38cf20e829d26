"""Tips, and answers at every moment of a game."""

import random
import re
from contextlib import closing

import pytest

from facilitator.games import GAMES
from facilitator.language.teaching.answering import MAX_WORDS, UNSURE
from facilitator.language.teaching.passages import ITSELF, course, passages
from facilitator.session import replay
from facilitator.session.session import Session
from facilitator.session.storage.store import Store
from tests.tables import SEED, lines, say, stored_text, table

# At 150 words a minute.
MINUTE = 150


def tips(game):
    return {name: tip.says for name, tip in course(GAMES[game].dialect.teaching).tips.items()}


def played(session, script):
    return " ".join(session.say(line).said for line in script)


@pytest.mark.parametrize(
    ("game", "never"),
    [("desert-rose", {"unopposed"}), ("pilgrimage", {"setting_game"})],
    ids=["desert-rose", "pilgrimage"],
)
def test_a_whole_game_tells_each_tip_once(game, never):
    session = table(mute=True)
    session.change(glosses=False)
    said = played(session, lines(game))
    assert {name: said.count(says) for name, says in tips(game).items()} == {
        name: name not in never for name in tips(game)
    }


def test_a_rule_comes_before_the_move_that_needs_it_and_in_place_of_the_guides_words():
    session = table("desert-rose/antes")
    reply = say(session, "Peter: F, I ante one Peace.", "Anna: F, start the bidding.")
    assert reply.said.endswith(tips("desert-rose")["bidding"])
    assert session.guide.why == ""
    say(session, "F, whose turn is it?")
    assert session.guide.why


def test_tips_are_remembered_across_a_resume_and_kept_out_of_the_transcript(tmp_path):
    script, told = lines("desert-rose", "outcome"), tips("desert-rose")
    with closing(Session(Store.open(GAMES, tmp_path, SEED))) as session:
        assert told["stakes"] in played(session, script)
    with closing(Session(Store.open(GAMES, tmp_path, SEED))) as session:
        later = played(session, lines("desert-rose", "cards")[len(script) :])
    assert told["act_two"] in later
    assert told["stakes"] not in later
    assert not any(says[:30] in stored_text(tmp_path) for says in told.values())
    assert replay.check(Store.read(GAMES, tmp_path)) is None


def test_a_table_that_knows_the_rules_is_told_none_until_it_asks_again(tmp_path):
    script, told = lines("pilgrimage", "roll"), tips("pilgrimage")
    with closing(Session(Store.open(GAMES, tmp_path, SEED))) as session:
        say(session, "F, we know the rules.")
    with closing(Session(Store.open(GAMES, tmp_path, SEED))) as session:
        said = played(session, script)
        assert [name for name, says in told.items() if says in said] == []
        assert session.guide.why == ""
        assert "five or a six" in say(session, "F, what do I need to roll?").said
        assert told["good_trait"] in say(session, "F, explain as we go.", "Anna: F, I rolled three, five.").said


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("desert-rose", ("city", "Hermit", "Prophet", "outsiders", "locals", "origin")),
        ("pilgrimage", ("pilgrims", "dream", "Palace")),
    ],
)
def test_how_do_we_play_gives_the_premise_and_the_next_step_within_a_minute(game, words):
    session = table(f"{game}/setup")
    said = say(session, "F, how do we play?").said
    assert [word for word in (*words, session.guide.task) if word not in said] == []
    assert len(said.split()) < MINUTE


@pytest.mark.parametrize(
    "moment",
    [
        *(f"desert-rose/{mark}" for mark in ("setup", "antes", "bidding", "outcome", "last-bids")),
        *(f"pilgrimage/{mark}" for mark in ("setup", "roll", "called", "stranded", "final")),
        "desert-rose-printed/drawing",
    ],
)
def test_a_question_never_moves_and_its_answer_is_short(moment):
    session, chance = table(moment, mute=True), random.Random(moment)
    before, both = session.view, (*passages(GAMES[session.view.game].dialect.teaching), *passages(ITSELF))
    ways = [way for each in both if not each.request for way in each.ways if not way.startswith("can you")]
    for way in chance.sample(ways, 20):
        reply = say(session, f"{before.turn or 'Anna'}: F, {way.replace('Sam', 'Ruth')}?")
        assert (reply.outcome in ("answered", "asked"), session.view) == (True, before), way
        assert len(reply.said.split()) <= MAX_WORDS, way


def test_no_answer_depends_on_a_secret():
    def answers(seed):
        session = Session(Store.in_memory(GAMES, seed), mute=True)
        played(session, lines("desert-rose", "outcome"))
        secrets = [GAMES["desert-rose"].dialect.wording.secrets(session.store.history.position.view("Anna"))]
        asked = ("what is Anna's Motive", "what cards does Anna have", "what is my card worth", "what did I just win")
        return secrets, [say(session, f"Anna: F, {each}?").said for each in asked]

    (secrets, said), (other_secrets, other_said) = answers(1), answers(2)
    assert secrets != other_secrets
    assert said == other_said


def test_questions_are_answered_without_minilm(unfetched):
    assert "bank" in say(table("desert-rose/bidding"), "F, where do the bids go afterwards?").said


@pytest.mark.parametrize(
    ("moment", "line", "kind"),
    [
        ("pilgrimage/roll", "got any other traits?", "trait"),
        ("pilgrimage/roll", "would a tractor fit the genre?", "genre"),
        ("desert-rose/bidding", "is a laser too silly for this setting?", "genre"),
    ],
)
def test_a_question_that_wants_advice_gets_it(moment, line, kind):
    session = table(moment)
    say(session, f"Anna: F, {line}")
    assert session.evening.asked_for[0] == kind


def test_a_doubtful_answer_says_so():
    session = table("desert-rose/bidding")
    assert say(session, "F, could I bribe a guard with my chips?").said.startswith(UNSURE)
    assert say(session, "F, who is the Hermit?").said.startswith("The Hermit")


def test_where_it_does_not_know_it_points_to_a_question_that_it_can_answer():
    session = table("desert-rose/bidding")
    said = say(session, "F, is it worth being the kingmaker's banker?").said
    assert said.startswith("I don't know. You could ask “")
    assert not say(session, f"F, {re.split('[“”]', said)[1]}").said.startswith(("I don't know", UNSURE))


def test_the_moment_tells_what_a_vague_question_is_about():
    session = table("pilgrimage/memory")
    assert "The roses to be had" in say(session, "F, what can I pick from?").said[:50]
    say(session, "Anna: F, my age is Youth.", "Anna: F, I seek the Rose of Doubt.", "Anna: F, spin the compass.")
    said = say(session, f"{session.view.antagonist}: F, what can I pick from?").said
    assert f"{session.view.scene.direction.title()}: " in said[:50]


def test_a_wish_for_care_is_met_and_not_explained():
    session = table("pilgrimage/roll")
    assert "I listen" not in say(session, "F, can we go off the record for a bit?").said
    assert session.evening.privacy.private


def test_asking_leave_is_answered_and_the_move_is_only_offered():
    session = table("pilgrimage/memory")
    reply = say(session, "Anna: F, can I start with Stately?")
    assert (reply.outcome, reply.offer, session.view.scene.age) == ("answered", "my age is Stately", None)
    say(session, "Anna: F, take that.")
    assert session.view.scene.age == "Stately"
