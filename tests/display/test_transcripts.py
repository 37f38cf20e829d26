import html
import io
import re
from itertools import cycle, islice, pairwise

import av
import pytest

from facilitator.display.exports import FORMATS, export
from facilitator.errors import FacilitatorError
from facilitator.games import GAMES
from facilitator.text import clean
from facilitator.utterance import Utterance
from tests.display.evenings import HOSTILE, ROSE_SEATS, played


def hear(session, text, start_s, end_s, **more):
    session.hear(Utterance(text=text, source="heard", start_s=start_s, end_s=end_s, **more))


def cues(text):
    def seconds(stamp):
        hours, minutes, rest = stamp.replace(",", ".").split(":")
        return int(hours) * 3600 + int(minutes) * 60 + float(rest)

    return [(seconds(a), seconds(b), words) for a, b, words in re.findall(r"(\S+) --> (\S+)\n(.*)\n\n", text)]


@pytest.fixture
def evening():
    session = played("")
    hear(session, "The gate is shut.", 1.5, 3.25, speaker="Mark")
    hear(session, "Somebody knocks.", 3700, 3701, speaker="Luke", doubtful=True)
    hear(session, "A long tale, recognised late.", 10, 30, speaker="Shelly", late=True)
    return session.store


@pytest.fixture
def hostile():
    session = played("")
    hear(session, HOSTILE, 1, 7, speaker="Mark")
    return session.store


def test_txt_has_times_and_speakers_in_time_order(evening):
    assert export(evening, "txt", GAMES).splitlines() == [
        "[00:00:01] Mark: The gate is shut.",
        "[00:00:10] Shelly: A long tale, recognised late.",
        "[01:01:40] unknown: Somebody knocks.",
    ]


def test_txt_has_what_was_announced():
    assert "> Mark plays Constance." in export(played(ROSE_SEATS).store, "txt", GAMES)


def test_subtitles_keep_the_times_of_speech(evening):
    assert export(evening, "srt", GAMES).startswith("1\n00:00:01,500 --> 00:00:03,250\nMark: The gate is shut.\n\n2\n")
    assert export(evening, "vtt", GAMES).startswith(
        "WEBVTT\n\n00:00:01.500 --> 00:00:03.250\nMark: The gate is shut.\n\n"
    )
    assert cues(export(evening, "vtt", GAMES))[-1] == (3700, 3701, "unknown: Somebody knocks.")


@pytest.mark.parametrize("to", ["srt", "vtt"])
@pytest.mark.parametrize(("words", "lasts_s"), [(40, 12.9), (90, 29.5), (3, 20), (1, 9), (120, 0)])
def test_no_subtitle_lasts_over_seven_seconds_and_no_word_is_lost(to, words, lasts_s):
    session, said = played(""), " ".join(islice(cycle(["the", "caravan", "winds", "on"]), words))
    hear(session, said, 5, 5 + lasts_s, speaker="Mark")
    found = cues(export(session.store, to, GAMES))
    assert all(0 < end - start <= 7.001 and len(text) < 100 for start, end, text in found)
    assert " ".join(text.removeprefix("Mark: ") for *_, text in found) == said
    assert all(text.startswith("Mark: ") for *_, text in found)
    assert all(one[1] <= following[0] for one, following in pairwise(found))
    assert found[0][0] == 5 and (not lasts_s or found[-1][1] <= 5 + lasts_s)


def test_typed_lines_last_long_enough_to_read_and_do_not_overlap():
    found = cues(export(played(ROSE_SEATS).store, "srt", GAMES))
    assert len(found) == 7
    assert all(end - start >= 1.499 for start, end, _ in found)
    assert all(one[1] <= following[0] for one, following in pairwise(found))


def test_typed_lines_make_way_for_speech():
    session = played("\n".join(f"Mark: The {n}th camel walks on." for n in range(4, 104)))
    hear(session, "And then it rains.", 100, 102)
    *typed, spoken = cues(export(session.store, "vtt", GAMES))
    assert spoken[:2] == (100, 102)
    assert len(typed) == 100
    assert all(start < end <= 100 for start, end, _ in typed)


def test_markup_stays_text_in_a_real_subtitle_decoder(hostile):
    subtitles = export(hostile, "srt", GAMES)
    assert subtitles.count("-->") == 1
    with av.open(io.BytesIO(subtitles.encode()), format="srt") as container:
        packet = next(container.demux())
        shown = container.streams[0].decode(packet)[0].dialogue.decode()
    assert shown.translate(str.maketrans("｛｝", "{}", "\u2060")) == f"Mark: {clean(HOSTILE)}"


def test_markup_stays_text_in_vtt_and_txt(hostile):
    ((_, _, words),) = cues(export(hostile, "vtt", GAMES))
    assert not set("<>") & set(words)
    assert html.unescape(words) == f"Mark: {clean(HOSTILE)}"
    assert export(hostile, "txt", GAMES).endswith(f"Mark: {clean(HOSTILE)}\n")


@pytest.mark.parametrize("to", FORMATS)
def test_erased_words_and_escape_codes_are_in_no_export(to):
    session = played(f"{ROSE_SEATS}Mark: {HOSTILE}\nLuke: A spider drops on you.\nMark: X card.")
    text = export(session.store, to, GAMES)
    assert "alert(1)" in text
    assert "spider" not in text
    assert not re.search(r"[\x00-\x08\x0b-\x1f\x7f]", text)


@pytest.mark.parametrize("to", FORMATS)
def test_a_session_with_no_game_can_be_exported(to):
    assert "rain" not in export(played("").store, to, GAMES)
    assert "It looks like rain." in export(played("It looks like rain.").store, to, GAMES)


def test_an_unknown_format_is_refused_with_the_choices():
    with pytest.raises(FacilitatorError, match="md, html, txt, srt, vtt or script"):
        export(played("").store, "pdf", GAMES)
