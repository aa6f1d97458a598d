"""The roll sheet: its screen and its rows."""

from witsend.web.screens.ask.screen import routes

__all__ = ["routes"]
