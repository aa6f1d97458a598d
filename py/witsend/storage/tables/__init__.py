"""Tables in and out: pasted text, CSV and Foundry VTT's RollTable."""

from witsend.storage.tables.columns import write_table_csv
from witsend.storage.tables.found import Found
from witsend.storage.tables.foundry import write_roll_table
from witsend.storage.tables.reading import find_table

__all__ = ["Found", "find_table", "write_roll_table", "write_table_csv"]
