"""Setting, resetting and veiling tables."""

from collections import Counter
from collections.abc import Iterable

from witsend.base.errors import Refused
from witsend.base.words import quoted
from witsend.campaign.core import CampaignCore
from witsend.campaign.house.themed_rows import ThemedRow, themed_rows, with_rows_veiled
from witsend.campaign.journal.entry import Entry
from witsend.campaign.secrets.renaming import renamed_source
from witsend.campaign.state import State
from witsend.engine.house_tables import MOST_TABLES, OWN, HouseTable
from witsend.engine.tables import Table

_SOURCES = "situations"  # a check with no named horror is remembered by its row of this table


def set_table(campaign: CampaignCore, system_id: str, table: Table) -> Entry:
    """Play by this table, in place of the one with its id."""
    return _put(campaign, system_id, table.id, table, f"Table changed: {table.title}")


def add_table(campaign: CampaignCore, table: Table) -> str:
    """Add a free-standing table, and return its id."""
    table = table.but(id=campaign.new_id())
    _put(campaign, OWN, table.id, table, f"Table added: {table.title}")
    return table.id


def reset_table(campaign: CampaignCore, system_id: str, table_id: str) -> Entry:
    """Go back to a game's table as it ships. Rows that are switched off stay off."""
    table = campaign.state.house.table(system_id, table_id)
    printed = campaign.state.house.printed(system_id).tables.get(table_id, table)
    if table == printed:
        raise Refused(f"{table.title} has no changes to reset.")
    return _put(campaign, system_id, table_id, printed, f"Table reset: {printed.title}")


def remove_table(campaign: CampaignCore, table_id: str) -> Entry:
    """Delete a free-standing table."""
    table = campaign.state.house.table(OWN, table_id)
    return _put(campaign, OWN, table_id, None, f"Table deleted: {table.title}")


def veil_themes(
    campaign: CampaignCore, themes: Iterable[str], rows: Iterable[ThemedRow] | None = None
) -> Entry:
    """Switch off these themes, and no others, with the GM's own `rows` that touch on them.

    By default those are all whose words suggest a theme that was on, unless a table has no others.
    """
    old = campaign.state.house
    house = old.revised(themes_off=list(dict.fromkeys(themes)))
    if rows is None:
        found = [one for one in themed_rows(old, house.themes_off) if one.is_new_to(old)]
        counts = Counter(one.place for one in found)
        rows = [one for one in found if counts[one.place] < len(house.rows(one.system, one.table))]
    return campaign.set_house(
        with_rows_veiled(house, list(rows)).revised(), "Lines and veils changed"
    )


def veil_rows(campaign: CampaignCore, system_id: str, table_id: str, rows: Iterable[str]) -> Entry:
    """Switch off these rows of a table, by id, and none of its others."""
    house, prefix = campaign.state.house, f"{system_id}/{table_id}/"
    table = house.table(system_id, table_id)
    if table.fixed:
        raise Refused(f"The rules use every row of {table.title}, so none can be switched off.")
    chosen, known = dict.fromkeys(rows), {row.id for row in table.rows}
    if unknown := [row for row in chosen if row not in known]:
        raise Refused(f"{table.title} has no row {quoted(unknown[0])}.")
    its_own = {prefix + row for row in known}
    others = [key for key in house.rows_off if key not in its_own]
    house = house.revised(rows_off=[*others, *(prefix + row for row in chosen)])
    return campaign.set_house(house, f"Lines and veils changed: {table.title}")


def _put(
    campaign: CampaignCore, system_id: str, table_id: str, table: Table | None, title: str
) -> Entry:
    state, house = campaign.state, campaign.state.house
    entries = {(entry.system, entry.table.id): entry for entry in house.tables}
    if table:
        # Validate it from a dump, because a copy made with `but` has not been checked.
        table = Table.parse(table.model_dump())
        entries[system_id, table_id] = HouseTable.parse({"system": system_id, "table": table})
    printed = house.printed(system_id).tables.get(table_id)
    if table == printed:
        del entries[system_id, table_id]
    if len(entries) > MOST_TABLES:
        raise Refused(f"A campaign holds {MOST_TABLES} house tables. Delete or reset one first.")
    # A printed row keeps its veil while it is away, so that a reset does not show it again.
    prefix = f"{system_id}/{table_id}/"
    living = {prefix + row.id for each in (table, printed) if each for row in each.rows}
    off = [key for key in house.rows_off if key in living or not key.startswith(prefix)]
    if table:
        state = following_rows(state, system_id, table)
    return campaign.set_house(house.revised(tables=[*entries.values()], rows_off=off), title, state)


def following_rows(state: State, system_id: str, table: Table) -> State:
    """Rename habits and causes to follow a table's renamed rows, before it comes into play."""
    if system_id == OWN or table.id != _SOURCES:
        return state
    old = {row.id: row.name for row in state.house.table(system_id, table.id).rows}
    reworded = [row for row in table.rows if old.get(row.id, row.name) != row.name]
    # Rename through temporary names that no one can type, so that two rows can swap names.
    for row in reworded:
        state = renamed_source(state, old[row.id], f"\0{row.id}")
    for row in reworded:
        state = renamed_source(state, f"\0{row.id}", row.name)
    return state
