"""What comes before and beside the game at a microphone: a sound check, consent, the tone, and learning voices."""

from typing import TYPE_CHECKING, Literal

from facilitator.core.game import View
from facilitator.core.table import PlayerRenamed
from facilitator.language.dialogue.meanings import Moves, Request
from facilitator.language.dialogue.understanding import Understanding
from facilitator.language.wording import Guide
from facilitator.session.reply import Reply
from facilitator.session.storage.store import Store

if TYPE_CHECKING:
    from facilitator.hearing.audio.sound import Audio
    from facilitator.hearing.speakers.voices import Voices

_MICROPHONE = Guide(
    step="microphone",
    who=(),
    task="Put the laptop in the middle of the table, and say something.",
    why="The level should move, and your words appear. Nothing is stored yet.",
    say=("can you hear me?",),
)
_CONSENT = Guide(
    step="consent",
    who=(),
    task="Does everyone agree to a transcript of the evening?",
    why="It is kept on this laptop. With “no”, only the moves are. “X card” erases the latest narration at any time.",
    why_needed=True,
    say=("yes", "no"),
)
_TONE = Guide(
    step="tone",
    who=(),
    task="Agree on the tone of tonight's story.",
    why="Solemn or silly, it goes best when all want the same. Suggestions and genre checks follow it.",
    say=("the tone is wistful, with a little comedy", "skip"),
)


class Welcome:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.step: Literal["microphone", "consent", "tone"] | None = None
        self.voices: Voices | None = None
        self.to_learn: list[str] = []

    def start(self, line: int) -> None:
        """Until the table has agreed, it is off the record."""
        self._store.prefer(line, "off_record", True)
        self.step = "microphone"

    def guide(self, view: View | None) -> Guide | None:
        if self.to_learn and view:
            passage = self._store.games[view.game].dialect.wording.passage
            task = f"{self.to_learn[0]}, read this aloud in your usual voice, while the others keep quiet:"
            say = ("skip", "skip the voices")
            return Guide(step="voice", who=(self.to_learn[0],), task=task, why=passage, why_needed=True, say=say)
        if self.step == "tone":
            return _TONE if view and not view.tone and not view.players else None
        return {"microphone": _MICROPHONE, "consent": _CONSENT, None: None}[self.step]

    def with_voices(self, guide: Guide, view: View | None) -> Guide:
        """The game's own guide, which also offers to learn the voices once a table at a microphone could begin."""
        ready = view is not None and any(each.move == "begin" for each in view.awaited)
        if not (view and ready and self.voices) or set(view.players) <= set(self.voices.names):
            return guide
        why = f"{guide.why} With your voices learnt first, I know who says “I”, and the transcript has your names."
        return guide.but(why=why, say=(*guide.say[:1], "learn our voices", *guide.say[1:]))

    def expected(self, view: View | None) -> tuple[str, ...]:
        if self.step in ("microphone", "consent"):
            return ("yes", "no", "skip", "hello")
        return ("skip",) if self.guide(view) else ()

    def hear(self, line: int, understood: Understanding, audio: "Audio | None", view: View | None) -> Reply | None:
        """None if the utterance is not for the welcome."""
        meaning = understood.meaning
        asked = meaning.intent.name if isinstance(meaning, Request) else None
        for_others = understood.reading.addressed and asked not in ("yes", "no", "skip", "hello")
        if self.to_learn and not for_others and asked != "x_card":
            return self._learn(audio, isinstance(meaning, Request) and asked == "skip" and meaning)
        if self.step == "tone" and asked == "skip":
            self.step = None
            return Reply("answered", "No tone for now. It can be set at any time.")
        if self.step not in ("microphone", "consent"):
            return None
        if isinstance(meaning, Moves) or asked in ("on_record", "off_record"):
            self.step = "tone"
        elif self.step == "microphone" and not for_others:
            self.step = "consent"
            return Reply("asked", f"I heard “{understood.words}”. {_CONSENT.task}", unkept=True)
        elif asked in ("yes", "no", "skip"):
            self._store.prefer(line, "off_record", asked != "yes")
            self.step = "tone"
            kept = "The evening is transcribed from here on." if asked == "yes" else "Only the moves will be kept."
            return Reply("answered", kept, unkept=True)
        return None

    def follow(self, reply: Reply) -> None:
        """Keeps the voices under the players' present names."""
        for event in reply.events:
            if isinstance(event, PlayerRenamed) and self.voices and event.was in self.voices.names:
                self.voices.rename(event.was, event.player)

    def learn(self, players: list[str]) -> str:
        if self.voices is None:
            return "Voices are learnt at the microphone or from a recording. When typing, start a line with “Name:”."
        if not players:
            return "Take your seats first."
        for player in set(players) & set(self.voices.names):
            self.voices.forget(player)
        self.to_learn = players
        return f"The voice prints stay in this session's folder. {players[0]}, read the lines on the screen."

    def forget_voices(self) -> str:
        if self.voices:
            for name in self.voices.names:
                self.voices.forget(name)
        return "No voice prints are kept."

    def _learn(self, audio: "Audio | None", skip: Request | bool) -> Reply | None:
        player = self.to_learn[0]
        if isinstance(skip, Request):
            self.to_learn = [] if skip.intent.get("all") else self.to_learn[1:]
            done = "Skipped."
        elif audio is None or self.voices is None:
            return None
        elif (needed_s := self.voices.enrol(player, audio)) > 0:
            return Reply("answered", f"Go on, {player}: about {max(round(needed_s), 1)} s more.", unkept=True)
        else:
            self.to_learn = self.to_learn[1:]
            done = f"I know {player}'s voice."
        return Reply(
            "answered", f"{done} {f'Now {self.to_learn[0]}.' if self.to_learn else 'On with the game.'}", unkept=True
        )
