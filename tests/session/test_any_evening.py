"""Whatever is said, erased, undone or killed, in any order: words are kept exactly if the table wanted them kept.

Each utterance holds one word of its own. The model knows only the order in which things were spoken.
"""

import itertools
import shutil
import string
import tempfile
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from facilitator.advice.shapes import Usage
from facilitator.display.exports import FORMATS, export
from facilitator.display.phones.pages import News, page
from facilitator.games import GAMES
from facilitator.session import x_card
from facilitator.session.presenter import Presenter
from facilitator.session.privacy import Privacy
from facilitator.session.replay import check
from facilitator.session.session import Session
from facilitator.session.storage import copies
from facilitator.session.storage.store import Store
from facilitator.utterance import Utterance
from tests.tables import stored_text, table

MOVES = ("new in the world: the {} sleeps", "my trait is {}", "the tone is {}", "correct the last trait to {}")
SWITCHES = {"off the record": ("off", True), "take a break": ("break", True), "we're back": ("break", False)}
STEP_S = 10


@dataclass
class Said:
    word: str
    at_s: float
    private: bool
    erased: bool = False


class Adviser:
    """Notes all that a prompt could be made from."""

    usage = Usage()

    def __init__(self):
        self.told = ""

    def prefetch(self, view, memory):
        self.told += repr((view, memory))

    def reword(self, unclear, view, memory):
        self.told += repr((unclear, view, memory))
        return Future()

    def forget(self):
        self.told = ""

    close = forget


