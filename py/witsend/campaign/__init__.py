"""Characters, the clock, the journal and undo: the public API."""

from witsend.campaign.api import Campaign

__all__ = ["Campaign"]
