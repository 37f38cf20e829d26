"""What the table does next, one step at a time, for people who have read no rulebook."""

from collections.abc import Iterator
from typing import NamedTuple

from facilitator.core.awaiting import waits_for
from facilitator.games.pilgrimage.rules import lists
from facilitator.games.pilgrimage.rules.view import PilgrimageView, SceneView
from facilitator.games.pilgrimage.wording import names
from facilitator.games.pilgrimage.wording.examples import example
from facilitator.language.wording import Guide, Hint, addressed, hinted, unaddressed
from facilitator.text import capitalised, counted, joined, listed

_MOST_TO_SAY = 6

_WHY = {
    "seats": (
        "You are old pilgrims who share a dream, each searching your own memories for the roses that open the Palace "
        "at the End of Time. Go round the table clockwise, and give each player's name and their character's."
    ),
    "setting": (
        "Seat anyone who is missing, and agree in a sentence on a world in which everyone hopes to reach the Palace. "
        "Directions and wealth are dealt when you begin. Six roses make a long game, and three a short one."
    ),
    "setting_card": (
        "You each have cards 1 to 8 for seven elements, so spend high ones on what you care about. A card holds as "
        "many wishes as its number. The highest card's go into the world, and its player may admit others."
    ),
    "thread": (
        "Each thread leads to another memory. Its word is the theme, and the player who holds its direction is your "
        "antagonist, who brings the trouble."
    ),
    "age_and_rose": (
        "A scene is a memory. Say when in life it happened and which rose, or kind of memory, you seek in it. Then "
        "tell where you are, and one new thing about the world."
    ),
    "vote": "A rose that is not on the list can be sought if most of the other players like it.",
    "compass": "A first memory has no thread to follow, so the compass picks the antagonist, who brings the trouble.",
    "word": "The word, from the list of the compass's direction, is the theme. Build the trouble on it.",
    "threshold": (
        "The antagonist describes trouble that fits the word, the rose and the age. Talk back and forth until "
        "something that could change the character is at stake. Then bring in the traits that matter, and roll: "
        "any 5 or 6 wins. A plate coin, spent first, buys a helper's die in case you fail."
    ),
    "call": "The dice failed, but a coin was spent. Tell how it passes to another character, and draws them in.",
    "answer": (
        "Help, and your coin is rolled as one more die. Refuse, and you keep the coin, but share the negative trait "
        "if the scene is lost."
    ),
    "coin_roll": "Tell how the help arrives. Each helper's coin is one die, and a 5 or 6 still wins the scene.",
    "good_trait": "Tell how the rose is found. What the memory taught is a trait, worth a die in later scenes.",
    "bad_trait": "Tell how it went wrong. The mark it left is a trait, which costs a die wherever it matters.",
    "threads": (
        "A won memory opens three more. Three directions each give one word from their list, to be the theme of the "
        "scene that lies that way."
    ),
    "stranded": (
        "Joining another's thread mixes half of each one's traits into the other: a jump costs half the plate, and "
        "an invitation adds three coins. Rebirth starts afresh. Redemption ends this character's journey."
    ),
    "steps": (
        "Climbing is the character's last scene. An Enlightened Being stays instead, to lend two dice each round, "
        "and gains or loses a rose with each scene lent to."
    ),
    "last_steps": "This is the character's last scene: describe the Palace at the End of Time, and its six steps.",
    "final": (
        "Lay a rose on each step, and say what kind of person this was. The others tell what each trait taught. "
        "Then describe the door, and what is left behind."
    ),
    "waiting": "Play goes on as soon as one of them is back. If they have gone for good, say that they leave.",
    "over": "Every character has passed through the door or woken to seek redemption. Thank you for playing.",
}


class _Step(NamedTuple):
    name: str
    who: tuple[str, ...]
    task: str
    moves: tuple[str | Hint, ...]
    """What to offer, in order: types of move, and hints as they stand."""

    @property
    def speaker(self) -> str | None:
        return next(iter(self.who), None)


