import errno
import json
import os
import stat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from facilitator.errors import FacilitatorError
from facilitator.games import GAMES
from facilitator.session import replay
from facilitator.session.session import Session
from facilitator.session.storage import lines_file, shelf
from facilitator.session.storage.folder import JOURNAL, TRANSCRIPT
from facilitator.session.storage.lines_file import Damaged
from facilitator.session.storage.recovery import recover
from facilitator.session.storage.store import Store
from tests.tables import lines, say, table


@pytest.fixture
def folder(tmp_path):
    session = table(folder=tmp_path / "s")
    say(session, *lines("desert-rose", "bidding"))
    session.close()
    return tmp_path / "s"


def rewrite(path, change):
    path.write_bytes(b"".join(change(path.read_bytes().splitlines(keepends=True))))


@pytest.mark.parametrize("name", [JOURNAL, TRANSCRIPT])
def test_a_torn_last_record_is_set_aside_with_a_note(folder, name):
    whole = (folder / name).read_bytes()
    (folder / name).write_bytes(whole + b'{"kind":"mo')
    assert "left out" in Store.read(GAMES, folder).notes[0]
    assert (folder / name).read_bytes() != whole
    session = Session(Store.open(GAMES, folder))
    assert f"{name}.torn" in session.store.notes[0]
    assert (folder / f"{name}.torn").read_bytes() == b'{"kind":"mo\n'
    assert say(session, "Peter: I bid two Control.").outcome == "acted"
    assert Store.read(GAMES, folder).history.position.view().players["Peter"].bid == 2


def test_a_last_record_that_lacks_only_its_line_end_stands(folder):
    (folder / JOURNAL).write_bytes((folder / JOURNAL).read_bytes().rstrip())
    session = Session(Store.open(GAMES, folder))
    say(session, "Peter: I bid two Control.")
    assert Store.read(GAMES, folder).history.position.view().to_bid == "Ruth"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda rows: [*rows[:4], rows[4].replace(b"Ruth", b"Rith"), *rows[5:]], "checksum"),
        (lambda rows: [*rows[:4], b"\0\0\0\n", *rows[5:]], "checksum"),
        (lambda rows: [*rows[:4], *rows[5:]], "record 4 should come here"),
    ],
)
def test_damage_in_the_middle_is_named_left_alone_and_recovered(folder, change, reason):
    rewrite(folder / JOURNAL, change)
    damaged = (folder / JOURNAL).read_bytes()
    with pytest.raises(Damaged, match=f"line 5: .*{reason}.*facilitator recover"):
        Store.open(GAMES, folder)
    recovered = recover(GAMES, folder, folder.with_name("again"))
    assert (folder / JOURNAL).read_bytes() == damaged
    assert list(recovered.history.position.view().players) == ["Anna", "Peter"]
    assert len(list(recovered.lines)) == len(lines("desert-rose", "bidding"))


def test_a_damaged_first_line_loses_no_move(folder):
    rewrite(folder / JOURNAL, lambda rows: [b"junk\n", *rows[1:]])
    with pytest.raises(Damaged, match="line 1"):
        Store.read(GAMES, folder)
    assert recover(GAMES, folder, folder.with_name("again")).history.position.view().to_bid == "Peter"


def test_a_journal_that_an_editor_saved_for_windows_opens(folder):
    rewrite(folder / JOURNAL, lambda rows: [b"\xef\xbb\xbf", *(row.replace(b"\n", b"\r\n\r\n") for row in rows)])
    assert Store.read(GAMES, folder).history.position.view().to_bid == "Peter"


def test_a_newer_format_is_refused_by_name(folder):
    rewrite(folder / JOURNAL, lambda rows: [b'{"kind": "session", "format": 7}\n', *rows[1:]])
    with pytest.raises(FacilitatorError, match=r"format 7.*Upgrade"):
        Store.open(GAMES, folder)


def test_a_second_opening_is_refused_until_the_first_ends(folder):
    first = Store.open(GAMES, folder)
    for attempt in (lambda folder: Store.open(GAMES, folder), shelf.delete):
        with pytest.raises(FacilitatorError, match="open in another"):
            attempt(folder)
    first.close()
    Store.open(GAMES, folder).close()


def test_on_a_full_disk_no_move_is_announced_and_play_goes_on_afterwards(folder, monkeypatch):
    session = Session(Store.open(GAMES, folder))
    before = (folder / JOURNAL).read_bytes()

    def half_written(file, data):
        file.write(data[:20])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(lines_file, "_write_all", half_written)
        reply = say(session, "Peter: I bid two Control.")
        assert (reply.outcome, reply.refusal, reply.view.players["Peter"].bid) == ("refused", "not_stored", 0)
        assert "No space left" in reply.said
        assert "not stored" in say(session, "The wind rises.").said
    assert (folder / JOURNAL).read_bytes() == before
    assert say(session, "Peter: I bid two Control.").outcome == "acted"
    assert Store.read(GAMES, folder).history.position.view().players["Peter"].bid == 2


