"""Wits' End: sanity and horror tracking for tabletop role-playing games."""

from witsend.campaign import Campaign
from witsend.errors import Refused

__all__ = ["Campaign", "Refused"]
