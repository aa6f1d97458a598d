"""Pasting a scenario, and naming its horrors."""

from witsend.web.screens.scenario.screen import routes

__all__ = ["routes"]
