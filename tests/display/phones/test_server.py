import socket
from contextlib import closing

import pytest

from facilitator.core.table import RenamePlayer, Sit
from facilitator.display.phones import app, limits
from facilitator.display.phones.server import Phones
from facilitator.errors import FacilitatorError
from facilitator.games import GAMES
from tests.display.evenings import PILGRIM_SEATS, ROSE_ANTES, ROSE_SEATS
from tests.display.phones.phone import Phone, answer, serving
from tests.tables import started

ASKS = (("GET", "/seat"), ("POST", "/claim"), ("POST", "/move"), ("POST", "/x-card"))


@pytest.fixture
def table():
    with serving(ROSE_SEATS) as table:
        yield table


def gets_nothing(phone):
    answers = [phone.ask(verb, path) for verb, path in ASKS]
    return all(status == 403 and list(body) == ["said"] for status, body in answers)


def test_a_seat_is_claimed_once_and_looking_claims_nothing(table):
    url = table.phones.links()["Mark"]
    preview, mark = Phone(url), Phone(url)
    assert preview.ask("GET", "/seat") == (200, {"invited": "Mark"})
    assert preview.move("pick_motive", motive="love")[0] == 403
    assert mark.ask("POST", "/claim")[0] == mark.ask("POST", "/claim")[0] == 200
    assert "Constance" in mark.page()
    assert gets_nothing(preview)
    assert list(table.phones.links()) == ["Shelly", "Luke"]


def test_a_wrong_link_or_another_seats_key_gets_nothing(table):
    mark, luke = table.seat("Mark"), table.seat("Luke")
    for link in ("", "x" * 22, mark.link[:-1], "é", luke.link):
        mark.link = link
        assert gets_nothing(mark)


def test_a_reissue_cuts_off_the_old_phone_even_while_it_waits(table):
    old = table.seat("Mark")
    waiting = old.wait()
    table.phones.reissue("Mark")
    assert answer(waiting)[0] == 403
    assert gets_nothing(old)
    assert "Constance" in table.seat("Mark").page()
    with pytest.raises(FacilitatorError, match="Nobody has no seat"):
        table.phones.reissue("Nobody")


def test_a_waiting_phone_hears_of_a_move_and_of_the_end():
    with serving(ROSE_SEATS, sees_them_off=True) as table:
        mark = table.seat("Mark")
        waiting = mark.wait()
        table.say("Facilitator, begin.")
        assert "Your tokens" in answer(waiting)[1]["html"]
        waiting = mark.wait()
    assert answer(waiting)[0] == 410
    with pytest.raises(ConnectionError):
        mark.page()


def test_only_a_seats_own_phone_gets_the_story(table):
    mark, luke = table.seat("Mark"), table.seat("Luke")
    assert table.phones.say_good_night("<p>Once", within_s=0) == ["Mark", "Luke"]
    assert mark.ask("GET", "/seat") == (410, {"said": "The evening has ended.", "story": "<p>Once"})
    luke.key = mark.key
    assert gets_nothing(luke)
    assert table.phones.say_good_night("<p>Once", within_s=0.2) == ["Luke"]


def test_a_seats_page_does_not_depend_on_the_others_secrets():
    def pages(seed, motive):
        with serving(ROSE_SEATS, seed) as table:
            mark, shelly = table.seat("Mark"), table.seat("Shelly")
            assert mark.move("pick_motive", motive="love")[0] == shelly.move("pick_motive", motive=motive)[0] == 200
            table.say(ROSE_ANTES.removeprefix(ROSE_SEATS) + "Mark: Facilitator, I drop out.")
            refusals = [mark.move(move, card=1, player="Shelly") for move in ("cash", "show", "bid")]
            assert {status for status, _ in refusals} == {409}
            return (mark.ask("GET", "/seat"), refusals), shelly.page()

    (mark, shelly), (mark_again, shelly_again) = pages(1, "rivalry"), pages(2, "loyalty")
    assert mark == mark_again
    assert shelly != shelly_again


def test_a_phone_moves_only_for_its_seat_and_only_in_the_ways_offered(table):
    mark = table.seat("Mark")
    assert mark.move("pick_motive", motive="love", player="Luke")[0] == 200
    assert [table.loop.position.view(name).motive for name in ("Mark", "Luke")] == ["love", None]
    before = table.loop.position
    assert {mark.move(move)[0] for move in ("begin", "leave", "undo", "play_card_unseen", "")} == {400}
    assert table.loop.position is before


def test_secret_moves_and_refusals_stay_off_the_console(table):
    mark, heard = table.seat("Mark"), []
    table.loop.on_reply.append(heard.append)
    assert mark.move("cash", card=1)[0] == 409
    assert heard == []
    mark.move("pick_motive", motive="rivalry")
    assert "rivalry" not in str([reply.record for reply in heard]).lower()


def test_a_setting_card_is_played_unseen_and_the_game_master_has_a_seat():
    with serving(
        f"{PILGRIM_SEATS}Facilitator, Nadia is the Game Master.\nFacilitator, start the setting game."
    ) as table:
        eric, jody, nadia = map(table.seat, ("Eric", "Jody", "Nadia"))
        assert eric.move("play_card_unseen", rank=1, items="zeppelins, looms")[0] == 409
        assert eric.move("play_card_unseen", rank=3, items="zeppelins,\x1b looms\n")[0] == 200
        assert "zeppelins, looms" in eric.page()
        assert "zeppelins" not in jody.page() + nadia.page() + repr(table.loop.screen)
        jody.move("play_card_unseen", rank=2)
        nadia.move("play_card_unseen", rank=1, items="oars")
        assert "Technology: zeppelins, looms" in jody.page()


