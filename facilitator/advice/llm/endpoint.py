"""Where the language model is, and which key may go there."""

import ipaddress
import os
from dataclasses import dataclass
from urllib.parse import SplitResult, urlsplit

from pydantic import SecretStr

from facilitator.advice.shapes import AdviserSettings
from facilitator.errors import FacilitatorError

_NAMED = {"openai": "https://api.openai.com/v1", "ollama": "http://127.0.0.1:11434/v1"}
OPENAI_MODEL = "gpt-6-luna"


@dataclass(frozen=True)
class Endpoint:
    url: str
    host: str
    model: str | None
    key: SecretStr
    is_openai: bool
    is_local: bool

    @classmethod
    def of(cls, settings: AdviserSettings) -> "Endpoint":
        named = (settings.llm or "").strip()
        url = _NAMED.get(named.casefold(), named)
        parts = _parts(url)
        is_openai = (parts.scheme, parts.hostname, parts.port or 443) == ("https", "api.openai.com", 443)
        model = settings.model or (OPENAI_MODEL if is_openai else None)
        return cls(url, parts.netloc, model, _key(settings, is_openai), is_openai, _is_local(parts.hostname or ""))

    @property
    def v1_hint(self) -> str:
        return "" if self.url.rstrip("/").endswith("/v1") else " The URL probably needs /v1 at its end."


def _parts(url: str) -> SplitResult:
    """The errors never repeat the URL, which may be a key given in the wrong place."""
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        usable = False
    if not usable or not url.isprintable() or " " in url:
        raise FacilitatorError("--llm takes local, openai, ollama, or a URL such as http://127.0.0.1:8080/v1.")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise FacilitatorError("The --llm URL cannot hold a password or a query. Give the server's key as a setting.")
    return parts


def _key(settings: AdviserSettings, is_openai: bool) -> SecretStr:
    key = (
        os.environ.get("OPENAI_API_KEY", "") if is_openai else settings.key and settings.key.get_secret_value()
    ) or ""
    key = key.strip()
    if is_openai and not key:
        raise FacilitatorError("OpenAI needs a key. Set OPENAI_API_KEY, or leave out --llm for the built-in adviser.")
    if not (key.isascii() and key.isprintable()):
        raise FacilitatorError("The language model's key has characters that no key has. Copy it again.")
    return SecretStr(key or "none")  # The client refuses an empty one.


def _is_local(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
