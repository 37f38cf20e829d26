"""What the rows of one run share."""

from functools import cached_property

from bench.rates import sampled
from bench.talk import versions
from bench.talk.cases import read_cases
from bench.talk.scores import Scores
from bench.talk.verdicts import judge_typed


class Run:
    def __init__(self, options):
        self.options = options
        self.cases = sampled(read_cases(options.cases, options.setups), options.sample)
        self.release = None if options.no_baseline else versions.release()

    def each(self, version, work, jobs, together=8):
        """Yields `work(job)` for every job, done by that version's code."""
        with versions.workers(version, self.options.workers) as pool:
            yield from pool.map(work, jobs, chunksize=together)

    @cached_property
    def typed(self):
        return self._typed(versions.TODAY, "today's code")

    @cached_property
    def typed_in_release(self):
        return self.release and self._typed(self.release, "the release")

    def _typed(self, version, name):
        scores = Scores(self.cases, self.each(version, judge_typed, self.cases))
        scores.print_unusable(name)
        return scores
