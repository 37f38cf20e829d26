"""Settings: from flags, the environment and a file, in that order."""

import os
from pathlib import Path
from typing import Any

from platformdirs import user_config_path
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from facilitator.advice import shapes
from facilitator.cli.output import warn
from facilitator.errors import FacilitatorError
from facilitator.session.storage.shelf import default_shelf
from facilitator.session.text_file import read_toml

_MAX_BYTES = 100_000


def settings_file() -> Path:
    chosen = os.environ.get("FACILITATOR_CONFIG")
    return Path(chosen) if chosen else user_config_path("facilitator", appauthor=False) / "config.toml"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="FACILITATOR_", env_ignore_empty=True, coerce_numbers_to_str=True)

    model: str = "auto"
    device: str | None = None
    wake_word: str | None = None
    tones: bool = True
    speak: bool = False
    plain: bool = False
    keep_audio: bool = False
    stay_awake: bool = True
    host: str = "0.0.0.0"
    port: int = Field(0, ge=0, le=65535)
    llm: str | None = None
    llm_model: str | None = None
    llm_key: SecretStr | None = None
    llm_deadline: float = Field(8.0, gt=0, le=600)
    prompts: Path | None = None
    sessions: Path = Field(default_factory=default_shelf)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[Any, ...]:
        return init_settings, env_settings, _from_file

    @property
    def shelf(self) -> Path:
        return self.sessions.expanduser()

    @property
    def advice(self) -> shapes.AdviserSettings:
        llm = None if self.llm == "none" else self.llm
        prompts = self.prompts.expanduser() if self.prompts else None
        return shapes.AdviserSettings(
            llm=llm, model=self.llm_model, key=self.llm_key, deadline_s=self.llm_deadline, prompts=prompts
        )


def _from_file() -> dict[str, Any]:
    path = settings_file()
    if not path.exists() and "FACILITATOR_CONFIG" not in os.environ:
        return {}
    return {key.replace("-", "_"): value for key, value in read_toml(path, _MAX_BYTES, warn).items()}


def load(flags: dict[str, Any]) -> Settings:
    """A flag that was not given is None."""
    given = {name: value for name, value in flags.items() if name in Settings.model_fields and value is not None}
    try:
        return Settings(**given)
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        variable = f"FACILITATOR_{name.upper()}"
        where = variable if os.environ.get(variable) else f"{name} in {settings_file()}"
        problem = "there is no such setting" if fault["type"] == "extra_forbidden" else fault["msg"].lower()
        raise FacilitatorError(f"{'--' + name.replace('_', '-') if name in given else where}: {problem}.") from None
