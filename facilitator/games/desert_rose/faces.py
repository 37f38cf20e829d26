"""Works out which printed cards a phrase names."""

from collections.abc import Iterator
from typing import Any

from facilitator.games.desert_rose.rules.cards import ANY_FOUR, ANY_FOUR_WORTH, WORTH, back_of, face_of
from facilitator.games.desert_rose.rules.tokens import DRIVES, NO_TOKENS, Tokens
from facilitator.games.desert_rose.rules.view import PlayerView, TableView
from facilitator.language.dialect import Said


def fields(intent: Said, view: TableView, player: str | None) -> dict[str, Any]:
    """For a bid, a gift, or a card that is cashed or shown."""
    named = list(_cards(intent.all("on")))
    faces = tuple(face for face, _ in named)
    seat = view.players.get(player or "")
    chosen = dict(named).get(ANY_FOUR, NO_TOKENS)
    choice = {"choice": chosen} if chosen.total else {}
    if not view.printed and seat and (numbers := _numbers(faces, seat)):
        return {"cards": (*intent.all("cards"), *numbers), **choice}
    if intent.name != "give":
        return {"faces": faces, **choice}
    return {"backs": (*map(back_of, faces), *_backs(intent.all("unseen"), seat))}


def _cards(said: list[Any]) -> Iterator[tuple[str, Tokens]]:
    """In a phrase, each card is a mark of its kind, and then its counts and Drives."""
    starts = [at for at, each in enumerate(said) if not (each in DRIVES or str(each).isdigit())]
    for start, end in zip(starts, [*starts[1:], len(said)], strict=False):
        kind, *rest = said[start:end]
        if kind not in ("tokens", "worth"):
            yield "-".join((kind, *rest)), NO_TOKENS
            continue
        if rest[::2] == [0]:
            yield f"zero-{rest[1]}", NO_TOKENS
            continue
        heaps = (Tokens(**{drive: int(count)}) for count, drive in zip(rest[::2], rest[1::2], strict=True))
        tokens = sum(heaps, NO_TOKENS)
        # "My card as four Peace" can only be the one whose tokens are chosen.
        chosen = kind == "worth" and tokens.total == ANY_FOUR_WORTH and face_of(tokens) not in WORTH
        yield ANY_FOUR if chosen else face_of(tokens), tokens


def _numbers(faces: tuple[str, ...], seat: PlayerView) -> list[int]:
    """Where the core deals, a card that is described is known if it has been shown, or is the only one of its deck."""
    numbers = []
    for face in faces:
        unseen = [card for card in seat.held if card.back == back_of(face) and not card.shown]
        fitting = [card for card in seat.held if card.shown == face][:1] or unseen
        if len(fitting) != 1:
            return []
        numbers.append(fitting[0].number)
    return numbers


def _backs(said: list[Any], seat: PlayerView | None) -> Iterator[str]:
    """In a phrase, each lot of face-down cards is a count, and then their back."""
    for count, back in zip(said[::2], said[1::2], strict=True):
        held = [card for card in seat.held if back in (card.back, "either")] if seat else []
        yield from [back] * (max(len(held), 1) if count == "all" else int(count))
