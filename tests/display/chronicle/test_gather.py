import pytest

from facilitator.display.chronicle.gather import story_of
from facilitator.display.exports import export
from facilitator.games import GAMES
from facilitator.games.desert_rose.rules.cards import MOTIVES
from facilitator.games.desert_rose.wording import names
from facilitator.games.pilgrimage.rules.commands import PlayCardUnseen
from facilitator.utterance import Utterance
from tests.display.console.evening import Evening
from tests.display.evenings import PILGRIM_SEATS, PILGRIM_WIN, ROSE_ANTES, played, played_by_bot, say
from tests.games.conformance.bots import BOTS


def scenes(session):
    return [scene for part in story_of(session.store, GAMES).parts for scene in part.scenes if scene.number]


def told(session):
    return [beat.text for part in story_of(session.store, GAMES).parts for scene in part.scenes for beat in scene.beats]


def test_a_memory_has_its_dice_its_outcome_and_its_thread():
    session = played(f"{PILGRIM_WIN}Facilitator, the north thread is winter.")
    (scene,) = scenes(session)
    assert scene.title == "Cherak and the Rose of Growth"
    assert ("At stake", "I reach the healer") in scene.details
    assert [beat.dice for beat in scene.beats if beat.dice] == [((1, False), (6, True))]
    assert [beat.text for beat in scene.beats if beat.kind == "won"] == ["Cherak wins the Rose of Growth."]
    (thread,) = story_of(session.store, GAMES).outlines.each
    assert [(node.depth, node.fate, node.label) for node in thread.nodes] == [
        (0, "won", "Rose of Growth"),
        (1, "open", "north, winter"),
    ]


def narration(session):
    """Each line's speaker and words, with the first move of the scene that it is filed in."""
    return [
        (beat.speaker, beat.text, next((each.text for each in scene.beats if each.kind != "narration"), None))
        for part in story_of(session.store, GAMES).parts
        for scene in part.scenes
        for beat in scene.beats
        if beat.kind == "narration"
    ]


def test_the_scene_after_an_enlightenment_is_the_next_players():
    with Evening(3) as evening:
        evening.seat("Pilgrimage", 3)
        evening.move("we play to three roses")
        assert evening.until(lambda view: view.phase == "steps").view.active == "Eric"
        evening.move("I stay as an Enlightened Being", speaker="Eric")
        evening.tell("Eric: I sit down on the lowest step and wait for the others.")
        evening.tell("Jody: I wake in a cold room.")
    stays, wakes = narration(evening.session)
    assert (stays[0], stays[2]) == ("Eric (Cherak)", "Cherak stays as an Enlightened Being.")
    assert (wakes[0], scenes(evening.session)[-1].title) == ("Jody (Marisol)", "Marisol’s turn")


def test_a_farewell_stays_with_the_character_who_leaves():
    farewell = "Eric: I put down my staff and turn for home.\nThe dust settles behind him.\nJody: The bell wakes me."
    leaves = "Cherak leaves the path to seek redemption."
    assert narration(
        played(f"{PILGRIM_SEATS}Facilitator, begin.\nEric: Facilitator, I seek redemption.\n{farewell}")
    ) == [
        ("Eric (Cherak)", "I put down my staff and turn for home.", leaves),
        ("Someone", "The dust settles behind him.", leaves),
        ("Jody (Ilse)", "The bell wakes me.", None),
    ]


def test_a_reborn_player_has_both_characters_in_the_cast():
    with Evening(3) as evening:
        evening.seat("Pilgrimage", 2)
        evening.until("threshold")
        evening.move("I rolled one, two", "my trait is Hasty", speaker="Eric")
        evening.until("stranded")
        evening.move("I am reborn as Orrin", speaker="Eric")
    first, second, other = story_of(evening.session.store, GAMES).cast
    assert [each.character for each in (first, second, other)] == ["Cherak", "Orrin", "Marisol"]
    assert {("Negative traits", "Hasty"), ("Fate", "reborn as Orrin")} <= set(first.details)


def test_each_element_of_the_setting_game_has_its_own_line():
    cards = ("three: sails, glass", "two: ink", "four: salt flats", "one: hills")
    laid = (f"{who}: Facilitator, I play card {card}." for who, card in zip(("Eric", "Jody") * 2, cards, strict=True))
    session = played(f"{PILGRIM_SEATS}Facilitator, start the setting game.\n" + "\n".join(laid))
    say(session, "Facilitator, end the setting game.\nFacilitator, the setting is a drowned empire.")
    assert story_of(session.store, GAMES).world == [
        ("Setting", "a drowned empire"),
        ("Technology", "sails, glass"),
        ("Geography", "salt flats"),
    ]


