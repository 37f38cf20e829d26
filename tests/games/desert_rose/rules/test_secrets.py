"""Games that differ only in their secrets look the same to the table."""

import pytest

from facilitator.core.game import Refusal
from facilitator.games.desert_rose.rules import GAME
from facilitator.games.desert_rose.rules.cards import ACT_THREE_CARDS, MOTIVES, PAYOUT_CARDS
from tests.games.desert_rose.rules.tables import in_act, seated

CARD_MOVES = [
    ("cash", {}),
    ("cash", {"cards": (1,), "choice": "3P 1C"}),
    ("cash", {"cards": (1,), "choice": "2P"}),
    ("cash", {"cards": (1,), "choice": "5P"}),
    ("bid", {"cards": (1,)}),
    ("bid", {"cards": (1,), "choice": "4H"}),
    ("bid", {"cards": (1,), "tokens": "1E"}),
    ("show", {}),
    ("give", {"cards": (1,), "to": "Luke"}),
]


def public(table):
    return [seen for event in table.events if (seen := event.public())]


@pytest.mark.parametrize(("back", "faces"), [("payout", PAYOUT_CARDS + ACT_THREE_CARDS), ("act3", ACT_THREE_CARDS)])
@pytest.mark.parametrize(("kind", "fields"), CARD_MOVES)
def test_no_view_or_refusal_depends_on_a_hidden_face(kind, fields, back, faces):
    table = in_act(3).bidding("Shelly").with_tokens(Shelly="1E" if "tokens" in fields else "")
    seen = set()
    for face in faces:
        outcome = table.with_cards("Shelly", face, back=back).decide(kind, "Shelly", **fields)
        seen.add((table.view.model_dump_json(), repr(outcome) if isinstance(outcome, Refusal) else None))
    assert len(seen) == 1


def test_twin_games_with_other_decks_and_motives_have_the_same_public_story():
    def story(seed, motive):
        table = seated(seed=seed)
        steps = [
            lambda: table.do("pick_motive", "Mark", motive="love"),
            lambda: table.do("pick_motive", "Luke", motive=motive),
            lambda: table.do("begin"),
            lambda: table.bidding("Shelly").won_by("Shelly"),
            lambda: table.do("give", "Shelly", to="Luke", cards=(1,)),
            lambda: table.do("end_scene").do("next_act").do("next_act"),
        ]
        return [(public(step()), table.view) for step in steps], table.state

    (one, one_state), (other, other_state) = story(1, "love"), story(2, "rivalry")
    assert one == other
    assert one_state.players["Luke"].hand != other_state.players["Luke"].hand


def test_a_seat_sees_its_own_secrets_and_the_table_has_no_place_for_them():
    table = in_act(1).with_cards("Mark", "3P").with_cards("Luke", "2H1E")
    mine = GAME.view(table.state, "Mark")
    assert ([card.face for card in mine.hand], mine.motive) == (["3P"], table.state.players["Mark"].motive)
    assert "2H1E" not in mine.model_dump_json()
    assert GAME.view(table.state, "A stranger") == table.view
    for dump in (table.view.model_dump_json(), seated().view.model_dump_json()):
        assert [word for word in ('"hand"', '"motive"', "3P", *MOTIVES) if word in dump] == []


def test_moves_and_events_are_marked_for_the_care_they_need():
    def marked(kinds, flag):
        return {name for name, kind in kinds.items() if getattr(kind, flag)}

    assert marked(GAME.commands, "private") == {"pick_motive"}
    assert marked(GAME.commands, "personal") >= {"ante", "bid", "drop_out", "cash", "show", "give", "pass_scene"}
    assert marked(GAME.events, "reveals") >= {"card_played", "card_cashed", "card_shown", "rose_found", "game_ended"}
    assert marked(GAME.events, "weighty") >= {"card_played", "card_cashed", "card_shown", "conflict_won"}
    bid, give = GAME.commands["bid"], GAME.commands["give"]
    assert bid(cards=(1,)).uses_secret() and give(to="Mark", cards=(1,)).uses_secret()
    assert not bid().uses_secret() and not give(to="Mark").uses_secret()