def test_the_x_card_names_nobody_and_two_taps_at_once_erase_one_narration(table):
    mark, luke, heard = table.seat("Mark"), table.seat("Luke"), []
    table.say("Shelly: The sand is warm.\nShelly: A spider drops on you.")
    table.loop.on_reply.append(heard.append)
    assert mark.ask("POST", "/x-card")[0] == luke.ask("POST", "/x-card")[0] == 200
    assert [line.words for line in table.session.store.lines if line.is_talk] == ["The sand is warm."]
    assert [(reply.speaker, "Mark" in reply.said) for reply in heard] == [(None, False)]


def test_a_phone_follows_a_renaming_and_its_undo(table):
    mark = table.seat("Mark")
    table.loop.make([RenamePlayer(player="Mark", name="Marc"), Sit(player="Mark", character="Other")]).result()
    assert "Marc" in mark.page() and '<h1 dir="auto">Constance' in mark.page()
    newcomer = table.seat("Mark")
    table.say("Facilitator, undo.")
    assert '<h1 dir="auto">Constance' in mark.page()
    assert gets_nothing(newcomer)
    table.say("Facilitator, redo.")
    assert '<h1 dir="auto">Constance' in mark.page()


def test_an_undo_does_not_bring_back_a_phone_that_was_cut_off(table):
    thief = table.seat("Mark")
    table.say("Facilitator, correct Mark's name to Marc.")
    table.phones.reissue("Marc")
    table.say("Facilitator, undo.")
    assert gets_nothing(thief)


def test_a_seat_that_is_undone_takes_its_link_with_it(table):
    table.say("Facilitator, Nadia plays Orrin.")
    nadia = table.seat("Nadia")
    table.say("Facilitator, undo.\nFacilitator, Nadia plays Zahra.")
    assert gets_nothing(nadia)
    assert "Zahra" in table.seat("Nadia").page()


@pytest.mark.parametrize("card", ["-1", "two", "1.5", "²", "9" * 5000])
def test_a_bad_number_is_refused_with_the_remedy(table, card):
    status, body = table.seat("Mark").move("cash", card=card)
    assert (status, "whole one" in body["said"]) == (400, True)


def test_a_large_or_stalled_request_is_refused(table, monkeypatch):
    mark, large = table.seat("Mark"), b"x" * (limits.MAX_BODY_BYTES + 1)
    status, body = mark.ask("POST", "/move", large)
    assert (status, "8,192 bytes" in body["said"]) == (413, True)
    assert mark.ask("POST", "/move", iter([large]))[0] == 413
    assert mark.ask("POST", "/move", b"\xff\xfe=%%%")[0] == 400
    monkeypatch.setattr(limits, "BODY_WITHIN_S", 0.05)
    with socket.create_connection(("127.0.0.1", mark.port), 30) as stalled:
        head = f"POST /move HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {mark.link}.{mark.key}\r\nContent-Length: 9"
        stalled.sendall(f"{head}\r\n\r\n".encode())
        assert stalled.recv(12) == b"HTTP/1.1 408"


def test_too_many_moves_or_requests_are_refused(monkeypatch):
    for name, value in (("MOVES_AT_ONCE", 2), ("MOVES_PER_S", 0), ("REQUESTS_AT_ONCE", 7), ("REQUESTS_PER_S", 0)):
        monkeypatch.setattr(limits, name, value)
    with serving(ROSE_SEATS) as table:
        mark, luke = table.seat("Mark"), table.seat("Luke")
        assert [phone.move("pick_motive", motive="love")[0] for phone in (mark, mark, mark, luke)] == [
            200,
            200,
            429,
            200,
        ]
        assert [luke.ask("GET", "/seat")[0] for _ in range(2)] == [200, 429]


def test_a_rate_recovers_with_time():
    now = [0.0]
    rate = limits.Rate(2, 1.0, lambda: now[0])
    assert [rate.allows("a") for _ in range(3)] == [True, True, False]
    now[0] = 100
    assert [rate.allows("a") for _ in range(3)] == [True, True, False]


def test_a_fault_tells_the_phone_nothing_and_the_game_goes_on(table, monkeypatch):
    mark = table.seat("Mark")
    with monkeypatch.context() as patch:
        patch.setattr(app, "page", lambda *_: {}["a secret"])
        status, body = mark.ask("GET", "/seat")
        assert (status, "secret" in body["said"]) == (500, False)
        mark.send("POST", "/move", "move=pick_motive&motive=love").close()
        table.say("Facilitator, begin.")
    assert "Your tokens" in mark.page()


@pytest.mark.parametrize("path", ["/", "/phone.js", "/seat", "/elsewhere"])
def test_every_answer_has_the_strict_policy(table, path):
    with closing(table.seat("Mark").send("GET", path)) as connection:
        headers = connection.getresponse().headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self'; style-src 'self'")
    assert headers["Cache-Control"] == "no-store"


def test_a_port_that_is_taken_or_impossible_is_named(table):
    for port in (table.seat("Mark").port, 70_000):
        with pytest.raises(FacilitatorError, match=f"port {port}"), Phones(table.loop, GAMES, "127.0.0.1", port):
            pass


def test_plain_lines_print_the_links_whenever_the_codes_are_asked_for():
    asked = "Facilitator, show the phone codes.\nFacilitator, status.\n"
    with started("play", "--typed", "--plain", "--phones", "--host", "127.0.0.1") as playing:
        playing.stdin.write(ROSE_SEATS)
        links = []
        for said in ("", asked, asked):
            playing.stdin.write(said)
            playing.stdin.flush()
            links.append(next(line for line in playing.stderr if line.startswith("Luke's phone: http")))
        assert len(set(links)) == 1 and "Luke's phone" not in playing.communicate()[1]
