import pytest

from facilitator.advice.llm.deeds import is_told
from facilitator.display.story.retelling import pronouns, retold

SCENE = (
    "Captain Ilse kick off her boots, and swim for the far bank. The old ferryman begs her to stop and give up the "
    'rope. Bram pushes the guard toward Ilse as the dog barks and runs off. Bram says, "The ferry sinks." '
    "Orla never finds the miller's daughter. If the rope breaks, Orla drowns. Does Bram escape? He weeps on the shore."
    " Bram will put a coin back."
)


@pytest.mark.parametrize(
    "said",
    [
        "Ilse swims for the bank.",
        "Captain Ilse kicks off her boots and swims.",
        "The ferryman begs her to stop, while Bram pushes a guard.",
        "The dog runs off.",
        "Orla never finds the miller's daughter.",
    ],
)
def test_a_summary_may_shorten_what_the_scene_tells(said):
    assert is_told(said, SCENE)


@pytest.mark.parametrize(
    "said",
    [
        "Bram swims for the bank.",
        "Ilse swims for the bank, and pushes the guard.",
        "The guard pushes Bram.",
        "Bram pushes Ilse.",
        "Bram runs off.",
        "The ferryman stops.",
        "The ferryman gives up the rope.",
        "The ferry sinks.",
        "Orla finds the miller's daughter.",
        "Orla never finds the miller.",
        "Orla drowns.",
        "Bram escapes.",
        "Bram weeps on the shore.",
        "He weeps on the shore.",
        "Ilse swims for the bank with a dagger.",
        "Ilse swim for the bank.",
        "The dog runs off. He weeps on the shore.",
        "Bram will put a coin back.",
        "…",
    ],
)
def test_it_may_not_change_who_did_what(said):
    assert not is_told(said, SCENE)


def test_a_model_is_told_who_each_pronoun_is_where_that_is_clear():
    scene = [
        (None, "Your boat is sinking, and you're alone."),
        ("Ilse", "I'm afraid of my shadow. She swims. He waves. She takes my hand. “I give up.” She lands."),
    ]
    assert retold(scene, pronouns(scene)) == (
        "Ilse's boat is sinking, and Ilse is alone. Ilse is afraid of her shadow. Ilse swims. He waves. "
        'She takes Ilse\'s hand. Ilse says, "I give up." Ilse lands.'
    )


def test_a_pronoun_that_could_be_anybody_stays():
    scene = [(None, "You fall."), ("Ilse", "She swims. He waves."), ("Bram", "Bram rows.")]
    assert retold(scene, pronouns(scene)) == "You fall. She swims. He waves. Bram rows."
