"""Has the language model put a line that was not understood into the manual's words."""

from facilitator.advice.llm.chat import Chat
from facilitator.advice.llm.prompts import Prompts
from facilitator.advice.llm.requests import ChatRequest
from facilitator.advice.pseudonyms import Pseudonyms
from facilitator.advice.shapes import Unclear
from facilitator.text import clean

_MOST_TOKENS = 60
_LONGEST_CHARS = 300


async def reworded(unclear: Unclear, pseudonyms: Pseudonyms, server: Chat, prompts: Prompts) -> str | None:
    """Nothing about the sentence is checked here but its length."""
    messages = prompts.filled("second_opinion", pseudonyms.within(vars(unclear)))
    said = (await server.ask(ChatRequest(messages, _MOST_TOKENS, {"move": None}))).json_object().get("move")
    sentence = clean(said).strip(' ."“”') if isinstance(said, str) else ""
    return sentence if 0 < len(sentence) <= _LONGEST_CHARS and sentence.casefold() != "none" else None
