"""A table file: the set-up, prepared ahead in TOML. docs/table-file.md lists its keys."""

import difflib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import JsonValue, TypeAdapter, ValidationError

from facilitator.core import table
from facilitator.core.game import Command, Refusal
from facilitator.core.history import ChooseGame
from facilitator.errors import FacilitatorError
from facilitator.language import speech
from facilitator.language.preparing import Key
from facilitator.language.reading import names
from facilitator.session.playable import PlayableGames, opening
from facilitator.session.requests.advice import MAX_TOPICS
from facilitator.session.text_file import Note, read_toml
from facilitator.text import clean, fold, listed

MAX_BYTES = 100_000
_KINDS = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list[str]: 'a list of texts, such as ["one", "two"]',
    tuple[str, str]: 'a list of two texts, such as ["one", "two"]',
    list[dict[str, Any]]: "one [[seats]] section for each player",
    dict[str, Any]: "a section of its own",
    dict[str, list[str]]: 'a section of names, each with a list, such as Siobhan = ["Shivawn"]',
}
_EVERY_GAME = {
    "tone": Key(str, lambda text, _: [table.SetTone(text=text)]),
    "setting": Key(str, lambda text, _: [table.SetSetting(text=text)]),
    "facts": Key(list[str], lambda facts, _: [table.AddFact(text=text) for text in facts]),
}
_PREFERENCES = {"wake_word": str, "quiet_checks": bool}


@dataclass
class Prepared:
    commands: list[Command] = field(default_factory=list)
    preferences: dict[str, JsonValue] = field(default_factory=dict)


def read_table(games: PlayableGames, path: Path, note: Note) -> Prepared:
    """Every command has been tried against the rules, so a mistake is named before a session is made."""
    return _Reader(games, path).read(read_toml(path, MAX_BYTES, note))


