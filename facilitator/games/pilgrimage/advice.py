"""What can be suggested in Pilgrimage, and when."""

from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from facilitator.advice.banks import bank
from facilitator.advice.briefs import OPTIONS, Brief, Choose, Each, Enquiry, GameAdvice, Idea, Invent, Overheard, Weigh
from facilitator.advice.reading import clipped, stems
from facilitator.advice.shapes import Kind
from facilitator.core.awaiting import allows
from facilitator.games.pilgrimage.rules import lists
from facilitator.games.pilgrimage.rules.pieces import Memory
from facilitator.games.pilgrimage.rules.view import Pilgrim, PilgrimageView
from facilitator.text import capitalised, clean, counted, fold, listed

own_bank = partial(bank, folder=Path(__file__).parent)

_AGES = dict(zip(lists.AGES, ("a child", "a teenager", "a young adult", "an adult", "middle-aged", "old"), strict=True))
_VEILED = {**dict.fromkeys(lists.ADULT_ROSES, "Longing"), "Suicide": "Depression"}
"""These roses may be played, but what is suggested for them is milder."""
_TRAIT_WORDS = 3
_TRAITS_WEIGHED = 16
_MEMORIES_RECALLED = 3


def _pilgrim(view: PilgrimageView) -> Pilgrim:
    return view.players[view.active or ""]


def _about(view: PilgrimageView, ask: Enquiry) -> dict[str, str]:
    scene = view.scene
    if not (scene and view.active):
        return dict.fromkeys(("name", "age", "rose", "word", "place", "stakes", "own_strength", "own_flaw"), "")
    rose = _VEILED.get(scene.rose or "", scene.rose)
    told = {"rose": rose, "word": scene.word, "place": scene.place, "stakes": scene.stakes}
    allowed = {
        key: clipped(clean(text), 200) if text and ask.heard.care.allows(text) else "" for key, text in told.items()
    }
    pilgrim = _pilgrim(view)
    newest = {"own_strength": pilgrim.positive[-1:], "own_flaw": pilgrim.negative[-1:]}
    sheet = {key: "".join(filter(ask.heard.care.allows, traits)) for key, traits in newest.items()}
    return {"name": pilgrim.character, "age": _AGES.get(scene.age or "", ""), **allowed, **sheet}


def _theme(about: dict[str, str]) -> str:
    return ". ".join(filter(None, (about["rose"], about["place"], about["stakes"])))


def _unnamed(view: PilgrimageView) -> list[str]:
    """The directions from which a word is wanted now."""
    if view.scene and view.phase == "scene":
        return [view.scene.direction] if view.scene.direction and allows(view, "choose_word") else []
    threads = (each for each in view.awaited if each.move == "name_thread")
    return list(dict.fromkeys(direction for each in threads for direction in each.options["direction"]))


def _word(view: PilgrimageView, ask: Enquiry) -> Brief | str:
    wanted = _unnamed(view)
    if not wanted:
        return "A word is chosen for a first scene once the compass is spun, and for each new thread after a win."
    voiced = [
        each for each in wanted if (bearing := view.directions.get(each)) and ask.player and bearing.voice == ask.player
    ]
    direction = lists.find(ask.focus, wanted) if ask.focus else (voiced or wanted)[0]
    if direction is None:
        return f"No word is wanted from there now. Ask for one from the {listed(wanted, 'or')}."
    about, hooks = _about(view, ask), own_bank("advice")["words"]
    is_thread = view.phase != "scene"
    return Choose(
        kind="word",
        prompt="pilgrimage_word",
        heard=ask.heard,
        about={**about, "direction": direction, "thread": "yes" if is_thread else ""},
        ideas=tuple(Idea(word, f"{word}: {hooks[word]}", hooks[word], (word,)) for word in lists.WORDS[direction]),
        move={"type": "name_thread", "direction": direction} if is_thread else {"type": "choose_word"},
        field="word",
        theme=_theme(about),
        note=f"From the {direction}.",
    )


@cache
def _traits(outcome: str) -> dict[str, Idea]:
    groups, narrow = own_bank("traits")[outcome].items(), own_bank("traits")["narrow"]
    return {
        name: Idea(name, f"{name}: {deed}", gist=tuple(qualities.split()), is_narrow=name in narrow)
        for qualities, group in groups
        for name, deed in group.items()
    }


