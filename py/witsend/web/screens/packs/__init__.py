"""Packs: exporting one, and importing one with a preview."""

from witsend.web.screens.packs.screen import routes

__all__ = ["routes"]
