"""Keeps a long evening's memory down."""

import ctypes
import sys


def give_back() -> None:
    """Returns freed memory to the system. glibc holds on to it, and a model frees a great deal."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
