"""The party screen, and the warm-up that runs behind it."""

from witsend.web.screens.party.screen import routes

__all__ = ["routes"]
