"""One campaign's house rules: its tables, lines and veils, and each game's options."""

from typing import Any

from pydantic import field_validator

from witsend.base.errors import Refused
from witsend.engine.book import Book
from witsend.engine.house_tables import COMMON, OWN, HouseTables
from witsend.engine.registry import system


class House(HouseTables):
    """One campaign's house rules."""

    options: dict[str, dict[str, Any]] = {}

    @field_validator("options")
    @classmethod
    def _known_options(cls, options: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
        try:
            return {
                name: system(name).options.parse(chosen).model_dump(mode="json")
                for name, chosen in options.items()
            }
        except Refused as refused:
            raise ValueError(str(refused)) from None

    def book(self, system_id: str) -> Book:
        """A system's tables and options, as these house rules play them."""
        if system_id in (OWN, COMMON):
            return Book(system_id, self, None)
        options = system(system_id).options.parse(self.options.get(system_id, {}))
        return Book(system_id, self, options)
