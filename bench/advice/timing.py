"""How long advice takes to show, and what the adviser costs a move. For a quiet machine; under two minutes."""

import contextlib
import statistics
import time

from bench.advice import mock, suggestions, tables
from bench.advice.asking import cases
from bench.rates import rate
from facilitator.advice.llm.jobs import DEBOUNCE_S
from facilitator.advice.service import Adviser
from facilitator.advice.shapes import AdviserSettings, Narrated
from facilitator.games import GAMES

LONG_EVENING = 50_000
PAUSE_S = 0.3
"""Between an utterance and the request that follows it. Nobody speaks that fast."""


def _moments(half="held_out"):
    for world in cases(half)["world"]:
        for memory in world["memories"]:
            table = suggestions.framed(world, memory).say(*memory[5:])
            yield tables.rolled(table, memory[4] == "won"), world


def _timed(adviser, kind, table):
    started = time.perf_counter()
    advice = adviser.ask(kind, table.view, table.memory).result()
    return time.perf_counter() - started, advice


def _spread(seconds):
    return f"median {statistics.median(seconds) * 1000:.1f} ms, worst {max(seconds) * 1000:.1f} ms, of {len(seconds)}"


def _built_in():
    with contextlib.closing(Adviser(GAMES)) as adviser:
        adviser.fetch()
        moments = [table for table, _ in _moments()]
        print(f"  built-in, the very first, with no warning: {_timed(adviser, 'trait', moments[0])[0] * 1000:.0f} ms")
        seconds = []
        for table in moments[1:]:
            adviser.prefetch(table.view, table.memory)
            time.sleep(PAUSE_S)
            seconds += [_timed(adviser, kind, table)[0] for kind in ("trait", "genre", "fact", "recap")]
        print(f"  built-in: {_spread(seconds)} (target: 200 ms)")


def _hanging():
    table, _ = next(_moments())
    table.narration[:0] = [
        Narrated(id=-n, text=f"Narrated {n} of a long evening.", scene_number=1) for n in range(LONG_EVENING)
    ]
    with mock.Mock(mock.hang) as server:
        for name, llm in (("no language model", None), ("a hanging one", server.url)):
            with contextlib.closing(Adviser(GAMES, AdviserSettings(llm=llm, model="any"))) as adviser:
                started, ended = time.perf_counter(), []
                asked = adviser.ask("trait", table.view, table.memory)
                asked.add_done_callback(lambda _, ended=ended: ended.append(time.perf_counter()))
                time.sleep(3)
                moves = [_move(adviser, table) for _ in range(100)]
                print(f"  a move and its prefetch after {LONG_EVENING:,} lines, with {name}: {_spread(moves)}")
                if llm and asked.result().options:
                    time.sleep(0.01)
                    print(f"  the stand-in answered after {ended[0] - started:.2f} s (deadline: 8 s)")


def _move(adviser, table):
    time.sleep(0.01)
    started = time.perf_counter()
    table.decide({"type": "name_trait", "trait": "Quick"})
    adviser.prefetch(table.view, table.memory)
    return time.perf_counter() - started


def _real(settings):
    moments = list(_moments())
    with contextlib.closing(Adviser(GAMES, settings)) as adviser:
        print(f"  {adviser.check()[-1].detail}")
        ahead = []
        for table, _ in moments[1:4:2]:
            adviser.prefetch(table.view, table.memory)
            time.sleep(DEBOUNCE_S + 0.3)
            limit = time.monotonic() + 15
            while adviser.usage.in_flight and time.monotonic() < limit:
                time.sleep(0.05)
            ahead.append(_timed(adviser, "trait", table))
        sources = rate(sum(advice.source == "llm" for _, advice in ahead), len(ahead))
        print(f"  fetched ahead: {_spread([seconds for seconds, _ in ahead])} (target: 200 ms); the model's {sources}")
        asked = []
        for kind, (table, _) in zip(("trait", "genre", "trait", "genre", "word", "fact"), moments[::5], strict=True):
            seconds, advice = _timed(adviser, kind, table)
            asked.append(advice.source == "llm")
            print(f"    {kind}, not fetched ahead: {seconds:.1f} s, {advice.source}")
        print(f"  not fetched ahead, answered by the model within the deadline: {rate(sum(asked), len(asked))}")


def run(settings):
    print("\ntiming")
    _built_in()
    _hanging()
    if settings.llm:
        _real(settings)
