"""A difficulty, given as a number or by its name on the ladder."""

from typing import Annotated

from pydantic import PlainValidator

from witsend.base.typed import plain, whole
from witsend.base.words import figure
from witsend.engine.book import Book

HARDEST = 999


def _number_or_name(value: object) -> int | str:
    if isinstance(value, str) and any(letter.isalpha() for letter in value):
        return plain(value)[:120]
    if not 0 <= (number := whole(value)) <= HARDEST:
        raise ValueError(f"give a name such as Average, or a number from 0 to {HARDEST}.")
    return number


Difficulty = Annotated[int | str, PlainValidator(_number_or_name)]


def target(difficulty: int | str, book: Book) -> int:
    """The number to meet."""
    if isinstance(difficulty, int):
        return difficulty
    return book.row("difficulties", difficulty, "difficulty").value or 0


def described(difficulty: int | str, book: Book) -> str:
    """`Average 7`, or `difficulty 9`."""
    if isinstance(difficulty, int):
        return f"difficulty {difficulty}"
    row = book.row("difficulties", difficulty, "difficulty")
    return f"{row.name} {figure(row.value or 0)}"
