"""Wits' End: sanity and horror tracking for tabletop role-playing games."""

from importlib import import_module
from typing import TYPE_CHECKING

from witsend.api import Campaign
from witsend.base.errors import Refused

if TYPE_CHECKING:
    from witsend.adventures.reading import FoundHorror
    from witsend.campaign.house.replacing import replace_table
    from witsend.engine.tables import Table
    from witsend.rules_text.starters import starter, starters
    from witsend.table_files.imported import UnclearTable
    from witsend.table_files.reading import find_table

__all__ = [
    "Campaign",
    "Refused",
    "UnclearTable",
    "find_table",
    "read_horrors",
    "read_table",
    "replace_table",
    "starter",
    "starters",
]

# Imported on first use, so that start-up does not load the table readers.
_ON_FIRST_USE = {
    "UnclearTable": "witsend.table_files.imported",
    "find_table": "witsend.table_files.reading",
    "replace_table": "witsend.campaign.house.replacing",
    "starter": "witsend.rules_text.starters",
    "starters": "witsend.rules_text.starters",
}


def __getattr__(name: str) -> object:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module 'witsend' has no attribute {name!r}")
    return getattr(import_module(_ON_FIRST_USE[name]), name)


def read_table(data: str | bytes) -> "Table":
    """A table from pasted text, CSV or a Foundry RollTable. Each row's `text` is all its words.

    >>> read_table("1-3 Faint\\n4-6 Run").lookup(5).text
    'Run'
    """
    from witsend.table_files.reading import find_table

    return find_table(data).for_lookup()


def read_horrors(text: str) -> "list[FoundHorror]":
    """Each loss in a scenario's text, in order, with its `name`, `loss` and `sentence`.

    >>> [(horror.name, horror.loss) for horror in read_horrors("Gloamhound (SAN 1/1D6)")]
    [('Gloamhound', '1/1d6')]
    """
    from witsend.adventures.reading import read_scenario

    return read_scenario(text).horrors
