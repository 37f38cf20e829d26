"""What fills the slots of Pilgrimage's phrases."""

import re
from collections.abc import Mapping
from itertools import product
from pathlib import Path
from typing import Any

from facilitator.games.pilgrimage import reckoning, rulings
from facilitator.games.pilgrimage.rules import commands
from facilitator.games.pilgrimage.rules.lists import AGES, CARDINALS, DIRECTIONS, FACES, HOUSE_RULES, ROSES, WORDS
from facilitator.games.pilgrimage.rules.view import PilgrimageView
from facilitator.games.pilgrimage.wording import WORDING
from facilitator.language.dialect import Dialect, Said, Spellings
from facilitator.language.grammar.words import SMALL_NUMBERS, spoken
from facilitator.language.preparing import Key, TableKeys
from facilitator.language.reading.clauses import word_set

_PLURALS = dict(zip(FACES, ("ones", "twos", "threes", "fours", "fives", "sixes"), strict=True))
_PARTICULAR = word_set("the a an my his her their our your")
_NO_TRAIT = word_set("i we you he she they it this that these those if now here there me us him her them some")
# "The stakes are rotten" and "… driven in deep" tell what some stakes are like, and not what is at stake.
_DESCRIBES = re.compile(
    r"(?!when|then|even|seven|children|need)[a-z]+(ed|en|ly)|made|set|stuck|high|low|too|very|still"
)
_MIN_STAKES_WORDS = 4
_TRAIT_WORDS = tuple(re.sub("#.*", "", Path(__file__).with_name("trait_words.txt").read_text(encoding="utf-8")).split())


def _several() -> dict[str, tuple[int, ...]]:
    spellings: dict[str, tuple[int, ...]] = {"snake eyes": (1, 1)}
    for face, plural in _PLURALS.items():
        single = SMALL_NUMBERS[face]
        spellings |= {f"double {single}": (face,) * 2, f"triple {single}": (face,) * 3}
        counts = {"a pair of": 2, "a couple of": 2, "double": 2, "triple": 3}
        for count, times in (counts | {SMALL_NUMBERS[times]: times for times in range(2, 9)}).items():
            spellings |= {f"{count} {form}": (face,) * times for form in (plural, f"{face}s", f"{face}'s")}
    return spellings


_FIXED: dict[str, Spellings] = {
    "age": {age: age for age in AGES}
    | {"Early Adult": "Early Adulthood", "middle-aged": "Middle Age", "Stately age": "Stately"},
    "direction": {direction: direction for direction in DIRECTIONS}
    | {f"{direction[:5]}-{direction[5:]}": direction for direction in DIRECTIONS[len(CARDINALS) :]}
    | {f"{direction}ern": direction for direction in CARDINALS},
    "word": {word: word for direction in CARDINALS for word in WORDS[direction]} | {"reawakening": "re-awakening"},
    "face": {SMALL_NUMBERS[face]: face for face in FACES},
    "several": _several(),
    # A transcriber writes "five, six" as "56".
    "joined": {f"{first}{second}": (first, second) for first, second in product(FACES, FACES)},
    "no_face": {SMALL_NUMBERS[number]: number for number in (0, 7, 8, 9, 10)},
}


def _lists(view: PilgrimageView) -> Mapping[str, Spellings]:
    traits = {trait: trait for sheet in view.players.values() for trait in (*sheet.positive, *sheet.negative)}
    roses = {rose: rose for rose in (*ROSES, *view.new_roses)} | {"Cowardice": "Cowardliness"}
    # "Life-Saver" is as often written "Lifesaver".
    joined = {trait.replace("-", ""): trait for trait in traits if "-" in trait}
    return {**_FIXED, "rose": roses, "trait": joined | traits}


def _fields(intent: Said, view: PilgrimageView, player: str | None) -> Mapping[str, Any]:
    if intent.name in ("use_trait", "leave_out_trait"):
        return rulings.fields(intent, view, player)
    if items := intent.get("items"):
        return {"items": tuple(item for part in re.split(r"[,;]|\band\b", items) if (item := part.strip(" .")))}
    return {}


def _sounds_meant(intent: Said, view: PilgrimageView) -> bool:
    written, words = intent.free_text.split(), spoken(intent.free_text)
    if intent.name == "set_stakes" and written and _DESCRIBES.fullmatch(written[0]):
        return False
    if intent.glossed or intent.get("that"):
        # Said again, they are more often being talked about than changed.
        return not (view.scene and {"set_place": view.scene.place, "set_stakes": view.scene.stakes}.get(intent.name))
    if intent.name == "set_place":
        # "The place is crawling with guards" names no place, and "at last" none either.
        particular = not _PARTICULAR.isdisjoint(words[:3]) or any(word[0].isupper() for word in written[:3])
        return particular and not (view.scene and view.scene.place)
    if intent.name == "set_stakes":
        return len(words) >= _MIN_STAKES_WORDS and not (view.scene and view.scene.stakes)
    if intent.name == "name_trait":
        return bool(words) and words[0] not in _NO_TRAIT
    return True


def _house_rule(rule: str) -> Key:
    return Key(bool, lambda on, _: [commands.SetHouseRule(rule=rule, on=on)])


_TABLE_KEYS = TableKeys(
    table={"game_master": Key(str, lambda name, _: [commands.BeGameMaster(player=name)])},
    seat={
        "direction": Key(str, lambda direction, who: [commands.TakeDirection(player=who, direction=direction)]),
        "wealth": Key(int, lambda wealth, who: [commands.SetWealth(player=who, wealth=wealth)]),
        "birth": Key(str, lambda text, who: [commands.TellBirth(player=who, text=text)]),
    },
    house_rules={
        **{rule: _house_rule(rule) for rule in HOUSE_RULES},
        "roses": Key(int, lambda roses, _: [commands.SetRosesNeeded(roses=roses)]),
        "struck_roses": Key(list[str], lambda roses, _: [commands.StrikeRose(rose=rose) for rose in roses]),
    },
)

DIALECT = Dialect(
    called=("Pilgrimage",),
    pitch="old souls relive their memories, with dice and shared coins, for two to eight",
    phrases=Path(__file__).parent / "phrases",
    wording=WORDING,
    lists=_lists,
    terms=("Rose", "trait", "thread", "coin", "compass"),
    table_keys=_TABLE_KEYS,
    fields=_fields,
    sounds_meant=_sounds_meant,
    loosely=lambda view: {"age": reckoning.AGES_LOOSELY, "faces": _FIXED["several"]},
    reckon=reckoning.reckon,
    taken_for_granted=reckoning.taken_for_granted,
    objection=rulings.objection,
    familiar={"name_trait": _TRAIT_WORDS},
    titled=frozenset({"trait", "new", "rose"}),
    seating=frozenset({"be_game_master"}),
    setup_only=frozenset({"tell_birth"}),
)
