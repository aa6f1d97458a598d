"""Tables in and out: reading them from text and files, editing drafts of them, and exporting."""

from witsend.storage.tables.csv_export import write_table_csv
from witsend.storage.tables.editing.replacing import replace_table
from witsend.storage.tables.foundry import write_roll_table
from witsend.storage.tables.imported import ImportedTable, UnclearTable
from witsend.storage.tables.reading import find_table

__all__ = [
    "ImportedTable",
    "UnclearTable",
    "find_table",
    "replace_table",
    "write_roll_table",
    "write_table_csv",
]
