"""Rooms with a laptop on the table, measured or simulated, and the noises that get into its microphone."""

from functools import cache

import numpy as np
from scipy.signal import fftconvolve

from bench.synthesis import RATE, VOICES, cached, speak
from facilitator.hearing.audio.recording import read_audio

ROOMS = ("meeting", "office")
SEATS = 6
SIZE_M = (6.0, 5.0, 2.7)
MICROPHONE_M = (2.9, 2.4, 0.85)
MOUTH_HEIGHT_M = 1.15
CHATTER = (
    "We took the early train and it still got in after lunch, so the market had already closed.",
    "She keeps saying the boiler is fine, although nobody has had a warm shower since March.",
    "If you leave the dough overnight it tastes much better, and you hardly need to knead it.",
    "My brother bought a secondhand piano and now he cannot get it up the stairs.",
    "They moved the meeting again, which suits me, because I have not read any of it.",
    "The neighbours have a new puppy that barks at the washing whenever the wind gets up.",
)


def in_room(audio, seat=0, distance_m=1.0, rt60_s=0.4):
    """`audio` as the laptop hears it from a seat: as loud as before at 1 m, and longer by the room's echo."""
    return fftconvolve(audio, _response(seat % SEATS, float(distance_m), float(rt60_s))).astype(np.float32)


def in_measured_room(audio, data, room, seat):
    """As loud as before, and longer by the room's echo. Each seat is one of the room's measured positions."""
    responses = _measured(data, room)
    return fftconvolve(audio, responses[seat % len(responses)]).astype(np.float32)


@cache
def _measured(data, room):
    found = [read_audio(path) for path in sorted((data / "rooms").glob(f"{room}-*.flac"))]
    # Neighbours in the list are two microphones at one position, so they are dealt out last.
    return [response / np.linalg.norm(response) for response in found[::2] + found[1::2]]


def with_noise(speech, noise, snr_db, seed=0, lead_s=0.0, tail_s=0.0):
    """`speech` over a stretch of `noise`, with noise alone before and after.

    The ratio is between the loudest 2,048-sample frames of the two, as in Picovoice's speech-to-intent benchmark.
    """
    speech = np.pad(speech, (round(lead_s * RATE), round(tail_s * RATE)))
    start = np.random.default_rng(seed).integers(len(noise))
    stretch = np.take(noise, np.arange(start, start + len(speech)), mode="wrap")
    return _unclipped(speech + stretch * _gain(speech, stretch, snr_db))


@cache
def babble(talkers=6, seconds=30):
    """Several synthetic voices talking at once, 2 m away."""

    def make():
        total = np.zeros(seconds * RATE, np.float32)
        for talker in range(talkers):
            rng = np.random.default_rng(talker)
            talk = np.concatenate(
                [speak(line, VOICES[talker % len(VOICES)]) for line in rng.permutation(CHATTER).tolist()]
            )
            total += in_room(np.resize(np.roll(talk, rng.integers(len(talk))), len(total)), talker, 2.0)[: len(total)]
        return 0.5 * total / np.abs(total).max()

    return cached("babble", (talkers, seconds, CHATTER), make)


def _gain(speech, noise, ratio_db):
    return np.sqrt(_loudest(speech) / _loudest(noise) / 10 ** (ratio_db / 10))


def _loudest(audio, frame=2048):
    return (np.pad(audio, (0, -len(audio) % frame)).reshape(-1, frame) ** 2).sum(axis=1).max()


def _unclipped(audio):
    return (audio / max(1.0, np.abs(audio).max())).astype(np.float32)


@cache
def _response(seat, distance_m, rt60_s):
    def simulate(distance_m):
        key = (seat, distance_m, rt60_s, SIZE_M, MICROPHONE_M)
        return cached("rooms", key, lambda: _simulate(seat, distance_m, rt60_s))

    return simulate(distance_m) / np.linalg.norm(simulate(1.0))


def _simulate(seat, distance_m, rt60_s):
    import pyroomacoustics as pra

    absorption, order = pra.inverse_sabine(rt60_s, SIZE_M)
    room = pra.ShoeBox(SIZE_M, fs=RATE, materials=pra.Material(absorption), max_order=order)
    x, y, z = MICROPHONE_M
    across = np.sqrt(distance_m**2 - (MOUTH_HEIGHT_M - z) ** 2)
    angle = 2 * np.pi * seat / SEATS + 0.3
    room.add_source((x + across * np.cos(angle), y + across * np.sin(angle), MOUTH_HEIGHT_M))
    room.add_microphone(MICROPHONE_M)
    room.compute_rir()
    return room.rir[0][0][: round(1.25 * rt60_s * RATE)].astype(np.float32)