def guide(view: PilgrimageView) -> Guide:
    step = _step(view)
    say = tuple(dict.fromkeys(_offers(step, view)))[:_MOST_TO_SAY]
    also = filter(None, (example(move, view, step.speaker) for move in view.awaited))
    return hinted(step=step.name, who=step.who, task=_task(step), why=_WHY[step.name], say=say, also=also)


def task(view: PilgrimageView) -> str:
    return _task(_step(view))


def prompt(view: PilgrimageView) -> str:
    """The task, and the first thing to say."""
    step = _step(view)
    first = next(_offers(step, view), None)
    return joined(_task(step), first and f"Say “{first.plain}”.")


def _task(step: _Step) -> str:
    return f"{listed(step.who)}: {step.task}" if step.who else capitalised(step.task)


def _offers(step: _Step, view: PilgrimageView) -> Iterator[Hint]:
    for name in step.moves:
        if isinstance(name, Hint):
            yield name
            continue
        found = list(filter(None, (example(move, view, step.speaker) for move in view.awaited if move.move == name)))
        # Everyone may veto, and one example of it is enough.
        yield from found[:1] if name == "veto" else found


def _step(view: PilgrimageView) -> _Step:
    if view.phase == "over":
        return _Step("over", (), "the pilgrimage is over.", ())
    if away := waits_for(view, "come_back"):
        return _Step("waiting", (), f"waiting for {listed(away, 'or')} to come back.", ("come_back",))
    if view.scene is None or view.active is None:
        return _setting_up(view)
    active = () if view.players[view.active].away or view.players[view.active].left else (view.active,)
    step = _PHASES[view.phase](view, view.scene, active)
    if "name_trait" in step.moves or not (nameless := waits_for(view, "name_trait")):
        return step
    # Play need not wait for a trait that was erased, so it is asked for beside whatever comes next.
    todo = f"name another trait for the one that was erased. Then {_task(step)}"
    return _Step(step.name, nameless, todo, ("name_trait", *step.moves))


def _setting_up(view: PilgrimageView) -> _Step:
    game = view.setting_game
    if game and game.element:
        todo = f"lay a card for {game.element}, with your wishes."
        waiting = [move for move in view.awaited if move.move == "play_card" and move.needed]
        cards = tuple(filter(None, (example(move, view) for move in waiting[:1])))
        return _Step("setting_card", waits_for(view, "play_card"), todo, (*cards, "admit", "veto", "end_setting_game"))
    if not names.move(view, "begin"):
        return _Step("seats", (), "say who plays whom, clockwise.", ("sit", "be_game_master"))
    todo = "when everyone is seated, begin." if view.setting else "seat everyone, outline a setting, and begin."
    setting = () if view.setting else ("set_setting", "start_setting_game")
    return _Step("setting", (), todo, ("begin", "sit", *setting, "tell_birth", "set_roses_needed"))


