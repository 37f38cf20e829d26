import sys

import pytest

import facilitator
from facilitator.games import GAMES
from facilitator.games.desert_rose.dialect import _UNTAUGHT
from facilitator.language.glossing import network, plain
from facilitator.language.reading.care import mentions
from facilitator.language.reading.expectation import grammar_for
from facilitator.language.reading.plainly import read_plain
from facilitator.language.reading.reader import read
from facilitator.language.reading.repair import read_repaired
from tests.tables import records, run, say, table
from training import sentences
from training.examples import Maker
from training.games import lists_of

EACH_GAME = pytest.mark.parametrize("game", GAMES)


@EACH_GAME
def test_the_weights_were_made_from_these_sentences(game):
    folder = GAMES[game].dialect.sentences
    made_from = network.load(folder).card.fingerprint
    assert made_from == sentences.fingerprint(folder), "The sentences have changed. Run: python -m training"


@EACH_GAME
def test_the_network_still_reads_its_own_examples_as_it_was_taught_to(game):
    """It would not if the features had changed since the weights were made."""
    folder, lists = GAMES[game].dialect.sentences, lists_of(GAMES[game])
    maker, trained = Maker(folder, lists, seed=1), network.load(folder)
    examples = [maker.example(each) for each in maker.own[::40] if each.kind == "move"]
    chances = [trained.scores(each.tagged(lists)[0]).chances[each.labels[0]] for each in examples]
    assert sum(chance > 0.5 for chance in chances) > 0.9 * len(chances) > 40


@EACH_GAME
def test_every_move_is_taught_and_every_label_can_be_put_plainly(game):
    folder = GAMES[game].dialect.sentences
    labels = {label.removeprefix("invites ") for label in network.load(folder).card.labels} - {network.STORY}
    said = plain.load(folder).say
    assert {label for label in labels if label not in said and label.split()[0] not in said} == set()
    spoken = {name for name, kind in GAMES[game].rules.commands.items() if not kind.private}
    # Naming who gets a coin is said in the same words as spending one. Seats are moved by their phrases alone.
    untaught = {"call_helper", "order_seats", "move_seat", "swap_seats", *_UNTAUGHT}
    assert spoken - {label.split()[0] for label in labels} <= untaught


FILLS = {
    **{
        "game": "Pilgrimage",
        "name": "Nadia",
        "character": "Orrin",
        "text": "Quick Hands",
        "other": "Ruth",
        "number": 2,
    },
    **{"ordinal": "second", "primary": "Peace", "secondary": "Control", "drive": "Peace", "offering": "card two"},
    **{"choice": "four Peace", "chips": "red is Peace", "direction": "north", "rose": "Love", "age": "Youth"},
    **{"word": "winter", "trait": "Strong Swimmer", "faces": 5},
}


@pytest.mark.parametrize("moment", ["desert-rose/bidding", "pilgrimage/pool"])
@pytest.mark.parametrize("mover", [[], [("player", "Peter")]])
def test_the_grammar_reads_every_plain_sentence_as_its_move(moment, mover):
    view = table(moment).view
    grammar, book = grammar_for(view, GAMES), plain.load(GAMES[view.game].dialect.sentences)
    unread = []
    for label, templates in book.say.items():
        for template in templates:
            fills = FILLS | ({"offering": "two Peace"} if label == "ante" else {})
            for sentence in plain.Plain(say={label: [template]}).sentences(label, [*mover, *fills.items()]):
                unread += [] if read_plain(grammar, [(label.split()[0], sentence)], True) else [sentence]
    assert unread == []


def test_a_part_that_was_not_taken_is_named():
    session = table("desert-rose/bidding")
    reply = say(session, "Peter: I bid two Control. And Anna gives Ruth, um, some of that blue stuff.")
    assert session.view.players["Peter"].bid == 2 and "did not take" in reply.said


def test_story_is_told_from_the_tables_own_talk():
    session = table("desert-rose/bidding")
    said = {
        "Peter: The drums stop, and the crowd turns to look at the roof.": True,
        "Ruth: Is there any of that pizza left?": False,
        "Anna: Hang on, my phone's about to die.": False,
        "Ruth: Wait, do we get the antes back if we win?": False,
        "Peter: Jasper kicks the ladder away and laughs in her face. Two Control.": True,
        "Ruth: I bid one Hedonism.": False,
    }
    say(session, *said)
    assert [line.story for line in session.store.lines] == list(said.values())


def test_a_replay_needs_no_model(tmp_path, request):
    session = table("desert-rose/bidding", tmp_path)
    say(session, "Peter: Raise. Two Control.", "Anna: Ruth, are you out?", "Ruth: Yeah.")
    assert session.view.scene.entrants["Ruth"].dropped
    session.close()
    request.getfixturevalue("unfetched")
    facilitator.check_session(tmp_path)


def test_without_the_model_the_phrases_still_work(unfetched):
    session = table("desert-rose/bidding")
    assert say(session, "Peter: Too rich for my blood, count me out.").outcome == "narration"
    assert say(session, "Peter: I bid two Control.").outcome == "acted"
    assert all(unfetched)


def test_without_the_model_it_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    result = run("play", "--typed", "--json", stdin="Facilitator, let's play Pilgrimage.\n")
    assert records(result)[0]["outcome"] == "acted"
    assert "doctor --fetch" in result.stderr and "phrases" in result.stderr


@pytest.mark.parametrize(
    "part", ["no, ", "um, so ", "I bid two, no, ", "wait. ", "and the drums go on ", "so I know, off the record dog. "]
)
def test_the_work_grows_in_step_with_the_line(part):
    def calls(times):
        count = [0]
        session = table("desert-rose/bidding")
        sys.setprofile(lambda *_: count.__setitem__(0, count[0] + 1))
        try:
            say(session, f"Peter: F, {part * times}")
        finally:
            sys.setprofile(None)
        return count[0]

    calls(3)
    assert calls(200) < 5 * calls(50)


def test_a_long_line_is_not_read_whole_for_each_way_to_mend_a_slip():
    story, grammar = " The drums go on all night." * 100, table("desert-rose/bidding").expectation().grammar
    lengths = []

    def reading(text):
        lengths.append(len(text))
        return read(grammar, text)

    (bid,) = read_repaired(f"I bid two, no, three Control.{story}", reading).intents
    assert bid.fills == read(grammar, "I bid three Control.").intents[0].fills
    assert sum(lengths) < 2 * len(story)


def test_a_question_asked_off_the_record_is_no_question_about_it():
    (mention,) = mentions("Off the record, what's that?", "Facilitator")
    assert mention.stance == "meant"
