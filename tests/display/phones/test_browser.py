"""The pages in headless Chromium, at the size of a phone."""

import threading

import pytest
from playwright.sync_api import expect

from facilitator.core.table import Rename, RenamePlayer
from facilitator.display.story import pages
from facilitator.display.story.summaries import Summaries
from facilitator.display.story.tale import tale_of
from facilitator.games import GAMES
from facilitator.games.desert_rose.rules.cards import ANY_FOUR, WORTH
from facilitator.games.desert_rose.rules.commands import SetOrigin
from facilitator.games.desert_rose.wording import names
from facilitator.text import clean
from tests.display.browsers import PHONE
from tests.display.evenings import HOSTILE, HOSTILE_NAME, PILGRIM_SEATS, ROSE_ANTES, ROSE_SEATS, played, won_by
from tests.display.phones.phone import serving

expect.set_options(timeout=20_000)
PLAYERS = ("Mark", "Shelly", "Luke")


@pytest.fixture
def scan(browser):
    """Opens a link on a new phone, and fails the test on any script error or breach of the page's policy."""
    pages, faults = [], []

    def scan(url, claim=True, width=PHONE["viewport"]["width"]):
        pages.append(page := browser.new_page(**{**PHONE, "viewport": {**PHONE["viewport"], "width": width}}))
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(url.split("#")[0]) or faults.append(request.url))
        page.goto(url)
        if claim:
            page.get_by_role("button", name="Take this seat").tap()
            expect(page.locator("#who")).to_be_visible()
        return page

    yield scan
    for page in pages:
        page.close()
    assert faults == []


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).first.tap()


def test_three_seats_play_a_conflict_with_cards(scan):
    with serving(ROSE_SEATS) as table:
        mark, shelly, luke = phones = [scan(table.phones.links()[player]) for player in PLAYERS]
        mark.get_by_role("radio", name="Rivalry").check()
        tap(mark, "Pick this Motive")
        expect(mark.locator("#motive .face")).to_have_text("Rivalry")
        expect(mark.locator("#motive .face")).to_be_hidden()

        table.say("Facilitator, begin." + won_by("Mark", "Luke") + won_by("Shelly", "Mark") + won_by("Luke", "Shelly"))
        faces = [table.loop.position.view(player).hand[0].face for player in PLAYERS]
        for phone, face in zip(phones, faces, strict=True):
            expect(phone.locator("#hand .face")).to_have_text(names.card(face))
        assert len(set(faces)) == 3
        assert "Rivalry" not in shelly.content() + luke.content()

        before = table.loop.screen.view.players["Luke"].tokens
        tap(luke, "Cash", "Sure?")
        expect(luke.locator("#hand")).to_contain_text("No cards")
        assert table.loop.screen.view.players["Luke"].tokens == before + WORTH[faces[2]]

        tap(mark, "Show", "Sure?")
        expect(shelly.locator("#now")).to_contain_text(f"Mark shows card 1: {names.card(faces[0])}")

        table.say("Mark: Facilitator, I frame a scene.\nShelly: Facilitator, I ante.\nLuke: Facilitator, I ante.")
        table.say("Facilitator, start the bidding.")
        shelly.get_by_role("checkbox").check()
        tap(shelly, "One Empathy more", "Bid")
        tap(luke, "One Hedonism more", "One Hedonism more", "One Hedonism fewer", "Bid")
        mark.get_by_role("checkbox").check()
        tap(mark, "One Control more", "Bid")
        bids = [WORTH[faces[0]].total + 1, WORTH[faces[1]].total + 1, 1]
        for phone in phones:
            expect(phone.locator("#table td b")).to_have_text(list(map(str, bids)))
            assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

        table.say("Luke: Facilitator, I drop out.\nMark: Facilitator, I drop out.")
        expect(shelly.locator("#hand .face")).to_have_count(2)
        expect(mark.locator("#now")).to_contain_text("Shelly wins")


def test_the_any_four_card_is_cashed_as_chosen(scan):
    script = f"{ROSE_SEATS}Facilitator, begin.{won_by('Mark', 'Luke')}"
    seed = next(n for n in range(500) if played(script, n).store.history.position.view("Mark").hand[0].face == ANY_FOUR)
    with serving(script, seed) as table:
        mark = scan(table.phones.links()["Mark"])
        mark.get_by_text("Choose card 1’s tokens").tap()
        tap(mark, "One Peace more", "Cash", "Sure?")
        expect(mark.locator("#said")).to_contain_text("for 1 Peace and 3 Control")


def test_a_wrong_taken_or_reissued_link_gets_nothing_and_a_reload_keeps_the_seat(scan):
    with serving(ROSE_ANTES) as table:
        url = table.phones.links()["Mark"]
        mark = scan(url)
        mark.reload()
        expect(mark.locator("#who")).to_contain_text("Constance")
        others = [scan(each, claim=False) for each in (url, url + "x", url.split("#")[0])]
        table.phones.reissue("Mark")
        for phone in (mark, *others):
            expect(phone.locator("#door")).to_contain_text("No seat here")
            assert "Constance" not in phone.content()
        mark.goto(table.phones.links()["Mark"])
        tap(mark, "Take this seat")
        expect(mark.locator("#who")).to_contain_text("Constance")


