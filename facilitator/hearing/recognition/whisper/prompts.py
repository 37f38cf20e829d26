"""Whisper takes a prompt for what was just said: it copies its style, and skips speech that repeats its end."""

from facilitator.language.grammar.phrases import Grammar
from facilitator.language.grammar.words import spoken
from facilitator.text import listed


def plain(grammar: Grammar) -> str:
    """Names and terms, and no command, so that talk stays talk."""
    words = [word for word in dict.fromkeys(grammar.vocabulary) if word]
    have = f"have {listed(words)} with us tonight." if words else "are all here tonight."
    opening = f"{grammar.wake_word}, we {have}" if grammar.wake_word else f"We {have}" if words else ""
    return f"{opening} {grammar.lately}".strip()


def primed(grammar: Grammar) -> str:
    """With the likely commands, the likeliest last."""
    options = [f"{', '.join(grammar.options)}."] if grammar.options else []
    commands = [f"{grammar.wake_word}, {example}." for example in (*reversed(grammar.examples), "good evening")]
    return " ".join([plain(grammar), *options, *commands])


def asking(grammar: Grammar) -> str:
    """The answers are out of order and each comes twice, so that there is no list to go on with."""
    answers = [each.capitalize() for each in grammar.answers]
    return f"{'. '.join([*answers[::-1], *answers[1::2], *answers[::2]])}. {grammar.question}"


def echoes(text: str, prompt: str) -> bool:
    said = spoken(text)
    return len(said) >= 4 and " ".join(said) in " ".join(spoken(prompt))
