"""What one campaign changes about the games: its own games and tables, and its veils."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from witsend.base.errors import Refused
from witsend.base.model import Frozen, OnDemand
from witsend.base.typed import Label
from witsend.base.words import listed, quoted
from witsend.engine.game import Game
from witsend.engine.games import GAMES, MOST_GAMES, NO_GAME, OwnGame, shipped
from witsend.engine.tables import Row, Table, Theme

OWN = "own"  # in place of a system id, for the GM's free-standing tables
COMMON = "common"  # in place of a system id, for the shipped tables that belong to no game
MOST_TABLES = 200
_WORDING = {"title", "about", "rows"}


class HouseTable(Frozen):
    """An edited copy of a system's table, or a free-standing one."""

    system: str
    table: Table


def _misfit(table: Table, printed: Table) -> str:
    """Why the rules could not run on this house copy of a table, or "" if they can."""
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
    """One campaign's own games and tables, and the rows that it has switched off."""

    tables: tuple[Annotated[HouseTable, OnDemand(HouseTable)], ...] = Field(
        (), max_length=MOST_TABLES
    )
    themes_off: tuple[Theme, ...] = ()
    rows_off: tuple[Label, ...] = Field((), max_length=5_000)  # each "system/table/row"
    games: tuple[Annotated[OwnGame, OnDemand(OwnGame)], ...] = Field((), max_length=MOST_GAMES)

    @model_validator(mode="after")
    def _fits_the_rules(self) -> Self:
        if len({*GAMES, OWN, COMMON, *self.titles}) < len(GAMES) + 2 + len(self.games):
            raise ValueError("A game is listed twice.")
        for own in self.games:
            if own.game.title != own.title:
                raise ValueError(f"The text of {quoted(own.title)} gives it another title.")
        for entry in (entry for entry in self.tables if entry.system != OWN):
            if (printed := self.printed(entry.system).tables.get(entry.table.id)) is None:
                raise ValueError(f"There is no table {quoted(entry.table.id)} to replace.")
            if problem := _misfit(entry.table, printed):
                raise ValueError(problem)
        return self

    @model_validator(mode="after")
    def _leaves_every_table_a_row(self) -> Self:
        if len({(entry.system, entry.table.id) for entry in self.tables}) < len(self.tables):
            raise ValueError("A table is listed twice.")
        touched = [(entry.system, entry.table) for entry in self.tables]
        for name, table_id in {tuple([*key.split("/"), ""][:2]) for key in self.rows_off}:
            if table_id in self.printed(name).tables:
                touched.append((name, self.table(name, table_id)))
        for name, table in touched:
            if not self.rows(name, table):
                raise ValueError(f"That would leave {table.title} with no rows.")
        return self

    @property
    def titles(self) -> dict[str, str]:
        """The title of every game that this campaign can play, by id, its own games first."""
        return {own.id: own.title for own in self.games} | GAMES

    def game(self, system_id: object) -> Game:
        """One of the games that this campaign can play."""
        if not isinstance(system_id, str) or system_id not in self.titles:
            known = listed(self.titles, "or")
            raise Refused(f"{quoted(system_id)} is not a system. Choose {known}.", "system")
        return self.printed(system_id)

    def own_game(self, game_id: object) -> OwnGame:
        """One of the campaign's own games, as it is stored."""
        for own in self.games:
            if own.id == game_id:
                return own
        raise Refused(f"{quoted(game_id)} is not one of this campaign's own games.")

    def printed(self, system_id: str) -> Game:
        """A game or the common tables, as printed. Any other id gives a game with no tables."""
        if system_id in GAMES or system_id == COMMON:
            return shipped(system_id)
        return next((own.game for own in self.games if own.id == system_id), NO_GAME)

    def table(self, system_id: str, table_id: str) -> Table:
        """A table as this campaign plays it, switched-off rows included."""
        for entry in self.tables:
            if entry.system == system_id and entry.table.id == table_id:
                return entry.table
        if table_id not in (printed := self.printed(system_id).tables):
            raise Refused(f"There is no table {quoted(table_id)}.")
        return printed[table_id]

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
