"""A row's numbers and effects in words, and a table without what is switched off."""

from witsend.base.words import figure
from witsend.engine.house import House
from witsend.engine.tables import Row, Table

SWITCHED_OFF = "Switched off: roll again"


def numbers_of(table: Table, row: Row) -> str:
    """`Lasts: 1d4 rounds · Loss: 0/1`."""
    cells = ((heading, getattr(row, column)) for column, heading in table.columns.items())
    return " · ".join(
        f"{heading}: {figure(cell) if isinstance(cell, int) else cell}"
        for heading, cell in cells
        if cell not in (None, "")
    )


def effect_names(house: House, system_id: str, table_id: str) -> dict[str, str]:
    """The effects that a row of this table can be given, in words."""
    return house.printed(system_id).about.effects.get(table_id, {})


def in_play(house: House, system_id: str, table_id: str) -> Table:
    """A table as it may be shown. A switched-off row leaves only its range, so there is no gap."""
    table = house.table(system_id, table_id)
    on = house.rows(system_id, table)
    if not table.ranged:
        return table.but(rows=on)
    ids = {row.id for row in on}
    rows = (
        row if row.id in ids else Row(id=row.id, name=SWITCHED_OFF, low=row.low, high=row.high)
        for row in table.rows
    )
    return table.but(rows=tuple(rows))
