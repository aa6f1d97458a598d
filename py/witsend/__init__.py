"""Wits' End: sanity and horror tracking for tabletop role-playing games."""

from typing import TYPE_CHECKING

from witsend.api import Campaign
from witsend.base.errors import Refused

if TYPE_CHECKING:
    from witsend.engine.tables import Table

__all__ = ["Campaign", "Refused", "read_table"]


def read_table(data: str | bytes) -> "Table":
    """A table from pasted text, CSV or a Foundry RollTable. Each row's `text` is all its words."""
    from witsend.storage.tables import find_table  # start-up does not pay for the readers

    return find_table(data).for_lookup()
