"""The games, by id. A system's package is imported only when a campaign uses it."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from witsend.errors import Refused
from witsend.words import listed, quoted

if TYPE_CHECKING:
    from witsend.systems.contract import System

GAMES = {
    "palladium": "Beyond the Supernatural",
    "fuzion": "Fuzion",
    "traveller": "Traveller",
    "savage": "Savage Worlds",
    "cortex": "Cortex Classic",
}


def system(system_id: str) -> "System[Any]":
    """The rules of one game."""
    if not isinstance(system_id, str) or system_id not in GAMES:
        raise Refused(
            f"{quoted(system_id)} is not a system. Choose {listed(GAMES, 'or')}.", "system"
        )
    return _load(system_id)


@cache
def _load(system_id: str) -> "System[Any]":
    loaded: System[Any] = import_module(f"witsend.systems.{system_id}").SYSTEM
    return loaded
