"""The GM's own rows that seem to touch on a theme, though they are not marked with it."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from witsend.engine.house import House
from witsend.engine.tables import Row, Table, Theme
from witsend.table_files.theme_words import mentioned


class ThemedRow(NamedTuple):
    """A row that is in play, and the themes that its words suggest."""

    system: str
    table: Table
    row: Row
    themes: list[Theme]

    @property
    def place(self) -> str:
        """Its table, as `system/table`."""
        return f"{self.system}/{self.table.id}"

    @property
    def key(self) -> str:
        """The row, as it is listed when it is switched off."""
        return f"{self.place}/{self.row.id}"

    def is_new_to(self, house: House) -> bool:
        """Whether one of its themes is still on. If none is, the GM has already let it stay."""
        return not set(self.themes) <= set(house.themes_off)


def themed_rows(house: House, themes: Collection[Theme]) -> list[ThemedRow]:
    """The rows of the GM's own tables and games that switching off these themes would miss."""
    found = []
    for system, table in _own_tables(house):
        printed = house.printed(system).tables.get(table.id)
        is_own_game = any(own.id == system for own in house.games)
        shipped = printed.rows if printed and not is_own_game else ()
        for row in house.but(themes_off=tuple(themes)).rows(system, table):
            said = mentioned(f"{row.name} {row.text} {row.trigger}", themes)
            if said and not any(_same_words(row, one) for one in shipped):
                found.append(ThemedRow(system, table, row, said))
    return found


def with_rows_veiled(house: House, rows: Collection[ThemedRow]) -> House:
    """House rules in which these rows are marked with their themes.

    A row that is written in a game's text cannot be marked, so it is switched off by itself.
    """
    left, tables = {one.key: one.themes for one in rows}, []
    for entry in house.tables:
        place = f"{entry.system}/{entry.table.id}"
        marked = (
            row.but(themes=(*row.themes, *left.pop(f"{place}/{row.id}", ())))
            for row in entry.table.rows
        )
        tables.append(entry.but(table=entry.table.but(rows=tuple(marked))))
    return house.but(tables=tuple(tables), rows_off=(*house.rows_off, *left))


def _own_tables(house: House) -> Iterator[tuple[str, Table]]:
    """The GM's own tables, except those of which the rules use every row."""
    places = [(entry.system, entry.table.id) for entry in house.tables]
    places += [(own.id, table) for own in house.games for table in own.game.tables]
    for system, table_id in dict.fromkeys(places):
        if not (table := house.table(system, table_id)).fixed:
            yield system, table


def _same_words(row: Row, other: Row) -> bool:
    return (row.name, row.text, row.trigger) == (other.name, other.text, other.trigger)
