"""A table while it is being edited. It may be wrong in any way until it is finished."""

from itertools import count

from witsend.base.errors import Refused
from witsend.base.words import quoted
from witsend.campaign.house.ranges import dice_for
from witsend.campaign.house.typed_row import Checked, TypedRow, cell_error, check_row
from witsend.dice import Dice
from witsend.engine.house import House
from witsend.engine.house_tables import OWN
from witsend.engine.tables import MOST_ROWS, Column, Row, Table, dice_problem, range_problems

HIDDEN = "Switched off"
BLANK = Table(id="new", title="New table", source="House table", rows=(Row(id="r", name="Row"),))


class Draft:
    """Starts as `base`, from which it also takes its columns and what may change."""

    def __init__(self, system_id: str, base: Table, stamp: int) -> None:
        self.system, self.base = system_id, base
        self.title, self.about, self.dice = base.title, base.about, base.dice or ""
        self.rows = {row.id: TypedRow.of(row) for row in base.rows}
        self.hidden: set[str] = set()  # switched off, so that only their ranges may be shown
        self.notes: list[str] = []  # how an import was read
        self.origins: dict[str, str] = {}  # by row: what an import kept or guessed
        # A saved horror may still name a deleted row, so no later draft may use its id.
        self._ids = (f"r{stamp}_{number}" for number in count(1))

    @property
    def takes_dice(self) -> bool:
        """Whether the table can be given dice."""
        return self.system == OWN or bool(self.base.dice)

    @property
    def takes_ranges(self) -> bool:
        """Whether its rows can be given ranges."""
        return self.system == OWN or self.base.ranged

    def veil(self, house: House, keep: str = "") -> None:
        """Hide what is switched off. The row to `keep` does not vanish while it is being typed."""
        off, themes = set(house.rows_off), set(house.themes_off)
        self.hidden = {
            key
            for key, row in self.rows.items()
            if not self.base.fixed
            and (key != keep or key in self.hidden)
            and (f"{self.system}/{self.base.id}/{key}" in off or themes.intersection(row.themes))
        }

    def contents(self) -> tuple[object, ...]:
        """All that can be edited, to tell whether any of it has been."""
        return self.title, self.about, self.dice, *self.rows.values()

    def new_id(self) -> str:
        """An id for a new row."""
        taken = {row.id for row in self.base.rows}
        return next(key for key in self._ids if key not in self.rows and key not in taken)

    def columns(self, row_id: str) -> dict[Column, str]:
        """A row's columns, with their headings. In a fixed table, only those that it fills."""
        if not self.base.fixed:
            return self.base.columns
        row = next(row for row in self.base.rows if row.id == row_id)
        return {c: head for c, head in self.base.columns.items() if getattr(row, c) is not None}

    def add_row(self) -> str:
        """Add a blank row after the last, and return its id."""
        self._require_loose()
        if len(self.rows) >= MOST_ROWS:
            raise Refused(f"A table holds {MOST_ROWS:,} rows.")
        rows = [checked.row for checked in self.checked().values()]
        ends = [end for row in rows for end in (row.low, row.high) if end is not None]
        row = TypedRow(self.new_id(), str(max(ends) + 1) if ends else "")
        if ends and self.dice == f"1d{len(rows)}" == f"1d{max(ends)}":
            self.dice = f"1d{len(rows) + 1}"  # one row to a side, so the die grows with the table
        self.rows[row.id] = row
        return row.id

    def remove_row(self, row_id: str) -> None:
        """Take a row out."""
        self._require_loose()
        if list(self.rows) == [row_id]:
            raise Refused("A table cannot be left empty.")
        self.rows.pop(row_id, None)

    def spread(self) -> None:
        """Share the dice's results evenly between the rows. Too few, and the die grows."""
        rows = list(self.rows.values())
        dice = Dice((len(rows),)) if dice_problem(self.dice) else Dice.parse(self.dice)
        if dice.most - dice.least + 1 < len(rows):
            dice = Dice((len(rows),))
        self.dice, results = str(dice), dice.most - dice.least + 1
        for index, row in enumerate(rows):
            low, past = (dice.least + n * results // len(rows) for n in (index, index + 1))
            span = Row(id=row.id, name=HIDDEN, low=low, high=past - 1)
            self.rows[row.id] = row._replace(range=span.range)

    def checked(self) -> dict[str, Checked]:
        """Each row, as far as it can be read."""
        ranged = self.base.ranged
        if self.system == OWN:
            ranged = bool(self.dice.strip()) or any(row.range.strip() for row in self.rows.values())
        optional = ("trigger", *(() if self.base.fixed else self.base.optional))
        return {
            key: check_row(
                row, (*["range"] * ranged, *(c for c in self.columns(key) if c not in optional))
            )
            for key, row in self.rows.items()
        }

    def errors(self) -> dict[str, str]:
        """What is wrong with the title, the note and the dice, by field."""
        needs_dice = self.dice.strip() or (self.base.dice and self.system != OWN)
        errors = {
            "title": cell_error("name", self.title),
            "about": cell_error("text", self.about),
            "dice": dice_problem(self.dice) if needs_dice else "",
        }
        return {field: why for field, why in errors.items() if why}

    def problems(self) -> list[str]:
        """The gaps and overlaps between the ranges that can be read."""
        rows = [row for row in self._shown() if row.low is not None]
        return range_problems(rows, None if dice_problem(self.dice) else self.dice)

    def out_of_reach(self) -> list[Row]:
        """The rows that the dice reach only with a modifier."""
        if dice_problem(self.dice):
            return []
        dice = Dice.parse(self.dice)
        return [
            row
            for row in self._shown()
            if row.low is not None
            and (row.low > dice.most or (row.high is not None and row.high < dice.least))
        ]

    def finish(self) -> Table:
        """The table, or a refusal for the first thing that is wrong with it."""
        for field, why in self.errors().items():
            raise Refused(why, field)
        checked = self.checked()
        for row, errors in checked.values():
            if errors:
                name = HIDDEN if row.id in self.hidden else row.name
                raise Refused(f"Row {quoted(name)} is not finished. {next(iter(errors.values()))}")
        if problems := self.problems():
            raise Refused(" ".join(problems[:5]))
        rows, dice = [row for row, _ in checked.values()], self.dice.strip() or None
        if not self.base.fixed:
            rows.sort(key=lambda row: row.low or 0)
        if self.system == OWN and not dice and rows[0].low is not None:
            dice = dice_for(rows)
        return self.base.revised(title=self.title, about=self.about, dice=dice, rows=rows)

    def _shown(self) -> list[Row]:
        rows = (checked.row for checked in self.checked().values())
        return [row.but(name=HIDDEN) if row.id in self.hidden else row for row in rows]

    def _require_loose(self) -> None:
        if self.base.fixed:
            raise Refused(f"The rules use every row of {self.base.title}: none can come or go.")
