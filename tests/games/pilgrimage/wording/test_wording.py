import re
import string
from pathlib import Path

import pytest

from facilitator.games.pilgrimage import rules as pilgrimage
from facilitator.games.pilgrimage.rules import GAME
from facilitator.games.pilgrimage.wording import WORDING, announcements, examples, refusals
from facilitator.language import table as shared
from tests.games.pilgrimage.rules.table import Table
from tests.tables import say
from tests.tables import table as session_at


def test_every_refusal_in_the_rules_has_a_sentence_and_no_sentence_is_idle():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(pilgrimage.__file__).parent.glob("*.py"))
    raised = set(re.findall(r'fail\("(\w+)"', source)) | set(re.findall(r'require\(.*?, "([a-z_]+)"[,)]', source))
    raised |= set(re.findall(r'one_of\(.*, "([a-z_]+)"[,)]', source))
    assert len(raised) > 70
    assert raised - set(refusals.SENTENCES) == set()
    assert [code for code in refusals.SENTENCES if f'"{code}"' not in source] == []


def test_every_event_that_the_table_sees_has_an_announcement():
    worded = {*shared._ANNOUNCEMENTS, *announcements._TEMPLATES, *announcements._SENTENCES}
    assert [kind for kind, event in GAME.events.items() if event not in worded] == ["card_laid"]
    for event, template in announcements._TEMPLATES.items():
        assert {field for _, field, _, _ in string.Formatter().parse(template) if field} <= set(event.model_fields)


def test_every_spoken_move_has_an_example():
    assert set(GAME.commands) - set(examples._FORMS) == {"play_card_unseen", "rename_player"}


def test_a_scene_as_it_is_announced():
    table = Table().frame(age="Youth", rose="Growth", direction="north")
    assert table.do("set_stakes", text="life or {death}").said == (
        "The stakes: “life or {death}”. That is 2 dice, 55.6% to win."
    )
    assert table.do("spend_coin", helper="Brad").said == "Eric spends a coin on Brad, leaving 9 on the plate."
    assert table.roll(1, 2).said == "Eric rolled 1, 2. No 5 or 6, but help can still save it: 33.3%."
    assert table.do("help").roll(6).said == "Eric rolled 6 for the coins. Cherak wins the Rose of Growth!"
    assert table.finish().said.endswith("Jody's turn.")


def test_the_ways_on_are_offered_as_soon_as_no_thread_is_open():
    table = Table(2).win().lose("Bitter")
    assert "No thread is open: next comes an invitation, a jump, rebirth or redemption." in table.said
    assert table.win().said.endswith(
        "Lock has no open thread: “I jump to Eric's thread” (half the plate); "
        "Eric can say “I invite Jody” (3 coins to the plate); “I am reborn as …”; or “I seek redemption”."
    )


def test_a_refusal_gives_the_rule_and_a_way_forward():
    table = Table().do("choose_age", age="Youth")
    table.refusal("roll")
    assert table.said == (
        "The scene needs a spin of the compass, a rose and a word before the roll. "
        "Eric: choose a rose. Say “I seek the Rose of Growth”."
    )
    table.frame(direction="north").refusal("spend_coin", helper="Jody")
    assert table.said.endswith("A plate coin can go to Sheila or Brad.")


@pytest.mark.parametrize(
    ("topic", "player", "answer"),
    [
        (
            "odds",
            None,
            "Eric rolls 5 dice (2 to start, +1 Brave, +2 from Brad): 86.8% to win. With the helpers' coins, 91.2%.",
        ),
        ("plate", None, "The plate holds 9 coins, of at most 10."),
        ("coins", "Brad", "Brad has 1 coin of their own. The plate holds 9 coins, of at most 10."),
        ("traits", "Eric", "Eric's traits: positive, “Brave”."),
        ("roses", "Eric", "Eric has 1 rose of 6: Love."),
        ("ages", "Eric", "Eric has yet to win Coming of Age, Early Adulthood, Prime, Middle Age and Stately."),
        ("threads", "Eric", "Eric has 3 open threads, and can follow north (defeat), east (success) or west (death)."),
        ("antagonist", None, "Jody is the antagonist."),
        ("direction", "Jody", "Jody holds north."),
        ("helpers", None, "Eric has spent a coin. A helper is yet to be named."),
        (
            "cast",
            None,
            "Eric plays Cherak. Jody plays Lock. Sheila plays Sheila. Brad plays Hammer. "
            "Wealth: Eric 3, Jody 2, Sheila 4 and Brad 1.",
        ),
        ("traits", "Gwen", "Gwen has no character."),
    ],
)
def test_answers(topic, player, answer):
    table = Table().win("Brave", rose="Love").turn_to("Eric").frame().do("correct_coins", "Brad", coins=2)
    table.do("use_trait", trait="Brave").do("give_coin", "Brad").do("spend_coin")
    assert WORDING.answers[topic](table.view, player) == answer


def test_a_peek_shows_only_ones_own_card():
    table = Table(2, begin=False).do("start_setting_game").do("play_card_unseen", "Eric", rank=2, items=("ice",))
    assert WORDING.secrets(GAME.view(table.state, "Eric")) == ("Face down: card 2, “ice”",)
    assert WORDING.secrets(GAME.view(table.state, "Jody")) == ()


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("what does a coin do", "rolled as one more die"),
        ("how do personal coins work", "adds two"),
        ("what is an Enlightened Being", "two dice a round"),
        ("what happens if I refuse", "same negative trait"),
        ("how does a jump work", "half the plate"),
        ("what is the veto", "unused card"),
    ],
)
def test_a_rule_is_explained(question, words):
    assert words in say(session_at("pilgrimage/roll"), f"F, {question}?").said


def test_the_roses_that_need_care_are_never_suggested():
    table = Table()
    for rose in set(table.view.free_roses) - {"Sex", "Lust", "Suicide"}:
        table.do("strike_rose", rose=rose)
    table.do("choose_age", age="Prime").refusal("seek_rose", rose="Love")
    guide = WORDING.guide(table.view)
    assert guide.say[0] == "I propose the Rose of …"
    assert not re.search("Sex|Lust|Suicide", table.said + guide.model_dump_json())