def _leaning(view: PilgrimageView, outcome: str) -> dict[str, float]:
    """Toward what the rose is about, and away from more of what is on this sheet already."""
    assert view.scene
    expected = own_bank("traits")["roses"].get(view.scene.rose, ("", ""))[outcome == "lost"].split()
    pilgrim, known = _pilgrim(view), _traits(outcome)
    held = [known[trait].gist[0] for trait in (*pilgrim.positive, *pilgrim.negative) if trait in known]
    # A fear shares its words with any scene that has fire or water in it, and is seldom what that scene showed.
    unlikely = {*held, *({"haunted"} - set(expected))}
    return {quality: float((quality in expected) - (quality in unlikely)) for quality in (*expected, *unlikely)}


def _own_life(view: PilgrimageView, heard: Overheard) -> Overheard:
    """The people of another pilgrim's memories are strangers to this one."""
    own = {each.scene for tree in view.trees for each in tree.memories if each.player == view.active}
    before = (*heard.earlier, *(line for line in heard.lines if line.scene_number != view.scene_number))
    return replace(
        heard,
        lines=tuple(line for line in heard.lines if line.scene_number == view.scene_number),
        earlier=tuple(line for line in before if line.scene_number in own or line.scene_number == view.scene_number),
    )


def _trait(view: PilgrimageView, ask: Enquiry) -> Brief | str:
    if not (view.scene and allows(view, "name_trait")):
        return "A trait is named after the roll, once the scene is won or lost."
    outcome, opposite = ("won", "lost") if view.scene.won else ("lost", "won")
    about = _about(view, ask)
    return Invent(
        kind="trait",
        prompt="pilgrimage_trait",
        heard=ask.heard,
        about={**about, "outcome": outcome},
        ideas=tuple(_traits(outcome).values()),
        names=True,
        leaning=_leaning(view, outcome),
        contrary=stems(" ".join(own_bank("traits")[opposite])),
        max_words=_TRAIT_WORDS,
        held=(*_pilgrim(view).positive, *_pilgrim(view).negative),
        move={"type": "name_trait"},
        field="trait",
        theme=_theme(about),
    )


def _relevant_traits(view: PilgrimageView, ask: Enquiry) -> Brief | str:
    if not (view.scene and view.phase == "scene"):
        return "Traits are weighed at the threshold, before the roll."
    pilgrim, pool, about = _pilgrim(view), view.scene.pool, _about(view, ask)
    effects = {**dict.fromkeys(pilgrim.positive, "one die more"), **dict.fromkeys(pilgrim.negative, "one die fewer")}
    unused = [trait for trait in effects if trait not in (*pool.positive, *pool.negative)][-_TRAITS_WEIGHED:]
    if not unused:
        return f"{pilgrim.character} has no trait {'that is not already in the pool' if effects else 'yet'}."
    if not (ask.heard.lines or about["stakes"]):
        return "Unsure: tell the scene or say the stakes first."
    return Weigh(
        kind="relevant_traits",
        prompt="pilgrimage_relevant_traits",
        heard=ask.heard,
        about=about,
        ideas=tuple(Idea(trait, _with_deed(trait), effects[trait]) for trait in unused),
        move={"type": "use_trait"},
        field="trait",
        theme=about["stakes"],
    )


def _with_deed(trait: str) -> str:
    known = _traits("won").get(trait) or _traits("lost").get(trait)
    return known.cue if known else trait


def _scene(view: PilgrimageView, ask: Enquiry) -> Brief | str:
    if view.phase != "scene":
        return "A situation is framed at the start of a scene, from its word, rose and age."
    about, prompts = _about(view, ask), own_bank("advice")
    twist = prompts["words"].get(about["word"])
    ideas = [Idea(f"{text}.") for text in prompts["roses"]["Any"]]
    for text in prompts["roses"].get(about["rose"], ()):
        ideas += [Idea(form.replace("…", text), about["rose"], gist=(text,)) for form in prompts["settings"]]
    return Invent(
        kind="scene",
        prompt="pilgrimage_scene",
        heard=_own_life(view, ask.heard),
        about=about,
        ideas=tuple(ideas),
        note=f"For {about['word']}: {twist}." if twist else "",
        theme=_theme(about),
    )


