"""What the house tables' screens have in common."""

from typing import NamedTuple

from witsend.engine.house import House
from witsend.engine.house_tables import COMMON, OWN
from witsend.engine.tables import Table
from witsend.web.visit import Routes, Visit

routes = Routes()


class TableGroup(NamedTuple):
    """One game's tables, the common ones, or the GM's own."""

    id: str
    name: str
    tables: list[Table]
    in_use: bool


def group_name(house: House, system_id: str) -> str:
    """The heading above a group's tables."""
    return {OWN: "Your own tables", COMMON: "For any game", **house.titles}[system_id]


def table_groups(visit: Visit) -> list[TableGroup]:
    """Every table: the GM's own, those of the games in use, the common ones, then the others."""
    house, played = visit.campaign.state.house, visit.campaign.state.systems
    in_use = (OWN, *played, *(game.id for game in house.games), COMMON)
    return [
        TableGroup(group, group_name(house, group), _tables(house, group), group in in_use)
        for group in dict.fromkeys((*in_use, *house.titles))
    ]


def _tables(house: House, group: str) -> list[Table]:
    """A group's tables, with those that are rolled first, and those of bare numbers last."""
    if group == OWN:
        return house.own()
    tables = (house.table(group, table_id) for table_id in house.printed(group).tables)
    return sorted(tables, key=lambda table: (table.fixed, not table.dice, table.title))
