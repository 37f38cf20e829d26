"""The chronicle of a game of Pilgrimage."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from facilitator.core.game import Event
from facilitator.display.chronicle.chronicler import Chronicler
from facilitator.display.chronicle.story import (
    Beat,
    Fate,
    Member,
    Node,
    Outline,
    Outlines,
    Part,
    Story,
    ToldScene,
    details,
)
from facilitator.games.pilgrimage.rules import events as ev
from facilitator.games.pilgrimage.rules.lists import WINNING_FACE
from facilitator.games.pilgrimage.rules.pieces import Memory, Trait, Tree
from facilitator.games.pilgrimage.rules.view import PilgrimageView, SceneView
from facilitator.games.pilgrimage.wording import names
from facilitator.games.pilgrimage.world import setting_of
from facilitator.text import listed

_FATES = {
    "enlightened": "stayed as an Enlightened Being",
    "passed": "passed through the door",
    "redeemed": "left the path to seek redemption",
}

# Besides the dice and the outcome, these are worth a place in a scene's one line of mechanics.
_LASTING = (ev.TraitGained, ev.Jumped, ev.Invited, ev.Reborn)

_KEY: dict[Fate, str] = {
    "won": "a rose won",
    "lost": "a memory lost",
    "open": "a thread not followed",
    "yielded": "one yielded for a coin",
}


class PilgrimageChronicler(Chronicler):
    new_life = (ev.Reborn,)
    everyone_plays = False

    def __init__(self, events: Iterable[Event]) -> None:
        coming = list(events)
        super().__init__(coming)
        corrected = (each.trait for each in coming if isinstance(each, ev.TraitCorrected))
        self._traits = {trait.number: trait.name for trait in corrected if trait.name}
        self._names: dict[int, str] = {}
        """Whose memory each scene was."""
        self._former: dict[str, list[Member]] = {}
        """Each player's characters from before a rebirth."""
        self._look_back: Callable[[], PilgrimageView] | None = None

    def record(self, event: Event, look: Callable[[], PilgrimageView]) -> None:
        if isinstance(event, ev.Reborn) and self._look_back:
            gone = _member(event.player, self._look_back(), f"reborn as {event.character}")
            self._former.setdefault(event.player, []).append(gone)
        self._look_back = look
        match event:
            case ev.Began():
                self.parts.append(Part("The pilgrimage", [ToldScene()]))
            case ev.TurnBegan() if self.scene.number != event.scene or not self.scene.title:
                self.hand_over(ToldScene(event.scene, f"{self.name(event.player)}’s turn"), event.player)
            case ev.Enlightened():
                stays = f"{self.name(event.player)} stays as an Enlightened Being."
                self.tell(stays, gist=stays)
                # It uses up no scene, so the next player's has the same number.
                self.scene.number, self.scene.title = None, ""
            case ev.TurnSetAside():
                if event.begun:
                    self.tell("The scene is set aside.")
                self.scene.number, self.scene.title = None, ""
            case ev.SceneWon() | ev.SceneLost():
                self._settle(event.memory, look())
            case ev.StepsClimbed():
                self.scene.title = f"{self.name(event.player)} at the Palace at the End of Time"
            case ev.DiceRolled() | ev.DiceReported():
                dice = tuple((face, face >= WINNING_FACE) for face in event.faces)
                roll = "The coins are rolled" if event.coins else f"{self.name(event.player)} rolls"
                gist = f"{'The coins show' if event.coins else roll} {listed(event.faces)}."
                self.scene.beats.append(Beat("move", roll, dice=dice, gist=gist))
            case ev.HelpGiven():
                self.bring_in(event.player)
                self.tell(f"{self.name(event.player)} enters the memory to help.")
            case ev.DoorPassed():
                self.conclude("won", f"{self.name(event.player)} passes through the door.")
            case ev.Redeemed():
                self.conclude("lost", f"{self.name(event.player)} leaves the path to seek redemption.")
            case ev.RoseLaid():
                laid = f"{self.name(event.player)} lays {names.rose(event.rose)} on step {event.step}"
                if event.text:
                    self.quote(laid, event.text)
                else:
                    self.tell(f"{laid}.")
            case ev.LessonTold():
                self.quote(f"The lesson of “{event.trait}”", event.text)
            case _ if text := self._in_scene(event) or self._on_path(event):
                self.tell(text, gist=text if isinstance(event, _LASTING) else "")

    def _settle(self, memory: Memory, view: PilgrimageView) -> None:
        name = self._names[memory.scene] = self.name(memory.player)
        self.scene.title = f"{name} and the Rose of {memory.rose}"
        self._describe(memory, view)
        if memory.won:
            self.conclude("won", f"{name} wins the Rose of {memory.rose}.")
        else:
            self.conclude("lost", f"The Rose of {memory.rose} slips away from {name}.")

    def _describe(self, scene: Memory | SceneView, view: PilgrimageView) -> None:
        self.scene.details = details(
            ("Age", scene.age),
            ("Theme", scene.word and f"{scene.word}, from the {scene.direction}"),
            ("Place", scene.place),
            ("At stake", scene.stakes),
            ("Antagonist", scene.direction and view.antagonist),
        )
        self.scene.premise = details(("Age", scene.age), ("Place", scene.place), ("At stake", scene.stakes))

    def _trait(self, trait: Trait) -> str:
        return f"“{self._traits.get(trait.number, trait.name) or '…'}”"

    def _in_scene(self, event: Event) -> str | None:
        name = self.name(dict(event).get("player", ""))
        match event:
            case ev.TraitUsed():
                return f"{self._trait(event.trait)} {'helps' if event.trait.positive else 'hinders'}."
            case ev.TraitLeftOut():
                return f"{self._trait(event.trait)} is left out."
            case ev.TraitRuled():
                return f"So rules {event.player}, the antagonist."
            case ev.CoinSpent():
                whom = f" to call on {self.name(event.helper)}" if event.helper else ""
                return f"{name} spends {names.coins(event.count)} from the plate{whom}."
            case ev.HelperCalled():
                return f"{name} calls on {self.name(event.helper)}."
            case ev.OwnCoinSpent():
                return f"{name} spends {names.coins(event.count)} of their own."
            case ev.CoinGiven():
                return f"{name} gives {self.name(event.to)} {names.coins(event.count)}."
            case ev.HelpRefused():
                return f"{name} refuses to help."
            case ev.DiceLent():
                return f"{name} lends {self.name(event.to)} {names.dice(event.count)}."
            case ev.TraitGained() if not event.held:
                kind = "positive" if event.trait.positive else "negative"
                gainers = listed((name, *map(self.name, event.sharers)))
                return f"{gainers} {'gain' if event.sharers else 'gains'} the {kind} trait {self._trait(event.trait)}."
        return None

    def _on_path(self, event: Event) -> str | None:
        name = self.name(dict(event).get("player", ""))
        match event:
            case ev.Jumped():
                return f"{name} jumps to {self.name(event.host)}’s thread."
            case ev.Invited():
                return f"{name} invites {self.name(event.guest)} to share one thread."
            case ev.TraitsShared() if event.traits:
                return f"{self.name(event.to)} takes {listed(map(self._trait, event.traits))} from {name}."
            case ev.Reborn():
                return f"{name} is gone, and is reborn as {event.character}."
            case ev.RoseGained():
                return f"{name} gains an extra rose."
            case ev.RoseLost():
                return f"{name} loses {names.rose(event.rose.name)}."
            case ev.FellBack():
                return f"{name} is a pilgrim once more."
        return None

    def finish(self, story: Story, view: PilgrimageView) -> Story:
        if view.scene and view.scene.won is None:
            self._describe(view.scene, view)
        threads = [self._thread(tree) for tree in view.trees]
        return replace(
            story,
            name=f"The Pilgrimage of {listed(each.character for each in view.players.values())}" * bool(view.players),
            world=details(("Tone", view.tone), *setting_of(view), ("Game Master", view.game_master)),
            cast=[each for name in view.players for each in (*self._former.get(name, ()), _member(name, view))],
            outlines=Outlines("The threads", "thread", _KEY, threads) if threads else None,
        )

    def _thread(self, tree: Tree) -> Outline:
        pilgrims = list(dict.fromkeys(self._names[memory.scene] for memory in tree.memories))
        return Outline(listed(pilgrims), list(self._nodes(tree, shared=len(pilgrims) > 1)))

    def _nodes(self, tree: Tree, shared: bool) -> Iterator[Node]:
        by_scene = {memory.scene: memory for memory in tree.memories}
        waiting = [(tree.memories[0], 0)]
        while waiting:
            memory, depth = waiting.pop()
            whose = f"{self._names[memory.scene]}, " if shared else ""
            note = f"scene {memory.scene}: {whose}{memory.age}; {memory.direction}, {memory.word}"
            yield Node(depth, "won" if memory.won else "lost", f"Rose of {memory.rose}", note)
            for thread in memory.threads:
                if thread.scene not in by_scene:
                    yield Node(depth + 1, thread.fate, f"{thread.direction}, {thread.word}")
            followed = [by_scene[thread.scene] for thread in memory.threads if thread.scene in by_scene]
            waiting += [(each, depth + 1) for each in sorted(followed, key=lambda each: -each.scene)]


def _member(name: str, view: PilgrimageView, fate: str = "") -> Member:
    sheet = view.players[name]
    roses = (f"{rose.name} ({rose.age})" if rose.name else "an extra rose" for rose in sheet.captured)
    return Member(
        sheet.character,
        name,
        details(
            ("Born", sheet.birth),
            ("Direction", sheet.direction),
            ("Roses", ", ".join(roses)),
            ("Positive traits", ", ".join(sheet.positive)),
            ("Negative traits", ", ".join(sheet.negative)),
            ("Fate", fate or _FATES.get(sheet.status)),
        ),
    )
