import pytest

from facilitator.display.story.prose import without_fillers
from facilitator.display.story.tale import tale_of
from facilitator.games import GAMES
from tests.display.evenings import ROSE_ANTES, played


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("Um, okay, so, the gate is, uh, shut.", "The gate is shut."),
        ("She runs. Erm... he follows um and falls.", "She runs. He follows and falls."),
        ("It is, like, a huge door, you know.", "It is a huge door."),
        ("I I open the, the box.", "I open the box."),
        ('He says, "Um, well, I, I suppose so."', None),
        ("I like the well, and you know it. Right behind it an umbrella hums.", None),
        ("To err is human, and she had had enough. Run, run, run!", None),
        ("So much rain, and I I'm sure of nothing.", None),
    ],
)
def test_fillers_go_and_the_same_words_with_a_meaning_stay(said, kept):
    assert without_fillers(said) == (kept or said)


def told(script):
    (chapter,) = tale_of(played(ROSE_ANTES + script).store, GAMES).chapters
    return [each.words for each in chapter.paragraphs]


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("Facilitator, I bid two Empathy.", []),
        (
            "Tad kneels beside the wounded guard. Facilitator, I bid two Empathy.",
            ["Tad kneels beside the wounded guard."],
        ),
        ("I bid two Empathy, and I bind the old guard's wounds.", ["I bind the old guard's wounds."]),
        ("I bind the old guard's wounds, and I bid two Empathy.", ["I bind the old guard's wounds."]),
    ],
)
def test_a_move_is_cut_from_the_story_around_it(said, kept):
    assert told(f"Shelly: {said}") == kept


def test_what_is_said_to_the_facilitator_is_cut_in_any_words():
    script = "Mark: Facilitator, I drop out.\nShelly: Tad slips away into the night. Facilitator, close the scene."
    assert told(script) == ["Tad slips away into the night."]


def test_a_correction_does_not_take_the_story_with_it():
    script = "Shelly: I bid two Empathy, and I bind the old guard's wounds.\nShelly: No, I said three."
    assert told(script) == ["I bind the old guard's wounds."]


def test_one_voice_makes_one_paragraph_whatever_chatter_comes_between():
    script = """
Mark: Constance creeps along the wall of the temple
Luke: Can somebody pass me the crisps?
Mark: and lifts the keys from the sleeping guard.
Shelly: Tad watches her from the shadow of the gate
"""
    assert told(script) == [
        "Constance creeps along the wall of the temple and lifts the keys from the sleeping guard.",
        "Tad watches her from the shadow of the gate.",
    ]
