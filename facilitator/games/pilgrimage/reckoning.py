"""Works out what loose talk of ages, coins and threads comes to."""

from facilitator.games.pilgrimage.rules.lists import AGES
from facilitator.games.pilgrimage.rules.view import PilgrimageView
from facilitator.language.dialect import Reckoned, Slots

_CALLED = (
    "kid, child, childhood, boy, girl, little, lad, young, youngest, earliest",
    "teen, teens, teenage, teenager, adolescence, adolescent, come of age",
    "young adult, young man, young woman, twenties, adulthood, early adult",
    "peak, thirties",
    "midlife, middle, forties, fifties",
    "old, oldest, elderly, elder, ancient, seventies, eighties",
)
AGES_LOOSELY = {words: age for age, called in zip(AGES, _CALLED, strict=True) for words in called.split(", ")}


def reckon(label: str, slots: Slots, view: PilgrimageView, player: str | None) -> Reckoned | None:
    helpers = [each for each in slots if each[0] == "other"]
    counts = [each for each in slots if each[0] == "number"]
    if label == "spend_coin" and len(helpers) > 1:
        # Of "two coins, one on Ana and one on Ben", the first number is the total.
        parts = counts[-len(helpers) :] if len(counts) >= len(helpers) else []
        total = sum(count for _, count in parts) or len(helpers)
        agrees = all(count in (total, 1) for _, count in counts[: len(counts) - len(parts)])
        return Reckoned(
            label, [*(each for each in slots if each[0] == "player"), *helpers, *parts], 1 if agrees else 0.4
        )
    if label in ("spend_coin", "give_coin", "return_coin") and counts == [("number", 1)]:
        return Reckoned(label, [each for each in slots if each not in counts])
    if label == "name_thread" and not any(slot == "direction" for slot, _ in slots):
        threads = (each.options for each in view.awaited if each.move == label and each.needed)
        fitting = [each["direction"][0] for each in threads if dict(slots).get("word") in each["word"]]
        return Reckoned(label, [*slots, ("direction", fitting[0])]) if len(fitting) == 1 else None
    return None


def taken_for_granted(view: PilgrimageView, move: str, player: str | None) -> tuple[str, str] | None:
    """Ages, roses, words and traits are the players' to choose, so little can be."""
    return ("begin", "begin") if view.phase == "setup" and move in ("choose_age", "seek_rose") else None
