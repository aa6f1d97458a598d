"""Backups: exporting one campaign or all, and importing with a preview."""

from witsend.web.screens.backup import exporting, importing
from witsend.web.screens.backup.shared import routes

__all__ = ["exporting", "importing", "routes"]
