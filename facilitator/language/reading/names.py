"""The names at the table: who they point at, how they are spelled, and which could be confused."""

import re
from collections import Counter
from collections.abc import Mapping

import jellyfish

from facilitator.core.game import View
from facilitator.core.table import MAX_NAME_CHARS
from facilitator.language.reading.clauses import word_set
from facilitator.text import fold

_SMALL = word_set("a an and as at by for from in of on or the to with")
_NOT_A_NAME = _SMALL | word_set("i me my we you he she it they old young sir lady lord mr mrs dr")
_SMALL_TALK = _SMALL | word_set("i me my we us our you your he his she her it its they them their this that")
_ALIKE = 0.88
_MIN_WAKE_LETTERS = 5


def people(view: View | None, sounds: Mapping[str, str]) -> dict[str, str]:
    """Every way to name somebody, with the player who is meant."""
    if view is None:
        return {}
    whole = {seat.character: player for player, seat in view.players.items()}
    whole |= {player: player for player in (*view.players, *view.others)}
    parts = [(part, player) for name, player in whole.items() if " " in name for part in name.split()]
    owners = Counter(fold(part) for part, _ in set(parts))
    taken = {fold(name) for name in whole} | _NOT_A_NAME
    named = {part: player for part, player in parts if owners[fold(part)] == 1 and fold(part) not in taken} | whole
    return {sound: named[name] for sound, name in sounds.items() if name in named} | named


def seated_as(name: str, view: View | None) -> str | None:
    """The player who goes by this name or plays it, however it is cased or accented."""
    key = fold(name)
    return next((player for known, player in people(view, {}).items() if fold(known) == key), None)


def is_name(heard: str) -> bool:
    """An unknown name is often transcribed as small words: "and her" for Anna."""
    words = from_letters(heard).lower().split()
    return not (words[0] in _SMALL_TALK or words[-1] in _SMALL_TALK)


def respelled(text: str, sounds: Mapping[str, str]) -> str:
    """A transcript with the names that the table has put right. A capital tells 'Lock' from 'lock'."""
    for sound, name in sounds.items():
        text = name.join(re.split(rf"(?<!\w){re.escape(sound[:1].upper() + sound[1:])}(?!\w)", text))
    return text


def from_letters(text: str) -> str:
    """'C-H-E-R-A-K' is 'Cherak'; any other text is as it was."""
    pieces = [piece for piece in re.split(r"[\s,.-]+", text) if piece]
    if len(pieces) < 2 or any(len(piece) > 1 and piece.lower() not in ("space", "hyphen", "dash") for piece in pieces):
        return text
    marks = {"space": " ", "hyphen": "-", "dash": "-"}
    return "".join(marks.get(piece.lower(), piece) for piece in pieces).title()


def spelled_into(text: str, letters: str) -> str:
    """'Burnt Hands' with the word that B-U-R-N-E-D is nearest to put right; or just that, if it is nearer the whole."""
    spelled = titled(from_letters(letters))
    nearest = min((text, *text.split()), key=lambda part: jellyfish.levenshtein_distance(fold(part), fold(spelled)))
    return text.replace(nearest, spelled.lower() if nearest.islower() and nearest != text else spelled, 1)


def titled(text: str) -> str:
    """For a name or a title whose capitals tell nothing, as in speech."""
    words = (text.lower() if text.isupper() else text).split()
    return " ".join(
        word.lower() if at and word.lower() in _SMALL else "-".join(p[:1].upper() + p[1:] for p in word.split("-"))
        for at, word in enumerate(words)
    )


def sound_alike(one: str, other: str) -> bool:
    first, second = fold(one), fold(other)
    if not (first.isascii() and second.isascii()):
        return first == second
    same_consonants = _sound(first) == _sound(second) != ""
    return same_consonants or jellyfish.jaro_winkler_similarity(first, second) >= _ALIKE or _rhyme(first, second)


def _sound(name: str) -> str:
    # Voicing is the first thing that a room takes away.
    return jellyfish.metaphone(name).translate(str.maketrans("BJV", "PXF"))


def _rhyme(first: str, second: str) -> bool:
    return min(len(first), len(second)) > 2 and jellyfish.levenshtein_distance(first, second) == 1


def confusable(player: str, view: View) -> tuple[str, str] | None:
    """One of this player's names and one of another's, if they could be taken for each other."""
    known = people(view, {})
    mine = [name for name, who in known.items() if who == player]
    return next(((a, b) for a in mine for b, who in known.items() if who != player and sound_alike(a, b)), None)


def could_be_misheard(one: str, other: str) -> bool:
    """Looser than `sound_alike`: enough to tell a correction from a wholly new name."""
    first, second = _sound(fold(one)), _sound(fold(other))
    return sound_alike(one, other) or jellyfish.levenshtein_distance(first, second) * 2 <= max(len(first), len(second))


def wake_word_fault(word: str, view: View | None) -> str | None:
    if not _MIN_WAKE_LETTERS <= len(fold(word)) <= MAX_NAME_CHARS or seated_as(word, view):
        return f"A wake word has {_MIN_WAKE_LETTERS} to {MAX_NAME_CHARS} letters, and cannot be a name at the table."
    return None
