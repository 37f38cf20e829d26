"""Scores the built-in adviser and, with --llm, a real language model, on model-labelled cases."""

import argparse
import statistics
from pathlib import Path

from bench.advice import checks, opinions, suggestions, timing
from bench.advice.asking import HALVES, Asker, cases
from bench.rates import rate
from facilitator.advice.llm.adviser import TOPPED_UP
from facilitator.advice.shapes import AdviserSettings

CHECKS = {"genre": checks.genre, "drive": checks.drive, "too-early": checks.too_early}
SUGGESTIONS = {"traits": suggestions.traits, "prompts": suggestions.prompts}
PARTS = (*CHECKS, *SUGGESTIONS, "others", "opinions", "timing")


def arguments():
    parser = argparse.ArgumentParser(prog="python -m bench.advice", description=__doc__)
    parser.add_argument("--llm", help="local, openai, ollama or a URL")
    parser.add_argument("--llm-model")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--half", nargs="+", default=HALVES, help=f"{' or '.join(HALVES)}, or a file like them")
    parser.add_argument("--worlds", type=int, help="only the first so many, for a slow machine")
    parser.add_argument("--per-world", type=int, default=2, help="scenes for each kind of prompt")
    parser.add_argument("--deadline", type=float, default=300, help="seconds, while scoring quality")
    parser.add_argument("--keep", type=Path, help="a folder for a server's answers, which are then asked for once")
    parser.add_argument("--samples", type=int, default=suggestions.SAMPLES)
    parser.add_argument("--misses", action="store_true", help="print each check that went wrong")
    return parser.parse_args()


def score(asker, labelled, given):
    for name in given.only:
        if name in CHECKS:
            CHECKS[name](asker, labelled, given.misses)
    sets = [
        each
        for name in given.only
        if name in SUGGESTIONS
        for each in SUGGESTIONS[name](asker, labelled, given.per_world)
    ]
    if sets:
        suggestions.report(asker, sets)
        suggestions.print_samples(sets, given.samples)
    for advice in suggestions.unjudged(asker, labelled) if "others" in given.only else ():
        suggestions.print_advice(advice)
    summarise(asker)


def summarise(asker):
    answers = asker.answers
    offers = [each for each in answers if each.advice.options]
    print(
        f"\n  {asker.name}: sets wholly accepted by the rules {rate(sum(each.valid for each in offers), len(offers))}"
    )
    if asker.name == "LLM":
        own = [each for each in answers if each.advice.source == "llm"]
        own_offers = sum(bool(each.advice.options) for each in own)
        topped = sum(TOPPED_UP in each.advice.note for each in own)
        print(f"    answered without the stand-in {rate(len(own), len(answers))}")
        print(f"    of the sets, {rate(own_offers, len(offers))}; {topped} of those with a built-in third option")
    for name, some in (("sets", offers), ("the rest", [each for each in answers if not each.advice.options])):
        if seconds := [each.seconds for each in some]:
            quick = rate(sum(each <= AdviserSettings().deadline_s for each in seconds), len(seconds))
            print(f"    {name}: median {statistics.median(seconds):.2f} s; within the default deadline {quick}")


def main():
    given = arguments()
    llm = AdviserSettings(llm=given.llm, model=given.llm_model)
    for half in given.half if set(given.only) - {"opinions", "timing"} else ():
        print(f"\n{half}")
        for settings in (AdviserSettings(), llm) if given.llm else (AdviserSettings(),):
            asker = Asker(settings.but(deadline_s=given.deadline), given.keep)
            asker.adviser.fetch()
            score(asker, {**cases(half), "world": cases(half)["world"][: given.worlds]}, given)
            asker.adviser.close()
    if "opinions" in given.only and given.llm:
        asker = Asker(llm.but(deadline_s=given.deadline))
        opinions.run(asker, given.misses)
        print(f"    {asker.adviser.usage.requests} of {len(opinions.CASES)} lines were put to the model")
        asker.adviser.close()
    if "timing" in given.only:
        timing.run(llm)


if __name__ == "__main__":
    main()
