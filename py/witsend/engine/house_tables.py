"""What one campaign changes about the tables: its own copies, and its lines and veils."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from witsend.base.errors import Refused
from witsend.base.model import Frozen, OnDemand
from witsend.base.typed import Label
from witsend.base.words import quoted
from witsend.engine.games import GAMES
from witsend.engine.printed import printed_table, table_ids
from witsend.engine.tables import Row, Table, Theme

OWN = "own"  # in place of a system id, for the GM's free-standing tables
COMMON = "common"  # in place of a system id, for the shipped tables that belong to no game
MOST_TABLES = 200
_WORDING = {"title", "about", "rows"}


class HouseTable(Frozen):
    """An edited copy of a system's table, or a free-standing one."""

    system: str
    table: Table

    @model_validator(mode="after")
    def _fits_the_rules(self) -> Self:
        if self.system == OWN:
            return self
        if not _is_shipped(self.system, self.table.id):
            raise ValueError(f"There is no table {quoted(self.table.id)} to replace.")
        printed = printed_table(self.system, self.table.id)
        if problem := _misfit(self.table, printed):
            raise ValueError(problem)
        return self


def _is_shipped(system_id: str, table_id: str) -> bool:
    return (system_id in GAMES or system_id == COMMON) and table_id in table_ids(system_id)


def _misfit(table: Table, printed: Table) -> str:
    """Why the rules could not run on this copy, if they could not."""
    free = _WORDING | ({"dice"} if printed.dice and table.dice else set())
    if table.model_dump(exclude=free) != printed.model_dump(exclude=free):
        return f"Only the wording, the dice and the rows of {printed.title} can change."
    if table.ranged != printed.ranged:
        return f"Rows of {printed.title} {'need' if printed.ranged else 'take no'} ranges."
    if printed.keeps_rows and list(map(_shape, table.rows)) != list(map(_shape, printed.rows)):
        return f"The rules use every row of {printed.title}: each must stay, with its numbers."
    if printed.fixed and not {row.bounds for row in table.rows} <= {r.bounds for r in printed.rows}:
        return f"Each row of {printed.title} must keep within what the rules can work with."
    effects = {"", *(row.effect for row in printed.rows)}
    for row in table.rows:
        if row.effect not in effects:
            return f"Row {quoted(row.name)} has an effect that {printed.title} does not know."
    return ""


def _shape(row: Row) -> tuple[object, ...]:
    filled = (cell is not None for cell in (row.loss, row.duration, row.dice, row.value))
    return (row.id, row.effect, row.bounds, *filled)


class HouseTables(Frozen):
    """One campaign's own tables, and the rows that it has switched off."""

    tables: tuple[Annotated[HouseTable, OnDemand(HouseTable)], ...] = Field(
        (), max_length=MOST_TABLES
    )
    themes_off: tuple[Theme, ...] = ()
    rows_off: tuple[Label, ...] = Field((), max_length=5_000)  # each "system/table/row"

    @model_validator(mode="after")
    def _leaves_every_table_a_row(self) -> Self:
        if len({(entry.system, entry.table.id) for entry in self.tables}) < len(self.tables):
            raise ValueError("A table is listed twice.")
        touched = [(entry.system, entry.table) for entry in self.tables]
        for name, table_id in {tuple([*key.split("/"), ""][:2]) for key in self.rows_off}:
            if _is_shipped(name, table_id):
                touched.append((name, self.table(name, table_id)))
        for name, table in touched:
            if not self.rows(name, table):
                raise ValueError(f"That would leave {table.title} with no rows.")
        return self

    def table(self, system_id: str, table_id: str) -> Table:
        """A table as this campaign plays it, switched-off rows included."""
        for entry in self.tables:
            if entry.system == system_id and entry.table.id == table_id:
                return entry.table
        if not _is_shipped(system_id, table_id):
            raise Refused(f"There is no table {quoted(table_id)}.")
        return printed_table(system_id, table_id)

    def own(self) -> list[Table]:
        """The free-standing tables."""
        return [entry.table for entry in self.tables if entry.system == OWN]

    def rows(self, system_id: str, table: Table) -> tuple[Row, ...]:
        """The rows that are switched on."""
        if table.fixed or not (self.themes_off or self.rows_off):
            return table.rows
        off = set(self.rows_off)
        return tuple(
            row
            for row in table.rows
            if f"{system_id}/{table.id}/{row.id}" not in off
            and not any(theme in self.themes_off for theme in row.themes)
        )
