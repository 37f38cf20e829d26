"""The story before it is put on a page. Every string in it is plain text."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from facilitator.display.chronicle.chronicler import ChronicledGames
from facilitator.display.chronicle.gather import story_of
from facilitator.display.chronicle.story import Details, Story, ToldScene
from facilitator.display.story.retelling import pronouns, retold
from facilitator.display.story.sifting import Sieve
from facilitator.session.storage.store import Store
from facilitator.text import capitalised, joined

_PARAGRAPH_CHARS = 500


@dataclass(frozen=True)
class Paragraph:
    label: str
    """Who tells it, or what it is. Empty where the last speaker goes on, or none is known."""
    words: str
    character: str | None = None
    noted: bool = False
    """The words were part of a move."""


@dataclass(frozen=True)
class Chapter:
    number: int | None
    """None for what is told between scenes."""
    title: str
    premise: Details
    paragraphs: list[Paragraph]
    mechanics: str
    retold: str
    """For a language model. It has no stakes, which a small one takes for what happened."""


@dataclass(frozen=True)
class Tale:
    chronicle: Story
    """For the cast, the world and the secrets."""
    parts: list[tuple[str, list[Chapter]]]

    @property
    def title(self) -> str:
        return self.chronicle.name or self.chronicle.title

    @property
    def credit(self) -> str:
        game, played = self.chronicle, self.chronicle.played
        what = f"A game of {game.title}, by {game.author}, played" if game.author else "Told"
        return f"{what} on {played.day} {played:%B %Y}."

    @property
    def chapters(self) -> list[Chapter]:
        return [chapter for _, chapters in self.parts for chapter in chapters if chapter.number]


def tale_of(store: Store, games: ChronicledGames) -> Tale:
    chronicle = story_of(store, games, Sieve(store, games).kept)
    beats = (beat for part in chronicle.parts for scene in part.scenes for beat in scene.beats)
    called = pronouns((beat.character, beat.text) for beat in beats)
    parts = (
        (part.title, [told for each in part.scenes if (told := _chapter(each, called))]) for part in chronicle.parts
    )
    return Tale(chronicle, [(title, chapters) for title, chapters in parts if chapters])


def _chapter(scene: ToldScene, called: dict[str, str]) -> Chapter | None:
    paragraphs, mechanics = list(map(_rounded_off, _paragraphs(scene))), joined(*(beat.gist for beat in scene.beats))
    if not (paragraphs or mechanics or scene.premise):
        return None
    narration = retold(((each.character, each.words) for each in paragraphs if not each.noted), called)
    return Chapter(scene.number, scene.title, scene.premise, paragraphs, mechanics, narration)


def _rounded_off(paragraph: Paragraph) -> Paragraph:
    words = paragraph.words
    return replace(paragraph, words=capitalised(f"{words}." if words[-1:].isalnum() else words))


def _paragraphs(scene: ToldScene) -> Iterator[Paragraph]:
    """Speech is cut at pauses, so one voice's lines are run together again."""
    growing: Paragraph | None = None
    speaker = None
    for beat in (each for each in scene.beats if each.quoted or each.kind == "narration"):
        goes_on = growing and not (growing.noted or beat.quoted) and beat.speaker == speaker
        if growing and goes_on and speaker and len(growing.words) < _PARAGRAPH_CHARS:
            growing = replace(growing, words=f"{growing.words} {beat.text}")
            continue
        yield from [growing] if growing else ()
        speaker = beat.speaker
        label = "" if goes_on else speaker or ""
        growing = Paragraph(*beat.quoted, noted=True) if beat.quoted else Paragraph(label, beat.text, beat.character)
    yield from [growing] if growing else ()
