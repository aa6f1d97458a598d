"""From whatever a GM brings to the reader for its format."""

import json
import re

from witsend.base.errors import Refused
from witsend.storage.tables.found import Found
from witsend.storage.tables.foundry import read_roll_table
from witsend.storage.tables.pasted import read_pasted

LARGEST = 10_000_000
_FENCE = re.compile(r"^```\w{0,20}\r?$", re.MULTILINE)  # around text copied from a chat
_JSON = re.compile(r'\A[\s\[]*\{\s*(?:["}]|\Z)|"results"\s{0,9}:\s{0,9}\[')


def find_table(data: str | bytes) -> Found:
    """The table in pasted text, a CSV file or a RollTable export."""
    if not isinstance(data, str | bytes):
        raise Refused("A table is read from text, or from a file's bytes.")
    if len(data) > LARGEST:
        raise Refused(f"That is too large for a table. The limit is {LARGEST // 10**6} MB.")
    try:
        text = data if isinstance(data, str) else data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise Refused(
            "That file is not UTF-8 text. In a spreadsheet, save it as “CSV UTF-8”, "
            "or copy the cells and paste them."
        ) from None
    text = _FENCE.sub("", text.removeprefix("\ufeff"))
    if "\0" in text:
        raise Refused("That is not a text file. Save it as “CSV UTF-8”, or paste its cells.")
    return read_roll_table(text) if _JSON.search(text) else read_pasted(text)
