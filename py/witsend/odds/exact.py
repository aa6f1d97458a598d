"""The odds of one action for one character: exact, unless there are too many paths to walk."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from functools import cache, cached_property
from typing import Any

from witsend.base.errors import Refused
from witsend.base.words import listed, quoted
from witsend.engine.book import Book
from witsend.engine.contract import Action, system_of
from witsend.engine.mind import Mind
from witsend.engine.running import perform, read_sheet
from witsend.odds.distributions import TooMany
from witsend.odds.estimating import Estimator
from witsend.odds.paths import Spread, Walker, over_one_total

# The mind afterwards, whether they passed, and any further loss.
Ending = tuple[Mind, bool | None, Spread]


class Odds:
    """Every way that an action can end. `assumed` words the decisions taken at their default.

    `estimated` says that its figures come from so many plays at random. It is 0 if they are exact.
    """

    def __init__(
        self,
        before: Mind,
        book: Book,
        endings: list[tuple[Ending, int]],
        assumed: tuple[str, ...],
        in_full: Callable[[], "Odds"] | None = None,
        estimated: int = 0,
    ) -> None:
        self._in_full = in_full and cache(in_full)  # if an ending stands for several sheets
        self.assumed, self.estimated = assumed, estimated
        self._before, self._book, self._endings = before, book, endings
        self._total = sum(weight for _, weight in endings)

    def of(self, name: str) -> dict[Any, Fraction]:
        """The chance of each value that the sheet can show under this name afterwards."""
        if name not in (sheet := read_sheet(self._before, self._book)):
            raise Refused(f"{quoted(name)} is not on the sheet. Choose {listed(sheet, 'or')}.")
        if self._in_full:
            self.estimated = self._in_full().estimated
            return self._in_full().of(name)
        weights: Counter[Any] = Counter()
        for (mind, _, _), weight in self._endings:
            weights[_frozen(read_sheet(mind, self._book)[name])] += weight
        numeric = all(isinstance(value, int) for value in weights)
        values = sorted(weights) if numeric else list(weights)
        return {value: Fraction(weights[value], self._total) for value in values}

    def chance(self, kind: str) -> Fraction:
        """The chance that a condition of this kind is on the sheet afterwards."""
        if kind not in (kinds := self._book.rows("conditions")):
            raise Refused(f"{quoted(kind)} is not a condition. Choose {listed(kinds, 'or')}.")
        return Fraction(sum(n for (mind, _, _), n in self._endings if mind.has(kind)), self._total)

    @property
    def held(self) -> Fraction:
        """The chance to pass the check."""
        return Fraction(sum(weight for (_, held, _), weight in self._endings if held), self._total)

    @property
    def losses(self) -> dict[int, Fraction]:
        """The chance of each loss, in the system's own unit, lowest first."""
        return {lost: Fraction(weight, self._total) for lost, weight in self._losses}

    @property
    def expected_loss(self) -> Fraction:
        """The mean loss."""
        return Fraction(sum(lost * weight for lost, weight in self._losses), self._total)

    @property
    def risks(self) -> dict[str, Fraction]:
        """The chance of each new consequence that matters in this system, likeliest first."""
        weights: Counter[str] = Counter()
        risks = system_of(self._book).risks
        for (mind, _, _), weight in self._endings:
            for name in set(risks(self._before, mind, self._book)):
                weights[name] += weight
        ranked = sorted(weights.items(), key=lambda pair: (-pair[1], pair[0]))
        return {name: Fraction(weight, self._total) for name, weight in ranked}

    @cached_property
    def _losses(self) -> list[tuple[int, int]]:
        weights: dict[int, int] = defaultdict(int)
        loss = system_of(self._book).loss
        for (mind, _, spread), weight in self._endings:
            lost, ways = loss(self._before, mind, self._book), sum(share for _, share in spread)
            for more, share in spread:
                weights[lost + more] += weight // ways * share  # `ways` is a factor of the weight
        return sorted(weights.items())


class OddsCalculation:
    """Odds being worked out. Iterating walks one path at a time, so a caller can pause."""

    def __init__(
        self,
        action: Action,
        mind: Mind,
        book: Book,
        now: int = 0,
        decisions: Mapping[str, str] | None = None,
        *,
        summary: bool = True,
    ) -> None:
        if not isinstance(decisions, Mapping | None):
            raise Refused("Give decisions as a map from each one's name to the choice.")
        chosen = {name: str(choice) for name, choice in (decisions or {}).items()}
        for name in chosen.keys() - system_of(book).questions:
            raise Refused(f"There is no decision named {quoted(name)}.")
        self._action, self._mind, self._now, self._chosen = action, mind, now, chosen
        self._play = Walker(book, chosen, now=now, summary=summary)
        self._walked: list[tuple[Ending, int, int]] = []
        self._ahead = self._paths()

    def __iter__(self) -> Iterator[None]:
        return self._ahead

    def _paths(self) -> Iterator[None]:
        try:
            yield from self._walk()
        except TooMany:
            self._play = Estimator(self._play.book, self._chosen, now=self._now)
            yield from self._walk()

    def _walk(self) -> Iterator[None]:
        self._walked = []
        for path in self._play.walk(self._run):
            self._walked.append(path)
            yield

    def finish(self) -> Odds:
        """Walk whatever paths are left."""
        for _ in self._ahead:
            pass
        play, endings = self._play, over_one_total(self._walked)
        in_full = self._in_full if play.summarized else None
        estimated = len(endings) if isinstance(play, Estimator) else 0
        return Odds(self._mind, play.book, endings, tuple(play.assumed), in_full, estimated)

    def _in_full(self) -> Odds:
        asked = self._action, self._mind, self._play.book, self._now, self._chosen
        return OddsCalculation(*asked, summary=False).finish()

    def _run(self) -> Ending:
        mind, play = self._mind.draft(), self._play
        play.held = None
        perform(self._action, mind, play)
        return mind, play.held, play.spread


def _frozen(value: Any) -> Hashable:
    """A sheet's lists and maps, as values that can be keys."""
    if isinstance(value, dict):
        return tuple(value.items())
    frozen: Hashable = tuple(value) if isinstance(value, list) else value
    return frozen
