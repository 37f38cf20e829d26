"""Names, voices and the end of the evening."""

from dataclasses import replace

from facilitator.core.game import View
from facilitator.language.dialogue.meanings import Request
from facilitator.language.reading import names
from facilitator.session.effects import Attribute, ForgetVoices, Result, answered, preferring
from facilitator.session.evening import Evening


def end_evening(evening: Evening, request: Request) -> Result:
    return answered(evening.but(ended=True), "Good night. Everything is kept.")


def sounds_like(evening: Evening, request: Request) -> Result | str:
    name, sound = request.intent.get("known"), str(request.intent.get("sound"))
    if names.seated_as(sound, evening.view):
        return f"“{sound}” is a name at this table already."
    sounds = {**evening.preferences.sounds, sound: name}
    return preferring(evening, "sounds", sounds, f"When I hear “{sound}”, I will write {name}.")


def wake_word(evening: Evening, request: Request) -> Result | str:
    word = names.titled(str(request.intent.get("word")))
    fault = names.wake_word_fault(word, evening.view)
    return fault or preferring(evening, "wake_word", word, f"I now answer to “{word}”.")


def learn_voices(evening: Evening, request: Request, view: View) -> Result | str:
    players = (request.player,) if request.player else (*view.players, *view.others)
    if evening.welcome.voices is None:
        return "Voices are learnt at the microphone or from a recording. When typing, start a line with “Name:”."
    if not players:
        return "Take your seats first."
    said = f"The voice prints stay in this session's folder. {players[0]}, read the lines on the screen."
    return answered(evening.but(welcome=replace(evening.welcome, to_learn=players)), said, ForgetVoices(players))


def that_was(evening: Evening, request: Request) -> Result:
    return Result(evening, effects=(Attribute(str(request.intent.get("who"))),))


def forget_voices(evening: Evening, request: Request) -> Result:
    welcome = replace(evening.welcome, to_learn=())
    return answered(evening.but(welcome=welcome), "No voice prints are kept.", ForgetVoices())
