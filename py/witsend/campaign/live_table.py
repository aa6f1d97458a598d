"""The live table as a campaign stores it: whether it is open, and its seats."""

from witsend.base.model import Frozen


class LiveTable(Frozen):
    """One campaign's live table."""

    open: bool = False
