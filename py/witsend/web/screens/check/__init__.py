"""The horror check: its screen, its form, the horrors on offer, and the odds."""

from witsend.web.screens.check.screen import routes

__all__ = ["routes"]
