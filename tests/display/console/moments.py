"""Screens from real games, one for each phase and each state of the room."""

from dataclasses import replace
from functools import cache

from facilitator.advice.shapes import Advice, Option, Usage
from facilitator.session.advising import told
from facilitator.session.evening import Welcome
from facilitator.session.reply import Reply
from facilitator.session.screen import Ears, Peek
from tests.display.console.evening import Evening

LISTENING = Ears("listening", "Built-in Microphone")


def _roll(evening, face):
    faces = [face, *["two"] * (evening.screen.view.dice - 1)]
    evening.move(f"I rolled {', '.join(faces)}", speaker=evening.screen.guide.who[0])


def _play_to(evening, scene_number):
    """Four scenes in five are won."""
    while (view := evening.screen.view).scene_number < scene_number:
        if evening.screen.guide.step == "threshold":
            _roll(evening, "three" if view.scene_number % 5 == 2 and view.scene_number > 2 else "six")
        else:
            evening.follow()
    return evening.screen


def _pilgrimage():
    with Evening(3) as evening:
        evening.seat("Pilgrimage", 4)
        evening.move("the tone is wistful, with a little comedy", "Eric takes south", "Eric's wealth is three")
        yield "setup", evening.screen
        evening.move("start the setting game")
        for player, card in zip(
            evening.screen.view.players,
            ("three: sails, clocks, glass", "two: steam, ink", "one: kites", "five: bronze"),
            strict=True,
        ):
            evening.move(f"I play card {card}", speaker=player)
        evening.move("I play card four: salt flats", speaker="Jody")
        yield "setting-game", evening.screen
        evening.move("end the setting game", "the setting is a drowned empire of canals", "begin")
        yield "age-and-rose", evening.screen
        yield "word", evening.until("word")
        evening.until("threshold")
        _roll(evening, "six")
        yield "threads", evening.until("threads")
        yield "follow-thread", _play_to(evening, 13)
        evening.until("threshold")
        view = evening.screen.view
        helper = next(player for player in view.players if player not in (view.active, view.antagonist))
        evening.move("the place is the flooded library", "the stakes are whether the last map is saved")
        evening.move("new in the world: herons carry the mail")
        evening.tell(f"{view.antagonist}: The water is at the second shelf, and the keeper will not leave his ladder.")
        evening.tell(f"{view.active}: I tuck the map into my coat and wade back for him.")
        evening.move(f"use {view.players[view.active].positive[0]}", f"I spend a coin on {helper}")
        yield "threshold", evening.screen
        _roll(evening, "one")
        yield "rescue", evening.screen
        evening.move("I help", speaker=helper)
        _roll(evening, "five")
        yield "trait", evening.screen
        yield "steps", evening.until(lambda view: view.phase == "steps")
        evening.until("final")
        evening.follow()
        yield "final", evening.screen
        yield "over", evening.until("over")
    with Evening(5) as evening:
        evening.seat("Pilgrimage", 8)
        yield "eight-setup", evening.screen
        evening.until("threshold")
        _roll(evening, "one")
        yield "eight-stranded", evening.until("stranded")
        _play_to(evening, 30)
        yield "eight-threshold", evening.until("threshold")
        evening.ask("status")
        yield "eight-status", evening.screen


