"""Finding the row of a game's table `conversion` for a loss such as `1/1d6`, and back."""

from collections.abc import Callable

from witsend.dice import Dice, Loss
from witsend.engine.book import Book
from witsend.engine.tables import Row


def weight(loss: Loss) -> int:
    """How bad a loss is: the averages of its halves, added, and doubled to stay whole."""
    return twice_average(loss.passed) + twice_average(loss.failed)


def row_for(loss: Loss, book: Book) -> Row:
    """The row whose loss is nearest in weight. Of two as near, the milder."""
    wanted = weight(loss)
    return _nearest(book, lambda row: abs(weight(_loss(row)) - wanted))


def loss_for(book: Book, distance: Callable[[Row], int]) -> Loss:
    """The loss of the row that is nearest to a check, by the game's own measure of distance."""
    return _loss(_nearest(book, distance))


def _nearest(book: Book, distance: Callable[[Row], int]) -> Row:
    rows = book.rows("conversion").values()
    return min(rows, key=lambda row: (distance(row), weight(_loss(row))))


def _loss(row: Row) -> Loss:
    return Loss.parse(row.loss or "0")


def twice_average(dice: Dice) -> int:
    """Twice the average roll, which is a whole number."""
    return max(0, dice.least + dice.most)