def test_a_phone_that_slept_catches_up(scan):
    with serving(ROSE_ANTES) as table:
        shelly = scan(table.phones.links()["Shelly"])
        shelly.context.set_offline(True)
        table.say("Shelly: Facilitator, I bid one Empathy.")
        expect(shelly.locator("#offline")).to_be_visible()
        table.say("Mark: Facilitator, I drop out.")
        shelly.context.set_offline(False)
        expect(shelly.locator("#hand .face")).to_have_count(1)
        expect(shelly.locator("#offline")).to_be_hidden()


def test_a_setting_card_survives_others_moves_and_the_x_card_erases(scan):
    with serving(f"{PILGRIM_SEATS}Facilitator, start the setting game.\nJody: A spider drops on you.") as table:
        eric = scan(table.phones.links()["Eric"])
        eric.get_by_role("radio", name="3").check()
        eric.get_by_role("textbox").fill("<b>swords</b>, [/x]")
        table.say("Jody: Facilitator, I play card two: looms.")
        expect(eric.locator("#now")).to_contain_text("face down")
        tap(eric, "Lay this card")
        expect(eric.locator("#world")).to_contain_text("Technology: <b>swords</b>, [/x]")
        tap(eric, "X card", "Tap again")
        expect(eric.locator("#said")).to_contain_text("gone from the story")
        # The latest words are those on the card, and not the narration before them.
        expect(eric.locator("#world")).not_to_contain_text("swords")
        assert any("spider" in line.words for line in table.session.store.lines)


def test_markup_stays_text(scan):
    with serving(ROSE_SEATS) as table:
        moves = [Rename(player="Mark", character=HOSTILE_NAME), SetOrigin(player="Mark", text=HOSTILE)]
        assert table.loop.make([*moves, RenamePlayer(player="Mark", name="<i>Mark</i>")]).result().outcome == "acted"
        mark = scan(table.phones.links()["<i>Mark</i>"], claim=False)
        expect(mark.locator("#door-title")).to_have_text("<i>Mark</i>’s seat")
        tap(mark, "Take this seat")
        expect(mark.locator("#now")).to_contain_text(clean(HOSTILE))
        table.say("Facilitator, begin.")
        expect(mark.locator("#table")).to_contain_text(f"{clean(HOSTILE_NAME)} <i>Mark</i>")
        expect(mark.locator("#who")).to_contain_text(clean(HOSTILE))
        assert mark.locator("body script, body i").count() == 0


def test_printed_cards_are_named_on_a_phone(scan):
    script = f"{ROSE_SEATS}Facilitator, we're using the printed cards.\nFacilitator, begin." + won_by("Mark", "Luke")
    with serving(script) as table:
        mark = scan(table.phones.links()["Mark"])
        expect(mark.locator("#hand")).to_contain_text("You hold 1 payout card")
        mark.get_by_label("What is on the card").select_option(label="3 Peace")
        tap(mark, "Cash", "Sure?")
        expect(mark.locator("#hand")).to_contain_text("No cards")
        assert table.loop.screen.view.cards_used == ("3P",)

        table.say(
            "\n".join(
                f"Facilitator, {move}." for move in ("next act", "next act", "Mark frames a scene", "end the scene")
            )
        )
        mark.get_by_role("radio", name="It is the Rose").check()
        tap(mark, "Tell the table")
        expect(mark.locator("#who")).to_contain_text("You hold the Desert Rose")

        table.say("Facilitator, Luke drops out.\nFacilitator, Shelly drops out.")
        mark.get_by_text("Tell it to the table").tap()
        mark.get_by_role("radio", name="Rivalry").check()
        tap(mark, "This was my Motive")
        expect(mark.locator("#table")).to_contain_text("Mark: Rivalry")


def test_a_phone_that_is_between_requests_still_gets_the_closing_message(scan):
    with serving(ROSE_ANTES, sees_them_off=True) as table:
        phones = [scan(table.phones.links()[player]) for player in PLAYERS]
        # This one is slow to ask again after each answer.
        pause = "new Promise(go => setTimeout(go, 400))"
        phones[0].evaluate(f"() => {{ const ask = fetch; fetch = (...all) => {pause}.then(() => ask(...all)) }}")
        table.say("Facilitator, end the evening.")
    for phone in phones:
        expect(phone.locator("#door")).to_contain_text("Good night")
        expect(phone.get_by_role("button", name="Read the story")).to_be_hidden()