@pytest.mark.skipif(os.name != "posix", reason="Windows keeps the user's folders private by other means")
def test_a_session_is_private_to_its_user(folder):
    assert [stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (folder, *folder.iterdir())] == [0] * 5


def test_deleting_spares_what_is_not_the_sessions(folder):
    (folder / "notes.txt").write_text("mine")
    shelf.delete(folder)
    assert [path.name for path in folder.iterdir()] == ["notes.txt"]
    with pytest.raises(FacilitatorError, match="no session"):
        shelf.delete(folder)


def test_any_cut_or_flipped_byte_gives_an_earlier_game_or_a_clear_error(folder):
    whole, moves = (folder / JOURNAL).read_bytes(), Store.read(GAMES, folder).history.moves

    @given(st.integers(0, len(whole) - 1), st.integers(0, 255), st.booleans())
    def check(at, byte, cut):
        (folder / JOURNAL).write_bytes(whole[:at] + (b"" if cut else bytes([byte]) + whole[at + 1 :]))
        try:
            found = Store.read(GAMES, folder).history.moves
        except FacilitatorError:
            assert not cut or at < whole.index(b"\n")
        else:
            assert found == moves[: len(found)]
            assert cut or len(found) >= len(moves) - 1

    check()


def test_a_sealed_record_that_makes_no_sense_is_named(folder):
    record = {"kind": "move", "number": 4, "line": 4, "commands": [], "events": [{"type": "sneezed"}], "draws": 0}
    rewrite(folder / JOURNAL, lambda rows: [*rows[:4], lines_file.seal(json.dumps(record))])
    with pytest.raises(Damaged, match=r"line 5: .*sneezed"):
        Store.read(GAMES, folder)


@pytest.mark.parametrize(
    ("was", "now"),
    [('"turn_to_frame","player":"Anna"', '"turn_to_frame","player":"x"'), ('"act":1', f'"act":{10**30}')],
)
def test_nonsense_under_a_good_checksum_is_damage_too(folder, was, now):
    rewrite(
        folder / JOURNAL, lambda rows: [lines_file.seal(lines_file.unseal(r).decode().replace(was, now)) for r in rows]
    )
    with pytest.raises(Damaged):
        Store.read(GAMES, folder)
    assert recover(GAMES, folder, folder.with_name("new")).history.position.view().phase == "setup"


@pytest.mark.parametrize("torn", [b"", b'{"kind":"mo'])
def test_a_journal_that_lost_its_end_says_what_is_missing(folder, torn):
    session = Session(Store.open(GAMES, folder))
    say(session, "Peter: I bid two Control.", "Ruth: I drop out.", "The wind rises.")
    session.close()
    assert Store.read(GAMES, folder).notes == []
    rewrite(folder / JOURNAL, lambda rows: [*rows[:-2], torn])
    transcript = (folder / TRANSCRIPT).read_bytes()
    for store in (Store.read(GAMES, folder), Store.open(GAMES, folder)):
        store.close()
        assert all(part in store.notes[0] for part in (JOURNAL, "2 later changes", "I bid two Control", "I drop out"))
        assert "before it was announced" not in " ".join(store.notes)
        assert store.history.position.view().to_bid == "Peter"
    assert (folder / TRANSCRIPT).read_bytes() == transcript
    recovered = recover(GAMES, folder, folder.with_name("again"))
    assert recovered.notes == [] and replay.check(recovered) is None


def test_wishes_hold_though_the_journal_lost_them(folder):
    session = Session(Store.open(GAMES, folder))
    say(session, "F, off the record.")
    session.close()
    rewrite(folder / JOURNAL, lambda rows: rows[:-1])
    session = Session(Store.open(GAMES, folder))
    say(session, "My salary is a secret.")
    assert "missing" in session.store.notes[0] and b"salary" not in (folder / TRANSCRIPT).read_bytes()


def test_a_wish_that_changed_nothing_is_not_taken_for_a_lost_record(folder):
    store = Store.open(GAMES, folder)
    last = list(store.lines)[-1]
    store.keep(last.but(id=last.id + 1, outcome="answered", preferred={"quiet_checks": False}))
    assert Store.read(GAMES, folder).notes == []


def test_a_move_made_while_the_session_is_read_is_not_taken_for_a_lost_one(folder, monkeypatch):
    def read_and_move(path):
        contents = read(path)
        if moves:
            say(session, moves.pop())
        return contents

    session, read, moves = Session(Store.open(GAMES, folder)), lines_file.read, ["Peter: I bid two Control."]
    monkeypatch.setattr(lines_file, "read", read_and_move)
    assert Store.read(GAMES, folder).notes == []
