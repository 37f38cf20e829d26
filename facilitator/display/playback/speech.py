"""The facilitator's own voice. It always comes back as sound, so that we know exactly when it is in the air."""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TypeAlias

import numpy as np

from facilitator.errors import FacilitatorError
from facilitator.hearing.audio.recording import read_audio
from facilitator.hearing.audio.sound import RATE, Audio
from facilitator.text import clean

Voice: TypeAlias = Callable[[str], Audio]

_LONGEST = 400
_TIMEOUT_S = 20
_PIPER_VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
# Piper, eSpeak and macOS read [[…]] as phonemes or commands, and SAPI reads <…> as markup.
_MARKUP = re.compile(r"[\[\]<>]")
_SAPI = (
    "Add-Type -AssemblyName System.Speech; $s = New-Object System.Speech.Synthesis.SpeechSynthesizer; "
    "$s.SetOutputToWaveFile((Join-Path $pwd.ProviderPath 'said.wav')); "
    "$s.Speak([IO.File]::ReadAllText((Join-Path $pwd.ProviderPath 'text.txt'))); $s.Dispose()"
)
# No command holds any of the text: each reads it from a file in its own folder.
_ESPEAK = ("-v", "en-us", "-b", "1", "-f", "text.txt", "-w", "said.wav")
_PROGRAMS: dict[str, dict[str, tuple[str, ...]]] = {
    "darwin": {"say": ("-f", "text.txt", "-o", "said.wav", "--data-format=LEI16@22050")},
    "win32": {"powershell": ("-NoProfile", "-NonInteractive", "-Command", _SAPI)},
}


def speakable(text: str) -> str:
    """Plain words, and few enough that the table is not kept waiting. It may be empty."""
    words = clean(_MARKUP.sub(" ", text))
    if len(words) > _LONGEST:
        words = words[:_LONGEST].rpartition(". ")[0] or words[:_LONGEST]
    return words if any(character.isalnum() for character in words) else ""


def best_voice(note: Callable[[str], None]) -> Voice:
    if find_spec("piper"):
        try:
            return piper_voice()
        except Exception as error:  # A download, a model file or a native library: the system's voice will do.
            note(f"Piper's voice could not be loaded ({type(error).__name__}), so the system's voice is used.")
    return system_voice()


def system_voice() -> Voice:
    for name, arguments in (_PROGRAMS.get(sys.platform, {}) | {"espeak-ng": _ESPEAK, "espeak": _ESPEAK}).items():
        if program := shutil.which(name):
            return partial(_run, [program, *arguments])
    raise FacilitatorError("There is no voice to speak with. Install espeak-ng, or this program's piper extra.")


def _run(command: list[str], text: str) -> Audio:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "text.txt").write_text(speakable(text), encoding="utf-8")
        subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=_TIMEOUT_S, check=True
        )
        return read_audio(folder / "said.wav")


def piper_voice() -> Voice:
    import soxr
    from piper import PiperVoice

    piper = PiperVoice.load(piper_file(_PIPER_VOICE), piper_file(_PIPER_VOICE + ".json"))

    def speak(text: str) -> Audio:
        sentences = [sentence.audio_float_array for sentence in piper.synthesize(speakable(text))]
        return np.asarray(0.6 * soxr.resample(np.concatenate(sentences), piper.config.sample_rate, RATE), np.float32)

    return speak


def piper_file(name: str) -> str:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    # Asking the hub can stall for minutes when offline.
    found = try_to_load_from_cache("rhasspy/piper-voices", name)
    return found if isinstance(found, str) else hf_hub_download("rhasspy/piper-voices", name)