class _Reader:
    def __init__(self, games: PlayableGames, path: Path) -> None:
        self.games = games
        self.path = path
        self.prepared = Prepared()
        self.position = opening(games)

    def read(self, given: dict[str, Any]) -> Prepared:
        game = self._game(next((value for key, value in given.items() if fold(key) == "game"), None))
        keys = self.games[game].dialect.table_keys
        known = (
            "game",
            "seats",
            "first",
            "sounds",
            "house_rules",
            "ruled_out",
            *_EVERY_GAME,
            *keys.table,
            *_PREFERENCES,
        )
        top = self._section(given, known, "")
        self._do("game", [ChooseGame(game=game)])
        self._keys(top, {**keys.table, **_EVERY_GAME}, "", None)
        for number, seat in enumerate(self._value(top.get("seats", []), list[dict[str, Any]], "seats"), 1):
            self._seat(seat, keys.seat, f"seats[{number}].")
        rules = self._value(top.get("house_rules", {}), dict[str, Any], "house_rules")
        self._keys(self._section(rules, keys.house_rules, "house_rules."), keys.house_rules, "house_rules.", None)
        if "first" in top:
            self._do("first", [table.GoFirst(player=self._somebody(self._value(top["first"], str, "first"), "first"))])
        self._preferences(top)
        return self.prepared

    def _game(self, name: object) -> str:
        dialects = {game: each.dialect for game, each in self.games.items()}
        for game, dialect in dialects.items():
            if isinstance(name, str) and fold(name) in map(fold, (game, *dialect.called)):
                return game
        choices = listed((f'"{dialect.called[0]}"' for dialect in dialects.values()), "or")
        raise self._mistake("game", f"{'it is missing' if name is None else f'there is no {name!r}'}. Write {choices}.")

    def _seat(self, given: dict[str, Any], keys: Mapping[str, Key], where: str) -> None:
        seat = self._section(given, ("player", "character", *keys), where)
        if missing := next((key for key in ("player", "character") if key not in seat), None):
            raise self._mistake(where + missing, "it is missing. Every seat has a player and a character.")
        player, character = (self._value(seat[key], str, where + key) for key in ("player", "character"))
        if names.seated_as(player, self.position.view()):
            raise self._mistake(where + "player", f"“{player}” is a name at this table already.")
        self._do(where + "character", [table.Sit(player=player, character=character)])
        self._keys(seat, keys, where, player)

    def _preferences(self, top: dict[str, Any]) -> None:
        chosen = self.prepared.preferences
        chosen |= {key: self._value(top[key], kind, key) for key, kind in _PREFERENCES.items() if key in top}
        if "ruled_out" in top:
            chosen["ruled_out"] = [*self._topics(self._value(top["ruled_out"], list[str], "ruled_out"))]
        if "wake_word" in chosen and (fault := names.wake_word_fault(str(chosen["wake_word"]), self.position.view())):
            raise self._mistake("wake_word", fault)
        known = {fold(name): name for name in names.people(self.position.view(), {})}
        sounds: dict[str, JsonValue] = {}
        for name, heard in self._value(top.get("sounds", {}), dict[str, list[str]], "sounds").items():
            self._somebody(name, f"sounds.{name}")
            if taken := next((each for each in heard if not fold(each) or fold(each) in known), None):
                raise self._mistake(f"sounds.{name}", f"“{taken}” is no word, or is a name at this table.")
            if any(len(each) > table.MAX_NAME_CHARS for each in heard):
                raise self._mistake(f"sounds.{name}", f"a name has at most {table.MAX_NAME_CHARS} characters.")
            sounds |= dict.fromkeys(filter(None, heard), known[fold(name)])
        if sounds:
            chosen["sounds"] = sounds

    def _topics(self, given: list[str]) -> list[str]:
        topics = list({fold(topic): topic for topic in given if fold(topic)}.values())
        if len(topics) > MAX_TOPICS:
            problem = f"at most {MAX_TOPICS} topics can be ruled out, and there are {len(topics)}. Take some out."
            raise self._mistake("ruled_out", problem)
        return topics

    def _somebody(self, name: str, key: str) -> str:
        if player := names.seated_as(name, self.position.view()):
            return player
        raise self._mistake(key, f"nobody in the seats is called “{name}”.")

    def _section(self, given: Mapping[str, Any], known: Iterable[str], where: str) -> dict[str, Any]:
        by_fold = {fold(key): key for key in known}
        for key in given:
            if fold(key) not in by_fold:
                near = difflib.get_close_matches(key, by_fold.values(), 1)
                choices = f"The keys here are {listed(by_fold.values())}." if by_fold else "This game has none."
                raise self._mistake(
                    where + key, f"there is no such key. {f'Did you mean {near[0]}?' if near else choices}"
                )
        return {by_fold[fold(key)]: value for key, value in given.items() if value != ""}

    def _keys(self, section: Mapping[str, Any], keys: Mapping[str, Key], where: str, player: str | None) -> None:
        for name, key in keys.items():
            if name in section:
                self._do(where + name, key.commands(self._value(section[name], key.kind, where + name), player))

    def _value(self, value: Any, kind: Any, key: str) -> Any:
        try:
            if kind is int and isinstance(value, bool):
                raise ValueError
            return TypeAdapter(kind).validate_python(_cleaned(value))
        except (ValidationError, ValueError):
            raise self._mistake(key, f"it should be {_KINDS[kind]}, not {repr(value)[:60]}.") from None

    def _do(self, key: str, commands: Iterable[Command]) -> None:
        for command in commands:
            move = self.position.decide([command], seed=0)
            if isinstance(move, Refusal):
                raise self._mistake(key, speech.refuse(move, self.position.view(), self.games))
            self.position = self.position.after(move)
            self.prepared.commands.append(command)

    def _mistake(self, key: str, problem: str) -> FacilitatorError:
        return FacilitatorError(f"{self.path}: {key}: {problem}")


def _cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {clean(key): _cleaned(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_cleaned(each) for each in value]
    return clean(value) if isinstance(value, str) else value
