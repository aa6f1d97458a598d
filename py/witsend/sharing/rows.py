"""Table rows between campaigns: telling them apart, and bringing those that a horror needs.

A row's id means the same everywhere only if the row is a printed one, or was given a random id.
Format 1 numbered a GM's rows, so two campaigns may well have given one id to different rows.
"""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from witsend.base.errors import Refused
from witsend.base.typed import Given, folded
from witsend.campaign.state import State
from witsend.engine.book import Book
from witsend.engine.house import House
from witsend.engine.house_tables import OWN
from witsend.engine.running import read_check
from witsend.engine.tables import Row, Table
from witsend.table_files.theme_words import mentioned

_NUMBERED = re.compile(r"r\d+(_\d+)?")


class UsedRow(NamedTuple):
    """A row that a check names."""

    field: str
    named: str  # by its id or its name
    table: str
    row: Row | None  # None if the table has no such row


class _WatchedBook(Book):
    """A book that notes each row it is asked for."""

    def __init__(self, book: Book) -> None:
        super().__init__(book.game, book.house, book.options)
        self.used: dict[tuple[str, str], UsedRow] = {}

    def row(self, table: str, chosen: str, field: str = "") -> Row:
        """The row, as any book gives it."""
        row = None
        try:
            return (row := super().row(table, chosen, field))
        finally:
            self.used.setdefault((table, chosen), UsedRow(field, chosen, table, row))


def rows_used(house: House, game: str, given: Given) -> list[UsedRow]:
    """The rows that a check's stored numbers name, switched off or not."""
    book = _WatchedBook(house.but(themes_off=(), rows_off=()).book(game))
    with suppress(Refused):
        read_check(book, given).cause(book)
    return [used for used in book.used.values() if used.named in _texts(given.get(used.field))]


def naming(given: Given, used: UsedRow, row_id: str) -> Given:
    """A check's numbers with another row in place of one."""
    value = given[used.field]
    if isinstance(value, list):
        return given | {used.field: [row_id if one == used.named else one for one in value]}
    return given | {used.field: row_id}


def is_printed(house: House, game: str, table_id: str, row: Row) -> bool:
    """Whether a row is one of the game's own, unchanged."""
    return row in _printed_rows(house, game, table_id)


def _printed_rows(house: House, game: str, table_id: str) -> tuple[Row, ...]:
    table = house.printed(game).tables.get(table_id)
    return table.rows if table else ()


def with_ids_told_apart(theirs: Table, ours: Table | None, house: House, game: str) -> Table:
    """A pack's table, with ids changed so that only the same row shares an id with ours."""
    printed = {row.id for row in _printed_rows(house, game, theirs.id)}
    own_rows = [row for row in (ours.rows if ours else ()) if row.id not in printed]
    taken = {row.id for row in theirs.rows if not _NUMBERED.fullmatch(row.id)} | printed
    rows = []
    for row in theirs.rows:
        numbered = row.id not in printed and _NUMBERED.fullmatch(row.id)
        if numbered or (row.id not in printed and all(one.id != row.id for one in own_rows)):
            namesakes = (one.id for one in own_rows if folded(one.name) == folded(row.name))
            fallback = _derived_id(row.id, row.name) if numbered else row.id
            taken.add(row_id := next((one for one in namesakes if one not in taken), fallback))
            rows.append(row.but(id=row_id))
        else:
            rows.append(row)
    return theirs.but(rows=tuple(rows))


def with_our_rows_kept(theirs: Table, state: State, game: str) -> Table:
    """A pack's table, with any row of ours that it lacks and that our horrors or steps use."""
    if game == OWN or not _can_grow(theirs):
        return theirs
    ids = {row.id for row in theirs.rows}
    kept = {
        used.row.id: used.row
        for given in _stored_checks(state, game)
        for used in rows_used(state.house, game, given)
        if used.table == theirs.id and used.row and used.row.id not in ids
    }
    return theirs.but(rows=(*theirs.rows, *kept.values()))


def with_themes_marked(table: Table, house: House, game: str) -> Table:
    """A pack's table, in which a new row that mentions a switched-off theme has that theme."""
    printed = _printed_rows(house, game, table.id)
    rows = (row if row in printed else _marked(row, house) for row in table.rows)
    return table if table.fixed else table.but(rows=tuple(rows))


def place_row(house: House, game: str, table_id: str, row: Row, sender: str) -> tuple[House, Row]:
    """Find our row for a pack's row, adding it if need be. Return the house rules and the row."""
    table = house.table(game, table_id)
    same_name = [one for one in table.rows if folded(one.name) == folded(row.name)]
    same_id = [one for one in table.rows if one.id == row.id and not _NUMBERED.fullmatch(row.id)]
    copy_id = _derived_id(row.id, row.name, *map(str, numbers(row)))
    found = [one for one in (*same_id, *same_name) if numbers(one) == numbers(row)]
    found += [one for one in table.rows if one.id == copy_id]
    if is_printed(house, game, table_id, row) or not _can_grow(table):
        found += same_id + same_name  # our version of it is kept
    # Even if we have switched it off.
    found += [one for one in same_id if one not in house.rows(game, table)]
    if found or not _can_grow(table):
        return house, next(iter(found), row)
    if same_name:
        row = row.but(name=f"{row.name[:75]} ({sender[:40]})")
    if same_id or _NUMBERED.fullmatch(row.id):
        row = row.but(id=copy_id)
    row = _marked(row, house)
    return with_table(house, game, table.but(rows=(*table.rows, row))), row


def with_table(house: House, game: str, table: Table) -> House:
    """The house rules with this table in place of any with its id, checked."""
    entries: dict[tuple[str, str], object] = {(e.system, e.table.id): e for e in house.tables}
    entries[game, table.id] = {"system": game, "table": table.model_dump()}
    return house.revised(tables=[*entries.values()])


def _marked(row: Row, house: House) -> Row:
    themes = mentioned(f"{row.name} {row.text} {row.trigger}", house.themes_off)
    return row.but(themes=tuple(dict.fromkeys((*row.themes, *themes))))


def _can_grow(table: Table) -> bool:
    return not (table.fixed or table.ranged)


def numbers(row: Row) -> tuple[object, ...]:
    """All of a row that changes play."""
    return row.loss, row.duration, row.dice, row.value, row.effect


def _derived_id(*texts: str) -> str:
    """An id that is the same each time that a row is imported."""
    return f"r_{zlib.crc32(' '.join(texts).encode()):08x}"


def _texts(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _stored_checks(state: State, game: str) -> Iterator[Given]:
    steps = [step for adventure in state.adventures for step in adventure.steps]
    for checks in (*(one.checks for one in state.horrors), *(step.checks for step in steps)):
        if game in checks:
            yield checks[game]
