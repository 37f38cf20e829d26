"""Has the language model sum up a scene, and keeps only what the scene itself says."""

from collections.abc import Awaitable, Callable

from facilitator.advice.care import Care
from facilitator.advice.llm.deeds import is_told, points_back
from facilitator.advice.llm.prompts import Prompts
from facilitator.advice.llm.replies import Generated, Unusable
from facilitator.advice.llm.requests import ChatRequest
from facilitator.advice.pseudonyms import Pseudonyms
from facilitator.advice.reading import clipped, words
from facilitator.text import clean, joined

_MOST_TOKENS = 80
_PARTS = ("beginning", "ending")
_FEWEST_WORDS, _MOST_WORDS = 3, 30
_START_BYTES, _END_BYTES = 2200, 1300
_TOPICS_NAMED = 30


async def summarised(
    scene: str, pseudonyms: Pseudonyms, care: Care, ask: Callable[[ChatRequest], Awaitable[Generated]], prompts: Prompts
) -> str:
    """Empty if the model's summary is dropped."""
    scene = pseudonyms.applied(scene)
    topics = pseudonyms.within(care.topics[:_TOPICS_NAMED])
    messages = prompts.filled("summary", {"scene": _shortened(scene), "ruled_out": topics})
    try:
        said = (await ask(ChatRequest(messages, _MOST_TOKENS, dict.fromkeys(_PARTS)))).json_object()
    except Unusable:
        return ""
    beginning, ending = (_held_to(scene, said.get(part), care) for part in _PARTS)
    return joined(beginning, ending) if ending and beginning != ending and not points_back(ending) else ending


def _held_to(scene: str, said: object, care: Care) -> str:
    text = clean(said) if isinstance(said, str) else ""
    if not (_FEWEST_WORDS <= len(words(text)) <= _MOST_WORDS and care.allows(text) and is_told(text, scene)):
        return ""
    return f"{text}." if text[-1].isalnum() else text


def _shortened(scene: str) -> str:
    """How it begins and how it ends."""
    if len(scene.encode()) <= _START_BYTES + _END_BYTES:
        return scene
    return f"{clipped(scene, _START_BYTES)} {clipped(scene[::-1], _END_BYTES)[::-1]}"
