"""One character: their page, their actions and their role."""

from witsend.web.screens.character.screen import routes

__all__ = ["routes"]
