"""A `Play` that rolls at random, takes every default and tells no story, as fast as it can."""

from collections.abc import Mapping
from random import Random

from witsend.dice import Dice, throw
from witsend.engine.book import Book
from witsend.engine.narrator import throw_among
from witsend.engine.play import Alike, Play, RowsAlike
from witsend.engine.tables import Row


class Sampler(Play):
    """Rolls at random. It ignores `alike`, as durations and rows matter to what happens next."""

    def __init__(self, book: Book, random: Random) -> None:
        super().__init__(book)
        self.throws = 0  # so far
        self._source, self._random = random, random.random
        self._tables: dict[tuple[str, int], tuple[Dice, dict[int, Row]]] = {}

    def roll(self, name: str, dice: Dice, label: str, alike: Alike | None = None) -> int:
        """Throw the dice at random."""
        return self.total(dice)

    def pick(self, name: str, table: str, modifier: int = 0, alike: RowsAlike | None = None) -> Row:
        """Pick a row at random."""
        return self.row(table, modifier)

    def total(self, dice: Dice) -> int:
        """The total that `throw` would give, without keeping the faces."""
        self.throws += 1
        if dice.tens or dice.pool:
            return throw(dice, self._source).total + dice.plus
        sides, total, acing = dice.sides, dice.plus, dice.acing
        random = self._random
        for size in sides:
            total += (face := int(random() * size) + 1)
            while acing and face == size:
                total += (face := int(random() * size) + 1)
        return total

    def row(self, table: str, modifier: int) -> Row:
        """Roll a row that is switched on."""
        if (known := self._tables.get((table, modifier))) is None:
            known = self.book.dice(table)._replace(plus=0), self.book.faces(table, modifier)
            self._tables[table, modifier] = known
        dice, faces = known
        if (total := self.total(dice)) not in faces:
            total = throw_among(dice, faces, self._source).total
        return faces[total]

    def decide(
        self, name: str, prompt: str, choices: Mapping[str, str], default: str, plain: str = ""
    ) -> str:
        """Take the default."""
        return default