def _desert_rose():
    with Evening(1) as evening:
        evening.seat("The Desert Rose", 4)
        evening.follow()
        evening.move("my origin is a caravan guide", speaker="Eric")
        yield "setup", evening.screen
        yield "framing", evening.until("frame_act_1")
        yield "antes", evening.until("antes")
        evening.until(lambda view: view.act == 3 and view.phase == "framing")
        evening.until(
            lambda view: view.phase == "bidding" and any(c.back == "act3" for c in view.players[view.to_bid].held)
        )
        view = evening.screen.view
        card = next(card for card in view.players[view.to_bid].held if card.back == "act3")
        evening.move("I promise Brad half of whatever the shrine holds", speaker="Eric")
        evening.tell(f"{view.to_bid}: I let the lantern fall, and in the dark I am already past the guards.")
        evening.move(f"{evening.screen.guide.say[0]} and card {card.number}", speaker=view.to_bid)
        yield "bidding", evening.screen
        yield "outcome", evening.until(lambda view: view.phase == "outcome")
        yield "finale", evening.until("finale")
        evening.until("epilogue")
        evening.follow()
        yield "epilogue", evening.screen
        yield "over", evening.until("over")
    with Evening(4) as evening:
        evening.seat("The Desert Rose", 6)
        evening.move("white is Peace, red is Control, blue is Empathy, green is Hedonism")
        evening.until("oppose")
        for player in evening.screen.view.could_join:
            evening.move("I ante", speaker=player)
        evening.until("bid")
        for _ in range(4):
            evening.follow()
        yield "six-bidding", evening.screen
        evening.ask("what can I say")
        yield "six-what-can-i-say", evening.screen
    with Evening(1) as evening:
        evening.seat("The Desert Rose", 3)
        evening.move("we're using the printed cards", "white is Peace, red is Control")
        yield "printed-begin", evening.until("begin")
        evening.until(lambda view: view.act == 3 and view.phase == "bidding")
        yield "printed-bidding", evening.screen
        yield "printed-draw", evening.until("draw")
        yield "printed-motives", evening.until("tell_motives")


def _room():
    with Evening() as evening:
        yield (
            "choose-game",
            replace(evening.screen, ears=Ears("typing", "No microphone was found. Plug one in, and resume.")),
        )
        evening.loop.call(evening.session.welcome).result()
        yield "microphone", replace(evening.screen, pending="can you hear")
        evening.tell("can you hear me")
        yield "consent", evening.screen
        evening.tell("yes")
        evening.seat("Pilgrimage", 4)
        evening.loop.call(lambda: evening.session.change(welcome=Welcome(to_learn=("Eric",)))).result()
        yield "voice", evening.screen
        evening.ask("skip")
        playing = evening.until("good_trait")
        evening.ask("roll the dice")
        yield "refused", replace(evening.screen, ears=Ears("speaking"))
        evening.ask("take a break")
        yield "break", evening.screen
    options = (
        ("Sure-footed", "from the climb over the weir"),
        ("Keeps Promises", "she went back"),
        ("Wary", "he lied once"),
    )
    advice = Advice(kind="trait", source="llm", options=tuple(Option(text=text, hook=hook) for text, hook in options))
    usage = Usage(host="api.openai.com", leaves_machine=True, prompt_tokens=1180, completion_tokens=54)
    yield (
        "suggestions",
        replace(
            playing, advice=advice, last=Reply("answered", told(advice), advice=advice), usage=usage, keeps_audio=True
        ),
    )
    doubt = Advice(
        kind="genre", fits=False, note="A telephone is out of this world.", remedy="A runner could bring the news."
    )
    yield (
        "offer-and-doubt",
        replace(playing, offer="my trait is Brave", doubt=doubt, ears=Ears("listening", behind_s=3.2)),
    )
    asked = Reply("asked", "Who spends the coin?")
    yield (
        "question",
        replace(playing, last=asked, question=asked.said, pending="I spend a coin", pending_move=True, off_record=True),
    )
    yield (
        "microphone-lost",
        replace(
            playing,
            ears=Ears("trouble", "The microphone is gone. Plug it in again; typing still works."),
            notes=("The last record was cut short, and is set aside.",),
        ),
    )
    yield "look-away", replace(playing, peek=Peek("Jody", (), 3))
    yield "peek", replace(playing, peek=Peek("Jody", ("Motive: Love.", "Card 1: 2 Peace", "Card 2: any 4 tokens"), 8))


GROUPS = {"pilgrimage": _pilgrimage, "desert-rose": _desert_rose, "room": _room}


@cache
def moments(group):
    return {
        name: replace(screen, ears=LISTENING) if screen.ears == Ears() else screen for name, screen in GROUPS[group]()
    }