def test_corrections_hold_from_the_start():
    fixes = "Facilitator, correct the last trait to Swift.\nFacilitator, Eric's character is called Sherak."
    text = export(played(PILGRIM_WIN + fixes).store, "md", GAMES)
    assert "Sherak gains the positive trait “Swift”." in text
    assert "Cherak" not in text
    assert "Fast Runner" not in text


def test_undone_moves_are_left_out_with_their_narration_until_redone():
    session = played(f"{ROSE_ANTES}Shelly: Facilitator, I bid two Empathy and warn the captain of the guard.")
    whole = told(session)
    assert whole[-2:] == ["I bid two Empathy and warn the captain of the guard.", "Tad bids 2 Empathy."]
    say(session, "Facilitator, undo.")
    assert told(session) == whole[:-2]
    say(session, "Facilitator, redo.")
    assert told(session) == whole


def test_a_corrected_move_replaces_the_first():
    session = played(f"{ROSE_ANTES}Shelly: Facilitator, I bid two Empathy.\nShelly: No, I said three.")
    assert [text for text in told(session) if "bids" in text] == ["Tad bids 3 Empathy."]


def test_late_narration_goes_back_to_when_it_was_spoken():
    session = played(ROSE_ANTES)
    for text, start_s, late in (("Facilitator, I bid two Empathy.", 500, False), ("The keys slide.", 480, True)):
        session.hear(Utterance(text=text, speaker="Shelly", start_s=start_s, end_s=start_s + 5, late=late))
    assert told(session)[-2:] == ["The keys slide.", "Tad bids 2 Empathy."]


def test_the_chart_counts_tokens_before_the_next_acts_income():
    session = played(f"{ROSE_ANTES}Mark: Facilitator, I drop out.\nFacilitator, end the scene.\nFacilitator, next act.")
    (chart,) = story_of(session.store, GAMES).charts
    assert [(point.band, point.label, list(point.values.values())) for point in chart.points] == [
        ("Act I", "start", [10, 10, 10]),
        ("Act I", "1", [9, 11, 10]),
        ("Act II", "start", [13, 15, 14]),
    ]


@pytest.mark.parametrize("to", ["md", "html", "txt"])
def test_an_unfinished_game_reads_the_same_whatever_was_dealt(to):
    script = f"{ROSE_ANTES}Mark: Facilitator, I drop out."
    one, other = played(script, seed=1), played(script, seed=2)
    first, second = (each.store.history.position.view("Shelly") for each in (one, other))
    assert (first.hand, first.motive) != (second.hand, second.motive)
    # Only the times of lines may differ.
    other.store.entries = [b.but(start_s=a.start_s) for a, b in zip(one.store.lines, other.store.lines, strict=True)]
    assert export(one.store, to, GAMES) == export(other.store, to, GAMES)
    assert not any(names.motive(motive) in export(one.store, to, GAMES) for motive in MOTIVES)


def test_a_face_down_card_is_not_told():
    session = played(f"{PILGRIM_SEATS}Facilitator, start the setting game.")
    assert session.make([PlayCardUnseen(player="Eric", rank=3, items=("zeppelins",))]).outcome == "acted"
    assert "zeppelins" not in export(session.store, "md", GAMES) + export(session.store, "html", GAMES)


def test_motives_are_told_once_the_game_is_over_and_not_after_an_undo():
    session = played_by_bot("desert-rose", 0)
    assert len(story_of(session.store, GAMES).secrets) == len(session.view.revealed) > 0
    say(session, "Facilitator, undo.")
    assert story_of(session.store, GAMES).secrets == []


def test_a_table_that_changed_games_gets_the_later_one():
    session = played(f"{PILGRIM_SEATS}Facilitator, Eric takes south.\nFacilitator, let's play The Desert Rose.")
    story = story_of(session.store, GAMES)
    assert (story.title, [member.character for member in story.cast]) == ("The Desert Rose", ["Cherak", "Ilse"])


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", BOTS)
def test_a_random_game_has_every_scene_once(game, seed):
    session = played_by_bot(game, seed, players=2 + seed % 4)
    view, story = session.view, story_of(session.store, GAMES)
    numbers = [scene.number for scene in scenes(session)]
    assert numbers == sorted(set(numbers))
    memories = [memory for tree in getattr(view, "trees", ()) for memory in tree.memories]
    assert {each.scene for each in memories} | {each.number for each in getattr(view, "scenes", ())} <= set(numbers)
    assert sum(
        bool(node.note) for thread in (story.outlines.each if story.outlines else ()) for node in thread.nodes
    ) == len(memories)
    assert export(session.store, "html", GAMES).count('<article class="scene">') == len(numbers)
