"""Puts moves and refusals into words, for any game."""

from collections.abc import Iterable

from facilitator.core.game import Event, Refusal, View
from facilitator.core.history import GameChosen
from facilitator.core.table import Renamed, Seated
from facilitator.language.dialect import SpokenGames, ways_to_choose
from facilitator.language.reading import names
from facilitator.language.wording import Guide, hinted, unaddressed
from facilitator.text import listed

_REFUSALS = {
    "other_game": "That is not a move of this game. Ask “what can I say?”",
    "game_under_way": "A game is under way. To play another, end the evening and start a new session.",
    "game_already_chosen": "That is the game already. Take your seats: “NAME plays CHARACTER”.",
    "secret_first": "The card comes first, since the rest may hang on it. Say that by itself, and then the rest.",
    "nothing_to_undo": "There is no move to take back.",
    "nothing_to_redo": "There is nothing to redo: that works only straight after an undo.",
}


def announce(events: Iterable[Event], view: View | None, games: SpokenGames) -> str:
    """`events` are public ones, and `view` is the table's after them."""
    return " ".join(sentence for event in events if (sentence := _sentence(event, view, games)))


def _sentence(event: Event, view: View | None, games: SpokenGames) -> str:
    if isinstance(event, GameChosen):
        wording = games[event.game].dialect.wording
        return f"{wording.title}, by {wording.author}."
    if view is None:
        return ""
    sentence = games[view.game].dialect.wording.announce(event, view)
    return f"{sentence} {name_warning(event.player, view)}".strip() if isinstance(event, Seated | Renamed) else sentence


def remark(before: View | None, after: View | None, games: SpokenGames) -> str:
    """What the game has to say of how things now stand, unless it was so before the move."""
    was, now = (games[view.game].dialect.wording.remark(view) if view else "" for view in (before, after))
    return "" if now == was else now


def name_warning(player: str, view: View) -> str:
    if not (pair := names.confusable(player, view)):
        return ""
    first, second = sorted(pair)
    return f"“{first}” and “{second}” sound alike, and I may mix them up: another name would be safer."


def not_taken(parts: Iterable[str]) -> str:
    return f"I did not take {listed((f'“{part}”' for part in parts), 'or')}: if you meant that too, say it by itself."


def refuse(refusal: Refusal, view: View | None, games: SpokenGames) -> str:
    if shared := _REFUSALS.get(refusal.code):
        return shared
    if view is None or refusal.code == "no_game":
        return f"No game is chosen yet. Say {listed((f'“{choice}”' for choice in ways_to_choose(games)), 'or')}."
    return games[view.game].dialect.wording.refuse(refusal, view)


def guide(view: View | None, games: SpokenGames) -> Guide:
    if view:
        return games[view.game].dialect.wording.guide(view)
    dialects = (game.dialect for game in games.values())
    why = " ".join(f"{d.wording.title} is by {d.wording.author}: {d.pitch}." for d in dialects)
    return hinted(
        step="choose_game", who=(), task="Choose a game.", why=why, say=map(unaddressed, ways_to_choose(games))
    )
