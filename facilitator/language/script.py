"""Table scripts: one utterance a line, with or without its speaker."""

from facilitator.core.game import View
from facilitator.core.table import MAX_NAME_CHARS
from facilitator.language.grammar.words import spoken
from facilitator.language.reading import names
from facilitator.text import clean, fold
from facilitator.utterance import Utterance


def utterance_of(line: str, view: View | None, wake_word: str) -> Utterance | None:
    """None for a blank line or a comment."""
    line = clean(line)
    if not line or line.startswith("#"):
        return None
    label, colon, words = (part.strip() for part in line.replace("：", ":", 1).partition(":"))
    if not (colon and words) or fold(label) == fold(wake_word):
        return Utterance(text=line)
    speaker = names.seated_as(label, view)
    if speaker is None and _is_name(label, words):
        speaker = names.titled(label) if line.islower() or line.isupper() else label
    return Utterance(text=words, speaker=speaker) if speaker else Utterance(text=line)


def _is_name(label: str, words: str) -> bool:
    one_word = " " not in label and len(label) <= MAX_NAME_CHARS and any(char.isalpha() for char in label)
    # A name of two words counts on the line that seats it.
    return one_word or (bool(spoken(label)) and f"{' '.join(spoken(label))} plays" in " ".join(spoken(words)))
