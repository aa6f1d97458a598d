"""Continue on another device: a campaign goes through the relay, by a code that works once."""

from witsend.web.screens.transfer.screen import routes

__all__ = ["routes"]
