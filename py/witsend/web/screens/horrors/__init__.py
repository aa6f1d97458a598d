"""Saved horrors: the list, the form for one, and its numbers in each game."""

from witsend.web.screens.horrors.screen import routes

__all__ = ["routes"]
