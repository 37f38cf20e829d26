"""Who spoke: six of ten LibriSpeech readers enrolled, and the other four as strangers, all through one simulated room.

    python -m bench.speakers DATA

Each reader enrols from their first six clips, on which the method was tuned, and is tested on the last four.
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.fft import dct
from scipy.signal import stft

from bench.rates import rate
from bench.room import in_room, with_noise
from bench.synthesis import RATE
from facilitator.hearing.audio.recording import read_audio
from facilitator.hearing.speakers.voiceprint import Mixture
from facilitator.hearing.speakers.voices import Voices

ENROLLED = 6
TABLES = 5
# Seconds of speech, café noise in dB, and seats moved since enrolling.
CONDITIONS = {"2 s": (2, 30, 0), "1 s": (1, 30, 0), "2 s, café at 15 dB": (2, 15, 0), "1 s, café, moved": (1, 15, 1)}


def run(data, tuning=False):
    """The counts for each condition, summed over several choices of who is enrolled."""
    noise = read_audio(Path(data) / "noise" / "coffee-shop.ogg")
    readers = [_reader(folder, tuning) for folder in sorted((Path(data) / "read-speech").iterdir()) if folder.is_dir()]

    def heard(audio, seat, snr_db, seed):
        return with_noise(in_room(audio, seat)[: len(audio)], noise, snr_db, seed)

    counts = {name: Counter() for name in CONDITIONS}
    for table in range(TABLES):
        # Each reader is a stranger at two of the five tables.
        seated = list(enumerate(readers[2 * table :] + readers[: 2 * table]))
        with tempfile.TemporaryDirectory() as folder:
            voices = Voices(Path(folder))
            baseline = [_enrol(voices, seat, heard(first, seat, 30, seat)) for seat, (first, _) in seated[:ENROLLED]]
        for name, (seconds, snr_db, moved) in CONDITIONS.items():
            clips = [
                [heard(clip, seat + moved, snr_db, seed) for seed, clip in enumerate(_clips(rest, seconds))]
                for seat, (_, rest) in seated
            ]
            counts[name] += _count(voices, baseline, clips)
    return counts


def _reader(folder, tuning):
    clips = [read_audio(path) for path in sorted(folder.glob("*.flac"))]
    first = np.concatenate(clips[:6])
    return first, first[20 * RATE :] if tuning else np.concatenate(clips[6:])


def _enrol(voices, seat, audio):
    """Enrols a line at a time until no more is asked for, and fits the baseline to the same sound."""
    for end in range(4 * RATE, len(audio), 4 * RATE):
        if not voices.enrol(str(seat), audio[end - 4 * RATE : end]):
            return Mixture.fit(_mfcc(audio[:end]))
    raise ValueError("A reader has too little speech to enrol.")


def _clips(audio, seconds):
    """Up to twelve stretches, less those that are mostly a pause."""
    clips = audio[: len(audio) - len(audio) % (seconds * RATE)].reshape(-1, seconds * RATE)
    return [clip for clip in clips if np.mean(clip**2) > 0.1 * np.mean(audio**2)][:12]


def _count(voices, baseline, clips):
    count = Counter()
    for seat, own in enumerate(clips):
        for index, clip in enumerate(own):
            match = voices.identify(clip)
            if seat >= ENROLLED:
                count.update(strangers=1, strangers_sure=int(match.sure))
                continue
            right, rows = match.name == str(seat), _mfcc(clip)
            neighbour = clips[(seat + 1) % ENROLLED]
            count.update(
                clips=1,
                named=int(right),
                baseline_named=int(np.argmax([it.log_likelihoods(rows).mean() for it in baseline]) == seat),
                sure=int(match.sure),
                sure_and_wrong=int(match.sure and not right),
                change_seen=int(voices.differ(clip, neighbour[index % len(neighbour)])),
                change_imagined=int(voices.differ(clip, own[index - 1])),
            )
    return count


def _mfcc(audio):
    """The baseline's features: the textbook 20 coefficients of 40 mel bands, from the louder frames."""
    hertz, _, spectra = stft(audio, RATE, nperseg=400, noverlap=240)
    edges = 700 * np.expm1(np.linspace(0, np.log1p(8000 / 700), 42))
    bands = np.stack([np.interp(hertz, edges[i : i + 3], [0, 1, 0]) for i in range(40)]) @ np.abs(spectra) ** 2
    loud = bands[:, bands.sum(axis=0) > 1e-3 * bands.sum(axis=0).max()]
    return dct(np.log(loud.T + 1e-14), norm="ortho")[:, 1:21]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds read-speech/ and noise/")
    parser.add_argument("--tuning", action="store_true", help="test on the rest of the first six clips instead")
    arguments = parser.parse_args()
    print("Target: at least 95% named from 2 s. The baseline is a plain 16-component mixture over MFCCs.")
    for condition, count in run(arguments.data, arguments.tuning).items():
        print(condition)
        for key in ("named", "baseline_named", "sure", "sure_and_wrong", "change_seen", "change_imagined"):
            print(f"  {key.replace('_', ' '):16} {rate(count[key], count['clips'])}")
        print(f"  {'strangers sure':16} {rate(count['strangers_sure'], count['strangers'])}")


if __name__ == "__main__":
    main()
