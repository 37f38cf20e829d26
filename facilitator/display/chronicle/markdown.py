"""The chronicle as a note for Obsidian. It is CommonMark with tables, so other readers show it too."""

import re
from collections.abc import Iterator
from itertools import groupby

from facilitator.display.chronicle.chronicler import ChronicledGames
from facilitator.display.chronicle.gather import story_of
from facilitator.display.chronicle.story import Beat, Chart, Details, Outline, Story, ToldScene
from facilitator.session.storage.store import Store
from facilitator.text import clean

# Markdown's own marks, Obsidian's (tags, comments, maths, highlights, block ids), and what would become a link.
_MARKS = re.compile(r"[\\`*_\[\]#%$=~|^{}@]|:(?=[:/])|(?<=www)\.|^[-+]", re.IGNORECASE)
_NUMBERED = re.compile(r"^\d+(?=[.)])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_CALLOUTS = {"won": "success", "lost": "failure"}
_FATES = {"won": "won", "lost": "lost", "open": "not followed", "yielded": "yielded"}


def md(store: Store, games: ChronicledGames) -> str:
    return "\n\n".join(_blocks(story_of(store, games))) + "\n"


def escaped(words: str) -> str:
    return _NUMBERED.sub(r"\g<0>\\", _MARKS.sub(r"\\\g<0>", clean(words))).translate(_ENTITIES)


def _blocks(story: Story) -> Iterator[str]:
    # People's words stay out of the front matter, where Obsidian makes a link of [[this]] however it is quoted.
    finished = str(story.over).lower()
    yield f'---\ngame: "{story.title}"\ndate: {story.played}\nfinished: {finished}\ntags: [chronicle]\n---'
    yield f"# {story.title}"
    credit = f"A game by {story.author}. " if story.author else ""
    yield f"*{credit}Played on {story.played.day} {story.played:%B %Y}{'' if story.over else ', and not yet over'}.*"
    if story.cast:
        yield "## The cast"
    for member in story.cast:
        yield _callout("abstract", f"{member.character}, played by {member.player}", member.details)
    if story.world or story.facts:
        yield "## The world"
        yield "\n".join([*items(story.world), *(f"- {escaped(fact)}" for fact in story.facts)])
    for part in story.parts:
        yield f"## {part.title}"
        for scene in part.scenes:
            yield from _scene(scene)
    if story.outlines:
        yield f"## {story.outlines.title}"
        for outline in story.outlines.each:
            yield from _outline(outline)
    for chart in story.charts:
        yield from _table(chart)
    if story.secrets:
        yield f"## {story.secrets_title}"
        yield "\n".join(items(story.secrets))


def items(details: Details) -> list[str]:
    return [f"- **{escaped(label)}:** {escaped(value)}" for label, value in details]


def _callout(kind: str, title: str, details: Details) -> str:
    return "\n".join(f"> {row}" for row in (f"[!{kind}] {escaped(title)}", *items(details)))


def _scene(scene: ToldScene) -> Iterator[str]:
    if scene.number:
        yield f"### Scene {scene.number}: {escaped(scene.title)}"
    if scene.details:
        yield _callout("info", "The scene", scene.details)
    for kind, beats in groupby(scene.beats, key=lambda beat: beat.kind):
        if kind == "move":
            yield "\n".join(f"- {escaped(beat.text)}{_dice(beat)}" for beat in beats)
        elif kind == "narration":
            yield from (f"{_speaker(beat)}{escaped(beat.text)}" for beat in beats)
        else:
            yield from (_callout(_CALLOUTS[kind], beat.text, []) for beat in beats)


def _speaker(beat: Beat) -> str:
    return f"**{escaped(beat.speaker)}:** " if beat.speaker else ""


def _dice(beat: Beat) -> str:
    faces = ", ".join(f"**{face}**" if success else str(face) for face, success in beat.dice)
    return f": {faces}" if faces else ""


def _outline(outline: Outline) -> Iterator[str]:
    yield f"### {escaped(outline.title)}"
    yield "\n".join(
        "\t" * node.depth
        + (f"- **{escaped(node.label)}**" if node.note else f"- {escaped(node.label)}")
        + f" ({_FATES[node.fate]})"
        + (f", {escaped(node.note)}" if node.note else "")
        for node in outline.nodes
    )


def _table(chart: Chart) -> Iterator[str]:
    yield f"## {chart.title}"
    yield chart.caption
    series = chart.series
    rows = [
        ["When", *map(escaped, series)],
        ["---", *("---:" for _ in series)],
        *([f"{at.band}, {at.label}", *(str(at.values.get(name, "")) for name in series)] for at in chart.points),
    ]
    yield "\n".join(f"| {' | '.join(row)} |" for row in rows)
