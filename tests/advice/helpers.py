import time

from bench.advice import mock

TRAITS = ("Rope Swimmer", "Brother's Keeper", "Flood Tested")
GOOD = mock.options(*TRAITS)


def ask(adviser, kind, table, **more):
    return adviser.ask(kind, table.view, table.memory, **more).result(timeout=400)


def texts(advice):
    return tuple(option.text for option in advice.options)


def eventually(condition):
    limit = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < limit
        time.sleep(0.01)
