"""Reading a table from pasted text or a file: each possible reading is tried, and one is kept."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from witsend.base.errors import Refused
from witsend.base.words import listed, quoted
from witsend.engine.tables import Column, dice_problem
from witsend.table_files.foundry import read_roll_table
from witsend.table_files.headings import MEANINGS
from witsend.table_files.imported import ImportedTable
from witsend.table_files.reading.choosing import read_text
from witsend.table_files.reading.markdown import with_forum_cells
from witsend.table_files.reading.reading import Hints

LARGEST = 10_000_000
_FENCE = re.compile(r"^```\w{0,20}$", re.MULTILINE)  # around text copied from a chat
_JSON = re.compile(r'\A[\s\[]*\{\s*(?:["}]|\Z)|"results"\s{0,9}:\s{0,9}\[')
_NOT_TEXT = "That is not a text file. Save it as CSV, or paste its cells."
_UNSEEN = re.compile(r"[\ufeff\u200b\u00ad]|\x1b\[[\d;]{0,20}m")


def find_table(
    data: str | bytes,
    *,
    dice: str = "",
    columns: Sequence[str] = (),
    wanted: Mapping[Column, str] = {},
) -> ImportedTable:
    """The table in pasted text, a CSV file or a RollTable export.

    `dice` and `columns` (each column's meaning, from the left) settle a text that is unclear.
    `wanted` gives the `columns` of a table that this one is to replace.
    """
    if not isinstance(data, str | bytes):
        raise Refused("A table is read from text, or from a file's bytes.")
    if len(data) > LARGEST:
        raise Refused(f"That is too large for a table. The limit is {LARGEST // 10**6} MB.")
    if (dice := dice.strip()) and (problem := dice_problem(dice)):
        raise Refused(problem, "dice")
    if unknown := [meaning for meaning in columns if meaning not in MEANINGS]:
        raise Refused(f"{quoted(unknown[0])} is not one of {listed(MEANINGS)}.", "columns")
    text = data if isinstance(data, str) else _decoded(data)
    if "\0" in text:
        raise Refused(_NOT_TEXT)
    text = _tidied(text)
    if _JSON.search(text):
        return read_roll_table(text, dice)
    text = with_forum_cells(re.sub("[\f\u2028]", "\n", text))
    return read_text(text, Hints(dice, tuple(columns), wanted))


def _tidied(text: str) -> str:
    """The text without invisible marks, and with one form of each space, accent and line end."""
    text = unicodedata.normalize("NFC", text.encode(errors="replace").decode())
    text = re.sub("[\u00a0\u202f\u2007]", " ", _UNSEEN.sub("", text))
    text = _FENCE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    # On one line alone, "> 6" is a range.
    quoted_lines = [line.startswith(">") for line in text.split("\n") if line.strip()]
    return re.sub(r"(?m)^> ?", "", text) if quoted_lines[1:] and all(quoted_lines) else text


def _decoded(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # A table's bars and figures look like noise to the detector, so its noise limit is off.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100)
    if not matches:
        raise Refused(_NOT_TEXT)
    # Nearly any bytes are valid Windows-1252, and few are valid UTF-8 by chance.
    return str(min(matches, key=lambda match: match.encoding == "cp1252"))