def test_a_phone_that_wakes_late_gets_the_story_and_keeps_it_once_the_laptop_is_gone(scan):
    with serving(f"{ROSE_ANTES}Mark: Constance slips past the guard and lifts the keys from his belt.") as table:
        mark = scan(table.phones.links()["Mark"])
        story = pages.html(tale_of(table.session.store, GAMES), Summaries(table.session.store))
        mark.context.set_offline(True)
        table.say("Facilitator, end the evening.")
        expect(mark.locator("#offline")).to_be_visible()
        assert table.phones.say_good_night(story, within_s=0.1) == ["Mark"]
        waiting = threading.Thread(target=table.phones.say_good_night, args=(story, 30))
        waiting.start()
        mark.context.set_offline(False)
        waiting.join()
    tap(mark, "Read the story")
    shown = mark.frame_locator("#story iframe")
    expect(shown.locator(".chapter")).to_contain_text("lifts the keys from his belt")
    expect(shown.locator("header")).to_have_css("text-align", "center")
    with mark.expect_download() as saved:
        mark.get_by_role("link", name="Save it").tap()
    assert saved.value.path().read_text(encoding="utf-8") == story


def test_a_half_entered_bid_lasts_through_others_moves_until_it_is_made(scan):
    with serving(ROSE_ANTES) as table:
        mark = scan(table.phones.links()["Mark"])
        table.say("Shelly: Facilitator, I bid one Empathy.")
        tap(mark, "One Control more", "One Control more")
        table.say("Luke: Facilitator, I give two Peace to Mark.")
        expect(mark.locator("#bid")).to_contain_text("Peace of 2")
        table.say("Facilitator, undo.\nFacilitator, undo.\nShelly: Facilitator, I bid one Control.")
        expect(mark.locator("#now")).to_contain_text("Shelly bids 1 Control")
        expect(mark.get_by_role("spinbutton", name="Control")).to_have_value("2")
        tap(mark, "Bid")
        expect(mark.locator("#said")).to_contain_text("Mark bids 2 Control")
        table.say("Shelly: Facilitator, I bid two Empathy.")
        expect(mark.get_by_role("spinbutton", name="Control")).to_have_value("0")


def test_the_setting_games_cards_stay_face_up_while_the_next_are_laid(scan):
    with serving(f"{PILGRIM_SEATS}Facilitator, start the setting game.") as table:
        eric = scan(table.phones.links()["Eric"])
        table.say("Jody: Facilitator, I play card two: looms.\nEric: Facilitator, I play card one: kites.")
        table.say("Jody: Facilitator, I play card three: hills.")
        expect(eric.locator("#now")).to_contain_text("face down")
        expect(eric.locator("#reveal p")).to_have_text(["Jody 2, wins: looms", "Eric 1: kites"])


def test_a_player_who_has_left_has_no_sheet_until_that_is_undone(scan):
    with serving(f"{ROSE_SEATS}Facilitator, begin.") as table:
        luke = scan(table.phones.links()["Luke"])
        table.say("Luke: Facilitator, I leave the game.")
        expect(luke.locator("#left")).to_contain_text("You have left")
        assert luke.locator("#sheet section").evaluate_all("all => all.map(each => each.id)") == ["who", "left"]
        table.say("Facilitator, undo.")
        expect(luke.locator("#tokens")).to_be_visible()


_BROKEN_WORDS = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
    while (walker.nextNode()) for (const word of walker.currentNode.data.matchAll(/\\w+/g)) {
        const range = new Range();
        range.setStart(walker.currentNode, word.index);
        range.setEnd(walker.currentNode, word.index + word[0].length);
        if (range.getClientRects().length > 1) broken.push(word[0]);
    }
    return broken;
}"""


@pytest.mark.parametrize("width", [320, 360])
def test_no_word_breaks_across_lines_on_a_narrow_phone(scan, width):
    with serving(f"{ROSE_ANTES}Shelly: Facilitator, I bid one Empathy.") as table:
        mark = scan(table.phones.links()["Mark"], width=width)
        expect(mark.locator("#bid")).to_contain_text("Hedonism")
        assert mark.evaluate(_BROKEN_WORDS) == []
        assert mark.evaluate("document.documentElement.scrollWidth") == width


def test_give_me_a_new_link_cuts_off_the_speakers_phone_at_once(scan):
    with serving(ROSE_ANTES) as table:
        mark = scan(table.phones.links()["Mark"])
        assert "whose link" in table.loop.type("Facilitator, give me a new link.").result().said
        table.say("Mark: Facilitator, give me a new link.")
        expect(mark.locator("#door")).to_contain_text("No seat here")
        assert "Mark" in table.phones.links()


def test_a_spoken_correction_holds_after_another_players_move_on_a_phone(scan):
    script = f"{ROSE_SEATS}Facilitator, begin.{won_by('Mark', 'Luke')}"
    with serving(f"{script}Shelly: Facilitator, I frame a scene.\nLuke: Facilitator, I ante.") as table:
        mark = scan(table.phones.links()["Mark"])
        table.say("Facilitator, start the bidding.\nLuke: Facilitator, I bid two Hedonism.")
        tap(mark, "Cash", "Sure?")
        expect(mark.locator("#hand")).to_contain_text("No cards")
        table.say("Luke: No, I said three.")
        expect(mark.locator("#table td b")).to_have_text(["out", "0", "3"])
        expect(mark.locator("#hand")).to_contain_text("No cards")
