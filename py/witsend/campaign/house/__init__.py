"""A campaign's own tables, lines and veils. Each change is one journal entry, and one undo."""

from witsend.campaign.house.changing import (
    add_table,
    remove_table,
    reset_table,
    set_table,
    veil_rows,
    veil_themes,
)
from witsend.campaign.house.rolling import roll_table
from witsend.engine.house_tables import COMMON, OWN

__all__ = [
    "COMMON",
    "OWN",
    "add_table",
    "remove_table",
    "reset_table",
    "roll_table",
    "set_table",
    "veil_rows",
    "veil_themes",
]
