"""What the adviser needs of a language model, whether that is a server's or the program's own."""

from typing import Protocol

from facilitator.advice.llm.replies import Generated
from facilitator.advice.llm.requests import ChatRequest


class Chat(Protocol):
    async def ask(self, question: ChatRequest) -> Generated:
        """Raises Unanswered. It has no deadline of its own: the caller cancels."""
