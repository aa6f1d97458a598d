"""One game, with one campaign's house rules applied."""

import re
from bisect import bisect
from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import Any

from witsend.base.errors import Refused
from witsend.base.typed import folded
from witsend.base.words import quoted
from witsend.dice import Dice
from witsend.engine.game import Game
from witsend.engine.house_tables import HouseTables
from witsend.engine.tables import Row, Table

_ROW_ID = re.compile(r"r\d+|[a-z][a-z0-9]*_[a-z0-9_]+")


class Book:
    """Carries a game, and looks up its tables, numbers and options with house rules applied.

    It remembers its look-ups, because odds and forecasts make them many thousands of times.
    """

    def __init__(self, game: Game, house: HouseTables, options: Any) -> None:
        self.game, self.id = game, game.id
        self.house = house
        self.options = options
        self.worked_out: dict[Hashable, Any] = {}  # the odds of each `Play.chain` so far
        self._rows: dict[str, dict[str, Row]] = {}
        self._found: dict[tuple[str, int], Row] = {}
        self._faces: dict[tuple[str, int], dict[int, Row]] = {}

    @cached_property
    def numbers(self) -> dict[str, int]:
        """The system's loose numbers, from its table `numbers`."""
        return {row.id: row.value or 0 for row in self.table("numbers").rows}

    def house_words_in(self, text: str) -> tuple[str, ...]:
        """Find the GM's own table titles and rows in a text that a rule has written."""
        return tuple(words for words in self._house_words if words in text)

    @cached_property
    def _house_words(self) -> list[str]:
        tables = [one.table for one in self.house.tables if one.system == self.id]
        cells = {cell for table in tables for row in table.rows for cell in (row.name, row.text)}
        cells.update(table.title for table in tables)
        return sorted(self.game.typed | (cells - self.game.wording - {""} if cells else set()))

    def table(self, table: str) -> Table:
        """A whole table, switched-off rows included."""
        return self.house.table(self.id, table)

    def rows(self, table: str) -> dict[str, Row]:
        """The rows that are switched on, by id."""
        if table not in self._rows:
            self._rows[table] = {row.id: row for row in self.house.rows(self.id, self.table(table))}
        return self._rows[table]

    def names(self, table: str) -> dict[str, str]:
        """The names of the rows that are switched on, by id."""
        return {row.id: row.name for row in self.rows(table).values()}

    def row(self, table: str, chosen: str, field: str = "") -> Row:
        """Find a row by its id or its name. A refusal names `field`."""
        rows = self.rows(table)
        if chosen in rows:
            return rows[chosen]
        for row in rows.values():
            if folded(chosen) in (row.id, folded(row.name)):
                return row
        raise Refused(f"{self.table(table).title}: {self._why_absent(table, chosen)}", field)

    def _why_absent(self, table: str, chosen: str) -> str:
        """Explain why a row is not in play, without showing switched-off words or any id."""

        def among(rows: Iterable[Row]) -> bool:
            return any(folded(chosen) in (row.id, folded(row.name)) for row in rows)

        if among(self.table(table).rows):
            return "that row is not in play. It is switched off in lines and veils."
        printed = self.game.tables[table].rows if table in self.game.tables else ()
        if among(printed) or _ROW_ID.fullmatch(chosen):
            return "that row is no longer in play. Choose another."
        return f"there is no {quoted(chosen)} in play."

    def lookup(self, table: str, number: int) -> Row:
        """The row for a number, or the nearest row where none covers it."""
        key = (table, number)
        if key not in self._found:
            if not (rows := self.rows(table)):  # a GM's own table may be all of one theme
                title = self.table(table).title
                raise Refused(f"Lines and veils switch off every row of {title}. Give it another.")
            self._found[key] = _nearest(rows.values(), number)
        return self._found[key]

    def dice(self, table: str) -> Dice:
        """The dice that a table is rolled with."""
        formula = self.table(table).dice
        if formula is None:
            raise Refused(f"{self.table(table).title} is chosen from, not rolled.")
        return Dice.parse(formula)

    def results(self, table: str, modifier: int = 0) -> dict[int, int]:
        """The number that is looked up for each sum of the table's dice."""
        dice = self.dice(table)
        results = {total: total + dice.plus + modifier for total in dice.totals}
        return results | ({dice.most: modifier} if self.table(table).from_zero else {})

    def faces(self, table: str, modifier: int = 0) -> dict[int, Row]:
        """The row for each sum of the table's dice. A sum left out is rolled again."""
        key = (table, modifier)
        if key not in self._faces:
            rows, on = self.table(table).rows, self.rows(table)
            results = self.results(table, modifier)
            landed = _nearest_each(rows, results)
            self._faces[key] = {n: row for n, row in landed.items() if row.id in on} or {
                n: self.lookup(table, result) for n, result in results.items()
            }
        return self._faces[key]


def _nearest_each(rows: Iterable[Row], numbers: dict[int, int]) -> dict[int, Row]:
    """`_nearest` for many numbers, without going through every row for each."""
    ordered = sorted(rows, key=lambda row: row.low or 0)
    lows = [row.low or 0 for row in ordered]
    above = {key: bisect(lows, number) for key, number in numbers.items()}
    return {key: _nearest(ordered[max(0, n - 1) : n + 1], numbers[key]) for key, n in above.items()}


def _nearest(rows: Iterable[Row], number: int) -> Row:
    return min(rows, key=lambda row: row.distance(number))
