"""Reads a game's text into a tree, or refuses it with every mistake that it has."""

from functools import lru_cache

from witsend.rules_text.checker import check
from witsend.rules_text.mistakes import Mistakes
from witsend.rules_text.reading.declarations import DeclarationReader
from witsend.rules_text.reading.lines import nested_lines
from witsend.rules_text.tree import Rules


@lru_cache(maxsize=16)
def read_rules(text: str) -> Rules:
    """The rules that a text gives. It raises `Unreadable` if the text has mistakes."""
    mistakes = Mistakes()
    reader = DeclarationReader(mistakes)
    reader.read(nested_lines(text, mistakes))
    check(reader.rules, mistakes)
    mistakes.refuse_any()
    return reader.rules
