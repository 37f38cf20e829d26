"""Every rate is given with its counts, and every figure with its target."""

import random


def rate(count, of):
    return f"{count}/{of} ({count / of:.1%})" if of else "no cases"


def report(title, target, met, ours, baseline=None):
    verdict = "not judged" if met is None else "met" if met else "MISSED"
    print(f"{title}\n  target    {target}: {verdict}\n  measured  {ours}", flush=True)
    if baseline:
        print(f"  baseline  {baseline}", flush=True)


def sampled(items, size):
    """The same ones on every run."""
    if size is None or size >= len(items):
        return items
    return [items[index] for index in sorted(random.Random(0).sample(range(len(items)), size))]
