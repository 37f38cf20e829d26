"""The story as Markdown, and as one HTML file that needs nothing else."""

from collections.abc import Iterator
from pathlib import Path

from markupsafe import Markup

from facilitator.display.chronicle.markdown import escaped, items
from facilitator.display.story.summaries import Summaries
from facilitator.display.story.tale import Chapter, Tale
from facilitator.display.templating import environment

STYLE = (Path(__file__).parent / "templates" / "story.css").read_text(encoding="utf-8")
_BY_A_MODEL = "Summary by a language model"


def html(tale: Tale, summaries: Summaries) -> str:
    template = environment("facilitator.display.story").get_template("story.html")
    return template.render(
        tale=tale, story=tale.chronicle, summary_of=summaries.of, by_a_model=_BY_A_MODEL, style=Markup(STYLE)
    )


def md(tale: Tale, summaries: Summaries) -> str:
    return "\n\n".join(_blocks(tale, summaries)) + "\n"


PAGES = {"md": md, "html": html}


def _blocks(tale: Tale, summaries: Summaries) -> Iterator[str]:
    chronicle = tale.chronicle
    yield f"# {escaped(tale.title)}"
    yield f"*{tale.credit}*"
    if chronicle.world:
        yield "\n".join(items(chronicle.world))
    if chronicle.cast:
        yield "## The cast"
        yield "\n".join(
            row
            for member in chronicle.cast
            for row in (
                f"- **{escaped(member.character)}**, played by {escaped(member.player)}",
                *(f"  - {escaped(label)}: {escaped(value)}" for label, value in member.details),
            )
        )
    for title, chapters in tale.parts:
        yield f"## {title}"
        for at, chapter in enumerate(chapters):
            yield from _chapter(chapter, summaries.of(chapter), first=not at)
    if chronicle.secrets:
        yield f"## {chronicle.secrets_title}"
        yield "\n".join(items(chronicle.secrets))
    yield "*The end*" if chronicle.over else "*To be continued*"


def _chapter(chapter: Chapter, summary: str, first: bool) -> Iterator[str]:
    if chapter.number:
        yield f"### Chapter {chapter.number}: {escaped(chapter.title)}"
    elif not first:
        yield "* * *"
    if summary:
        yield f"> *{_BY_A_MODEL}:* {escaped(summary)}"
    if chapter.premise:
        yield " · ".join(f"*{escaped(label)}:* {escaped(text)}" for label, text in chapter.premise)
    for each in chapter.paragraphs:
        mark = "*" if each.noted else "**"
        yield f"{mark}{escaped(each.label)}:{mark} {escaped(each.words)}" if each.label else escaped(each.words)
    if chapter.mechanics:
        yield f"*{escaped(chapter.mechanics)}*"
