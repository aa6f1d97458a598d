"""What the backup screens have in common."""

from witsend.web.visit import Routes

routes = Routes()
