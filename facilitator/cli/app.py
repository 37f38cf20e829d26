"""The commands and their flags. Everything heavy is imported by the command that needs it."""

import logging
import os
import signal
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from facilitator.cli.output import tell, use_utf8, warn
from facilitator.errors import FacilitatorError

app = typer.Typer(
    help="Listens to a table playing a story game, and keeps the count. With no command, it plays.",
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_OWN_FLAGS = ("-h", "--help", "--version", "--install-completion", "--show-completion")

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="A session's folder, or its name in `sessions`.")]
Typed = Annotated[bool, typer.Option("--typed", help="Type instead of talking, or pipe lines in.")]
Script = Annotated[Path | None, typer.Option(metavar="FILE", help="Play a table script.")]
Audio = Annotated[Path | None, typer.Option(metavar="FILE", help="Play a recording: WAV, FLAC, MP3, M4A or Ogg.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON for programs.")]
Plain = Annotated[bool | None, typer.Option("--plain/--no-plain", help="Plain lines, for a screen reader.")]
Model = Annotated[
    str | None, typer.Option(metavar="NAME", help="The Whisper model, by name or folder. [default: auto]")
]
Device = Annotated[str | None, typer.Option(metavar="NAME", help="The microphone, by name or number.")]
WakeWord = Annotated[str | None, typer.Option(metavar="WORD", help="In place of “Facilitator”.")]
Tones = Annotated[bool | None, typer.Option("--tones/--no-tones", help="Answer with soft tones. [default: on]")]
Speak = Annotated[bool | None, typer.Option("--speak/--no-speak", help="Read short announcements aloud.")]
KeepAudio = Annotated[bool | None, typer.Option("--keep-audio/--no-keep-audio", help="Keep the sound of each line.")]
StayAwake = Annotated[bool | None, typer.Option("--stay-awake/--no-stay-awake", help="Hold off sleep. [default: on]")]
Phones = Annotated[bool, typer.Option("--phones", help="Serve each player's secrets to their phone.")]
Host = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Where phones are served. [default: all]")]
Port = Annotated[int | None, typer.Option(metavar="N", help="The phones' port. [default: any free one]")]
Llm = Annotated[str | None, typer.Option(metavar="local|openai|ollama|URL", help="A language model for advice.")]
LlmModel = Annotated[str | None, typer.Option(metavar="NAME", help="Which model: a server's, or the local one.")]
Deadline = Annotated[float | None, typer.Option(metavar="SECONDS", help="How long it may take. [default: 8]")]
Prompts = Annotated[Path | None, typer.Option(metavar="DIR", help="Prompts that replace the shipped ones.")]


class Export(StrEnum):
    MD = "md"
    HTML = "html"
    TXT = "txt"
    SRT = "srt"
    VTT = "vtt"
    SCRIPT = "script"


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        tell(f"facilitator {version('facilitator')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_version, is_eager=True, help="Show it.")] = False,
) -> None:
    pass


@app.command()
def play(
    typed: Typed = False,
    script: Script = None,
    audio: Audio = None,
    session: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep it here; go on with one that is.")] = None,
    table: Annotated[Path | None, typer.Option(metavar="FILE", help="Set the table up from a table file.")] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The seed of dice and decks.")] = None,
    json: Json = False,
    plain: Plain = None,
    model: Model = None,
    device: Device = None,
    wake_word: WakeWord = None,
    tones: Tones = None,
    speak: Speak = None,
    keep_audio: KeepAudio = None,
    stay_awake: StayAwake = None,
    phones: Phones = False,
    host: Host = None,
    port: Port = None,
    llm: Llm = None,
    llm_model: LlmModel = None,
    llm_deadline: Deadline = None,
    prompts: Prompts = None,
) -> None:
    """Start a session on the microphone. Typing works at the same time."""
    flags = dict(locals())
    from facilitator.cli import playing

    playing.play(flags)


