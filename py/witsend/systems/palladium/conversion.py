"""A loss from a published scenario as a Horror Factor, and a check as a loss."""

from witsend.dice import Loss
from witsend.engine.book import Book
from witsend.engine.conversion import row_for
from witsend.systems.palladium.check import Check


def from_loss(loss: Loss, book: Book) -> dict[str, object]:
    """The Horror Factor. Sanity Points are too few to take a percentile game's loss as written."""
    return {"horror_factor": row_for(loss, book).value}


def to_loss(check: Check, book: Book) -> Loss:
    """What the check itself puts at stake."""
    return Loss.parse(check.stakes(book))
