"""Puts moves and refusals into words, for any game."""

from collections.abc import Iterable

from facilitator.core.game import Event, Refusal, View
from facilitator.core.history import GameChosen
from facilitator.core.table import Renamed, Seated
from facilitator.language.games import DIALECTS
from facilitator.language.reading import names
from facilitator.language.wording import Guide
from facilitator.text import listed

_CHOICES = tuple(f"let's play {dialect.called[0]}" for dialect in DIALECTS.values())
_REFUSALS = {
    "no_game": f"No game is chosen yet. Say {listed((f'“{choice}”' for choice in _CHOICES), 'or')}.",
    "other_game": "That is not a move of this game. Ask “what can I say?”",
    "game_under_way": "A game is under way. To play another, end the evening and start a new session.",
    "game_already_chosen": "That is the game already. Take your seats: “NAME plays CHARACTER”.",
    "secret_first": "The card comes first, since the rest may hang on it. Say that by itself, and then the rest.",
    "nothing_to_undo": "There is no move to take back.",
    "nothing_to_redo": "There is nothing to redo: that works only straight after an undo.",
}
CHOOSE_GAME = Guide(
    step="choose_game",
    who=(),
    task="Choose a game.",
    why=" ".join(f"{d.wording.title} is by {d.wording.author}: {d.pitch}." for d in DIALECTS.values()),
    say=_CHOICES,
)


def announce(events: Iterable[Event], view: View | None) -> str:
    """`events` are public ones, and `view` is the table's after them."""
    return " ".join(sentence for event in events if (sentence := _sentence(event, view)))


def _sentence(event: Event, view: View | None) -> str:
    if isinstance(event, GameChosen):
        wording = DIALECTS[event.game].wording
        return f"{wording.title}, by {wording.author}."
    if view is None:
        return ""
    sentence = DIALECTS[view.game].wording.announce(event, view)
    return f"{sentence} {name_warning(event.player, view)}".strip() if isinstance(event, Seated | Renamed) else sentence


def name_warning(player: str, view: View) -> str:
    if not (pair := names.confusable(player, view)):
        return ""
    first, second = sorted(pair)
    return f"“{first}” and “{second}” sound alike, and I may mix them up: another name would be safer."


def refuse(refusal: Refusal, view: View | None) -> str:
    if shared := _REFUSALS.get(refusal.code):
        return shared
    return DIALECTS[view.game].wording.refuse(refusal, view) if view else _REFUSALS["no_game"]


def guide(view: View | None) -> Guide:
    return DIALECTS[view.game].wording.guide(view) if view else CHOOSE_GAME
