"""A table that was read from text or a file, and the account of how it was read."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from witsend.base.errors import Refused
from witsend.engine.tables import MOST_ROWS, Row, Table
from witsend.table_files.ranges import numbered

LONGEST_NAME = 120
BLANK = Table(id="new", title="New table", source="House table", rows=(Row(id="r", name="Row"),))
NO_ROWS = "There are no rows in that. Write one to a line, such as “1-3 Faint”."
_NAMED = re.compile(r"(.{1,60}?)(?::| [-–—]|—)\s+(\S.*)", re.DOTALL)
_SENTENCE = re.compile(r"([^\n]{3,119}?(?:\w{3}[.!?]|(?=\n)))\s+(\S.*)", re.DOTALL)

Cells = dict[str, Any]  # a row's fields, and `whole`: all its words as they were written


class SourceColumn(NamedTuple):
    """A column of the text, and what it was taken to hold."""

    heading: str
    sample: str
    meaning: str  # a key of `MEANINGS`


class Account(NamedTuple):
    """What became of each line and column of a text. A RollTable has neither."""

    text: str = ""
    uses: Mapping[int, str] = {}  # by line number, from 1
    columns: tuple[SourceColumn, ...] = ()

    @property
    def lines(self) -> list[tuple[str, str]]:
        """Each line that is not blank, with what became of it."""
        lines = enumerate(self.text.split("\n"), 1)
        return [(line, self.uses[number]) for number, line in lines if number in self.uses]


class ImportedTable(NamedTuple):
    """A table, in which each row's words are split into a name and the rest."""

    table: Table
    whole: tuple[str, ...]  # each row's words as they were written
    dice_guessed: bool = False
    notes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()  # guesses about the whole table that change play
    account: Account = Account()

    def for_lookup(self) -> Table:
        """The table with all of a row's words as its text, and a number for every row."""
        table = self.table
        rows = tuple(row.but(text=text) for row, text in zip(table.rows, self.whole, strict=True))
        if table.ranged:
            return table.but(rows=rows)
        return table.but(rows=numbered(rows), dice=f"1d{len(rows)}")


class UnclearTable(Refused):
    """A text fits no dice, or can be read in more ways than one."""

    def __init__(self, message: str, account: Account, choices: Mapping[str, str] = {}) -> None:
        super().__init__(message)
        self.account = account  # of the reading that came nearest
        self.choices = choices  # each reading that fits, by the dice that select it


def worded(name: str, text: str) -> Cells:
    """A row's name and text as cells. If no name fits, its opening words are used."""
    name, text = name.strip(), text.strip()
    joint = " " if name.endswith((".", ":", "!", "?")) else ": "
    shortened = bool(text) and name.endswith("…") and text.startswith(name[:-1])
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


def summarised(problems: Sequence[str]) -> str:
    """The first few of a table's problems, and how many others it has."""
    if len(problems) <= 6:
        return " ".join(problems)
    return f"{' '.join(problems[:5])} There are {len(problems) - 5} more like these."


def assembled(
    cells: Sequence[Cells], title: str, about: str, columns: Mapping[str, str], dice: str | None
) -> ImportedTable:
    """The rows as a checked table, in order of their ranges."""
    if not cells:
        raise Refused(NO_ROWS)
    cells = sorted(cells, key=lambda row: row.get("low") or 0)
    rows = [
        Row.parse({"id": f"r{number}", **{key: row[key] for key in row if key != "whole"}})
        for number, row in enumerate(cells, 1)
    ]
    title, about = title.strip(), about.strip()
    if len(title) > LONGEST_NAME:  # an opening paragraph
        title, about = "", f"{title}\n{about}".strip()
    table = BLANK.revised(
        title=title or "Imported table",
        about=about[:2_000],
        dice=dice,
        columns=columns,
        optional=list(columns),
        rows=rows,
    )
    cut = ("Only the first 2,000 characters of the note are kept.",) if about[2_000:] else ()
    return ImportedTable(table, tuple(row["whole"] for row in cells), notes=cut)
