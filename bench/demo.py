"""Makes the recordings in fixtures/demo: python -m bench.demo

All are Piper's ljspeech voice, which comes from public-domain data, at a different pitch for each speaker.
"""

from pathlib import Path

import av
import numpy as np
import soxr

from bench.synthesis import RATE, silence, speak

FOLDER = Path(__file__).parent.parent / "fixtures" / "demo"
PITCH = {"Anna": 1.0, "Peter": 0.84, "Ruth": 1.08, "David": 0.9}


def voiced(speaker, text):
    pitch = PITCH[speaker]
    return soxr.resample(speak(text, "ljspeech", 1 / pitch), RATE * pitch, RATE)


def write_opus(audio, path):
    with av.open(path, "w") as container:
        stream = container.add_stream("libopus", RATE, layout="mono", bit_rate=24_000)
        frame = av.AudioFrame.from_ndarray(audio[None].astype(np.float32), format="flt", layout="mono")
        frame.rate = RATE
        container.mux(stream.encode(frame) + stream.encode(None))


def main():
    lines = [line.split(": ", 1) for line in (FOLDER / "scene.txt").read_text().splitlines() if line[0] != "#"]
    parts = [part for speaker, text in lines for part in (voiced(speaker, text), silence(2.0))]
    write_opus(np.concatenate([silence(1.0), *parts]), FOLDER / "scene.ogg")
    said = (FOLDER / "check.txt").read_text().strip()
    check = [silence(0.3), speak(f"Facilitator, {said}."), silence(0.3)]
    write_opus(np.concatenate(check), FOLDER / "check.ogg")


if __name__ == "__main__":
    main()
