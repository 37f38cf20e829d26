"""For a table that has gone on without the facilitator: the moves that would bring it up to them."""

from dataclasses import replace

from facilitator.language import speech
from facilitator.language.dialogue.attempts import resolve
from facilitator.language.dialogue.meanings import Attempt, Meaning, Moves, Offer, Question, Situation, Talk
from facilitator.language.grammar.phrases import Grammar
from facilitator.language.reading.plainly import read_plain

_MOST_STEPS = 5
_GONE_ON = "It sounds as if you have gone on without me."


def catch_up(stray: Attempt, grammar: Grammar, situation: Situation) -> Meaning:
    """`stray` is a move, plainly made, that the game is not ready for. The table is told only once."""
    context = situation.context
    if bridged := _bridged(stray, grammar, situation):
        attempt = replace(bridged.attempt, wanted=False)
        if context.told_behind:
            return Offer(bridged.commands, attempt)
        return Question(f"{_GONE_ON} Shall I catch up with “{attempt.quoted}”? Yes or no.", "behind", attempt)
    # One such line may be a slip.
    if context.strays and not context.told_behind:
        task = speech.guide(situation.view, situation.games).task
        return Question(f"{_GONE_ON} I am still waiting for this, and then for your moves again. {task}", "behind")
    return Talk()


def _bridged(stray: Attempt, grammar: Grammar, situation: Situation) -> Moves | None:
    """The steps that the table has taken for granted and, if the rules then allow it, the stray move."""
    view, dialect = situation.view, situation.dialect
    intent = stray.reading.intents[0]
    steps: list[tuple[str, str]] = []
    bridge = None

    def legal(sentences: list[tuple[str, str]]) -> Moves | None:
        reading = read_plain(grammar, sentences, addressed=True)
        meaning = resolve(replace(stray, reading=reading, wanted=True), situation) if reading else None
        return meaning if isinstance(meaning, Moves) and situation.foresee(meaning.commands, False) else None

    while view and dialect and len(steps) < _MOST_STEPS:
        step = dialect.taken_for_granted(view, intent.name, intent.get("player") or stray.voice.known)
        if not (step and (further := legal([*steps, step]))):
            break
        steps.append(step)
        view = situation.foresee(further.commands, False)
        if whole := legal([*steps, (intent.name, stray.reading.text[slice(*intent.span)])]):
            return whole
        bridge = further if view and any(each.move == intent.name for each in view.awaited) else None
    return bridge
