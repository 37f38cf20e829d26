"""The commands that look after stored sessions."""

import sys
from pathlib import Path
from typing import Any

import typer

from facilitator.cli import settings as configuration
from facilitator.cli.output import tell, tell_json, warn, write, writing
from facilitator.errors import FacilitatorError
from facilitator.games import GAMES
from facilitator.language import speech
from facilitator.session.storage import recovery, shelf
from facilitator.session.storage.folder import JOURNAL, LINES_FILES, unused
from facilitator.session.storage.store import Store
from facilitator.text import counted, listed


def found(folder: Path) -> Path:
    return shelf.find(folder, configuration.load({}).shelf)


def read(folder: Path) -> Store:
    store = Store.read(GAMES, found(folder))
    for note in store.notes:
        warn(note)
    return store


def sessions() -> None:
    kept = configuration.load({}).shelf
    folders = shelf.sessions(kept)
    warn(f"{counted(len(folders), 'session')} in {kept}")
    for folder in folders:
        tell(f"{folder.name}: {_summary(folder)}")


def _summary(folder: Path) -> str:
    try:
        view = Store.read(GAMES, folder).history.position.view()
    except FacilitatorError as error:
        return str(error)
    if view is None:
        return "no game chosen"
    stage = "over" if view.over else "setting up" if view.phase == "setup" else f"scene {view.scene_number}"
    return f"{GAMES[view.game].dialect.wording.title}, {stage}, with {listed(view.players) or 'nobody seated'}"


def show(folder: Path, as_json: bool, plain: bool | None) -> None:
    view = read(folder).history.position.view()
    if as_json:
        tell_json(view and view.model_dump(mode="json"))
    elif view is None:
        tell("No game has been chosen in this session.")
    elif configuration.load({"plain": plain}).plain:
        tell(GAMES[view.game].dialect.wording.status(view))
        tell(speech.guide(view, GAMES).task)
    else:
        from rich.console import Console

        from facilitator.display.console.panels import table_of

        with writing():
            Console().print(table_of(GAMES, view))
        tell(speech.guide(view, GAMES).task)


def export(folder: Path, to: str, output: Path | None, as_story: bool, flags: dict[str, Any]) -> None:
    """`flags` choose the language model for a story's summaries."""
    from facilitator.cli import story
    from facilitator.display import exports

    store = read(folder)
    if output and output.resolve() in (found(folder).resolve() / name for name in LINES_FILES):
        raise FacilitatorError(f"{output} is part of the session itself. Give another name.")
    if any(flags.values()) and not as_story:
        raise FacilitatorError("A language model only sums up the story's chapters. Add --story, or leave it out.")
    text = story.exported(store, to, configuration.load(flags)) if as_story else exports.export(store, to, GAMES)
    if output is None:
        write(text)
    else:
        exports.save(text, output)


def recover(folder: Path) -> None:
    damaged = found(folder).resolve()
    into = unused(damaged.with_name(f"{damaged.name}-recovered"))
    store = recovery.recover(GAMES, damaged, into)
    moves, lines = counted(len(store.history.moves), "move"), counted(len(list(store.lines)), "line")
    tell(f"Recovered {moves} and {lines} of transcript. {damaged} is as it was.")
    wishes = store.preferences
    if wishes.off_record or wishes.on_break or wishes.ruled_out:
        now = "on a break" if wishes.on_break else "off the record" if wishes.off_record else "on the record"
        tell(f"It is {now}, with {counted(len(wishes.ruled_out), 'topic')} ruled out.")
    tell(f'To go on: facilitator resume "{into}"')


def delete(folder: Path, yes: bool) -> None:
    folder = found(folder)
    if (folder / JOURNAL).is_file() and not yes:
        if not (sys.stdin and sys.stdin.isatty()):
            raise FacilitatorError("Deleting cannot be undone, and there is nobody to ask. Add --yes.")
        tell(f"{folder}: {_summary(folder)}")
        typer.confirm("Delete it for good?", abort=True)
    shelf.delete(folder)
    tell(f"Deleted the session in {folder}.")
