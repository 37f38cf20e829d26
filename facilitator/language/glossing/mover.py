"""Who makes a glossed move. The network tags a name; what the game awaits says whether that name can be meant."""

from collections.abc import Mapping

from facilitator.core.game import View
from facilitator.language.dialect import Slots
from facilitator.language.glossing.features import Line
from facilitator.language.glossing.plain import MOVER
from facilitator.text import fold

_FIRST_PERSON = frozenset({"i", "me", "my", "mine", "we"})
_THIRD_PERSON = frozenset({"he", "she"})
# Enough to be asked about, or offered.
_INFERRED, _UNLIKELY = 0.6, 0.25


def with_mover(
    slots: Slots, line: Line, move: str, view: View | None, speaker: str | None, people: Mapping[str, str]
) -> tuple[Slots, str | None, float]:
    """The slots, with a mover only where it is not the speaker; who moves, if that is known; and how certainly."""
    rest = [each for each in slots if each[0] != MOVER]
    if move == "sit":
        return _seating(rest, seated=bool(view and speaker in view.players))
    awaited = [each for each in (view.awaited if view else ()) if each.move == move]
    able = {player for each in awaited for player in each.players}
    named = [value for slot, value in slots if slot == MOVER]
    if len(set(named)) > 1:
        return slots, None, 1
    # Of "Ben's idea, please", Ben does not move if only the speaker can.
    if named and named[0] != speaker and (named[0] in able or speaker not in able):
        return [(MOVER, named[0]), *rest], named[0], 1
    if told := None if named else _told_of(line, rest, able, speaker, people):
        return [(MOVER, told), *rest], told, _INFERRED if speaker in able else 1
    waited_for = {player for each in awaited if each.needed for player in each.players}
    return rest, speaker or (waited_for.pop() if len(waited_for) == 1 else None), 1


def _told_of(line: Line, slots: Slots, able: set[str], speaker: str | None, people: Mapping[str, str]) -> str | None:
    """ "Ben's in the kitchen, but he wants …", and "she got it", where only one player could have."""
    free = {key for _, value in slots if isinstance(value, str) for key in map(fold, value.split())}
    keys = {word.key for word in line.words} - free
    if speaker is None or keys & _FIRST_PERSON or not keys & _THIRD_PERSON:
        return None
    by_name = {fold(name): player for name, player in people.items()}
    said = (fold(line.text[word.start : word.end]) for word in line.words)
    mentioned = {by_name[each] for each in said if each in by_name and each not in free}
    meant = (mentioned or able) & able
    return meant.pop() if len(meant) == 1 and speaker not in (*meant, *mentioned) else None


def _seating(slots: Slots, seated: bool) -> tuple[Slots, None, float]:
    if [slot for slot, _ in slots] == ["character", "character"]:
        return [("name", slots[0][1]), slots[1]], None, 1
    # One who has a seat is seldom taking another name, and more often telling of a newcomer.
    return slots, None, _UNLIKELY if seated and "name" not in dict(slots) else 1
