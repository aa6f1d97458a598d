"""A table while it is being edited. It may be wrong in any way until it is finished."""

import os
import re
from collections.abc import Collection, Mapping
from itertools import count
from typing import Any, NamedTuple, Self

from witsend.base.errors import Refused
from witsend.base.model import Model
from witsend.base.words import quoted
from witsend.dice import Dice
from witsend.engine.house import House
from witsend.engine.house_tables import OWN
from witsend.engine.tables import (
    MOST_ROWS,
    Column,
    Row,
    Table,
    dice_problem,
    range_problems,
    written_span,
)
from witsend.table_files.editing.typed_row import Checked, TypedRow, cell_error, check_row
from witsend.table_files.ranges import dice_for, shared_out

HIDDEN = "Switched off"
_NEW_ID = re.compile(r"new\d+")


class Guess(NamedTuple):
    """Something that an import would give a row, if the GM agrees."""

    row: str
    what: str
    why: str
    cells: dict[str, str] = {}
    theme: str = ""
    likely: bool = True

    @property
    def key(self) -> str:
        """A key that is unique among the draft's guesses."""
        return f"{self.row}-{next(iter(self.cells), self.theme)}"


class Draft(Model):
    """A table being edited. It starts as `base`, which sets its columns and what may change."""

    system: str
    base: Table
    title: str
    about: str
    dice: str
    rows: dict[str, TypedRow]
    hidden: set[str] = set()  # switched off, so that only their ranges may be shown
    origins: dict[str, str] = {}  # by row: what an import kept of an old row
    guesses: list[Guess] = []
    doubts: list[str] = []  # guesses about the whole table, which are in force already

    @classmethod
    def of(cls, system_id: str, base: Table) -> Self:
        """A draft of a table as it stands."""
        rows = {row.id: TypedRow.of(row) for row in base.rows}
        words = {"title": base.title, "about": base.about, "dice": base.dice or ""}
        return cls.parse({"system": system_id, "base": base, "rows": rows, **words})

    @property
    def takes_dice(self) -> bool:
        """Whether the table can be given dice."""
        return self.system == OWN or bool(self.base.dice)

    @property
    def takes_ranges(self) -> bool:
        """Whether its rows can be given ranges."""
        return self.system == OWN or self.base.ranged

    @property
    def unconfirmed(self) -> bool:
        """Whether an import has guessed something that the GM has yet to look at."""
        return bool(self.guesses or self.doubts)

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

    def follow(self, table: Table) -> None:
        """Rebase the draft on the table as it now is, after an update or an undo."""
        if table.keeps_rows:
            self.rows = {row.id: self.rows.get(row.id, TypedRow.of(row)) for row in table.rows}
            self.guesses = [guess for guess in self.guesses if guess.row in self.rows]
        self.base = table

    def differs(self) -> bool:
        """Whether anything has been changed."""
        rows = tuple(map(TypedRow.of, self.base.rows))
        start = (self.base.title, self.base.about, self.base.dice or "", rows)
        return (self.title, self.about, self.dice, tuple(self.rows.values())) != start

    def blank_row(self) -> TypedRow:
        """A row that is not in the table yet. Its id lasts only until the draft is finished."""
        taken = {row.id for row in self.base.rows}
        keys = (f"new{number}" for number in count(len(self.rows.keys() - taken) + 1))
        key = next(key for key in keys if key not in self.rows and key not in taken)
        return TypedRow(key, bounds=self.base.rows[-1].bounds if self.base.fixed else None)

    def columns(self, row_id: str) -> dict[Column, str]:
        """A row's columns, with their headings. If rows cannot change, only those it fills."""
        if not self.base.keeps_rows:
            return self.base.columns
        row = next(row for row in self.base.rows if row.id == row_id)
        return {c: head for c, head in self.base.columns.items() if getattr(row, c) is not None}

    def edit_row(self, row_id: str, cells: Mapping[str, Any]) -> None:
        """Change some of a row's cells. What the GM types takes the place of any guess at it."""
        row = self.rows[row_id]
        changed = {field for field, cell in cells.items() if cell != getattr(row, field)}
        self.rows[row_id] = row.but(cells)
        self.guesses = [
            guess
            for guess in self.guesses
            if guess.row != row_id or changed.isdisjoint(guess.cells or ["themes"])
        ]

    def add_row(self) -> str:
        """Add a blank row after the last, and return its id."""
        self._require_loose()
        if len(self.rows) >= MOST_ROWS:
            raise Refused(f"A table holds {MOST_ROWS:,} rows.")
        rows = [checked.row for checked in self.checked().values()]
        ends = [end for row in rows for end in (row.low, row.high) if end is not None]
        row = self.blank_row()._replace(range=str(max(ends) + 1) if ends else "")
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
        self.origins.pop(row_id, None)
        self.guesses = [guess for guess in self.guesses if guess.row != row_id]

    def spread(self) -> None:
        """Share the dice's results evenly between the rows. Too few, and the die grows."""
        rows = list(self.rows.values())
        dice = Dice((len(rows),)) if dice_problem(self.dice) else Dice.parse(self.dice)
        if len(dice.totals) < len(rows):
            dice = Dice((len(rows),))
        self.dice = str(dice)
        for row, span in zip(rows, shared_out(dice, len(rows)), strict=True):
            self.rows[row.id] = row._replace(range=written_span(*span))

    def confirm(self, accepted: Collection[Guess]) -> None:
        """Apply these guesses, and forget the others."""
        for guess in accepted:
            row = self.rows[guess.row].but(guess.cells)
            themes = dict.fromkeys(filter(None, (*row.themes, guess.theme)))
            self.rows[guess.row] = row._replace(themes=tuple(themes))
        self.guesses, self.doubts = [], []

    def checked(self) -> dict[str, Checked]:
        """Each row, as far as it can be read."""
        ranged = self.base.ranged
        if self.system == OWN:
            ranged = bool(self.dice.strip()) or any(row.range.strip() for row in self.rows.values())
        optional = ("trigger", *(() if self.base.keeps_rows else self.base.optional))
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
        dice, rows = Dice.parse(self.dice), [row for row in self._shown() if row.low is not None]
        least = 0 if self.base.but(dice=self.dice, rows=rows).from_zero else dice.least
        return [
            row
            for row in rows
            if (row.low or 0) > dice.most or (row.high is not None and row.high < least)
        ]

    def finish(self) -> Table:
        """The table, or a refusal for the first thing that is wrong with it."""
        if self.unconfirmed:
            raise Refused("The import has guessed some things. Confirm them first.")
        for field, why in self.errors().items():
            raise Refused(why, field)
        checked = self.checked()
        for row, errors in checked.values():
            if errors:
                name = HIDDEN if row.id in self.hidden else row.name
                field, why = next(iter(errors.items()))
                headings = {str(column): words for column, words in self.base.columns.items()}
                heading = headings.get(field, field.capitalize())
                raise Refused(f"Row {quoted(name)} is not finished. {heading}: {why}")
        if problems := self.problems():
            raise Refused(" ".join(problems[:5]))
        # New rows get random ids, as a saved horror names its row by id and may go to another
        # campaign.
        rows = [
            row.but(id=f"r_{os.urandom(6).hex()}") if _NEW_ID.fullmatch(row.id) else row
            for row, _ in checked.values()
        ]
        dice = self.dice.strip() or None
        if not self.base.keeps_rows:
            rows.sort(key=lambda row: row.low or 0)
        if self.system == OWN and not dice and rows[0].low is not None:
            dice = dice_for(rows)
        return self.base.revised(title=self.title, about=self.about, dice=dice, rows=rows)

    def _shown(self) -> list[Row]:
        rows = (checked.row for checked in self.checked().values())
        return [row.but(name=HIDDEN) if row.id in self.hidden else row for row in rows]

    def _require_loose(self) -> None:
        if self.base.keeps_rows:
            raise Refused(f"The rules use every row of {self.base.title}: none can come or go.")
