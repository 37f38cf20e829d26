"""What the table is told to do next."""

from facilitator.language import speech
from facilitator.language.wording import Guide, hinted, unaddressed
from facilitator.session.evening import Evening
from facilitator.text import joined

_BREAK = Guide(step="break", who=(), task="On a break.", why="Nothing is stored.", say=("we're back",))
_MICROPHONE = hinted(
    step="microphone",
    who=(),
    task="Put the laptop in the middle of the table, and say something.",
    why="The level should move, and your words appear. Nothing is stored yet.",
    say=[unaddressed("can you hear me?")],
)
CONSENT = hinted(
    step="consent",
    who=(),
    task="Does everyone agree to a transcript of the evening?",
    why="It is kept on this laptop. With “no”, only the moves are. “X card” erases the latest words at any time.",
    say=map(unaddressed, ("yes", "no")),
).but(why_needed=True)
_TONE = hinted(
    step="tone",
    who=(),
    task="Agree on the tone of tonight's story.",
    why="Solemn or silly, it goes best when all want the same. Suggestions and genre checks follow it.",
    say=map(unaddressed, ("the tone is wistful, with a little comedy", "skip")),
)


def guide(evening: Evening) -> Guide:
    if evening.privacy.now("on_break"):
        return _BREAK
    return of_welcome(evening) or _with_voices(_of_the_game(evening), evening)


def _of_the_game(evening: Evening) -> Guide:
    """Without its explanation for a table that knows the rules, or that has a tip before it."""
    found, just_taught = (
        speech.guide(evening.view, evening.games),
        evening.tip and evening.tip in evening.last_said,
    )
    return found.but(why="") if evening.view and (just_taught or not evening.preferences.teaching) else found


def of_welcome(evening: Evening) -> Guide | None:
    welcome, view = evening.welcome, evening.view
    if welcome.to_learn and view:
        passage = evening.games[view.game].dialect.wording.passage
        task = f"{welcome.to_learn[0]}, read this aloud in your usual voice, while the others keep quiet:"
        say = map(unaddressed, ("skip", "skip the voices"))
        return hinted(step="voice", who=welcome.to_learn[:1], task=task, why=passage, say=say).but(why_needed=True)
    if welcome.step == "tone":
        return _TONE if view and not view.tone and not view.players else None
    return {"microphone": _MICROPHONE, "consent": CONSENT, None: None}[welcome.step]


def _with_voices(guide: Guide, evening: Evening) -> Guide:
    """The game's own guide, which also offers to learn the voices once a table at a microphone could begin."""
    view, voices = evening.view, evening.welcome.voices
    ready = view is not None and any(each.move == "begin" for each in view.awaited)
    if not (view and ready) or voices is None or set(view.players) <= set(voices):
        return guide
    why = joined(guide.why, "With your voices learnt first, I know who says “I”, and the transcript has your names.")
    return guide.but(why=why, say=(*guide.say[:1], "learn our voices", *guide.say[1:]))
