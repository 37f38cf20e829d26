"""Small helpers for text that comes from people or models."""

import re
import unicodedata
from collections.abc import Iterable

# C0 and C1 controls, lone surrogates, line separators, and the marks that reorder what follows them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff\u200b]")
_QUOTES = str.maketrans("‘’ʼ“”", "'''\"\"")


def clean(text: str) -> str:
    """One line that is safe to print: no control characters, single spaces, composed accents."""
    return " ".join(unicodedata.normalize("NFC", _UNSAFE.sub(" ", text)).split())


def straight_quotes(text: str) -> str:
    return text.translate(_QUOTES)


def fold(text: str) -> str:
    """The key under which two spellings count as one: no case, accents, spaces or punctuation."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if c.isalnum() and c != "ʼ")


def listed(items: Iterable[object], last: str = "and") -> str:
    """'a', 'a and b', 'a, b and c'."""
    *others, final = [str(item) for item in items] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def joined(*sentences: object) -> str:
    """Those that are not empty or false."""
    return " ".join(str(each) for each in sentences if each)
