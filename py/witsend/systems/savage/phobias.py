"""The penalty that a phobia puts on a Fear check."""

from typing import Annotated, Literal

from witsend.base.typed import AnyCase, folded
from witsend.engine.book import Book
from witsend.engine.mind import Condition
from witsend.engine.tables import Row
from witsend.systems.savage.mind import Survivor

MAJOR = "major_phobia"  # a Fright row's effect, and the tag of the phobia that it gives

Phobia = Annotated[Literal["none", "minor", "major"], AnyCase]


def is_major(row: Row) -> bool:
    """Whether a Fright row gives a major phobia."""
    return row.effect == MAJOR or (row.id, row.effect) == (MAJOR, "phobia")


def grade(phobia: Condition, book: Book) -> Phobia:
    """Major if it has that tag, or the name of a Fright row that gives a major phobia."""
    names = {folded(phobia.name), folded((phobia.printed or phobia).name)}
    named = any(folded(row.name) in names for row in book.table("fright").rows if is_major(row))
    return "major" if phobia.tag == MAJOR or named else "minor"


def penalty(phobia: Phobia, book: Book) -> int:
    """What a phobia of this grade adds to the roll: 0 or less."""
    return 0 if phobia == "none" else -book.numbers[f"{phobia}_phobia"]


def worst_left_by(source: str, mind: Survivor, book: Book) -> Condition | None:
    """The worst phobia that this same horror caused, if it caused any."""
    if not (source and mind.conditions):
        return None
    caused = [one for one in mind.of_kind("phobia") if folded(one.cause) == folded(source)]
    return min(caused, key=lambda one: penalty(grade(one, book), book), default=None)