class Evenings(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.words = ("zq" + "".join(pair) + "x" for pair in itertools.product(string.ascii_lowercase, repeat=2))
        self.said, self.unheard, self.lost, self.private = [], [], [], set()
        self.now_s, self.just_tapped, self.private_until_s, self.forgotten_until_s = 1000.0, False, 0.0, 0.0
        self.sit(table("pilgrimage/trait", self.folder).store)

    def sit(self, store):
        self.adviser = Adviser()
        self.session = Session(store, self.adviser)
        self.session.advising.deliver_to(lambda ticket: None)
        self.presenter, self.reply = Presenter(self.session), None

    def tick(self, speech=True):
        self.now_s += STEP_S
        self.just_tapped &= not speech
        self.private_until_s = self.now_s if self.private else self.private_until_s
        return self.now_s

    def told(self, reply):
        self.reply = reply
        self.presenter.draw(reply)
        return reply

    def type(self, line):
        return self.told(self.session.say(f"Anna: {line}", self.tick()))

    def hear(self, text, at_s, late=False):
        utterance = Utterance(text=text, speaker="Peter", source="heard", late=late)
        return self.told(self.session.hear(utterance, span=(at_s, at_s + 2)))

    def new(self, at_s):
        self.said.append(Said(next(self.words), at_s, bool(self.private)))
        return self.said[-1]

    @initialize(rng=st.randoms(use_true_random=True))
    def shuffle(self, rng):
        self.rng = rng

    @rule()
    def anything(self):
        """One rule draws from them all. Given many, Hypothesis leaves most out of each run, and they must be mixed."""
        happen = [
            *((self.talk, how) for how in ("typed", "heard", "late", "late", "not understood")),
            *((self.recognise, which) for which in range(2) if self.unheard),
            *((self.move, move) for move in MOVES),
            *((self.only_a_move, line) for line in ("undo", "redo", "correct the plate to two", "repeat that", "why?")),
            *((self.x_card, how) for how in ("spoken", "typed", "tapped", "tapped")),
            *((self.forget, steps) for steps in (2,) if not self.session.evening.cards),
            *((self.switch, request) for request in (*SWITCHES, "back on the record", "back on the record")),
            (self.resume, self.rng.choice(["killed", "closed"])),
        ]
        action, how = self.rng.choice(happen)
        note(f"{action.__name__}({how!r})")
        action(how)

    def talk(self, how):
        said = self.new(self.now_s + STEP_S)
        if how == "late":
            self.unheard.append(said)
            self.tick()
            self.session.wait_for(tuple(each.at_s for each in self.unheard))
        elif how == "heard":
            self.hear(f"A {said.word} crosses the ford.", self.tick())
        else:
            self.type(
                f"A {said.word} crosses the ford." if how == "typed" else f"Facilitator, {said.word} it sideways?"
            )

    def recognise(self, which):
        said = self.unheard.pop(which % len(self.unheard))
        self.hear(f"A {said.word} crosses the ford.", said.at_s, late=True)

    def move(self, move):
        said = self.new(self.now_s + STEP_S)
        # Words that are given to a move are kept with it, even in private.
        said.private &= self.type(f"Facilitator, {move.format(said.word)}").outcome != "acted"

    def only_a_move(self, line):
        self.type(f"Facilitator, {line}")

    def x_card(self, how):
        # With speech outstanding, the reply could not tell whether the card stops at such a stretch as below.
        while self.unheard and self.forgotten_until_s and any(each.erased for each in self.unheard):
            self.recognise(0)
        if how == "tapped":
            reply, repeats, self.just_tapped = self.told(self.session.x_card(self.tick(False))), self.just_tapped, True
            if repeats:
                return
        else:
            reply = self.type("X card") if how == "typed" else self.hear("Sorry, can we X card that?", self.tick())
        latest = next((each for each in reversed(self.said) if not each.erased), None)
        # A private stretch of an earlier sitting left no trace, and the card may stop at it.
        stops = latest and latest.at_s < self.forgotten_until_s and not latest.private and "never stored" in reply.said
        if latest and not stops:
            latest.erased = True

    def forget(self, steps):
        self.type(f"Forget the last {steps * STEP_S + 5} seconds.")
        for each in self.said:
            each.erased |= each.at_s > self.now_s - steps * STEP_S - 5

    def switch(self, request):
        self.type(f"Facilitator, {request}")
        reason, on = SWITCHES.get(request, (None, False))
        self.private = {*self.private, reason} if on else self.private - {reason} if reason else set()

    def resume(self, how):
        killed = how == "killed"
        while self.unheard and (self.session.evening.cards or not killed):
            self.recognise(0)
        if killed:
            self.session.store._lock.release()
        else:
            self.session.close()
        self.lost += [each for each in self.said if each.private or each in self.unheard]
        self.said = [each for each in self.said if each not in self.lost]
        self.unheard, self.just_tapped = [], False
        self.forgotten_until_s = self.now_s + 1 if self.private else self.private_until_s
        self.sit(Store.open(GAMES, self.folder))

    def unwanted(self):
        # While a card waits for speech, it is not yet known which line it means.
        waits = bool(self.session.evening.cards)
        return [each.word for each in (*self.said, *self.lost) if each.private or (each.erased and not waits)]

    @invariant()
    def words_are_where_they_should_be(self):
        screen, files = self.presenter.draw(), stored_text(self.folder).lower()
        news = News(screen.guide.task, screen.guide.who, screen.last.said if screen.last else "")
        phone = page(GAMES["pilgrimage"].phone, self.session.store.history.position.view("Anna"), "Anna", news)
        places = SimpleNamespace(files=files, screen=screen, phone=phone, adviser=self.adviser.told, reply=self.reply)
        for place, text in vars(places).items():
            assert not [word for word in self.unwanted() if word in str(text).lower()], place
        wanted = [each.word for each in self.said if not (each.private or each.erased or each in self.unheard)]
        assert not [word for word in wanted if word not in files], "lost"

    def teardown(self):
        try:
            self.session.close()
            store = Store.read(GAMES, self.folder)
            exported = " ".join(export(store, to, GAMES) for to in FORMATS).lower()
            assert not [each.word for each in (*self.said, *self.lost) if each.private and each.word in exported]
            assert self.unheard or not [word for word in self.unwanted() if word in exported]
            assert store.history.position.view() == self.session.view
            assert check(store) is None
        finally:
            shutil.rmtree(self.folder)


def run(examples, **more):
    run_state_machine_as_test(
        Evenings, settings=settings(max_examples=examples, stateful_step_count=80, phases=[Phase.generate], **more)
    )


def test_words_are_kept_exactly_if_the_table_wanted_them_kept():
    run(10)


@pytest.mark.parametrize(
    ("owner", "name", "fault"),
    [
        (Privacy, "may_keep", lambda privacy, spoken: not privacy.private),
        (x_card, "_waits", lambda evening, card: False),
        (copies, "without", lambda text, erased: text),
    ],
    ids=["judged when recognised", "the card does not wait for speech", "announcements keep their copies"],
)
def test_it_finds_a_planted_fault(monkeypatch, owner, name, fault):
    monkeypatch.setattr(owner, name, fault)
    with pytest.raises(AssertionError):
        run(20, report_multiple_bugs=False)