def _stakes(view: PilgrimageView, ask: Enquiry) -> Brief | str:
    if not allows(view, "set_stakes"):
        return "Stakes are set during a scene, before the roll."
    about = _about(view, ask)
    return Invent(
        kind="stakes",
        prompt="pilgrimage_stakes",
        heard=_own_life(view, ask.heard),
        about=about,
        ideas=tuple(Idea(text, cue) for text, cue in own_bank("advice")["stakes"].items()),
        two_sided=True,
        move={"type": "set_stakes"},
        field="text",
        theme=_theme(about),
    )


def _fact(view: PilgrimageView, ask: Enquiry) -> Brief | str:
    if not allows(view, "add_fact"):
        return "The game is over, and its world is complete."
    about = _about(view, ask)
    return Invent(
        kind="fact",
        prompt="pilgrimage_fact",
        heard=ask.heard,
        about=about,
        ideas=tuple(map(Idea, own_bank("advice")["facts"])),
        held=view.facts,
        move={"type": "add_fact"},
        field="text",
        theme=_theme(about),
    )


def _lessons(view: PilgrimageView, ask: Enquiry) -> Brief | str:
    if not (view.scene and view.phase == "final"):
        return "Lessons are told at the Palace, when a pilgrim climbs the steps."
    pilgrim, lessons = _pilgrim(view), own_bank("advice")["lessons"]
    outcomes = {**dict.fromkeys(pilgrim.positive, "won"), **dict.fromkeys(pilgrim.negative, "lost")}
    untold = [trait for trait in outcomes if trait not in view.scene.lessons and ask.heard.care.allows(trait)]
    if not untold:
        return "Every trait has its lesson. Only the door is left."
    return Each(
        kind="lessons",
        prompt="pilgrimage_lessons",
        heard=replace(ask.heard, lines=()),
        about={"name": pilgrim.character},
        ideas=(),
        subjects={
            trait: tuple(Idea(f"{capitalised(text)}.", cue) for text, cue in lessons[outcomes[trait]].items())
            for trait in untold[:OPTIONS]
        },
        subject_field="trait",
        move={"type": "tell_lesson"},
        field="text",
    )


def _likely(view: PilgrimageView) -> list[tuple[Kind, str | None]]:
    scene = view.scene
    words: list[tuple[Kind, str | None]] = [("word", direction) for direction in _unnamed(view)]
    if scene is None:
        return [("fact", None)] if view.phase == "setup" and view.setting else []
    if view.phase == "aftermath":
        return words if scene.trait else [("trait", None), *words]
    if view.phase == "final":
        return [("lessons", None)]
    if view.phase != "scene":
        return []
    if words and not scene.word:
        return words
    wanted: dict[Kind, object] = {
        "scene": not scene.stakes,
        "stakes": not (scene.stakes or scene.missing),
        "relevant_traits": scene.stakes and (_pilgrim(view).positive or _pilgrim(view).negative),
        "fact": not scene.fact,
    }
    return [(kind, None) for kind, now in wanted.items() if now]


def _recap(view: PilgrimageView) -> tuple[str, str]:
    if view.phase == "setup":
        return "", ""
    memories = sorted((memory for tree in view.trees for memory in tree.memories), key=lambda memory: memory.scene)
    past = " ".join(map(_recalled, memories[-_MEMORIES_RECALLED:]))
    holders = (each for each in view.players.values() if each.roses)
    roses = listed(f"{each.character} has {counted(each.roses, 'rose')}" for each in holders) or "Nobody has a rose yet"
    if not (view.scene and view.active):
        return past, f"{roses}."
    seeking = f", seeking the Rose of {view.scene.rose}" if view.scene.rose else ""
    return past, f"{roses}. Now it is {_pilgrim(view).character}'s turn{seeking}."


def _recalled(memory: Memory) -> str:
    where = f" ({clipped(memory.place, 80)})" if memory.place else ""
    stakes = f" At stake: {clipped(memory.stakes, 140).rstrip('.')}." if memory.stakes else ""
    verb = "won" if memory.won else "lost"
    theme = "" if fold(memory.word) == fold(memory.rose) else f", in a memory of {memory.word}"
    return f"In {memory.age}{where}, {memory.character} {verb} the Rose of {memory.rose}{theme}.{stakes}"


ADVICE = GameAdvice(
    briefs={
        "word": _word,
        "trait": _trait,
        "relevant_traits": _relevant_traits,
        "scene": _scene,
        "stakes": _stakes,
        "fact": _fact,
        "lessons": _lessons,
    },
    likely=_likely,
    recap=_recap,
    jargon=frozenset({"rose", "trait", "thread"}),
    ruled_out=lambda view: view.struck_roses,
)
