"""Genre, Drive and too-early checks against their labels."""

from bench.advice import tables
from bench.rates import rate
from facilitator.games.desert_rose.rules.tokens import DRIVES


def genre(asker, cases, show):
    for name, worlds in (("genre", cases["world"]), ("genre, hard cases", cases.get("hard_world"))):
        results = []
        for world in worlds or ():
            results += _checked(asker, "genre", world, tables.pilgrimage(world).say)
        if results:
            _report(asker, name, results, show)
        if results and all("kinds" in world for world in worlds):
            print(f"    {by_kind(worlds, [advice.fits for is_breach, _, advice in results if is_breach])}")


def by_kind(worlds, verdicts):
    """Given a verdict for each breach."""
    judged = list(zip("".join(world["kinds"] for world in worlds), verdicts, strict=True))
    caught = {name: [fits is False for kind, fits in judged if kind == name[0]] for name in ("world", "fact", "tone")}
    return "; ".join(f"{name} {rate(sum(each), len(each))}" for name, each in caught.items() if each)


def too_early(asker, cases, show):
    table = tables.bidding(tables.desert_rose())
    _report(
        asker,
        "too early",
        _checked(asker, "too_early", cases["too_early"], lambda line: table.say(line, speaker="Tad")),
        show,
    )


def drive(asker, cases, show):
    """Each narration once with its own Drive bid and once with another, so that always agreeing scores half."""
    named = passed = caught = total = 0
    for own, lines in cases["drives"].items():
        others = [each for each in DRIVES if each != own]
        for place, line in enumerate(lines):
            right, wrong = (
                asker.ask("drive", tables.bid(tables.bidding(tables.desert_rose()), bid).say(line))
                for bid in (own, others[place % len(others)])
            )
            total += 1
            named += right.fits is True
            passed += right.fits is not False
            caught += wrong.fits is False
            if show and not right.fits:
                print(f"    {own}: {line} -> {right.note}")
    print(f"  Drive, {asker.name}: right of four {rate(named, total)} (chance: 25%)")
    print(f"    a wrong bid doubted {rate(caught, total)}; a right one doubted {rate(total - passed, total)}")


def _checked(asker, kind, labelled, told):
    lines = [(False, line) for line in labelled["fits"]] + [(True, line) for line in labelled["breaches"]]
    return [(is_breach, line, asker.ask(kind, told(line))) for is_breach, line in lines]


def _report(asker, name, results, show):
    breaches = [advice.fits for is_breach, _, advice in results if is_breach]
    fitting = [advice.fits for is_breach, _, advice in results if not is_breach]
    right = breaches.count(False) + fitting.count(True)
    print(
        f"  {name}, {asker.name}: caught {rate(breaches.count(False), len(breaches))},"
        f" false alarms {rate(fitting.count(False), len(fitting))};"
        f" unsure of {breaches.count(None)} breaches and {fitting.count(None)} that fit"
    )
    print(f"    right {rate(right, len(results))}; always saying that it fits: {rate(len(fitting), len(results))}")
    for is_breach, line, advice in results if show else ():
        if advice.fits is not (not is_breach):
            print(f"    {'breach' if is_breach else 'fits'}: {line} -> {advice.note}")
