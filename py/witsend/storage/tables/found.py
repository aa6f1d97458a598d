"""What a reader found, checked and made into a table."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from witsend.base.errors import Refused
from witsend.campaign.house.draft import BLANK
from witsend.campaign.house.ranges import dice_for, numbered
from witsend.engine.tables import MOST_ROWS, Row, Table, dice_problem, range_problems

LONGEST_NAME = 120
_NAMED = re.compile(r"(.{1,60}?)(?::| [-–—]|—)\s+(\S.*)", re.DOTALL)
_SENTENCE = re.compile(r"([^\n]{3,119}?(?:\w{3}[.!?]|(?=\n)))\s+(\S.*)", re.DOTALL)

Cells = dict[str, Any]  # a row's fields, and `whole`


class Found(NamedTuple):
    """A table, in which each row's words are split into a name and the rest."""

    table: Table
    whole: tuple[str, ...]  # each row's words as they were written
    dice_guessed: bool
    notes: tuple[str, ...]

    def for_lookup(self) -> Table:
        """The table with all of a row's words as its text, and a number for every row."""
        table = self.table
        rows = tuple(row.but(text=text) for row, text in zip(table.rows, self.whole, strict=True))
        if table.ranged:
            return table.but(rows=rows)
        return table.but(rows=numbered(rows), dice=f"1d{len(rows)}")


def worded(name: str, text: str) -> Cells:
    """A row's words. With no name that fits, it is named by how they begin."""
    name, text = name.strip(), text.strip()
    joint = " " if name.endswith((".", ":", "!", "?")) else ": "
    shortened = name.endswith("…") and text.startswith(name[:-1])
    whole = text if shortened else joint.join(filter(None, (name, text)))
    if name and len(name) <= LONGEST_NAME:
        return {"name": name, "text": text, "whole": whole}
    if parts := _NAMED.fullmatch(whole) or _SENTENCE.fullmatch(whole):
        name, text = parts[1].removesuffix("."), parts[2]
    if not parts or not 0 < len(name.strip()) <= LONGEST_NAME:
        fits = len(whole) <= LONGEST_NAME
        name, text = (whole, "") if fits else (whole[:50].rsplit(" ", 1)[0] + "…", whole)
    return {"name": name, "text": text, "whole": whole}


def require_room(rows: int) -> None:
    """Refuse a table that is too long, before any work is done on its rows."""
    if rows > MOST_ROWS:
        raise Refused(f"A table can have at most {MOST_ROWS:,} rows.")


def assembled(
    cells: Sequence[Cells],
    *,
    title: str,
    about: str,
    columns: Mapping[str, str],
    dice: str = "",
    hinted: str = "",
    notes: Sequence[str] = (),
) -> Found:
    """Check the rows. They must cover `dice`; `hinted` dice are used only if they do."""
    require_room(len(cells))
    if not cells:
        raise Refused("There are no rows in that. Write one to a line, such as “1-3 Faint”.")
    cells = sorted(cells, key=lambda row: row.get("low") or 0)
    rows = [
        Row.parse({"id": f"r{number}", **{key: row[key] for key in row if key != "whole"}})
        for number, row in enumerate(cells, 1)
    ]
    if not (dice or hinted) and rows[-1].high == 100 and (rows[0].low or 0) > 5:
        dice = "1d100"  # with its first rows missing, as when a copy starts too low
    if dice and (problem := dice_problem(dice)):
        raise Refused(problem)
    if problems := range_problems(rows, dice):
        more = f" There are {len(problems) - 5} more like these." if len(problems) > 6 else ""
        raise Refused(" ".join(problems[: 5 if more else 6]) + more)
    if not dice and hinted and not dice_problem(hinted) and not range_problems(rows, hinted):
        dice = hinted
    guess = None if dice or rows[0].low is None else dice_for(rows)
    table = BLANK.revised(
        title=title.strip()[:LONGEST_NAME] or "Imported table",
        about=about.strip()[:2_000],
        dice=dice or guess,
        columns=columns,
        optional=list(columns),
        rows=rows,
    )
    return Found(table, tuple(row["whole"] for row in cells), bool(guess), tuple(notes))
