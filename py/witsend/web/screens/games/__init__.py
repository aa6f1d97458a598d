"""A GM's own games: the list, the editor, changing the rules in play, and publishing."""

from witsend.web.screens.games import editor, listing, publishing, review
from witsend.web.screens.games.shared import routes

__all__ = ["editor", "listing", "publishing", "review", "routes"]
