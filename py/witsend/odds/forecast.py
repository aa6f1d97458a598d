"""One character's forecast over a line of events, played many times on a copy of their mind."""

from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import accumulate
from math import sqrt
from random import Random
from typing import NamedTuple

from witsend.base.typed import folded
from witsend.engine.book import Book
from witsend.engine.contract import system_of
from witsend.engine.mind import Mind, Snapshot
from witsend.engine.play import Play
from witsend.odds.groups import GroupSampler

Rule = Callable[[Mind, Play], None]
# Counts of plays, by their mind and their scars so far.
Groups = dict[tuple[Snapshot, frozenset[str]], int]
IDS_A_STEP = 100  # mark ids reserved for each step, so that plays do not differ only in their ids
Z = 1.96  # standard errors to a 95% margin


class ForecastStep(NamedTuple):
    """What one step does to one character: nothing, if they are not there."""

    rules: Sequence[Rule] = ()  # in turn. A forecast can pause between them, so each is short.
    horror: bool = False
    cause: str = ""  # the horror's name


class Range(NamedTuple):
    """The 10th, 50th and 90th percentiles: eight plays in ten end from `low` to `high`."""

    low: int
    middle: int
    high: int


class Estimate(NamedTuple):
    """A chance, and its margin of error at 95%."""

    chance: float
    margin: float


class CharacterForecast:
    """One character's forecast, tallied over many plays. Characters never affect each other."""

    def __init__(
        self, mind: Mind, book: Book, steps: Sequence[ForecastStep], random: Random, now: int = 0
    ) -> None:
        self.plays = 0
        self.meters = system_of(book).meters(mind, book)
        self.meets_horror = any(step.horror for step in steps)
        self._mind, self._book, self._steps, self._now = mind, book, steps, now
        self._sampler = GroupSampler(book, random)
        self._levels: list[dict[tuple[int, ...], int]] = [defaultdict(int) for _ in steps]
        self._lost = [0] * len(steps)
        self._scarred = [0] * len(steps)
        self._scars: Counter[str] = Counter()

    def play(self, plays: int = 1) -> None:
        """Play every step this many times more."""
        for _ in self.playing(plays):
            pass

    def playing(self, plays: int) -> Iterator[int]:
        """Like `play`, but yield the step's index after each run of a rule, so that a caller can
        pause.

        The plays go through each step together, and those in the same state are played as one
        group, so many at once are far quicker. The tallies can be read once it has ended.
        """
        groups: Groups = {(self._mind.snapshot(), frozenset()): plays}
        self._sampler.now = self._now
        for index in range(len(self._steps)):
            groups = yield from self._step(index, groups)
        for (_, scars), count in groups.items():
            for name in scars:
                self._scars[name] += count
        self.plays += plays

    def _step(self, index: int, groups: Groups) -> Generator[int, None, Groups]:
        book, play, system = self._book, self._sampler, system_of(self._book)
        (rules, horror, _), seen, now = self._steps[index], self._levels[index], play.now
        before, mind = self._mind.draft(), self._mind.draft()
        coming = {folded(step.cause) for step in self._steps[index + 1 :]}
        serial = self._mind.serial + IDS_A_STEP * (index + 1)
        after: Groups = {}
        for (snapshot, scars), plays in groups.items():
            before.restore(snapshot)
            for _ in play.runs(plays):
                mind.restore(snapshot)
                play.now, play.cause, play.secret = now, "", False
                for rule in rules:
                    rule(mind, play)
                    yield index
                count, taken = play.plays, scars
                if horror:
                    self._lost[index] += count * system.loss(before, mind, book)
                if new := list(system.scars(before, mind, book)):
                    self._scarred[index] += count
                    taken = scars.union(new)
                seen[tuple([meter.value for meter in system.meters(mind, book)])] += count
                system.simplify(mind, coming, book)
                mind.serial = max(mind.serial, serial)
                key = mind.snapshot(), taken
                after[key] = after.get(key, 0) + count
        return after

    def ranges(self, meter: int = 0) -> list[Range]:
        """Where a meter is likely to stand after each step."""
        return [self._range(seen, meter) for seen in self._levels]

    def scars(self) -> dict[str, Estimate]:
        """The chance of taking each lasting consequence at some point, likeliest first."""
        ranked = sorted(self._scars.items(), key=lambda pair: (-pair[1], pair[0]))
        return {name: estimate(count, self.plays) for name, count in ranked}

    def mean_loss(self, step: int) -> float:
        """What a horror costs on average."""
        return self._lost[step] / self.plays

    def scarred(self, step: int) -> float:
        """The chance that a step leaves a lasting consequence."""
        return self._scarred[step] / self.plays

    def danger(self, step: int) -> float:
        """The share of their meter that a horror takes, plus its chance to scar."""
        if not self._steps[step].horror:
            return 0
        return self.mean_loss(step) / max(1, self.meters[0].top) + self.scarred(step)

    def _range(self, seen: dict[tuple[int, ...], int], meter: int) -> Range:
        counts = sorted((levels[meter], count) for levels, count in seen.items())
        reached = list(zip(accumulate(count for _, count in counts), counts, strict=True))
        low, middle, high = (
            next(level for so_far, (level, _) in reached if so_far * 10 >= tenths * self.plays)
            for tenths in (1, 5, 9)
        )
        return Range(low, middle, high)


def estimate(count: int, plays: int) -> Estimate:
    """A chance with its Agresti–Coull margin, which does not shrink to 0 for a rare event."""
    padded = plays + Z * Z
    centre = (count + Z * Z / 2) / padded
    return Estimate(count / plays, Z * sqrt(centre * (1 - centre) / padded))


def most_dangerous(forecasts: Sequence[CharacterForecast], steps: int) -> int | None:
    """The horror that does the party the most harm, if any does some."""
    dangers = [sum(forecast.danger(step) for forecast in forecasts) for step in range(steps)]
    return dangers.index(max(dangers)) if any(dangers) else None
