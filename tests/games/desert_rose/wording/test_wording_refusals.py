"""Every refusal: a move that meets it, and what its sentence must tell the table."""

import re
from pathlib import Path

import pytest

from facilitator.games.desert_rose import rules as desert_rose
from facilitator.games.desert_rose.wording import WORDING
from facilitator.games.desert_rose.wording.refusals import SENTENCES
from tests.games.desert_rose.rules.tables import Table, drawing, epilogue, finale, in_act, printed, rose_found, seated

MOMENTS = {
    "empty": Table,
    "one seated": lambda: seated(1),
    "set-up": seated,
    "full": lambda: seated(6),
    "no Drives": lambda: seated().do("sit", "Ada", character="Zahra"),
    "shared primary": lambda: seated().do("set_drives", "Luke", primary="control", secondary="peace"),
    "act I": lambda: in_act(1),
    "latecomer": lambda: in_act(1).do("sit", "Ada", character="Zahra"),
    "away": lambda: in_act(1).do("step_away", "Luke"),
    "left": lambda: in_act(1).do("leave", "Luke"),
    "poor": lambda: in_act(2).with_tokens(Mark="1P").with_cards("Mark", "2H", "3P", "sets"),
    "framed": lambda: in_act(2).with_tokens(Mark="2P", Luke="1H").antes(),
    "opposed": lambda: in_act(1).antes("Shelly"),
    "bidding": lambda: in_act(1).bidding("Shelly").with_cards("Shelly", "sets"),
    "won": lambda: in_act(1).bidding("Shelly").won_by("Shelly"),
    "act III": lambda: in_act(3),
    "rose": rose_found,
    "dead": lambda: rose_found().do("declare_dead", victim="Mark"),
    "listed": lambda: seated().do("list_motives", "Mark"),
    "printed": printed,
    "drawing": drawing,
    "spent": lambda: drawing().do("cash", "Shelly", faces=("3P",)).do("report_draw", rose=False),
    "last card": lambda: drawing().with_decks(prizes=("unseen",)),
    "unopposed": lambda: in_act(1).antes().do("no_conflict"),
    "framer away": lambda: MOMENTS["won"]().do("step_away", "Mark"),
    "framer poor": lambda: MOMENTS["won"]().with_tokens(Mark=""),
    "others poor": lambda: MOMENTS["won"]().with_tokens(Shelly="", Luke="").with_cards("Shelly"),
    "finale": finale,
    "epilogue": epilogue,
    "over": lambda: epilogue().do("next_act"),
}
PEACE_CONTROL = {"primary": "peace", "secondary": "control"}

