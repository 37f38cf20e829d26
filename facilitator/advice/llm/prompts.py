"""Renders the templates in `prompts/`, or the user's own, into chat messages."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jinja2 import FileSystemLoader, StrictUndefined, TemplateSyntaxError
from jinja2.sandbox import SandboxedEnvironment

from facilitator.advice.briefs import Brief
from facilitator.advice.llm.replies import Unanswered
from facilitator.advice.recurring import recurring
from facilitator.errors import FacilitatorError
from facilitator.places import shipped
from facilitator.text import clean

BUDGET_BYTES = 6000
"""About 1,500 tokens of English, well inside the 4,096 past which Ollama silently drops the start."""

_TOPICS_NAMED = 30  # Any more are still kept out of the answers.
_ROLE = re.compile(r"^\[(system|user|assistant)\]$", re.M)


class Prompts:
    def __init__(self, own: Path | None = None) -> None:
        self._templates = SandboxedEnvironment(
            loader=FileSystemLoader([*([own] if own else []), shipped("prompts")], encoding="utf-8-sig"),
            undefined=StrictUndefined,
            finalize=_inert,
            trim_blocks=True,
            keep_trailing_newline=True,
        )
        self._templates.filters["quoted"] = lambda text: json.dumps(text.replace('"', "'"), ensure_ascii=False)
        if own:
            self._check(own)

    def messages(self, brief: Brief, **more: Any) -> list[dict[str, str]]:
        heard = brief.heard
        world = {
            "setting": heard.setting,
            "tone": heard.tone,
            "facts": heard.facts,
            "ruled_out": heard.care.topics[:_TOPICS_NAMED],
            "recurring": [each.called for each in recurring(heard)],
        }
        values = {**brief.about, **world, "story": heard.story, **more}
        return self.filled(brief.prompt, heard.pseudonyms.within(values))

    def filled(self, prompt: str, values: Mapping[str, Any]) -> list[dict[str, str]]:
        name = f"{prompt}.txt"
        try:
            text = self._templates.get_template(name).render(values)
        except Exception as error:  # A user's template can raise anything.
            raise Unanswered(f"The prompt {name} could not be filled ({type(error).__name__}). Mend it.") from None
        if len(text.encode()) > BUDGET_BYTES:
            raise Unanswered(f"The prompt {name} comes to more than {BUDGET_BYTES} bytes. Shorten it.")
        parts = ["user", *_ROLE.split(text)]
        turns = zip(parts[::2], parts[1::2], strict=True)
        return [{"role": role, "content": said.strip()} for role, said in turns if said.strip()]

    def _check(self, own: Path) -> None:
        if not own.is_dir():
            raise FacilitatorError(
                f"There is no prompts folder at {own}. Copy {shipped('prompts')} there to start one."
            )
        for path in sorted(own.glob("*.txt")):
            try:
                self._templates.get_template(path.name)
            except TemplateSyntaxError as error:
                raise FacilitatorError(f"Mend line {error.lineno} of the prompt {path}: {error.message}") from None
            except (OSError, UnicodeError):
                raise FacilitatorError(f"The prompt {path} cannot be read. Save it as UTF-8 text.") from None


def _inert(value: object) -> str:
    """One line, with nothing that could start a turn, here or in a server's chat template."""
    return clean(str(value)).translate({ord("<"): "(", ord(">"): ")", ord("["): "(", ord("]"): ")"})
