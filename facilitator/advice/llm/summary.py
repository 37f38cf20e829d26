"""Has the language model sum up a scene, and drops the summary if it names anything that the scene does not."""

import re
from collections.abc import Awaitable, Callable
from itertools import pairwise

from facilitator.advice.care import Care
from facilitator.advice.llm.prompts import Prompts
from facilitator.advice.llm.replies import Generated, Unusable
from facilitator.advice.llm.requests import ChatRequest
from facilitator.advice.pseudonyms import Pseudonyms
from facilitator.advice.reading import clipped, content, stem, stems, words
from facilitator.text import clean

_MOST_TOKENS = 80
_FEWEST_WORDS, _MOST_WORDS = 4, 50
_START_BYTES, _END_BYTES = 2200, 1300
_TOPICS_NAMED = 30
# The only words that a summary may bring with it: they join what the scene has, and name nobody and nothing.
_LINKING = stems(
    "accept admit agree allow answer appear approach arrive ask attempt avoid become begin bring call carry catch "
    "challenge choose claim compete confess confront continue convince cross decide describe discover earn encounter "
    "end enter escape explain face fail find finish follow force gain give greet head hear help hide hold hope ignore "
    "insist join keep lead learn leave listen look lose manage meet move need notice observe obtain offer pass "
    "persuade prepare pretend promise prove put reach realise realize receive recall refuse remain remember rescue "
    "return reveal risk run save search see seek seem send share show sit speak stand start stay stop struggle succeed "
    "talk tell think travel try tries turn use visit wait walk want warn watch win wonder "
    "although despite during eventually finally however instead later meanwhile next soon successfully though "
    "ultimately within yet able unable taking making coming getting going saying letting"
)
_DETERMINERS = {"the", "a", "an", "his", "her", "their", "its", "my", "your", "our"}
_NUMBERS = {"two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"}


async def summarised(
    scene: str, pseudonyms: Pseudonyms, care: Care, ask: Callable[[ChatRequest], Awaitable[Generated]], prompts: Prompts
) -> str:
    """Empty if the model's summary is dropped."""
    scene = pseudonyms.applied(scene)
    topics = pseudonyms.within(care.topics[:_TOPICS_NAMED])
    messages = prompts.filled("summary", {"scene": _shortened(scene), "ruled_out": topics})
    try:
        said = (await ask(ChatRequest(messages, _MOST_TOKENS, {"summary": None}))).json_object().get("summary")
    except Unusable:
        return ""
    text = clean(said) if isinstance(said, str) else ""
    fits = _FEWEST_WORDS <= len(words(text)) <= _MOST_WORDS and care.allows(text)
    return text if fits and not strangers(text, scene) else ""


def strangers(summary: str, scene: str) -> list[str]:
    """The summary's words that could name somebody or something that the scene does not."""
    known, said = {stem(word) for word in words(scene)}, words(summary)
    # A word of any kind is a name when it has a capital inside a sentence, and a thing after "the".
    named = {each for word in re.findall(r"(?<=[^.!?] )[^\W_]+", summary) if word[0].isupper() for each in words(word)}
    things = {word for before, word in pairwise(said) if before in _DETERMINERS}
    new = (word for word in said if stem(word) not in known)
    return [
        word
        for word in new
        if word in named or word in _NUMBERS or (content(word) and (word in things or stem(word) not in _LINKING))
    ]


def _shortened(scene: str) -> str:
    """How it begins and how it ends."""
    if len(scene.encode()) <= _START_BYTES + _END_BYTES:
        return scene
    return f"{clipped(scene, _START_BYTES)} {clipped(scene[::-1], _END_BYTES)[::-1]}"