CASES = [
    ("game_over", "over", "frame", "Mark", {}, "undo"),
    ("not_begun", "set-up", "frame", "Mark", {}, "“begin”"),
    ("already_begun", "act I", "begin", None, {}, "“I frame a scene”"),
    ("who", "framed", "ante", None, {}, "Mark or Shelly"),
    ("nobody_seated", "empty", "set_drives", None, PEACE_CONTROL, " plays "),
    ("not_seated", "act I", "frame", "Ada", {}, "“Ada plays”"),
    ("already_seated", "act I", "sit", "Mark", {"character": "Connie"}, "Constance Miller"),
    ("table_full", "full", "sit", "Di", {"character": "Odile"}, "6"),
    ("too_late_to_sit", "finale", "sit", "Di", {"character": "Odile"}, "Act IV"),
    ("too_few_players", "one seated", "begin", None, {}, "2 players"),
    ("drives_missing", "no Drives", "begin", None, {}, "“Ada's drives are Peace and Control”"),
    ("primary_shared", "shared primary", "begin", None, {}, "Mark and Luke"),
    ("no_such_drive", "set-up", "set_drives", "Mark", {"primary": "greed", "secondary": "peace"}, "Hedonism"),
    ("same_drive", "set-up", "set_drives", "Luke", {"primary": "peace", "secondary": "peace"}, "must differ"),
    ("drives_taken", "set-up", "set_drives", "Mark", {"primary": "empathy", "secondary": "control"}, "Shelly has"),
    ("primary_taken", "latecomer", "set_drives", "Ada", {"primary": "control", "secondary": "peace"}, "Mark's"),
    ("drives_fixed", "act I", "set_drives", "Mark", PEACE_CONTROL, "“correct Mark's drives to"),
    ("needs_drives", "latecomer", "give", "Mark", {"to": "Ada", "tokens": "1P"}, "“Ada's drives are"),
    ("no_such_motive", "set-up", "pick_motive", "Mark", {"motive": "greed"}, "Protect the Rose"),
    ("motive_fixed", "act I", "pick_motive", "Mark", {"motive": "love"}, "peek"),
    ("motives_are_printed", "printed", "list_motives", "Mark", {}, "Motive card"),
    ("motives_unlisted", "set-up", "take_motive", "Mark", {"number": 2}, "“let me choose my Motive”"),
    ("no_such_number", "listed", "take_motive", "Mark", {"number": 7}, "1 to 6"),
    ("motive_too_soon", "printed", "tell_motive", "Mark", {"motive": "love"}, "secret"),
    ("motive_known", "epilogue", "tell_motive", "Mark", {"motive": "love"}, "already"),
    ("cards_chosen", "act I", "choose_cards", None, {}, "before “begin”"),
    ("cards_are_dealt", "act III", "report_draw", "Mark", {"rose": True}, "I deal"),
    ("nothing_drawn", "spent", "report_draw", "Shelly", {"rose": True}, "“undo”"),
    ("not_the_drawer", "drawing", "report_draw", "Mark", {"rose": True}, "“Shelly drew the Rose”"),
    ("must_be_the_rose", "last card", "report_draw", None, {"rose": False}, "last card"),
    ("draw_untold", "drawing", "end_scene", None, {}, "“I did not draw the Rose”"),
    ("name_the_card", "spent", "cash", "Shelly", {"cards": (2,)}, "“a card of two Peace”"),
    ("number_the_card", "poor", "cash", "Mark", {"faces": ("2H",)}, "cards 1, 2 and 3"),
    ("not_in_deck", "spent", "cash", "Shelly", {"faces": ("5P",)}, "a card of five Peace"),
    ("card_used", "spent", "cash", "Shelly", {"faces": ("3P",)}, "three Peace once"),
    ("too_few_cards", "spent", "show", "Shelly", {"faces": ("sets", "singles")}, "2 payout cards and 1 Act III card"),
    ("no_tokens_on_it", "spent", "cash", "Shelly", {"faces": ("sets",)}, "in a bid"),
    ("conflict_settled", "won", "start_bidding", None, {}, "“another conflict”"),
    ("conflict_unsettled", "bidding", "another_conflict", None, {}, "once this one is won"),
    ("one_last_conflict", "finale", "another_conflict", None, {}, "Act IV"),
    ("rose_is_drawn", "rose", "another_conflict", None, {}, "“end the scene”"),
    ("was_unopposed", "unopposed", "another_conflict", None, {}, "Nobody opposed"),
    ("framer_is_out", "framer away", "another_conflict", None, {}, "Mark"),
    ("framer_lacks_ante", "framer poor", "another_conflict", None, {}, "0 tokens"),
    ("nobody_to_oppose", "others poor", "another_conflict", None, {}, "needs an opponent"),
    ("no_tie", "bidding", "settle_tie", None, {}, "no token or card left"),
    ("is_away", "away", "give", "Luke", {"to": "Mark", "tokens": "1P"}, "“Luke is back”"),
    ("not_away", "act I", "come_back", "Luke", {}, "Luke"),
    ("has_left", "left", "give", "Mark", {"to": "Luke", "tokens": "1P"}, "“Luke is back”"),
    ("is_dead", "dead", "ante", "Mark", {}, "Constance Miller is dead"),
    ("not_your_scene", "act I", "frame", "Luke", {}, "Mark: frame"),
    ("cannot_frame", "poor", "frame", "Mark", {}, "“Mark cashes card one”"),
    ("no_passing", "act III", "pass_scene", "Mark", {}, "“I frame a scene”"),
    ("no_passing", "finale", "pass_scene", "Shelly", {}, "“start the bidding”"),
    ("no_scene", "act I", "ante", "Luke", {}, "“I frame a scene”"),
    ("scene_under_way", "won", "next_act", None, {}, "“end the scene”"),
    ("conflict_settled", "won", "ante", "Luke", {}, "“end the scene”"),
    ("in_epilogue", "epilogue", "frame", "Mark", {}, "“next act”"),
    ("not_epilogue", "act I", "tell_epilogue", "Mark", {}, "Act IV"),
    ("no_ante", "finale", "ante", "Mark", {}, "no ante"),
    ("already_anted", "opposed", "ante", "Shelly", {}, "“start the bidding”"),
    ("antes_closed", "bidding", "ante", "Luke", {}, "give"),
    ("cannot_ante", "framed", "ante", "Luke", {}, "is 2, and Luke has 1 token"),
    ("wrong_ante", "framed", "ante", "Shelly", {"tokens": "1P"}, "“I ante two Empathy”"),
    ("no_opponent", "framed", "start_bidding", None, {}, "“no conflict”"),
    ("opposed", "opposed", "no_conflict", None, {}, "Shelly"),
    ("opposed", "opposed", "end_scene", None, {}, "“start the bidding”"),
    ("bidding_not_started", "opposed", "bid", "Shelly", {"tokens": "1P"}, "“start the bidding”"),
    ("bidding_under_way", "bidding", "end_scene", None, {}, "Shelly: add to your bid"),
    ("not_your_bid", "bidding", "bid", "Mark", {"tokens": "1P"}, "Shelly's turn"),
    ("not_in_conflict", "bidding", "drop_out", "Luke", {}, "Luke is not in"),
    ("last_one_in", "framed", "drop_out", "Mark", {}, "only one in"),
    ("empty_bid", "bidding", "bid", "Shelly", {}, "“I bid one Empathy”"),
    ("bid_needs_token", "bidding", "bid", "Shelly", {"cards": (1,)}, "one token"),
    ("negative_count", "bidding", "bid", "Shelly", {"tokens": "2E -1P"}, "below zero"),
    ("too_few_tokens", "bidding", "bid", "Shelly", {"tokens": "9H"}, "4 Empathy and 1 Hedonism"),
    ("no_such_card", "poor", "cash", "Mark", {"cards": (7,)}, "cards 1, 2 and 3"),
    ("no_cards", "act I", "show", "Mark", {}, "no cards"),
    ("which_card", "poor", "cash", "Mark", {}, "1 or 2"),
    ("cannot_cash", "poor", "cash", "Mark", {"cards": (3,)}, "in a bid"),
    ("choice_too_large", "poor", "cash", "Mark", {"cards": (1,), "choice": "5P"}, "4"),
    ("empty_gift", "act I", "give", "Mark", {"to": "Luke"}, "to Luke”"),
    ("to_oneself", "act I", "give", "Mark", {"to": "Mark", "tokens": "1P"}, "another player"),
    ("ante_comes_first", "framed", "give", "Mark", {"to": "Luke", "tokens": "1P"}, "antes before giving"),
    ("no_deaths_yet", "won", "declare_dead", "Shelly", {"victim": "Mark"}, "Act III"),
    ("already_dead", "dead", "declare_dead", "Shelly", {"victim": "Mark"}, "“Mark is alive after all”"),
    ("no_winner", "act III", "declare_dead", "Mark", {"victim": "Luke"}, "winner"),
    ("not_the_winner", "rose", "declare_dead", "Luke", {"victim": "Mark"}, "Shelly"),
    ("did_not_lose", "rose", "declare_dead", "Shelly", {"victim": "Luke"}, "Constance Miller"),
    ("rose_not_found", "act III", "next_act", None, {}, "“go to the finale”"),
    ("finale_unsettled", "finale", "next_act", None, {}, "“start the bidding”"),
    ("finale_unsettled", "finale", "no_conflict", None, {}, "Act IV"),
    ("finale_reached", "finale", "go_to_finale", None, {}, "already"),
    ("pile_out_of_range", "act I", "correct_pile", "Mark", {"drive": "peace", "count": 100}, "0 to 99"),
    ("no_stakes_yet", "act I", "correct_stakes", "Mark", {"text": "keys"}, "“my stakes are"),
    ("no_such_scene", "won", "correct_stakes", "Mark", {"text": "keys", "scene": 5}, "number 1"),
    ("not_dead", "act I", "correct_death", "Mark", {}, "is alive"),
    ("chips_unpaired", "set-up", "name_chips", None, {"colours": ("red",), "drives": ()}, "in pairs"),
    ("no_such_colour", "set-up", "name_chips", None, {"colours": ("plaid",), "drives": ("peace",)}, "white, red"),
    (
        "colour_shared",
        "act I",
        "name_chips",
        None,
        {"colours": ("red", "red"), "drives": ("peace", "control")},
        "Peace and Control",
    ),
    ("name_taken", "set-up", "sit", "Ada", {"character": "al qubar"}, "Luke"),
    ("text_empty", "framed", "set_stakes", "Mark", {"text": " "}, "no words"),
]


@pytest.mark.parametrize(("code", "moment", "kind", "player", "fields", "words"), CASES, ids=[c[0] for c in CASES])
def test_a_refusal_says_why_and_what_instead(code, moment, kind, player, fields, words):
    table = MOMENTS[moment]()
    refusal = table.decide(kind, player, **fields)
    assert refusal.code == code
    assert words in WORDING.refuse(refusal, table.view)
    assert type(refusal).model_validate_json(refusal.model_dump_json()) == refusal


def test_every_refusal_in_the_rules_has_a_sentence_and_a_case():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(desert_rose.__file__).parent.glob("*.py"))
    codes = set(re.findall(r'refuse\(\s*"(\w+)"', source))
    assert codes == set(SENTENCES)
    assert codes <= {case[0] for case in CASES}
