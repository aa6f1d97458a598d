"""A loss from a published scenario as a difficulty, and a check as a loss."""

from witsend.dice import Loss
from witsend.engine.book import Book
from witsend.engine.conversion import loss_for, row_for
from witsend.systems.cortex.check import Check


def from_loss(loss: Loss, book: Book) -> dict[str, object]:
    """The difficulty: by its name if it has one on the ladder, or else as a number."""
    number = row_for(loss, book).value
    named = (row.id for row in book.rows("difficulties").values() if row.value == number)
    return {"difficulty": next(named, number)}


def to_loss(check: Check, book: Book) -> Loss:
    """By the number to meet."""
    difficulty = check.against(book)
    return loss_for(book, lambda row: abs((row.value or 0) - difficulty))
