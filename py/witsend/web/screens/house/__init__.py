"""House tables: the list, each table, its editor, imports, and lines and veils."""

from witsend.web.screens.house import editor, importing, tables, veils
from witsend.web.screens.house.shared import routes

__all__ = ["editor", "importing", "routes", "tables", "veils"]