@app.command()
def resume(
    session: Annotated[Path | None, typer.Argument(metavar="[DIR]", help="The latest, if none is named.")] = None,
    typed: Typed = False,
    script: Script = None,
    audio: Audio = None,
    json: Json = False,
    plain: Plain = None,
    model: Model = None,
    device: Device = None,
    wake_word: WakeWord = None,
    tones: Tones = None,
    speak: Speak = None,
    keep_audio: KeepAudio = None,
    stay_awake: StayAwake = None,
    phones: Phones = False,
    host: Host = None,
    port: Port = None,
    llm: Llm = None,
    llm_model: LlmModel = None,
    llm_deadline: Deadline = None,
    prompts: Prompts = None,
) -> None:
    """Go on with a session."""
    flags = dict(locals())
    from facilitator.cli import playing

    playing.resume(flags)


@app.command()
def sessions() -> None:
    """List your sessions, the latest first."""
    from facilitator.cli import keeping

    keeping.sessions()


@app.command()
def show(folder: Folder, json: Json = False, plain: Plain = None) -> None:
    """Show the state, as the whole table may see it."""
    from facilitator.cli import keeping

    keeping.show(folder, json, plain)


@app.command()
def replay(
    folder: Folder,
    check: Annotated[bool, typer.Option("--check", help="Fail if today's rules or language differ.")] = False,
    speed: Annotated[float | None, typer.Option(min=0.01, metavar="N", help="N times as fast as it was.")] = None,
    rehear: Annotated[bool, typer.Option("--rehear", help="Transcribe the kept audio again; no move changes.")] = False,
    model: Model = None,
    json: Json = False,
    plain: Plain = None,
) -> None:
    """Play a session back."""
    from facilitator.cli import replaying

    replaying.replay(folder, check, speed, rehear, model, json, plain)


@app.command()
def export(
    folder: Folder,
    to: Annotated[Export, typer.Option(help="The chronicle (md, html), the transcript, or a table script.")],
    output: Annotated[Path | None, typer.Option("-o", "--output", metavar="FILE", help="Write it here.")] = None,
    story: Annotated[bool, typer.Option("--story", help="As a story, without the table's talk (md, html).")] = False,
    llm: Llm = None,
    llm_model: LlmModel = None,
) -> None:
    """Write the evening out."""
    from facilitator.cli import keeping

    keeping.export(folder, to.value, output, story, {"llm": llm, "llm_model": llm_model})


@app.command()
def recover(folder: Folder) -> None:
    """Copy what is sound of a damaged session into a new one."""
    from facilitator.cli import keeping

    keeping.recover(folder)


@app.command()
def delete(folder: Folder, yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False) -> None:
    """Delete a session, with its transcript, story, audio and voice prints."""
    from facilitator.cli import keeping

    keeping.delete(folder, yes)


@app.command()
def demo(model: Model = None, json: Json = False, plain: Plain = None) -> None:
    """Hear a short recorded scene. It needs no microphone and no key."""
    from facilitator.cli import demo

    demo.demo(model, json, plain)


@app.command()
def doctor(
    fetch: Annotated[bool, typer.Option("--fetch", help="Fetch the models, for an evening offline.")] = False,
    report: Annotated[bool, typer.Option("--report", help="For a bug report: no talk, names or keys.")] = False,
    model: Model = None,
    device: Device = None,
    llm: Llm = None,
    llm_model: LlmModel = None,
) -> None:
    """Check the microphone, the models and the language model."""
    flags = dict(locals())
    from facilitator.cli import doctor

    doctor.doctor(flags)


def main() -> None:
    use_utf8()
    # A log on standard error would tear the console, and a log file could keep what "X card" has erased.
    debug = os.environ.get("FACILITATOR_DEBUG")
    logging.basicConfig(handlers=[logging.StreamHandler() if debug else logging.NullHandler()])
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _OWN_FLAGS):
        arguments.insert(0, "play")
    try:
        app(arguments, prog_name="facilitator")
    except FacilitatorError as error:
        warn(f"facilitator: {error}")
        sys.exit(1)
