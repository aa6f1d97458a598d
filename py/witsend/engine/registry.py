"""Kept until `adjust` imports from the contract."""

from witsend.engine.contract import system_of

__all__ = ["system_of"]
