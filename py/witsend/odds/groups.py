"""A `Play` for many plays at once, which share one run of a rule until their dice differ."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from operator import add
from random import Random
from typing import Any

from witsend.dice import Dice
from witsend.engine.book import Book
from witsend.engine.play import Alike, Given, Play, Result, RowsAlike, all_alike
from witsend.engine.tables import Row
from witsend.odds.sampling import Sampler

# These keep each run of a rule short, since a forecast cannot pause inside one.
MOST_SHARED = 8  # answers, after which plays go on alone
MOST_THROWS = 2_000  # for one chain, after which the plays that are left wait for another run

Kinds = dict[Hashable, list[Any]]  # the first answer of each kind, and how many plays got that kind


class GroupSampler(Sampler):
    """Throws dice for each play of a group. Plays that get another result wait for a later run."""

    def __init__(self, book: Book, random: Random) -> None:
        super().__init__(book, random)
        self.plays = 1  # that share this run, so far
        self._alone = Sampler(book, random)
        self._answers: tuple[Any, ...] = ()  # that they share
        self._ahead: list[Any] = []  # the answers that this run has yet to repeat, last first
        self._waiting: list[tuple[tuple[Any, ...], int]] = []

    def runs(self, plays: int) -> Iterator[None]:
        """Yield once for each run of the rule that is needed. `plays` says how many shared it."""
        self._waiting = waiting = [((), plays)]
        while waiting:
            self._answers, self.plays = waiting.pop()
            self._ahead = list(self._answers[::-1])
            yield

    def roll(self, name: str, dice: Dice, label: str, alike: Alike | None = None) -> int:
        """Roll for the group. `all_alike` is ignored, since a duration matters to what follows."""
        if not dice.sides:
            return dice.plus
        total: int
        if self._ahead:
            total = self._ahead.pop()
        elif self.plays == 1 or self._goes_alone():
            total = self.total(dice)
        else:
            kinds: Kinds = {}
            for shown, plays in Counter(self._totals(dice)).items():
                kind = alike(shown) if alike and alike is not all_alike else shown
                kinds.setdefault(kind, [shown, 0])[1] += plays
            total = self._split(kinds)
        return total

    def pick(self, name: str, table: str, modifier: int = 0, alike: RowsAlike | None = None) -> Row:
        """Pick a row for the group. `alike` is ignored, as rows differ in their later effects."""
        row: Row
        if self._ahead:
            row = self._ahead.pop()
        elif self.plays == 1 or self._goes_alone():
            row = self.row(table, modifier)
        else:
            rows: Kinds = {}
            for _ in range(self.plays):
                row = self.row(table, modifier)
                rows.setdefault(row.id, [row, 0])[1] += 1
            row = self._split(rows)
        return row

    def chain(
        self,
        rule: Callable[[Play, *Given], Result],
        *given: *Given,
        now: Callable[[Result], Hashable] | None = None,
        later: Callable[[Result], Hashable] | None = None,
    ) -> Result:
        """Run the chain. With `later`, each play runs it alone, and alike results rejoin."""
        if later is None:
            return rule(self, *given)
        result: Result
        if self._ahead:
            result = self._ahead.pop()
        elif self.plays == 1 or self._goes_alone():
            result = rule(self._alone, *given)
        else:
            result = self._split(self._results(partial(rule, self._alone, *given), later))
        return result

    def _results(self, rule: Callable[[], Any], later: Callable[[Any], Hashable]) -> Kinds:
        if later is all_alike:
            return {None: [rule(), self.plays]}
        kinds: Kinds = {}
        alone, left = self._alone, self.plays
        alone.throws = 0
        while left and alone.throws < MOST_THROWS:
            result = rule()
            kinds.setdefault(later(result), [result, 0])[1] += 1
            left -= 1
        if left:
            self._waiting.append((self._answers, left))
        return kinds

    def _goes_alone(self) -> bool:
        if len(self._answers) < MOST_SHARED:
            return False
        self._waiting.append((self._answers, self.plays - 1))
        self.plays = 1
        return True

    def _split(self, kinds: Kinds) -> Any:
        """Go on with one kind of answer, and leave the plays that got others waiting."""
        _, (answer, self.plays) = kinds.popitem()
        self._waiting += [((*self._answers, other), plays) for other, plays in kinds.values()]
        self._answers += (answer,)
        return answer

    def _totals(self, dice: Dice) -> list[int]:
        """A throw for each play."""
        if dice.tens or dice.acing or dice.pool:
            return [self.total(dice) for _ in range(self.plays)]
        totals = [dice.plus] * self.plays
        for size in dice.sides:
            totals = list(map(add, totals, self._source.choices(range(1, size + 1), k=self.plays)))
        return totals
