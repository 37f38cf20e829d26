"""Asks the language model for options, and keeps only those that the rules and the table allow."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pydantic import TypeAdapter, ValidationError

from facilitator.advice.briefs import OPTIONS, Choose, Each, Idea, Invent, Suggest, Weigh
from facilitator.advice.llm.chat import Chat
from facilitator.advice.llm.prompts import Prompts
from facilitator.advice.llm.replies import Unusable
from facilitator.advice.llm.requests import ChatRequest
from facilitator.advice.reading import content, phrases, stem, stems, titled, words
from facilitator.advice.shapes import Option
from facilitator.text import capitalised, clean, fold

_KEYS = ("a", "b", "c")
_NONE = "none"
_MAX_CHARS, _MAX_NAME_CHARS, _MAX_HOOK_CHARS = 260, 40, 140
_NAME = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")
_NOT_PROSE = re.compile(
    r"[{}<>\[\]|\\_]|https?:|\.\.\.$|\b(?:as an ai|i cannot assist|i can't assist|language model)\b", re.I
)
_ALIKE = 0.75
_TURNING = {"never", "not", "no", "too", "without", "beyond", "despite", "through", "against", "to", "with"}

Fields = dict[str, Sequence[str] | None]


async def offer(brief: Suggest, server: Chat, prompts: Prompts, attempt: int) -> list[Option]:
    fields, shown = _form(brief, attempt)
    messages, fields = prompts.messages(brief, **shown), brief.heard.pseudonyms.within(fields)
    tokens = 20 + len(fields) * (12 if isinstance(brief, Weigh) or (isinstance(brief, Invent) and brief.names) else 50)
    seed = len(brief.heard.offered) + 1000 * attempt
    choice = await server.ask(ChatRequest(messages, tokens, fields, temperature=0.4 + 0.3 * attempt, seed=seed))
    answer = _validated(choice.json_object(), fields)
    if isinstance(brief, Weigh):
        return _weighed(brief, answer)
    if isinstance(brief, Choose):
        options = _chosen(brief, answer)
    elif isinstance(brief, Each):
        options = _for_each(brief, answer)
    else:
        assert isinstance(brief, Invent)
        options = _invented(brief, answer)
    examples = " ".join(message["content"] for message in messages if message["role"] == "assistant")
    return _distinct([each for each in options if isinstance(brief, Choose) or f'"{each.text}"' not in examples])


def _form(brief: Suggest, attempt: int) -> tuple[Fields, dict[str, Any]]:
    """The answer's fields, and what the template needs besides the brief."""
    if isinstance(brief, Choose):
        # A share of the list for each option, so that even a small model cannot repeat itself.
        among = _likeliest_first(brief)
        shares = [share for place in range(OPTIONS) if (share := among[place::OPTIONS])]
        fields: Fields = {}
        for key, share in zip(_KEYS, shares, strict=False):
            fields |= {key: share, f"{key}_hook": None}
        return fields, {"choices": dict(zip(_KEYS, shares, strict=False))}
    if isinstance(brief, Weigh):
        held = [idea.text for idea in brief.ideas]
        return dict.fromkeys(_KEYS[:2], (*held, _NONE)), {"choices": held}
    if isinstance(brief, Each):
        subjects = dict(zip(_KEYS, brief.subjects, strict=False))
        return dict.fromkeys(subjects), {"subjects": subjects}
    assert isinstance(brief, Invent)
    sides = [f"{side}{place + 1}" for place in range(OPTIONS) for side in ("win", "lose")]
    return dict.fromkeys(sides if brief.two_sided else _KEYS), {"nouns": _nouns(brief, attempt)}


def _likeliest_first(brief: Choose) -> list[str]:
    """A small model tends to take the head of a list. Ties are shuffled, in the same way for the same moment."""
    moment = f"{brief.theme} {brief.heard.story}"
    said = stems(moment)

    def rank(idea: Idea) -> tuple[int, int]:
        return -len(said & stems(idea.cue)), zlib.crc32(fold(idea.text + moment).encode())

    return [idea.text for idea in sorted(brief.open_ideas(), key=rank)]


def _nouns(brief: Invent, attempt: int) -> list[str]:
    """The scene's own, for the options to be built on. Without them a small model drifts off to some other story."""
    said = [
        each.noun
        for line in brief.heard.lines
        for each in phrases(brief.heard.pseudonyms.applied(line.text))
        if each.is_of_the_story(brief.heard.jargon)
    ]
    mentions, offered = Counter(map(stem, said)), stems(" ".join(brief.heard.offered[-2 * OPTIONS :]))
    nouns = {stem(noun): noun for noun in said}
    ranked = sorted(nouns, key=lambda each: (each in offered, -mentions[each]))
    return [nouns[each] for each in ranked[attempt : attempt + OPTIONS]]


