"""Over whole random games, each hint is said exactly as it is shown, and must do what its plain saying does."""

import itertools
import random
import re

import pytest

from facilitator.core.history import Move, Position
from facilitator.games import GAMES
from facilitator.language import speech
from facilitator.language.dialogue.meanings import Moves, Question, Request, Situation
from facilitator.language.dialogue.understanding import grammar_of, understand
from facilitator.language.reading.reader import read
from facilitator.utterance import Utterance
from tests.games.conformance.bots import BOTS

WAKE_WORD = "Keeper"
SEEDS = 6
# The bots' names have digits, which nobody would say.
NAMES = [first + last for last in ("bar", "dok", "fen", "gil", "mur") for first in ("Zu", "Ko", "Vi", "Pra", "Oth")]
NAME = re.compile(rf"({'|'.join(NAMES)})\w*")
NAMED = ("sit", "be_game_master", "rename", "rename_player", "be_reborn", "name_trait", "correct_trait")


def sayable(command, names):
    fields = ("character", "trait", "new", "name", *["player"] * (command.type in ("sit", "be_game_master")))
    named = [field for field in fields if command.type in NAMED and getattr(command, field, None)]
    return command.but(**{field: next(names) for field in named})


def positions(bot, seed):
    rng, position = random.Random(seed), Position(bot.game, bot.game.start)
    names = (name + ending for ending, name in itertools.product(("", "a", "o", "is", "um", "eth"), NAMES))
    while not (view := position.view()).over:
        yield position
        command = sayable(bot.choose(view, rng, bot.player_counts[seed % 3 + 1]), names)
        if isinstance(move := position.decide([command], seed), Move):
            position = position.after(move)


def filled(words, plain, view):
    """With words of a player's own in the blanks."""
    options = {move.move: move.options for move in view.awaited}
    if plain.startswith("strike"):
        return words.replace("…", options["strike_rose"]["rose"][0])
    if plain.startswith("correct") and "trait" not in plain:
        return words.replace("…", "winter" if "thread" in plain else "one")
    return words.replace("…", "Quillon", 1).replace("…", "Marrow")


def meaning_of(position, speaker, text):
    """None unless the exact grammar finds it, with no help."""

    def foresee(commands, in_place):
        move = position.decide(commands, 0)
        return position.after(move).view() if isinstance(move, Move) else None

    situation = Situation(position.view(), GAMES, foresee, wake_word=WAKE_WORD, glosses=False)
    exact = read(grammar_of(situation), text)
    understood = understand(Utterance(text=text, speaker=speaker), situation)
    return understood.meaning if exact.complete and understood.reading.meaning == exact.meaning else None


def effect(meaning):
    if isinstance(meaning, Request):
        return [meaning.intent.name]
    return [command.type for command in meaning.commands] if isinstance(meaning, Moves) else None


def checked(position, guide, hint):
    """The move or request that it makes."""
    view = position.view()
    known = next(iter(guide.who or view.players), None)
    shown = filled(guide.shown(hint.plain, WAKE_WORD), hint.plain, view)
    (meant,) = read(
        grammar_of(Situation(view, GAMES, None)), filled(hint.plain, hint.plain, view), addressed=True
    ).intents
    made = meaning_of(position, known, shown)
    for speaker in (known, None):
        meaning = meaning_of(position, speaker, shown)
        if speaker is None and isinstance(meaning, Question) and any(c.uses_secret() for c in made.commands):
            # No wording lets an unknown voice use a secret card that could be one of several players'.
            assert meaning.kind == "who", shown
            continue
        assert effect(meaning) == [meant.name], (speaker, shown, meaning)
        if isinstance(meaning, Moves) and meant.name != "correct_thread":
            assert isinstance(position.decide(meaning.commands, 0), Move), (speaker, shown)
    if hint.needs_wake_word:
        assert not effect(meaning_of(position, known, shown.removeprefix(f"{WAKE_WORD}, "))), shown
    return meant.name


@pytest.mark.slow
@pytest.mark.parametrize("game", BOTS)
def test_every_hint_is_made_at_once_as_shown_and_has_the_wake_word_only_if_it_must(game):
    tried, made, needed = set(), set(), set()
    for position in itertools.chain.from_iterable(positions(BOTS[game], seed) for seed in range(SEEDS)):
        guide = speech.guide(position.view(), GAMES)
        assert [hint.plain for hint in guide.hints] == [*guide.say, *guide.also]
        needed |= {move.move for move in position.view().awaited if move.needed}
        for hint in guide.hints:
            opening = tuple(NAME.sub("", hint.spoken).split()[:4])
            if (case := (position.view().phase, hint.needs_wake_word, opening)) not in tried:
                tried.add(case)
                made.add(checked(position, guide, hint))
    assert needed - made <= {"play_card_unseen"} and len(made) > 20


def test_a_game_is_chosen_with_no_wake_word():
    guide = speech.guide(None, GAMES)
    for saying, game in zip(guide.say, GAMES, strict=True):
        utterance = Utterance(text=guide.shown(saying, WAKE_WORD))
        assert utterance.text.startswith("Let's play")
        assert understand(utterance, Situation(None, GAMES, lambda *_: None)).meaning.commands[0].game == game
