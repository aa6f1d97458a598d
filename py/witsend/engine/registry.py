"""Finds a game's rules. Its package is imported only when a campaign uses it."""

from functools import cache
from importlib import import_module
from typing import Any

from witsend.base.errors import Refused
from witsend.base.words import listed, quoted
from witsend.engine.book import Book
from witsend.engine.contract import System
from witsend.engine.games import GAMES


def system(system_id: str) -> System[Any]:
    """The rules of one game."""
    if not isinstance(system_id, str) or system_id not in GAMES:
        raise Refused(
            f"{quoted(system_id)} is not a system. Choose {listed(GAMES, 'or')}.", "system"
        )
    return _load(system_id)


def system_of(book: Book) -> System[Any]:
    """The rules that a book is for."""
    return _load(book.id)


@cache
def _load(system_id: str) -> System[Any]:
    loaded: System[Any] = import_module(f"witsend.systems.{system_id}").SYSTEM
    return loaded
