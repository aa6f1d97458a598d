"""Players: every way of showing them the game, and the live table's seats and whispers."""

from witsend.web.screens.players import joining, seats, whispers  # noqa: F401  (they add routes)
from witsend.web.screens.players.table import routes

__all__ = ["routes"]
