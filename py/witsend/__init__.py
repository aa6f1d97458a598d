"""Wits' End: sanity and horror tracking for tabletop role-playing games."""

from typing import TYPE_CHECKING

from witsend.api import Campaign
from witsend.base.errors import Refused

if TYPE_CHECKING:
    from witsend.adventures.reading import FoundHorror
    from witsend.engine.tables import Table

__all__ = ["Campaign", "Refused", "read_horrors", "read_table"]


def read_table(data: str | bytes) -> "Table":
    """A table from pasted text, CSV or a Foundry RollTable. Each row's `text` is all its words.

    >>> read_table("1-3 Faint\\n4-6 Run").lookup(5).text
    'Run'
    """
    from witsend.storage.tables import find_table  # start-up does not pay for the readers

    return find_table(data).for_lookup()


def read_horrors(text: str) -> "list[FoundHorror]":
    """Each loss in a scenario's text, in order, with its `name`, `loss` and `sentence`.

    >>> [(horror.name, horror.loss) for horror in read_horrors("Gloamhound (SAN 1/1D6)")]
    [('Gloamhound', '1/1d6')]
    """
    from witsend.adventures.reading import read_scenario

    return read_scenario(text).horrors
