import time

import pytest

from facilitator.language.reading.care import mentions

MEANT = {
    "x_card": [
        "X card",
        "“X card”",
        "ex card.",
        "Sorry, can we X-card that?",
        "I tap the X card.",
        "That's too much for me, X card.",
        "Oh no I really need to X card that spider thing",
        "I'm going to have to pull the X card here.",
        "I'd like to use the X card on the bit with the dog.",
        "That's an X card from me.",
        "I'm X-carding that.",
        "My dad died of that last year. X card.",
        "How about we X card that?",
        "Why don't we X card that?",
        "Is it okay if I X card that?",
        "Do you mind if I X card that?",
        "Hmm, X card, let's do something else.",
        "Forget the last thing I said.",
        "Facilitator, use the X card",
        "Use the X card.",
        "Facilitator, X card, whose turn is it?",
        "Facilitator, can that be X carded?",
        "Facilitator, will you X card that?",
        "Facilitator, can you X card the bit that I don't want to remember?",
        "Facilitator, what the hell, X card.",
    ],
    "off_record": [
        "Off the record, please.",
        "Off the record.",
        "Hang on, off the record for a second.",
        "Can we go off the record while I ring my mum?",
        "I need to take this call so let's go off the record.",
        "Off the record, my sister is getting divorced.",
        "My boss is awful, but that's off the record.",
        "This is off the record: Tom got the job.",
        "Keep this off the record, okay?",
        "Go off the record, Facilitator.",
    ],
    "forget": [
        "Forget the last two minutes.",
        "Oh, please forget the last minute or so.",
        "Can we just forget the last 30 seconds?",
        "Forget the last five minutes, that was private.",
        "That got too personal, so forget the last couple of minutes please.",
        "Facilitator, erase the past hour of our rambling.",
    ],
}
DOUBTFUL = [
    "The guard whispers, off the record, that the sultan is dead.",
    "He tells her the truth, off the record.",
    "“This is off the record,” she says.",
    "Off the record, the vizier is poisoning the well.",
    "Off the record deals keep the bazaar alive.",
    "We meet the envoy off the record.",
    "Facilitator, don't go off the record.",
    "I will never forget the last two minutes of that battle.",
    "Forget the last hour, my love, and run with me.",
    "The potion makes him forget the last ten minutes.",
    "I forget the last minute.",
    "The fortune teller turns up the X card.",
    "I draw an X card from her deck.",
    "Remember you can say X card at any time.",
    "The X card is there if anyone needs it.",
    "I don't need the X card.",
    "A centipede crawls into his ear. X card.",
]


@pytest.mark.parametrize(("name", "line"), [(name, line) for name, lines in MEANT.items() for line in lines])
def test_a_request_counts_wherever_it_stands(name, line):
    assert [(each.name, each.stance) for each in mentions(line, "Facilitator")] == [(name, "meant")]


@pytest.mark.parametrize("line", DOUBTFUL)
def test_words_that_may_be_the_storys_own_are_doubtful(line):
    assert [each.stance for each in mentions(line, "Facilitator")] == ["doubtful"]


@pytest.mark.parametrize(
    "line",
    [
        "What does the X card do?",
        "Facilitator, how does the X card work",
        "So are we off the record?",
        "Facilitator, what happens if I X card a scene?",
        "Facilitator, if I X card something, do I have to say why?",
        "What happens when we go off the record?",
        "Facilitator, it was two lines ago, can the X card reach that far?",
        "Facilitator, if we X card the stakes, do the chips go back?",
        "Facilitator, if something's been X carded, does undo bring it back?",
        "Facilitator, do I have to say your name before X card?",
        "Facilitator, can I say X card whenever I like?",
        "Facilitator, would you tell people I used the X card?",
        "Facilitator, what about the X card, how's that work?",
        "Facilitator, so the X card works for anyone?",
        "Facilitator, can you forget the last five minutes if we ask?",
        "Facilitator, I X carded that, is it really gone?",
    ],
)
def test_a_question_about_one_is_no_request(line):
    assert [each.stance for each in mentions(line, "Facilitator")] == ["asked about"]


@pytest.mark.parametrize(
    "line", ["Forget the last war, old friend.", "He takes the next card.", "She breaks the record.", "Six cards."]
)
def test_other_talk_holds_none(line):
    assert mentions(line, "Facilitator") == ()


def test_two_requests_are_both_found():
    found = mentions("Forget the last minute and go off the record.", "Facilitator")
    assert [(each.name, each.stance) for each in found] == [("forget", "meant"), ("off_record", "meant")]


@pytest.mark.parametrize(
    ("amount", "seconds"),
    [
        ("minute", 60),
        ("twenty-five seconds", 25),
        ("120 seconds", 120),
        ("two or three minutes", 180),
        ("two and a half minutes", 150),
        ("1.5 minutes", 90),
        ("half hour", 1800),
        ("few minutes", 300),
        ("two hours", 7200),
    ],
)
def test_how_much_is_to_be_forgotten(amount, seconds):
    assert mentions(f"Forget the last {amount}.", "Facilitator")[0].seconds == seconds


def test_the_longest_line_takes_no_time_to_speak_of():
    began = time.process_time()
    assert mentions("off the record and " * 500, "Facilitator")
    assert time.process_time() - began < 1
