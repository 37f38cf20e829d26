"""How much a phone may ask. docs/phones.md states these."""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable

MAX_BODY_BYTES = 8192
BODY_WITHIN_S = 5.0
MAX_CONNECTIONS = 200
REQUESTS_AT_ONCE, REQUESTS_PER_S = 200, 50.0
MOVES_AT_ONCE, MOVES_PER_S = 20, 2.0
_MOST_REMEMBERED = 1024


class Rate:
    """A token bucket for each key."""

    def __init__(self, at_once: int, per_s: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._at_once, self._per_s, self._clock = at_once, per_s, clock
        self._buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def allows(self, key: Hashable) -> bool:
        now = self._clock()
        left, since = self._buckets.pop(key, (self._at_once, now))
        left = min(left + (now - since) * self._per_s, self._at_once)
        self._buckets[key] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > _MOST_REMEMBERED:
            self._buckets.popitem(last=False)
        return left >= 1
