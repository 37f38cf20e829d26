"""What can be suggested and checked in The Desert Rose, and when."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path

from facilitator.advice.banks import bank
from facilitator.advice.briefs import Brief, Enquiry, GameAdvice, Idea, Invent, Limit, Limits, Manner
from facilitator.advice.reading import clipped, content
from facilitator.advice.shapes import Kind, Narrated
from facilitator.games.desert_rose.rules.scene import FESTIVAL, FINALE, Scene
from facilitator.games.desert_rose.rules.tokens import DRIVES
from facilitator.games.desert_rose.rules.view import TableView
from facilitator.text import clean, fold, listed

own_bank = partial(bank, folder=Path(__file__).parent)

_SCENES_RECALLED = 3
_ACTS = {
    1: "the great parade that carries the Desert Rose to its shrine",
    2: "the masked ball, where deals are made in secret",
    3: "the street festival, when the Desert Rose can be stolen",
    4: "the chase out of the city with the stolen Desert Rose",
}
_DRIVES = {
    "peace": "avoid a fuss: hide, sneak, stall or play along",
    "control": "take charge: order, threaten or outplan them",
    "empathy": "care for someone: comfort, protect or keep faith",
    "hedonism": "enjoy it: show off, feast or play to the crowd",
}
# The bid itself names a Drive, and says nothing of how the character acts.
_COUNT = r"(?:\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten|more|another)"
_BID = re.compile(rf"\b(?:bids?\s+)?(?:{_COUNT}\s+(?:{'|'.join(DRIVES)})\b(?:\s+tokens?)?[\s,.]*(?:and\s+)?)+", re.I)

_SLAYS = r"kills?|killed|murders?|murdered|slays?|behead\w*|strangles?|drowns?|cripples?|maims?|blinds?|paraly[sz]es?"
_SLAYS += r"|killing|executes?|assassinates?|poisons?"
_SEVERS = r"(?:cut|chop|hack|slice|tear|rip|gouge|put|bite)s? (?:off|out)|slits?|severs?"
_UNDONE = (
    r"dies|died|dead|killed|slain|for life|never \w+ again|crippled|maimed|paraly[sz]ed|bleeds out"
    r"|loses? (?:an?|his|her|their) (?:eye|arm|leg|hand|head|life|tongue)|to (?:his |her |their )?death"
    r"|die|hanged|executed|beheaded|murdered|drowns|drowned|blinded|burn(?:s|ed|t) alive"
)
_ENDS = (
    r"\b(?:I|we)(?:'ve| have)? (?:win|won|beat (?:them|him|her|you|everyone)|defeat)\b"
    r"|\b(?:gives? up|surrenders?|admits? defeat)\b"
    r"|\b(?:it|that|fight|contest|chase)(?:'s| is) (?:all )?(?:over|the end|settled)\b"
    r"|\b(?:escape|get away|walk away|make off)s? (?:with|the city|for good)\b"
)
_TAKES_ROSE = r"\b(?:take|grab|steal|seize|snatch|pocket|have|got)s? the (?:desert )?rose\b"


def _actors(view: TableView, move: str) -> list[str]:
    return [player for each in view.awaited if each.move == move for player in each.players]


def _rivals(view: TableView, player: str, ask: Enquiry) -> tuple[str, ...]:
    """Of those still in the conflict, or else of everybody: any whom the story names, or else all."""
    others = [name for name, each in view.players.items() if name != player and each.alive and not each.left]
    able = [name for name in others if view.scene and name in view.scene.still_in] or others
    names, told = [view.players[name].character for name in able], set(content(ask.heard.story))
    names = [name for name in names if told.intersection(content(name))] or names or ["the Hermit"]
    turn = view.scene_number % len(names)
    return (*names[turn:], *names[:turn])


def _about(view: TableView, player: str, ask: Enquiry) -> dict[str, str]:
    scene = view.scene
    told = {"frame": scene.text, "stakes": scene.stakes.get(player, "")} if scene else {"frame": "", "stakes": ""}
    told["own_origin"] = view.players[player].origin or ""
    return {
        "name": view.players[player].character,
        "rival": _rivals(view, player, ask)[0],
        "act": _ACTS[view.act],
        "deadly": "yes" if view.act >= FESTIVAL else "",
        **{key: clipped(clean(text), 300) if ask.heard.care.allows(text) else "" for key, text in told.items()},
    }


def _limit(pattern: str, reason: str, remedy: str) -> Limit:
    return Limit(re.compile(pattern, re.I), reason, remedy)


def _harm(view: TableView, narrator: str | None) -> Limit:
    victims = [name for player, each in view.players.items() if player != narrator for name in (player, each.character)]
    who = rf"(?<!\w)(?:{'|'.join(map(re.escape, [*victims, 'you']))})(?!\w)"
    pattern = (
        rf"\b(?:{_SLAYS}|{_SEVERS}) {who}|{who}(?:'s)?(?: [\w']+){{0,8}}? (?:{_UNDONE})\b"
        rf"|{who}'s (?:life|death|head on|corpse)\b|\b(?:death|life) of {who}|\b(?:fight|duel) to the death\b"
    )
    if view.act < FESTIVAL:
        return _limit(
            pattern, "is lasting harm to a player's character, before Act III", "Make it a bruise or a scare."
        )
    return _limit(pattern, "is lasting harm, which only a conflict's winner may tell", "Make it a threat for now.")


def _overreach(view: TableView, ask: Enquiry) -> Limits | None:
    """Stakes that Acts I and II do not allow, while they are the latest thing told or the bidding has yet to start."""
    if not view.scene or view.act >= FESTIVAL:
        return None
    reason, remedy = (
        "is lasting harm, beyond this Act's limit for stakes",
        "Stake a shaming, a debt or a secret instead.",
    )
    limit = replace(_harm(view, None), reason=reason, remedy=remedy)
    for player, stakes in reversed(view.scene.stakes.items()):
        is_latest = view.phase == "antes" or fold(stakes) in fold(ask.heard.story) or not ask.heard.lines
        if is_latest and limit.pattern.search(stakes):
            heard = replace(ask.heard, lines=(Narrated(id=0, speaker=player, text=clean(stakes)),))
            return Limits(kind="too_early", prompt="", heard=heard, limits=(limit,), stated=True)
    return None


def _scene(view: TableView, ask: Enquiry) -> Brief | str:
    if not (view.framer and view.act in _ACTS):
        return "A scene is framed at the start of a turn, in Acts I to IV."
    return Invent(
        kind="scene",
        prompt="desert_rose_scene",
        heard=ask.heard,
        about=_about(view, view.framer, ask),
        alternatives={"rival": _rivals(view, view.framer, ask)},
        ideas=tuple(map(Idea, own_bank("advice")["scenes"][str(view.act)])),
        limits=(_harm(view, None),),
        move={"type": "frame", "player": view.framer} if _actors(view, "frame") else None,
        field="text",
    )


def _stakes(view: TableView, ask: Enquiry) -> Brief | str:
    able = sorted(_actors(view, "set_stakes"), key=lambda player: player != view.framer)
    if not able:
        return "Stakes are stated by the framer, and by each who antes, before the conflict is settled."
    silent = [player for player in able if not (view.scene and player in view.scene.stakes)]
    player = ask.player if ask.player and ask.player in able else (silent or able)[0]
    about, early = _about(view, player, ask), view.act < FESTIVAL
    return Invent(
        kind="stakes",
        prompt="desert_rose_stakes",
        heard=ask.heard,
        about=about,
        alternatives={"rival": _rivals(view, player, ask)},
        ideas=tuple(map(Idea, own_bank("advice")["stakes"]["early" if early else "late"])),
        limits=(_harm(view, None),) if early else (),
        move={"type": "set_stakes", "player": player},
        field="text",
        theme=about["frame"],
    )


def _bid(view: TableView, ask: Enquiry) -> Brief | str:
    scene = view.scene
    if not (scene and view.to_bid):
        return "A bid is narrated during the bidding, in keeping with its Drive."
    player = ask.player if ask.player and ask.player in scene.still_in else view.to_bid
    just_bid = scene.narrate and scene.narrator and ask.player in (None, scene.narrator)
    if just_bid and scene.narrator:
        player, drive = scene.narrator, scene.narrate[0]
    else:
        drive = (view.players[player].tokens.most() or DRIVES)[0]
    if ask.focus and ask.focus.casefold() in DRIVES:
        drive = ask.focus.casefold()
    about = _about(view, player, ask)
    return Invent(
        kind="bid",
        prompt="desert_rose_bid",
        heard=ask.heard,
        about={**about, "drive": drive, "manner": _DRIVES[drive]},
        alternatives={"rival": _rivals(view, player, ask)},
        ideas=tuple(map(Idea, own_bank("advice")["bids"][drive])),
        limits=_limits(view, player),
        theme=about["frame"],
        note=f"For {about['name']}, in {drive.title()}.",
    )


def _drive(view: TableView, ask: Enquiry) -> Brief | str:
    scene = view.scene
    if not (scene and scene.narrate):
        return "A Drive is checked after a bid, against what its player narrates."
    told = [
        line.but(text=_BID.sub("", line.text)) for line in ask.heard.lines if line.speaker in (None, scene.narrator)
    ]
    if not told:
        return f"The latest narration is not {scene.narrator}'s, who made the bid."
    return Manner(
        kind="drive",
        prompt="desert_rose_drive",
        heard=replace(ask.heard, lines=tuple(told)),
        examples=own_bank("advice")["drives"],
        adjectives={drive: words.split() for drive, words in own_bank("advice")["adjectives"].items()},
        wanted=scene.narrate,
        remedy=f"For {scene.narrate[0].title()}, {_DRIVES[scene.narrate[0]]}.",
    )


def _limits(view: TableView, narrator: str | None) -> tuple[Limit, ...]:
    """What may not be narrated now."""
    settled = view.phase == "outcome"
    limits = [] if settled and view.act >= FESTIVAL else [_harm(view, narrator)]
    if view.phase in ("antes", "bidding"):
        limits.append(_limit(_ENDS, "ends a conflict that nobody has won", "Tell the attempt, and leave it hanging."))
    if view.act < FINALE and view.rose is None:
        limits.append(_limit(_TAKES_ROSE, "takes the Rose before its card is won", "Get close to it instead."))
    return tuple(limits)


def _too_early(view: TableView, ask: Enquiry) -> Brief | str:
    if view.act not in _ACTS:
        return "Endings and harm are checked in Acts I to IV."
    narrator = ask.heard.lines[-1].speaker
    others = listed((each.character for player, each in view.players.items() if player != narrator), "or")
    harm_barred = view.act < FESTIVAL or view.phase != "outcome"
    about = {"others": others if harm_barred else "", "open": "yes" if view.phase in ("antes", "bidding") else ""}
    return Limits(
        kind="too_early", prompt="desert_rose_too_early", heard=ask.heard, about=about, limits=_limits(view, narrator)
    )


def _likely(view: TableView) -> list[tuple[Kind, str | None]]:
    kinds: dict[str, Kind] = {"framing": "scene", "antes": "stakes", "bidding": "bid"}
    return [(kinds[view.phase], None)] if view.phase in kinds else []


def _recap(view: TableView) -> tuple[str, str]:
    past = " ".join(_recalled(view, scene) for scene in view.scenes[-_SCENES_RECALLED:])
    if view.act not in _ACTS:
        return past, ""
    present = [f"Now: {view.act_name}."]
    if view.rose:
        present.append(f"{view.players[view.rose].character} has the Rose.")
    if view.framer:
        present.append(f"It is {view.players[view.framer].character}'s scene.")
    return past, " ".join(present)


def _recalled(view: TableView, scene: Scene) -> str:
    def name(player: str) -> str:
        return view.players[player].character

    told = [f"{clipped(scene.text, 120).rstrip('.')}."] if scene.text else []
    for conflict in scene.conflicts:
        winner = conflict.winner or conflict.framer
        losers = [name(player) for player in conflict.entrants if player != winner]
        outcome = f"{name(winner)} beat {listed(losers)}" if losers else f"{name(winner)} was unopposed"
        stakes = conflict.stakes.get(winner)
        told.append(f"{outcome}: {clipped(stakes, 120).rstrip('.')}." if stakes else f"{outcome}.")
        told += [f"{name(player)} died." for player in conflict.deaths]
    return " ".join(told)


ADVICE = GameAdvice(
    briefs={"scene": _scene, "stakes": _stakes, "bid": _bid, "drive": _drive, "too_early": _too_early},
    checks=("drive", "too_early"),
    jargon=frozenset({"rose", "bid", "shrine", "prophet", "hermit", "sultan", "gate", "city"}),
    overreach=_overreach,
    likely=_likely,
    recap=_recap,
    world="A timeless desert city of the old tales, with a sultan, bazaars, camels, swords and sacred magic.",
)
