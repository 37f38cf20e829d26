"""One request, in terms that hold for any game. A game's module writes a brief; either adviser answers it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from facilitator.advice.care import Care
from facilitator.advice.pseudonyms import Pseudonyms
from facilitator.advice.shapes import Kind, Narrated, Option
from facilitator.text import fold

OPTIONS = 3


@dataclass(frozen=True, kw_only=True)
class Overheard:
    """A bounded copy of what the table has said and settled."""

    scene_number: int
    setting: str
    tone: str
    facts: tuple[str, ...]
    lines: tuple[Narrated, ...]
    offered: tuple[str, ...]
    care: Care
    pseudonyms: Pseudonyms = field(default_factory=Pseudonyms)
    jargon: frozenset[str] = frozenset()
    earlier: tuple[Narrated, ...] = ()
    """The story before `lines`. It is only searched for what recurs, and has not been checked by `care`."""
    cast: frozenset[str] = frozenset()
    """The words of the players' characters' names, folded."""

    @property
    def story(self) -> str:
        return " ".join(line.text for line in self.lines)


@dataclass(frozen=True)
class Idea:
    """Something that the built-in adviser might offer. `text` and `hook` may have slots, such as {person}."""

    text: str
    cue: str = ""
    """What a scene that suits it is about, if `text` does not say."""
    hook: str = ""
    gist: tuple[str, ...] = ()
    """What it has in common with ideas that are much like it. A model picks among names, or choices, by these words."""
    is_narrow: bool = False
    """It suits few scenes, and so must be nearer than others to be offered."""


@dataclass(frozen=True, kw_only=True)
class Brief:
    kind: Kind
    prompt: str
    """The template's name."""
    heard: Overheard
    about: Mapping[str, str] = field(default_factory=dict)
    """What the game knows of the moment, for templates and for the slots of ideas."""

    @property
    def situation(self) -> object:
        """Two briefs with the same situation differ only in what has been narrated and offered."""
        heard = self.heard
        rest = [value for name, value in vars(self).items() if name != "heard"]
        return rest, heard.scene_number, heard.setting, heard.tone, heard.facts, heard.care.topics


@dataclass(frozen=True, kw_only=True)
class Suggest(Brief):
    """A request for options."""

    ideas: tuple[Idea, ...]
    alternatives: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For a slot of `about`: all that can fill it, the best first. Options take them in turn."""
    move: Mapping[str, Any] | None = None
    """The command that taking an option makes, but for `field`."""
    field: str | None = None
    theme: str = ""
    """What the options should suit besides the narration."""
    note: str = ""

    def option(self, text: str, hook: str = "", **more: str) -> Option:
        if self.move is None or self.field is None:
            return Option(text=text, hook=hook)
        return Option(text=text, hook=hook, command={**self.move, **more, self.field: text}, field=self.field)


@dataclass(frozen=True, kw_only=True)
class Invent(Suggest):
    """Options in anybody's words."""

    max_words: int = 40
    held: tuple[str, ...] = ()
    """What is already in play, and so is not to be offered."""
    names: bool = False
    """The options are a few words each, and not sentences."""
    leaning: Mapping[str, float] = field(default_factory=dict)
    """For the first word of a gist: how much more, or less, it is wanted here than the others. From -1 to 1."""
    contrary: frozenset[str] = frozenset()
    """Stems that show a name to be the opposite of what is wanted."""
    two_sided: bool = False
    """Each option is a win and a loss."""
    limits: tuple["Limit", ...] = ()

    def unused(self) -> Callable[[str], bool]:
        used = {fold(text) for text in (*self.held, *self.heard.offered)}
        return lambda text: fold(text) not in used


@dataclass(frozen=True, kw_only=True)
class Choose(Suggest):
    """Options from `ideas` alone, each with a hook."""

    def open_ideas(self) -> list[Idea]:
        """Those not yet offered or, once they run short, those offered longest ago."""
        last_seen = {fold(text): place for place, text in enumerate(self.heard.offered)}
        allowed = [idea for idea in self.ideas if self.heard.care.allows(idea.text)]
        allowed.sort(key=lambda idea: last_seen.get(fold(idea.text), -1))
        return allowed[: max(OPTIONS, sum(fold(idea.text) not in last_seen for idea in allowed))]


@dataclass(frozen=True, kw_only=True)
class Weigh(Suggest):
    """Those of `ideas` that bear on the moment, which may be none."""


@dataclass(frozen=True, kw_only=True)
class Each(Suggest):
    """One option for each subject."""

    subjects: Mapping[str, tuple[Idea, ...]]
    """With the ideas that could serve for it."""
    subject_field: str

    def option_for(self, subject: str, text: str) -> Option:
        return self.option(text, subject, **{self.subject_field: subject})


@dataclass(frozen=True, kw_only=True)
class Recap(Brief):
    past: str
    """What has happened, from the record."""
    present: str
    """Where play stands, which no model rewords."""


@dataclass(frozen=True, kw_only=True)
class Genre(Brief):
    """Does the narration belong in this world?"""


@dataclass(frozen=True, kw_only=True)
class Manner(Brief):
    """Is the narration in one of the wanted manners?"""

    examples: Mapping[str, list[str]]
    """Narration, by manner."""
    adjectives: Mapping[str, list[str]]
    wanted: tuple[str, ...]
    remedy: str


@dataclass(frozen=True)
class Limit:
    """Something that may not be narrated yet."""

    pattern: re.Pattern[str]
    reason: str
    remedy: str


@dataclass(frozen=True, kw_only=True)
class Limits(Brief):
    limits: tuple[Limit, ...]
    stated: bool = False
    """The words are what a player means to have happen, so an "if" is no excuse, and no model is asked."""


Check = Genre | Manner | Limits


@dataclass(frozen=True)
class Enquiry:
    """What a game's module is given."""

    heard: Overheard
    player: str | None = None
    focus: str | None = None
    """What the request narrows it to, from the `focus` slot of its phrase."""


@dataclass(frozen=True)
class GameAdvice:
    """The callables take the game's own kind of view. With the defaults, a game gets genre checks and recaps."""

    briefs: Mapping[Kind, Callable[[Any, Enquiry], Brief | str]] = field(default_factory=dict)
    """A string says why that kind makes no sense now, and when it does."""
    likely: Callable[[Any], list[tuple[Kind, str | None]]] = lambda view: []
    """The kinds, each with its focus, that may be asked for next; the most helpful first."""
    recap: Callable[[Any], tuple[str, str]] = lambda view: ("", "")
    """The past and the present."""
    world: str = ""
    """The setting, until the table gives its own."""
    ruled_out: Callable[[Any], tuple[str, ...]] = lambda view: ()
    checks: tuple[Kind, ...] = ()
    """Those of `briefs` that judge the latest narration, rather than suggest."""
    overreach: Callable[[Any, Enquiry], Limits | None] = lambda view, ask: None
    """Something already stated that the rules do not allow. Any check then reports that."""
    jargon: frozenset[str] = frozenset()
    """Nouns that, at this table, speak of the game or its fixed cast, and so fill no slot."""


class Advisable(Protocol):
    """A game, as far as the advisers need it."""

    @property
    def advice(self) -> GameAdvice: ...


AdvisableGames = Mapping[str, Advisable]
