from facilitator.advice.shapes import Advice, Option
from facilitator.display.plain import lines
from facilitator.language.wording import addressed, hinted, unaddressed
from facilitator.session.advising import told
from facilitator.session.reply import Reply

HINTS = (unaddressed("I bid", "I'll raise"), addressed("finale", "let's skip it"), *map(unaddressed, "cd"))
GUIDE = hinted(step="bid", who=("Tad",), task="Tad: bid.", why="Because.", say=HINTS)


def test_narration_is_echoed_unless_it_is_not_kept():
    reply = Reply("narration", speaker="Tad", heard="I run.")
    assert lines(reply, None, "Keeper") == ["Tad: I run."]
    assert lines(Reply("narration", unkept=True), None, "Keeper") == []


def test_a_new_guide_is_told_briefly():
    assert lines(Reply("acted", "Jo antes."), GUIDE, "Keeper") == [
        "Keeper: Jo antes.",
        "Next: Tad: bid.",
        "Say “I'll raise”, “Keeper, let's skip it” or “C”.",
    ]


def test_a_task_that_was_just_said_is_not_said_twice():
    assert lines(Reply("answered", "Tad: bid."), GUIDE.but(say=()), "Keeper") == ["Keeper: Tad: bid."]


def test_the_passage_to_read_and_the_terms_of_consent_are_given():
    assert "Because." in lines(Reply("answered"), GUIDE.but(why_needed=True), "Keeper")


def test_each_suggestion_has_a_line():
    advice = Advice(kind="trait", source="llm", options=(Option(text="Brave", hook="she stayed"), Option(text="Wary")))
    assert lines(Reply("acted", f"Won. {told(advice)}", advice=advice), None, "Keeper") == [
        "Keeper: Won.",
        "Keeper: Language model:",
        "1. Brave (she stayed)",
        "2. Wary",
        "To take one, say “Keeper, take the first one”.",
    ]


def test_an_offer_says_how_to_take_it():
    assert lines(Reply("narration", offer="roll the dice"), None, "Keeper") == [
        "Offered: “roll the dice”. To make that move, say “Keeper, take that”."
    ]


def test_markup_stays_and_control_characters_go():
    reply = Reply("answered", "[/x]\x1b[2J\na · b", speaker="\u202eTad", heard="\x07hi")
    assert lines(reply, None, "Keeper") == ["Tad: hi", "Keeper: [/x] [2J a, b"]
