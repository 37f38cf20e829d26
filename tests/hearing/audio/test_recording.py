import os

import av
import numpy as np
import pytest

from facilitator.errors import FacilitatorError
from facilitator.hearing.audio.recording import Recording, keep_flac, read_audio
from facilitator.hearing.audio.sound import RATE
from tests.hearing.sounds import CLIPS, clip

CODECS = {"wav": "pcm_s16le", "flac": "flac", "mp3": "libmp3lame", "m4a": "aac", "ogg": "libopus"}


def write(path, rate=48_000, channels=1, seconds=4, right=1):
    """A 440 Hz note at half of full scale."""
    note = (16384 * np.sin(2 * np.pi * 440 * np.arange(seconds * rate) / rate)).astype(np.int16)
    layout = "mono" if channels == 1 else "stereo"
    with path.open("wb") as file, av.open(file, "w") as container:
        stream = container.add_stream(CODECS[path.suffix[1:]], rate, layout=layout)
        for start in range(0, len(note), 4000):
            samples = np.outer(note[start : start + 4000], np.int16([1, right][:channels]))
            frame = av.AudioFrame.from_ndarray(samples.reshape(1, -1), "s16", layout)
            frame.rate, frame.pts = rate, start
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return path


@pytest.mark.parametrize("kind", CODECS)
@pytest.mark.parametrize(("rate", "channels"), [(8000, 1), (48_000, 2)])
def test_every_kind_of_file_arrives_as_16_khz_mono(tmp_path, kind, rate, channels):
    recording = Recording(write(tmp_path / f"évening one.{kind}", rate, channels))
    blocks = list(recording.blocks())
    audio = np.concatenate(blocks)
    assert audio.dtype == np.float32 and max(map(len, blocks)) <= RATE
    assert [len(audio) / RATE, recording.duration_s, recording.position_s] == pytest.approx([4] * 3, abs=0.25)
    assert np.abs(np.fft.rfft(audio[RATE : 2 * RATE])).argmax() == 440
    assert audio[RATE : 2 * RATE].std() == pytest.approx(0.5 / 2**0.5, rel=0.1)


@pytest.mark.parametrize("kind", ["wav", "mp3"])
@pytest.mark.parametrize(("right", "loudness"), [(-1, 1), (0, 0.5)])
def test_stereo_in_opposite_phase_or_on_one_side_is_heard(tmp_path, kind, right, loudness):
    audio = read_audio(write(tmp_path / f"odd.{kind}", channels=2, right=right))
    assert audio[RATE : 2 * RATE].std() == pytest.approx(loudness * 0.5 / 2**0.5, rel=0.1)


@pytest.mark.parametrize("kind", ["wav", "flac", "mp3", "ogg"])
def test_a_cut_off_file_gives_what_it_has_and_then_says_so(tmp_path, kind):
    path = write(tmp_path / f"cut.{kind}", seconds=8)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    samples = 0
    with pytest.raises(FacilitatorError, match="cut off"):
        for block in Recording(path).blocks():
            samples += len(block)
    assert 4 < samples / RATE < 6


def test_an_m4a_without_its_index_is_called_cut_off(tmp_path):
    path = write(tmp_path / "cut.m4a")
    path.write_bytes(path.read_bytes()[:10_000])
    with pytest.raises(FacilitatorError, match="cut off"):
        Recording(path)


def test_a_wav_from_a_pipe_is_not_called_cut_off(tmp_path):
    path = write(tmp_path / "piped.wav")
    whole = path.read_bytes()
    path.write_bytes(whole[:4] + b"\xff" * 4 + whole[8:])
    assert len(read_audio(path)) == 4 * RATE


def test_a_tag_that_is_not_utf8_does_not_matter(tmp_path):
    path = write(tmp_path / "tagged.wav")
    path.write_bytes(path.read_bytes().replace(b"Lavf", b"Zo\xeb\xff"))
    assert b"Zo\xeb" in path.read_bytes() and len(read_audio(path)) == 4 * RATE


def test_joined_files_may_change_their_rate(tmp_path):
    joined = tmp_path / "joined.mp3"
    joined.write_bytes(
        b"".join(write(tmp_path / "part.mp3", *shape).read_bytes() for shape in [(48_000, 2), (32_000, 1)])
    )
    recording = Recording(joined)
    try:
        list(recording.blocks())
    except FacilitatorError as error:  # The second file's tag, in mid-stream, may count as damage.
        assert "damaged" in str(error)
    assert recording.position_s == pytest.approx(8, abs=0.3)


@pytest.mark.parametrize("kind", CODECS)
@pytest.mark.parametrize(
    ("content", "cause"), [(None, "does not exist"), (b"", "is empty"), (b"Ada: hi\n" * 99, "not a rec")]
)
def test_what_is_no_recording_is_refused_at_once(tmp_path, kind, content, cause):
    path = tmp_path / f"evening.{kind}"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(FacilitatorError, match=cause):
        Recording(path)


def test_a_header_alone_holds_no_sound(tmp_path):
    path = write(tmp_path / "header.wav")
    whole = path.read_bytes()
    path.write_bytes(whole[: whole.index(b"data") + 8])
    with pytest.raises(FacilitatorError, match="no sound"):
        read_audio(path)


def test_only_the_local_file_itself_is_opened(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "other.wav")
    (tmp_path / "list.wav").write_text("ffconcat version 1.0\nfile other.wav\n")
    for name, cause in [("list.wav", "not a recording"), ("concat:other.wav", "not exist"), (".", "not a file")]:
        with pytest.raises(FacilitatorError, match=cause):
            read_audio(name)


def test_damage_anywhere_gives_sound_or_a_clear_error(tmp_path):
    rng, read = np.random.default_rng(0), 0
    for kind in CODECS:
        path = write(tmp_path / f"a.{kind}", 16_000, seconds=1)
        whole = np.frombuffer(path.read_bytes(), np.uint8)
        for within in (60, 300, len(whole)) * 4:
            damaged = whole.copy()
            damaged[rng.integers(within, size=3)] = rng.integers(256, size=3)
            path.write_bytes(damaged.tobytes())
            try:
                assert np.abs(read_audio(path)).max() <= 1
                read += 1
            except FacilitatorError as error:
                assert str(path) in str(error)
    assert 0 < read < 60


def test_kept_audio_comes_back_the_same_and_is_private(tmp_path):
    path = tmp_path / "audio" / "7.flac"
    keep_flac(clip("roll"), path)
    assert read_audio(path) == pytest.approx(read_audio(CLIPS / "roll.flac"), abs=1e-4)
    assert list(path.parent.iterdir()) == [path]
    assert os.name != "posix" or path.stat().st_mode & 0o077 == 0


def test_audio_that_cannot_be_kept_leaves_nothing_behind(tmp_path):
    (tmp_path / "7.flac").mkdir()
    with pytest.raises(FacilitatorError, match="Cannot write"):
        keep_flac(clip("yes"), tmp_path / "7.flac")
    assert [path.name for path in tmp_path.iterdir()] == ["7.flac"]
