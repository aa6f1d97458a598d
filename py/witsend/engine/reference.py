"""A game's rules reference, with the numbers that one campaign plays by.

The text names a number and does not repeat it: `{cap}` is a row of the table `numbers`,
`{care.rest.value}` is a cell of any table, and `{healing_days:day}` adds a noun, as in "5 days".
"""

import re
from collections.abc import Sequence

from witsend.base.words import counted, figure
from witsend.engine.book import Book
from witsend.engine.game import About, Topic

_NAMED = re.compile(r"\{(?:(\w+)\.)?(\w+)(?:\.(value|dice|duration))?(?::([\w ]+))?\}")


def reference(book: Book) -> About:
    """The game's rules, rulings and stand-ins, with every named number filled in."""

    def filled(topics: Sequence[Topic]) -> tuple[Topic, ...]:
        return tuple(
            one.but(text=_NAMED.sub(lambda name: _cell(name, book), one.text)) for one in topics
        )

    about = book.game.about
    return about.but(
        rules=filled(about.rules), rulings=filled(about.rulings), stand_ins=filled(about.stand_ins)
    )


def _cell(name: re.Match[str], book: Book) -> str:
    """The value for a name in braces. Braces that name nothing are a GM's own words, and stay."""
    table, row_id, column, noun = name[1] or "numbers", name[2], name[3] or "value", name[4]
    if table not in book.game.tables:
        return name[0]
    # Fall back on the printed row if a house table has dropped it.
    rows = {row.id: row for row in (*book.game.tables[table].rows, *book.table(table).rows)}
    if row_id not in rows:
        return name[0]
    cell = getattr(rows[row_id], column) or 0
    if isinstance(cell, int):
        return counted(cell, noun) if noun else figure(cell)
    return str(cell)
