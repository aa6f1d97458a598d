"""What a column's heading says that the column holds."""

import re

from witsend.base.typed import plain

DICE = r"\d{0,3}d(?:\d{1,4}|%)(?: ?\+ ?\d{0,3}d\d{1,4}){0,9}(?: ?[+-] ?\d{1,4}(?![\dd]))?"
MEANINGS = {
    "range": "Range",
    "low": "Start of the range",
    "high": "End of the range",
    "units": "Second die of a d66",
    "weight": "Weight",
    "name": "Name",
    "text": "Text",
    "extra": "More text, under its heading",
    "loss": "Loss",
    "passed": "Loss on a pass",
    "failed": "Loss on a failure",
    "duration": "Duration",
    "dice": "Dice",
    "value": "Number",
    "trigger": "Trigger",
    "effect": "What the rules do",
    "group": "Group",
    "themes": "Themes",
    "skip": "Leave out",
}
_HEADINGS = {
    "range": "roll, range, die, die roll, dice roll, #, no, nr, %, percent, percentile, total",
    "low": "from, low, min, start",
    "high": "to, high, max, end",
    "weight": "weight, weighting, chance, probability",
    "name": "name, title",
    "text": "text, description, result, results, effect, outcome, details, entry, notes",
    "loss": "loss, sanity loss, san loss, san",
    "passed": "pass, passed, success",
    "failed": "fail, failed, failure",
    "duration": "duration, lasts",
    "dice": "dice",
    "value": "value, number, price, cost, difficulty, modifier, mod, dm, bonus",
    "trigger": "trigger, triggers, triggered by, set off by",
    "effect": "rule",
    "group": "group",
    "themes": "themes",
}
_MEANING = {word: meaning for meaning, words in _HEADINGS.items() for word in words.split(", ")}
_MARKED = re.compile(r"(.*) \((loss|duration|dice|value|trigger)\)")  # as in "Needs (value)"
_NAMES_DICE = re.compile(rf"(?:(?:roll|dice|die|result):? ?)?\(?({DICE})\)?(?: roll| result)?")


def meaning_of(heading: str) -> str:
    """What a column under this heading holds, as a key of `MEANINGS`. Empty if it is not known."""
    word = _word(heading)
    if marked := _MARKED.fullmatch(word):
        return marked[2]
    if dice_in_heading(word):
        return "range"
    return _MEANING.get(word) or _MEANING.get(word.partition(" (")[0], "")


def dice_in_heading(heading: str) -> str:
    """The dice in a heading such as `d100`, `Roll (2d6)` or `dice: 1d6`."""
    found = _NAMES_DICE.fullmatch(_word(heading))
    return found[1] if found else ""


def shown_heading(heading: str) -> str:
    """A heading without the meaning that an export has added to it."""
    marked = _MARKED.fullmatch(heading)
    return (marked[1] if marked else heading)[:120]


def _word(heading: str) -> str:
    return plain(heading[:200]).lower().strip("*.: ")
