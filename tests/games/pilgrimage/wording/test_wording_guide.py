"""What the guide tells people to say is understood, and is legal when it says so."""

import itertools
import random

import pytest

from facilitator.core.history import Move, Position
from facilitator.games import GAMES
from facilitator.games.pilgrimage.rules import GAME, lists
from facilitator.games.pilgrimage.wording import WORDING
from facilitator.games.pilgrimage.wording.examples import example
from facilitator.language.dialogue.meanings import Moves, Situation
from facilitator.language.dialogue.understanding import understand
from facilitator.utterance import Utterance
from tests.games.pilgrimage import bot
from tests.games.pilgrimage.rules.table import Table

NAMES = ("Ana", "Cherak", "Jody", "Lock", "Brad", "Hammer", "Sheila", "Wren")
FRESH = [first + last for first, last in itertools.product(("Tor", "Mal", "Zan", "Quo", "Bri", "Hes"), lists.CARDINALS)]


def moves(position, speaker, words, seed=0):
    def foresee(commands, in_place):
        move = position.decide(commands, seed)
        return position.after(move).view() if isinstance(move, Move) else None

    utterance = Utterance(text=f"Facilitator, {words}.", speaker=speaker)
    meaning = understand(utterance, Situation(position.view(), GAMES, foresee)).meaning
    assert isinstance(meaning, Moves), (speaker, words, meaning)
    move = position.decide(meaning.commands, seed)
    assert isinstance(move, Move), (speaker, words, meaning.commands, move)
    return move


@pytest.mark.slow
@pytest.mark.parametrize(("players", "seed"), [(2, 1), (4, 2)])
def test_the_guide_alone_leads_from_an_empty_table_to_the_last_door(players, seed):
    position, names, steps = Position(GAME, GAME.start), iter(NAMES), set()
    for turn in range(2000):
        view = position.view()
        if view.over:
            break
        guide = WORDING.guide(view)
        steps.add(guide.step)
        if len(view.players) < players:
            assert "… plays …" in guide.say
            words = f"{next(names)} plays {next(names)}"
        else:
            words = guide.say[0].replace(
                "…", FRESH[turn % len(FRESH)] + ("ish" if view.scene and view.scene.won else "")
            )
        position = position.after(moves(position, guide.who[0] if guide.who else None, words, seed))
    assert {sheet.status for sheet in view.players.values()} == {"passed"}
    assert steps >= {"seats", "setting", "age_and_rose", "compass", "word", "threshold", "threads", "thread", "final"}


def filled(move, words):
    if move.move == "correct_thread":
        return words.replace("…", lists.WORDS[move.options["direction"][0]][0])
    blank = {"correct_plate": "one", "correct_coins": "one", "strike_rose": move.options.get("rose", ("",))[0]}
    return words.replace("…", blank.get(move.move, "Quillon"), 1).replace("…", "Marrow")


def plain(command, names):
    """The bot's made-up names have digits, which nobody would say."""
    fields = [field for field in ("character", "trait", "new", "name") if getattr(command, field, None)]
    renamed = command.type in ("sit", "rename", "be_reborn", "name_trait", "correct_trait", "rename_player")
    return command.but(**{field: next(names) for field in fields}) if renamed else command


@pytest.mark.slow
def test_every_example_is_understood_as_its_own_move_and_is_legal():
    tried = set()
    for seed in range(12):
        rng, position = random.Random(seed), Position(GAME, GAME.start)
        names = (f"{first}{last}" for last, first in itertools.product(lists.ROSES, ("Zu", "Ko", "Vi", "Pra", "Oth")))
        if seed % 4 == 0:
            position = Position(GAME, Table(3, begin=False).do("start_setting_game").state)
        while not (view := position.view()).over:
            for awaited in view.awaited:
                hint, case = example(awaited, view), (awaited.move, view.phase, bool(awaited.players))
                if hint and case not in tried and len(view.players) < lists.MAX_PLAYERS:
                    tried.add(case)
                    move = moves(position, awaited.players[0] if awaited.players else None, filled(awaited, hint.plain))
                    assert [command.type for command in move.commands] == [awaited.move], hint.plain
            position = position.after(position.decide([plain(bot.choose(view, rng, 3 + seed % 3), names)], seed))
    assert set(GAME.commands) - {kind for kind, _, _ in tried} == {"play_card_unseen", "rename_player"}
