"""Adventures: the list, each one's plan, its steps, and its forecast."""

from witsend.web.screens.adventures import plan, steps
from witsend.web.screens.adventures.shared import routes

__all__ = ["plan", "routes", "steps"]