def _scene(view: PilgrimageView, scene: SceneView, active: tuple[str, ...]) -> _Step:
    asked = (*(() if scene.place else ("set_place",)), *(() if scene.fact else ("add_fact",)))
    if scene.proposal:
        todo = f"vote on the Rose of {scene.proposal.rose}."
        voters = waits_for(view, "vote")
        return _Step("vote", voters, todo, ("vote", *(unaddressed(f"{voter} votes no") for voter in voters[:1])))
    if "thread" in scene.missing:
        leads = view.players[active[0]].leads
        todo = f"follow a thread: {names.threads(leads, 'or')}." if len(leads) <= 3 else "follow an open thread."
        ways = [
            unaddressed(f"I follow the {lead.direction} thread", f"I'll follow the {lead.direction} thread")
            for lead in leads
            if len({each.parent for each in leads}) == 1
        ]
        return _Step("thread", active, todo, ("follow_thread", *ways))
    wanted = [part for part in ("age", "rose") if part in scene.missing]
    if wanted:
        todo = f"choose {listed({'age': 'an age', 'rose': 'a rose'}[part] for part in wanted)}."
        moves: list[str | Hint] = [name for name in ("choose_age", "seek_rose") if waits_for(view, name)]
        if "rose" in wanted and not names.roses_to_offer(view):
            # Four players need all 24 roses, so the last ones free may be those that are never suggested.
            moves += ["propose_rose", addressed("which roses are free")]
        return _Step("age_and_rose", active, todo, (*moves, *asked))
    if "compass" in scene.missing:
        return _Step("compass", active, "spin the compass.", ("spin", "report_compass", *asked))
    if "word" in scene.missing:
        todo = f"choose a word from the list for {scene.direction}."
        return _Step("word", waits_for(view, "choose_word"), todo, ("choose_word", addressed("suggest a word")))
    todo = f"play the memory until something is at stake, then roll ({names.pool(view.dice)})."
    who = (*active, view.antagonist) if view.antagonist else active
    answers = ("help", "refuse_help")
    stakes = () if scene.stakes else ("set_stakes",)
    moves = ["roll", "report_roll", *answers, *stakes, "use_trait", "spend_coin", "spend_own_coin", "lend_dice", *asked]
    return _Step("threshold", who, todo, tuple(moves))


def _rescue(view: PilgrimageView, scene: SceneView, active: tuple[str, ...]) -> _Step:
    if any(call.helper is None for call in scene.calls):
        return _Step("call", active, "name who gets the coin.", ("call_helper",))
    if silent := waits_for(view, "help"):
        return _Step("answer", silent, "help, or refuse and keep the coin.", ("help", "refuse_help"))
    helpers = tuple(dict.fromkeys(call.helper for call in scene.calls if call.helper and call.answer == "help"))
    here = tuple(helper for helper in helpers if not view.players[helper].away) or active
    return _Step("coin_roll", here, f"roll for the coins ({names.pool(view.dice)}).", ("roll", "report_roll"))


def _aftermath(view: PilgrimageView, scene: SceneView, active: tuple[str, ...]) -> _Step:
    if scene.trait is None:
        name, kind = ("good_trait", "positive") if scene.won else ("bad_trait", "negative")
        todo = f"tell how it ends, and name a {kind} trait{'' if active else f' for {view.active}'}."
        return _Step(name, active, todo, ("name_trait", addressed("suggest a trait"), "return_coin"))
    todo = f"give {counted(lists.NEW_THREADS - len(scene.threads), 'word')} for the new threads."
    return _Step("threads", waits_for(view, "name_thread"), todo, ("name_thread", addressed("suggest a word")))


def _stranded(view: PilgrimageView, scene: SceneView, active: tuple[str, ...]) -> _Step:
    moves = ("jump", "invite", "be_reborn", "seek_redemption")
    return _Step("stranded", active, "no thread is open, so choose a way on.", moves)


def _steps(view: PilgrimageView, scene: SceneView, active: tuple[str, ...]) -> _Step:
    if names.move(view, "stay_enlightened"):
        return _Step(
            "steps", active, "climb the steps, or stay to help the others.", ("climb_steps", "stay_enlightened")
        )
    return _Step("last_steps", active, "climb the steps of the Palace.", ("climb_steps", "seek_redemption"))


def _final(view: PilgrimageView, scene: SceneView, active: tuple[str, ...]) -> _Step:
    if names.move(view, "lay_rose"):
        todo = "lay your roses, hear the lessons, and pass through the door."
        return _Step("final", active, todo, ("lay_rose", "tell_lesson", "pass_door"))
    return _Step("final", active, "hear any last lessons, and pass through the door.", ("pass_door", "tell_lesson"))


_PHASES = {
    "scene": _scene,
    "stranded": _stranded,
    "rescue": _rescue,
    "aftermath": _aftermath,
    "steps": _steps,
    "final": _final,
}
