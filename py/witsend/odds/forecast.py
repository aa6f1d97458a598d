"""One character's forecast over a line of events, played many times on a copy of their mind."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate
from math import sqrt
from random import Random
from typing import NamedTuple

from witsend.engine.book import Book
from witsend.engine.mind import Mind
from witsend.engine.play import Play
from witsend.engine.registry import system_of
from witsend.odds.sampling import Sampler

Rule = Callable[[Mind, Play], None]
Z = 1.96  # standard errors to a 95% margin


class ForecastStep(NamedTuple):
    """What one step does to one character: nothing, if they are not there."""

    rule: Rule | None = None
    horror: bool = False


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
    """Tallies that grow with each `play`. Characters never affect each other, so each has one."""

    def __init__(
        self, mind: Mind, book: Book, steps: Sequence[ForecastStep], random: Random, now: int = 0
    ) -> None:
        self.plays = 0
        self.meters = system_of(book).meters(mind, book)
        self._mind, self._book, self._steps, self._now = mind, book, steps, now
        self._sampler = Sampler(book, random)
        self._levels: list[dict[tuple[int, ...], int]] = [{} for _ in steps]
        self._lost = [0] * len(steps)
        self._scarred = [0] * len(steps)
        self._scars: Counter[str] = Counter()

    def play(self) -> None:
        """Play every step once more."""
        book, play, system = self._book, self._sampler, system_of(self._book)
        before, play.now = self._mind, self._now
        levels = tuple([meter.value for meter in self.meters])
        scars: set[str] = set()
        for step, (rule, horror) in enumerate(self._steps):
            if rule:
                mind, play.cause, play.secret = before.draft(), "", False
                rule(mind, play)
                if horror:
                    self._lost[step] += system.loss(before, mind, book)
                if new := list(system.scars(before, mind, book)):
                    self._scarred[step] += 1
                    scars.update(new)
                if len(levels) == 1:  # `level` is much the quicker
                    levels = (system.level(mind, book),)
                else:
                    levels = tuple([meter.value for meter in system.meters(mind, book)])
                before = mind
            seen = self._levels[step]
            seen[levels] = seen.get(levels, 0) + 1
        for name in scars:
            self._scars[name] += 1
        self.plays += 1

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
    """The margin is Agresti and Coull's, which does not shrink to nothing for a rare event."""
    padded = plays + Z * Z
    centre = (count + Z * Z / 2) / padded
    return Estimate(count / plays, Z * sqrt(centre * (1 - centre) / padded))


def most_dangerous(forecasts: Sequence[CharacterForecast], steps: int) -> int | None:
    """The horror that does the party the most harm, if any does some."""
    dangers = [sum(forecast.danger(step) for forecast in forecasts) for step in range(steps)]
    return dangers.index(max(dangers)) if any(dangers) else None
