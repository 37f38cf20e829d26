"""Sound files: read as a stream, and written as FLAC."""

import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np

from facilitator.errors import FacilitatorError
from facilitator.hearing.audio.files import write_private
from facilitator.hearing.audio.sound import RATE, Audio

if TYPE_CHECKING:
    from av import AudioFrame
    from av.container import InputContainer

# FFmpeg also reads playlists, which would send it to other files or to the network.
_ONLY_SOUND = {"format_whitelist": "wav,w64,flac,mp3,mov,ogg,aac,aiff,caf,matroska", "protocol_whitelist": "none"}
_KINDS = "WAV, FLAC, MP3, M4A or Ogg"
_OPPOSED = 4
_SHORTFALL_S = 0.3
_LONGEST_OGG_PAGE = 65_307


class Recording:
    """A sound file on this machine. It is checked at once, and read a little at a time."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self.position_s = 0.0
        with self._file() as file, self._container(file) as container:
            self.duration_s: float | None = container.duration / 1e6 if container.duration else None
            self._format = container.format.name
        self._damaged = False

    def blocks(self) -> Iterator[Audio]:
        """All that can be read; then, if some was missing, an error that says so."""
        samples = 0
        with self._file() as file:
            with self._container(file) as container:
                for block in self._decoded(container):
                    samples += len(block)
                    self.position_s = samples / RATE
                    yield block
            if not samples:
                raise FacilitatorError(f"{self.path} holds no sound. Record or copy it again.")
            if self._damaged or self._cut_off(file):
                raise FacilitatorError(
                    f"{self.path} is cut off or damaged: only {samples / RATE:.1f} s of it could be read. "
                    "Copy or export it again to have the rest."
                )

    def _file(self) -> BinaryIO:
        try:
            if not self.path.is_file():
                what = "is not a file" if self.path.exists() else "does not exist"
                raise FacilitatorError(f"{self.path} {what}. Give the path of a {_KINDS} recording on this machine.")
            if not self.path.stat().st_size:
                raise FacilitatorError(f"{self.path} is empty. Record or copy it again.")
            return self.path.open("rb")
        except OSError as error:
            raise FacilitatorError(f"Cannot read {self.path}: {error.strerror}.") from error

    def _container(self, file: BinaryIO) -> "InputContainer":
        import av

        # Before version 19 a tag that is not UTF-8 is an error unless we say otherwise. From then on, saying so is one.
        lenient: dict[str, Any] = {"metadata_errors": "ignore"} if int(av.__version__.split(".")[0]) < 19 else {}
        try:
            container: InputContainer = av.open(file, "r", container_options=_ONLY_SOUND, **lenient)
        except (av.FFmpegError, OSError) as error:
            raise FacilitatorError(
                f"{self.path} is not a recording, or is cut off before its sound can be found. Give a {_KINDS} file."
            ) from error
        # FFmpeg believes a name that ends in .flac, and then finds a track with no rate.
        tracks = container.streams.audio
        if not (tracks and tracks[0].codec_context and tracks[0].codec_context.sample_rate):
            container.close()
            raise FacilitatorError(f"{self.path} is not a recording: it has no sound track. Give a {_KINDS} file.")
        return container

    def _decoded(self, container: "InputContainer") -> Iterator[Audio]:
        import av

        resampler, shape, mixer = av.AudioResampler(), None, _Mixer()
        try:
            for packet in container.demux(container.streams.audio[0]):
                try:
                    frames = packet.decode()
                except av.FFmpegError:
                    self._damaged = True
                    continue
                for frame in frames:
                    # Files that were joined can change their rate or channels midway.
                    if shape != (shape := (frame.rate, frame.layout.name, frame.format.name)):
                        yield from (mixer.mono(rest) for rest in resampler.resample(None))
                        # Whole numbers make FFmpeg average many channels, and clip what is out of range.
                        resampler = av.AudioResampler(
                            "s32p", "stereo" if frame.layout.nb_channels == 2 else "mono", RATE
                        )
                    yield from (mixer.mono(each) for each in resampler.resample(frame))
        except (av.FFmpegError, OSError):
            self._damaged = True
        yield from (mixer.mono(rest) for rest in resampler.resample(None))

    def _cut_off(self, file: BinaryIO) -> bool:
        """FFmpeg ends quietly where a file does, so each format's own promise is checked."""
        size = file.seek(0, os.SEEK_END)
        file.seek(0)
        head = file.read(4096)
        if head.startswith(b"RIFF"):
            promised = int.from_bytes(head[4:8], "little")
            # A recorder that writes to a pipe leaves a huge placeholder here.
            return size < promised < 0x7FFF0000
        if self._format == "ogg":
            file.seek(max(0, size - _LONGEST_OGG_PAGE))
            return not _ends_stream(file.read())
        if self._format == "aac" or (self._format == "mp3" and b"Xing" not in head and b"Info" not in head):
            return False  # Its length was only a guess from the bit rate.
        return self.position_s < (self.duration_s or 0) - _SHORTFALL_S


class _Mixer:
    """Two channels that are wired in opposite phase would cancel out, so one is then turned over."""

    def __init__(self) -> None:
        self._sum = self._difference = 0.0

    def mono(self, frame: "AudioFrame") -> Audio:
        channels = frame.to_ndarray() / 2**31
        together, opposed = (channels[0] + channels[-1]) / 2, (channels[0] - channels[-1]) / 2
        self._sum += float((together**2).sum())
        self._difference += float((opposed**2).sum())
        return np.asarray(opposed if self._difference > _OPPOSED * self._sum else together, np.float32)


def _ends_stream(tail: bytes) -> bool:
    """The last Ogg page is whole, and is marked as the last."""
    page = tail[tail.rfind(b"OggS") :]
    if len(page) < 27:
        return False
    body = 27 + page[26]
    return bool(page[5] & 4) and len(page) >= body + sum(page[27:body])


def read_audio(path: Path | str) -> Audio:
    """A short recording, whole."""
    return np.concatenate(list(Recording(path).blocks()))


def keep_flac(audio: Audio, path: Path) -> None:
    import av

    encoded = io.BytesIO()
    with av.open(encoded, "w", format="flac") as container:
        stream = container.add_stream("flac", RATE, layout="mono", format="s16")
        samples = np.round(np.clip(audio, -1, 1) * 32767).astype(np.int16)
        frame = av.AudioFrame.from_ndarray(samples[None], format="s16", layout="mono")
        frame.rate = RATE
        container.mux(stream.encode(frame) + stream.encode(None))
    write_private(path, encoded.getvalue())
