"""Sessions of format 1, and kills in the middle of changing a session's files."""

import itertools
import os
import shutil

import pytest

import facilitator
from facilitator.display.exports import FORMATS, export
from facilitator.games import GAMES
from facilitator.session.storage import lines_file, shelf
from facilitator.session.storage.folder import JOURNAL, TEXTS, TRANSCRIPT
from facilitator.session.storage.lines_file import Damaged
from facilitator.session.storage.recovery import recover
from facilitator.session.storage.store import Store
from tests.tables import ROOT, lines, run, say, stored_text, table

RELEASED = ROOT / "fixtures" / "sessions" / "format-1"
NAMES = ("pilgrimage", "desert-rose", "spoken")


def copy(name, to):
    return shutil.copytree(RELEASED / name, to)


def files_of(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def whole(folder):
    store = Store.read(GAMES, folder)
    return store.history.moves, store.history.position.view(), store.entries, store.preferences


class Killed(BaseException):
    pass


def kills(monkeypatch, prepare, work):
    """Yields the folder after a kill at each write, sync, rename and deletion of `work`. A write is left half done."""
    write_all = lines_file._write_all
    for moment in itertools.count():
        folder, calls = prepare(moment), itertools.count()

        def dying(real, calls=calls, moment=moment):
            def call(*arguments, **options):
                if (count := next(calls)) < moment:
                    return real(*arguments, **options)
                if real is write_all and count == moment:
                    arguments[0].write(arguments[1][: len(arguments[1]) // 2])
                raise Killed

            return call

        with monkeypatch.context() as patch:
            patch.setattr(lines_file, "_write_all", dying(write_all))
            for name in ("fsync", "replace", "unlink"):
                patch.setattr(os, name, dying(getattr(os, name)))
            try:
                work(folder)
            except Killed:
                pass
            else:
                assert moment > 3
                return
        # A dead process holds no lock.
        yield shutil.copytree(folder, folder.with_name(f"{folder.name}-left"))


@pytest.mark.slow
def test_looking_at_a_format_1_session_changes_nothing(tmp_path):
    folder = copy("spoken", tmp_path / "s")
    for command in (("show",), ("replay", "--check"), ("export", "--to", "md")):
        assert run(command[0], folder, *command[1:]).returncode == 0
    assert files_of(folder) == files_of(RELEASED / "spoken")


@pytest.mark.parametrize("name", NAMES)
def test_going_on_with_one_moves_its_free_text_out_of_the_journal_and_changes_nothing_else(tmp_path, name):
    folder = copy(name, tmp_path / "s")
    Store.open(GAMES, folder).close()
    was, now = Store.read(GAMES, RELEASED / name), Store.read(GAMES, folder)
    assert (was.header.format, now.header.format, whole(folder)) == (1, 2, whole(RELEASED / name))
    assert all(export(was, to, GAMES) == export(now, to, GAMES) for to in FORMATS if to != "script")
    texts = [text for text in now._texts.by_id.values() if len(text.split()) > 1]
    assert texts and not [text for text in texts if text in (folder / JOURNAL).read_text(encoding="utf-8")]


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_all_its_words_can_be_erased_and_the_count_stands(tmp_path, name):
    folder = copy(name, tmp_path / "s")
    before = Store.read(GAMES, folder)
    with facilitator.Session(folder) as session:
        session.say("Facilitator, forget the last hour.")
    after = Store.read(GAMES, folder)
    assert not (after.entries or any(after._texts.by_id.values()) or list(folder.glob("audio/*")))
    counts = ("coins", "roses", "tokens", "cards", "bid", "status", "alive")
    was, now = (
        [[getattr(seat, n, 0) for n in counts] for seat in each.history.position.view().players.values()]
        for each in (before, after)
    )
    assert was == now
    assert all(export(after, to, GAMES) is not None for to in FORMATS)
    facilitator.check_session(folder)


def test_the_x_card_reaches_the_words_of_its_moves_one_line_at_a_time(tmp_path):
    folder = copy("spoken", tmp_path / "s")
    with facilitator.Session(folder) as session:
        session.say("X card")
        assert "along the river" not in stored_text(folder) and not (folder / "audio/000020.flac").exists()
        while stakes := list(session.state["scene"]["stakes"].values()):
            assert "gone" in session.say("X card").said
            erased = stakes
        assert erased[0] not in stored_text(folder)
        assert session.say("Ruth: I drop out.").outcome == "acted"
    facilitator.check_session(folder)


def test_a_kill_at_any_moment_of_the_migration_spoils_nothing(tmp_path, monkeypatch):
    expected = whole(RELEASED / "spoken")
    formats = set()
    migrate = lambda folder: Store.open(GAMES, folder)  # noqa: E731
    for folder in kills(monkeypatch, lambda moment: copy("spoken", tmp_path / str(moment)), migrate):
        formats.add(Store.read(GAMES, folder).header.format)
        assert whole(folder) == expected
        Store.open(GAMES, folder).close()
        assert whole(folder) == expected and not list(folder.glob("*.new"))
    assert formats == {1, 2}


def test_a_kill_at_any_moment_of_an_erasure_leaves_it_not_begun_or_sure_to_finish(tmp_path, monkeypatch):
    first = copy("spoken", tmp_path / "first")
    with facilitator.Session(first) as session:
        session.say("Peter: Facilitator, my stakes are that he eats a centipede.")
        session.say("Facilitator, undo"), session.say("Facilitator, redo")
    erased, ends = shutil.copytree(first, tmp_path / "erased"), set()

    def erase(folder):
        with facilitator.Session(folder) as session:
            session._session.store.erase(30, {20, 21})

    erase(erased)
    assert "centipede" not in stored_text(erased)
    for folder in kills(monkeypatch, lambda moment: shutil.copytree(first, tmp_path / str(moment)), erase):
        ends.add(done := whole(folder) == whole(erased))
        assert done or whole(folder) == whole(first)
        Store.open(GAMES, folder).close()
        assert done != ("centipede" in str(files_of(folder))) and done != (folder / "audio/000020.flac").exists()
    assert ends == {True, False}


def test_words_whose_move_a_kill_kept_from_the_journal_do_not_stay(tmp_path):
    table("desert-rose/bidding", tmp_path).close()
    lines_file.append(tmp_path / TEXTS, '{"id":900,"text":"a centipede"}')
    Store.open(GAMES, tmp_path).close()
    assert "centipede" not in stored_text(tmp_path)


def test_lost_texts_are_named_and_recovered_as_erased(tmp_path):
    table("pilgrimage/new-threads", tmp_path / "s").close()
    (tmp_path / "s" / TEXTS).unlink()
    with pytest.raises(Damaged, match="missing from the file beside it"):
        Store.read(GAMES, tmp_path / "s")
    view = recover(GAMES, tmp_path / "s", tmp_path / "again").history.position.view()
    assert view.players["Anna"].roses == 1 and view.awaited[0].move == "name_trait"


@pytest.mark.parametrize("damaged", [1, 5, -3, -2, -1])
def test_recovering_keeps_the_tables_wishes_and_erasures_wherever_the_damage_is(tmp_path, damaged):
    session = table(folder=tmp_path / "s")
    say(session, *lines("desert-rose", "bidding"), "Peter: F, my stakes are that he eats a centipede.", "X card")
    say(session, "F, rule out spiders", "F, off the record")
    session.close()
    rows = (tmp_path / "s" / JOURNAL).read_bytes().splitlines(keepends=True)
    rows[damaged] = b"junk\n"
    (tmp_path / "s" / JOURNAL).write_bytes(b"".join(rows))
    wishes = recover(GAMES, tmp_path / "s", tmp_path / "again").preferences
    assert (wishes.off_record, wishes.ruled_out) == (True, ("spiders",))
    assert "centipede" not in stored_text(tmp_path / "again")


def test_a_format_1_session_is_recovered_with_its_words_even_without_its_first_line(tmp_path):
    folder = copy("spoken", tmp_path / "s")
    (folder / JOURNAL).write_bytes(b"junk" + (folder / JOURNAL).read_bytes())
    recover(GAMES, folder, tmp_path / "again")
    assert whole(tmp_path / "again") == whole(RELEASED / "spoken")
    assert {*files_of(RELEASED / "spoken")} - {*files_of(tmp_path / "again")} == {
        folder.joinpath("expected.txt").relative_to(folder)
    }


def test_only_our_own_files_are_deleted(tmp_path):
    folder = copy("spoken", tmp_path / "s")
    theirs = {"audio/theme.flac", "audio/000001.flac", "voices/cast.txt", "expected.txt"}
    for name in theirs:
        (folder / name).write_text("mine")
    (folder / f"{TRANSCRIPT}.torn").write_text("ours")
    shelf.delete(folder)
    assert {path.as_posix() for path in files_of(folder)} == theirs
