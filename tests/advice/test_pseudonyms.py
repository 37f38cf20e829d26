import json
import re

from bench.advice.mock import completion
from facilitator.advice.pseudonyms import Pseudonyms
from tests.tables import say, table


def test_no_players_name_reaches_a_prompt(served):
    mock, adviser = served(completion("no"))
    session = table(adviser=adviser)
    say(
        session,
        "F, let's play Pilgrimage",
        "F, Zoltan plays Cherak",
        "F, Ximena plays Odile",
        "F, Quincy is the Game Master",
    )
    say(session, "Zoltan: F, correct my name to Wojtek", "F, the setting is a river that Ximena dreamt of")
    asked = ("recap", "genre check", "suggest a scene", "suggest stakes", "suggest a fact", "any ideas?")
    for line in (
        "F, recap",
        "F, begin",
        "F, my age is Youth",
        "F, I seek the Rose of Growth",
        "F, the compass shows north",
    ):
        say(session, line, "Ximena: I hand the ximena rope to Zoltan, sorry, WOJTEK, and Quincy's laser hums.")
    say(session, *(f"Ximena: F, {each}" for each in asked))
    sent = json.dumps(mock.requests)
    assert "rope to Cherak" in sent and len(mock.requests) > 4
    assert not re.findall("(?i)zoltan|wojtek|ximena|quincy", sent)


def test_a_name_that_is_also_a_word_or_a_characters_is_left_where_it_is_that():
    session = table()
    say(
        session,
        "F, let's play Pilgrimage",
        "F, Will plays Cherak",
        "F, Mary Ann plays Odile",
        "F, Eric plays Eric the Red",
    )
    sent = Pseudonyms.of(session.view, {}).applied("Will says that Mary Ann will ask Eric, and Mary's dog.")
    assert sent == "Cherak says that Odile will ask Eric, and Odile's dog."