def _validated(answer: Mapping[str, Any], fields: Fields) -> dict[str, str]:
    try:
        texts = TypeAdapter(dict[str, str]).validate_python({name: answer.get(name) for name in fields})
    except ValidationError:
        raise Unusable("The language model's answer was not in the form asked for.") from None
    return {name: clean(text).strip('"“”* ') for name, text in texts.items()}


def _is_prose(text: str, limit: int) -> bool:
    return len(text) <= limit and len(content(text)) >= 1 and len(words(text)) >= 2 and not _NOT_PROSE.search(text)


def _sentence(text: str) -> str:
    return capitalised(text if text.endswith((".", "?", "!", "'", '"')) else f"{text}.")


def _among(text: str, ideas: Sequence[Idea]) -> Idea | None:
    return next((idea for idea in ideas if fold(idea.text) == fold(text)), None)


def _chosen(brief: Choose, answer: Mapping[str, str]) -> Iterator[Option]:
    for key in _KEYS:
        if idea := _among(answer.get(key, ""), brief.open_ideas()):
            hook = answer[f"{key}_hook"].rstrip(".")
            yield brief.option(idea.text, hook if _is_prose(hook, _MAX_HOOK_CHARS) else idea.hook)


def _weighed(brief: Weigh, answer: Mapping[str, str]) -> list[Option]:
    ideas = [_among(text, brief.ideas) for text in answer.values() if fold(text) != _NONE]
    if ideas and not any(ideas):
        raise Unusable("The language model named something that is not on the list.")
    return [brief.option(idea.text, idea.hook) for idea in dict.fromkeys(ideas) if idea]


def _for_each(brief: Each, answer: Mapping[str, str]) -> Iterator[Option]:
    for subject, text in zip(brief.subjects, answer.values(), strict=True):
        if _is_prose(text, _MAX_CHARS) and fold(text) != fold(subject):
            yield brief.option_for(subject, _sentence(text))


def _invented(brief: Invent, answer: Mapping[str, str]) -> Iterator[Option]:
    unused, said = brief.unused(), fold(brief.heard.story)
    for text in _names(brief, answer) if brief.names else _sentences(brief, answer):
        echoes = not brief.names and fold(text) in said
        too_much = len(text.split()) > brief.max_words or any(limit.pattern.search(text) for limit in brief.limits)
        if unused(text) and not (echoes or too_much):
            yield brief.option(text)


def _names(brief: Invent, answer: Mapping[str, str]) -> list[str]:
    names = [titled(text.rstrip(".!")) for text in answer.values()]
    by_first_word: dict[str, str] = {}
    for name in names:
        if _NAME.fullmatch(name) and len(name) <= _MAX_NAME_CHARS and content(name) and not _is_contrary(name, brief):
            by_first_word.setdefault(content(name)[0], name)  # Not "Brave at Sea" beside "Brave on Deck".
    return list(by_first_word.values())


def _is_contrary(name: str, brief: Invent) -> bool:
    """ "Never Afraid" and "Too Kind" turn their word round."""
    said = words(name.replace("-", " "))
    return _TURNING.isdisjoint(said) and not brief.contrary.isdisjoint(map(stem, said))


def _sentences(brief: Invent, answer: Mapping[str, str]) -> list[str]:
    texts = list(answer.values())
    if not brief.two_sided:
        return [_sentence(text) for text in texts if _is_prose(text, _MAX_CHARS) and len(words(text)) > 3]
    sides = [_clause(text, brief) for text in texts]
    return [
        f"Win, and {win}; lose, and {lose}."
        for win, lose in zip(sides[::2], sides[1::2], strict=True)
        if _is_prose(win, _MAX_HOOK_CHARS) and _is_prose(lose, _MAX_HOOK_CHARS) and fold(win) != fold(lose)
    ]


def _clause(text: str, brief: Invent) -> str:
    first = next(iter(words(text)), "")
    is_name = first == "i" or (bool(content(first)) and first.removesuffix("'s") in words(brief.about.get("name", "")))
    return (text if is_name else text[:1].lower() + text[1:]).rstrip(".!")


def _distinct(options: Sequence[Option]) -> list[Option]:
    kept: list[Option] = []
    for option in options:
        mine = stems(option.text)
        if all(len(mine & stems(each.text)) < _ALIKE * len(mine | stems(each.text)) for each in kept):
            kept.append(option)
    return kept
