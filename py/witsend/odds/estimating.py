"""A `Play` that estimates the odds where there are too many paths to walk."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from random import Random

from witsend.dice import Dice
from witsend.engine.book import Book
from witsend.engine.play import Alike, Given, Play, Result, Roll, RowsAlike
from witsend.engine.tables import Row
from witsend.odds.paths import MOST_WORK, End, Walker
from witsend.odds.sampling import Sampler

PLAYS = 2_000  # so that a chance is within about 2 points in a hundred


class Estimator(Walker):
    """Takes paths at random, each of equal weight. Its dice are seeded, so its figures repeat."""

    def __init__(self, book: Book, decisions: Mapping[str, str], *, now: int = 0) -> None:
        super().__init__(book, decisions, now=now)
        self._sampler = Sampler(book, Random(0))

    def walk(self, rule: Callable[[], End]) -> Iterator[tuple[End, int, int]]:
        """What the rule returns on each play. Rules that are very long get fewer plays."""
        for _ in range(PLAYS):
            yield rule(), 1, 1
            if self.work > MOST_WORK:
                return

    def roll(self, name: str, dice: Dice, label: str, alike: Alike | None = None) -> int:
        """Throw the dice at random."""
        return self._sampler.total(dice)

    def roll_sum(self, rolls: Sequence[Roll], alike: Alike | None = None) -> int:
        """Throw each roll at random, and add them up."""
        return self._sampler.roll_sum(rolls)

    def pick(self, name: str, table: str, modifier: int = 0, alike: RowsAlike | None = None) -> Row:
        """Pick a row at random."""
        return self._sampler.row(table, modifier)

    def chain(
        self,
        rule: Callable[[Play, *Given], Result],
        *given: *Given,
        now: Callable[[Result], Hashable] | None = None,
        later: Callable[[Result], Hashable] | None = None,
    ) -> Result:
        """Run the chain once, without merging results."""
        return rule(self, *given)
