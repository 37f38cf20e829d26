"""Whether suggestions belong to their scene, and how often traits repeat."""

import random
import re
from collections import defaultdict
from dataclasses import dataclass

from bench.advice import judge, tables
from bench.rates import rate
from facilitator.advice.shapes import Advice
from facilitator.games.pilgrimage.rules import lists
from facilitator.text import fold

SAMPLES = 20
NAMES = r"\b(?:{}|Tad|Constance|Qubar|Mira)\b(?:'s)?"


@dataclass
class Set:
    advice: Advice
    scene: str
    rivals: list[str]
    """Other scenes of the same world, so that the setting gives nothing away."""
    character: str


def framed(world, memory):
    character, age, rose, word = memory[:4]
    direction = next(each for each in lists.CARDINALS if lists.find(word, lists.WORDS[each]))
    table = tables.pilgrimage(world, character, own="north" if direction == "south" else "south")
    return tables.framed(table, age, rose, direction, word)


def _set(advice, scene, scenes, character):
    rivals = random.Random(scene).sample([each for each in scenes if each != scene], 3)
    return Set(advice, scene, rivals, character)


def _memories(cases, kind, per_world=None):
    """Each kind takes its own few of a world's memories."""
    for world in cases["world"]:
        memories = world["memories"]
        scenes = [" ".join(memory[5:]) for memory in memories]
        chosen = random.Random(kind + world["setting"]).sample(memories, per_world) if per_world else memories
        for memory in chosen:
            yield framed(world, memory), memory, scenes


def traits(asker, cases, _):
    """As over one evening: the adviser is told what it has offered."""
    offered = []
    for table, memory, scenes in _memories(cases, "trait"):
        table.offered = offered
        advice = asker.ask("trait", tables.rolled(table.say(*memory[5:]), memory[4] == "won"))
        offered += [option.text for option in advice.options]
        yield _set(advice, " ".join(memory[5:]), scenes, memory[0])


def prompts(asker, cases, per_world):
    for kind in ("stakes", "fact"):
        for table, memory, scenes in _memories(cases, kind, per_world):
            yield _set(asker.ask(kind, table.say(*memory[5:7])), " ".join(memory[5:]), scenes, memory[0])
    for table, memory, scenes in _memories(cases, "word", per_world):
        if memory[4] == "won":
            advice = asker.ask("word", tables.rolled(table.say(*memory[5:])))
        else:
            first = tables.framed(tables.pilgrimage(character=memory[0]), memory[1], memory[2], word=None)
            advice = asker.ask("word", first.say(*memory[5:]))
        yield _set(advice, " ".join(memory[5:]), scenes, memory[0])
    conflicts = cases["desert"]["conflicts"]
    scenes = [" ".join(conflict[3:]) for conflict in conflicts]
    for kind, start in (("stakes", 0), ("bid", 1)):
        for character, act, drive, *lines in conflicts[start::2][: 2 * per_world]:
            table = tables.desert_rose(act, character)
            table = (table if act == 4 else table.do("frame", player=character)).say(*lines)
            advice = asker.ask(kind, tables.bid(tables.bidding(table), drive) if kind == "bid" else table)
            yield _set(advice, " ".join(lines), scenes, character)


def unjudged(asker, cases):
    """The kinds that have no scene to belong to: asked for their validity, and to be read."""
    world = cases["world"][0]
    memory = world["memories"][0]
    table = framed(world, memory)
    yield asker.ask("scene", table)
    yield asker.ask("scene", tables.desert_rose(2))
    table.say(*memory[5:]).do("set_stakes", text=memory[5])
    tables.rolled(table, won=False).do("name_trait", trait="Freezes Up")
    yield asker.ask("recap", table)
    table.do("go_to_finale")
    while table.view.active != "Eric":
        table.do("climb_steps").do("pass_door")
    yield asker.ask("lessons", table.do("climb_steps"))


def _judged_text(each):
    """No character's name, which would give the scene away, and no trait's hook, which quotes it."""
    with_hooks = each.advice.kind == "word"
    text = "; ".join(f"{option.text}: {option.hook}" if with_hooks else option.text for option in each.advice.options)
    return re.sub(NAMES.format(each.character), "someone", text)


def report(asker, sets):
    right, blind = defaultdict(list), []
    for place, each in enumerate(sets):
        scenes = sorted([each.scene, *each.rivals])
        right[each.advice.kind].append(judge.pick(_judged_text(each), scenes) == each.scene)
        stranger = sets[(place + len(sets) // 2) % len(sets)]
        blind.append(judge.pick(_judged_text(stranger), scenes) == each.scene)
    picks = [pick for kind in right.values() for pick in kind]
    kinds = ", ".join(f"{kind} {sum(each)}/{len(each)}" for kind, each in right.items())
    print(f"  belongs to its scene, {asker.name}: {rate(sum(picks), len(picks))}: {kinds}")
    print(f"    given another scene's suggestions, the judge picks this one {rate(sum(blind), len(blind))}")
    names = [fold(option.text) for each in sets if each.advice.kind == "trait" for option in each.advice.options]
    print(f"    traits that repeat over {len(right['trait'])} scenes: {rate(len(names) - len(set(names)), len(names))}")


def print_samples(sets, count=SAMPLES):
    for each in sets if len(sets) <= count else [sets[place * len(sets) // count] for place in range(count)]:
        print(f"\n    {each.scene}")
        print_advice(each.advice)


def print_advice(advice):
    print(f"      {advice.kind}, {advice.source}. {advice.note} {advice.stand_in}".rstrip())
    for option in advice.options:
        print(f"      - {option.text}{f' ({option.hook})' if option.hook else ''}", flush=True)
