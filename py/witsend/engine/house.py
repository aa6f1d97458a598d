"""One campaign's house rules: its games and tables, lines and veils, and each game's options."""

from typing import Any

from pydantic import ValidationInfo, field_validator

from witsend.engine.book import Book
from witsend.engine.house_tables import COMMON, OWN, HouseTables


class House(HouseTables):
    """One campaign's house rules."""

    options: dict[str, dict[str, Any]] = {}

    @field_validator("options")
    @classmethod
    def _known_options(
        cls, options: dict[str, dict[str, Any]], info: ValidationInfo
    ) -> dict[str, dict[str, Any]]:
        house = HouseTables.model_construct(games=info.data.get("games", ()))
        return {
            name: house.game(name).rules.options.parse(chosen).model_dump(mode="json")
            for name, chosen in options.items()
        }

    def book(self, system_id: str) -> Book:
        """A game as these house rules play it. Every book is made here."""
        if system_id in (OWN, COMMON):
            return Book(self.printed(system_id), self, None)
        game = self.game(system_id)
        return Book(game, self, game.rules.options.parse(self.options.get(system_id, {})))
