"""Prints, as JSON, what one adviser offers: traits for each memory, and scene ideas after each conflict.

`blind.py` runs it in the checkout that is to be judged, so it uses only what the first release has too.
"""

import json
import sys
import tomllib
from pathlib import Path

from bench.advice import suggestions, tables
from bench.advice.asking import Asker
from facilitator.advice import shapes


def moments(cases):
    """Each with what a labeller is told of it. A world's memories are one evening, and so are every six conflicts."""
    for world in cases["world"]:
        offered = []
        for memory in world.get("memories", ()):
            table = suggestions.framed(world, memory)
            table.offered = offered
            told = dict(zip(("character", "age", "rose", "word", "outcome"), memory, strict=False))
            context = {"setting": world["setting"], "tone": world.get("tone", ""), **told, "narration": memory[5:]}
            yield "trait", context, tables.rolled(table.say(*memory[5:]), memory[4] == "won")
    for place, (character, act, _, *lines) in enumerate(cases["desert"]["conflicts"]):
        table = tables.desert_rose(act, character).say(*lines)
        table.offered = offered = offered if place % 6 else []
        context = {"game": "The Desert Rose", "act": table.view.act_name, "characters": list(table.view.players)}
        yield "scene", {**context, "framer": table.view.framer, "narration": lines}, table


def main(path, llm=None, model=None):
    settings = (getattr(shapes, "AdviserSettings", None) or shapes.Settings)(llm=llm, model=model, deadline_s=600)
    asker = Asker(settings)
    asker.adviser.fetch()
    for kind, context, table in moments(tomllib.loads(Path(path).read_text(encoding="utf-8"))):
        advice = asker.ask(kind, table)
        texts = [option.text for option in advice.options]
        table.offered += texts
        print(json.dumps({"kind": kind, "context": context, "options": texts, "source": advice.source}), flush=True)
    asker.adviser.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
