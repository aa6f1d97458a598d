"""A loss from a published scenario as a difficulty, and a check as a loss."""

from witsend.dice import Loss
from witsend.engine.book import Book
from witsend.engine.conversion import loss_for, row_for
from witsend.systems.fuzion.check import Check


def from_loss(loss: Loss, book: Book) -> dict[str, object]:
    """The difficulty."""
    return {"difficulty": row_for(loss, book).value}


def to_loss(check: Check, book: Book) -> Loss:
    """By the difficulty with its circumstances, before any character's own stats count."""
    difficulty = check.common_difficulty(book)
    return loss_for(book, lambda row: abs((row.value or 0) - difficulty))
