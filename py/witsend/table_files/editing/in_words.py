"""Numbers and effects that a row's words seem to state."""

import re
from collections.abc import Iterable

from witsend.table_files.editing.typed_row import TypedRow, cell_error

_FORMULA = r"(?:\d{0,3}d\d{1,4}(?: ?[+−–-] ?\d{1,4})?|\d{1,4})"
_FIGURES = {"loss": f"{_FORMULA} ?/ ?{_FORMULA}", "value": r"[+−–-]?\d{1,4}", "dice": _FORMULA}
_LABEL = r"(?:(?:price|cost|difficulty|modifier|value|(?:san(?:ity)? )?loss|san(?:ity)?):? )?"
_SET_APART = r"(?:^|\s?[,;:·]\s?|\s[-–—]\s|\s?[(\[])"
_UNIT = r"(?: (?:points?|pts?|san))?"
_DURATION = re.compile(rf"\b{_FORMULA} (?:round|minute|hour|day|week|month)s?\b", re.IGNORECASE)
_DENIED = re.compile(r"(?:\b(?:not|no|never|nor|without|avoids?|immune)|n['’]t)\b(?: \w+){0,3} $")


def figure_in(row: TypedRow, column: str) -> dict[str, str]:
    """The cell that the row's words give for a column, and those words if it moves out of them."""
    if column == "duration":
        found = _DURATION.search(f"{row.name} {row.text}")
        return {column: found[0]} if found and not cell_error(column, found[0]) else {}
    if column not in _FIGURES:
        return {}
    figure = rf"{_LABEL}({_FIGURES[column]}){_UNIT}"
    for field in ("name", "text"):
        words: str = getattr(row, field)
        apart = re.search(rf"(?i){_SET_APART}{figure}[)\]]?\.?$", words)
        # A number that ends a sentence, as in "against 15.", is part of that sentence.
        last = re.search(rf"(?i)\s{figure}$", words) if column == "loss" or not row.text else None
        found = apart or last
        if found and not cell_error(column, found[1]) and (found.start() or field == "text"):
            alone = apart or (column == "loss" and re.search(r"d|^0", found[1], re.IGNORECASE))
            return {column: found[1]} | ({field: words[: found.start()].rstrip()} if alone else {})
    return {}


def effect_in(row: TypedRow, effects: Iterable[str]) -> str:
    """The first of these effects that the row's words name, and do not deny."""
    words = f"{row.name}. {row.text}".lower()
    for effect in effects:
        mentions = re.finditer(rf"\b{re.escape(effect)}(?:s|d|ed|ing)?\b", words)
        if any(not _DENIED.search(words[max(0, n.start() - 60) : n.start()]) for n in mentions):
            return effect
    return ""
