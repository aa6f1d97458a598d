"""A loss from a published scenario as a Fear modifier and a severity, and a check as a loss."""

from witsend.dice import Loss
from witsend.engine.book import Book
from witsend.engine.conversion import loss_for, row_for
from witsend.engine.tables import Row
from witsend.systems.savage.check import Check


def from_loss(loss: Loss, book: Book) -> dict[str, object]:
    """The row's number is the Fear modifier, and its effect is the severity."""
    row = row_for(loss, book)
    return {"severity": _severity(row), "modifier": row.value}


def to_loss(check: Check, book: Book) -> Loss:
    """A step of severity counts for two points of Fear modifier, as it does in an attack."""
    steps = list(book.rows("severity"))

    def distance(row: Row) -> int:
        apart = abs(steps.index(_severity(row)) - steps.index(check.severity))
        return 2 * apart + abs((row.value or 0) - check.modifier)

    return loss_for(book, distance)


def _severity(row: Row) -> str:
    return row.effect or "mundane"
