"""What the adventures' screens have in common."""

from witsend.adventures.models.adventure import Adventure
from witsend.web.visit import Go, Routes, Visit

routes = Routes()


def to_plan(visit: Visit, adventure: Adventure, message: str = "") -> Go:
    """Go to an adventure's own screen."""
    return visit.go(f"/adventures/{adventure.id}", message)
