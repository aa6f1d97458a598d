"""Where games come from: the five that ship, and a campaign's own, written as text.

Only this module names the five. Rules are imported on first use, to keep start-up short.
"""

import json
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

from pydantic import Field

from witsend.base.errors import Refused
from witsend.base.model import Frozen
from witsend.base.typed import Id, Name
from witsend.engine.game import About, Game
from witsend.engine.tables import Table

GAMES = {
    "palladium": "Beyond the Supernatural",
    "fuzion": "Fuzion",
    "traveller": "Traveller",
    "savage": "Savage Worlds",
    "cortex": "Cortex Classic",
}
MOST_GAMES = 20  # the most games of its own that a campaign can have
LONGEST_TEXT = 100_000
# A placeholder for tables that belong to no game.
NO_GAME = Game("own", "", None, {}, About.model_construct(summary="", credit="", rules=()))

_PACKAGE = Path(__file__).parents[1]
# A wheel and the browser have the tables inside the package; a checkout has them at its top.
TABLES = _PACKAGE / "tables" if (_PACKAGE / "tables").is_dir() else _PACKAGE.parents[1] / "tables"


class OwnGame(Frozen):
    """A GM's own game, as a campaign stores it."""

    id: Id
    title: Name  # as the text gives it, so that a list of games needs no reader
    text: str = Field(max_length=LONGEST_TEXT)

    @property
    def game(self) -> Game:
        """The game that the text describes. A mistake in the text raises `Refused`."""
        return _read(self.id, self.text)


@lru_cache(maxsize=2 * MOST_GAMES)
def _read(game_id: str, text: str) -> Game:
    game: Game = import_module("witsend.rules_text.game").read_game(game_id, text)
    return game


class _TableFiles(Mapping[str, Table]):
    """The tables in one folder of `tables/`, each read on first use."""

    def __init__(self, folder: Path) -> None:
        stems = sorted(path.stem for path in folder.iterdir() if path.suffix == ".json")
        self._paths = {stem: folder / f"{stem}.json" for stem in stems if stem != "about"}
        self._tables: dict[str, Table] = {}

    def __getitem__(self, table_id: str) -> Table:
        if table_id not in self._tables:
            path = self._paths[table_id]
            try:
                table = Table.parse({"id": table_id, **json.loads(path.read_bytes())})
            except Refused as refused:
                raise Refused(f"tables/{path.parent.name}/{path.name}: {refused}") from None
            self._tables[table_id] = table
        return self._tables[table_id]

    def __contains__(self, table_id: object) -> bool:
        return table_id in self._paths

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)


class _ShippedGame(Game):
    def __init__(self, game_id: str) -> None:
        self.id, self.title = game_id, GAMES.get(game_id, "")
        self.tables = _TableFiles(TABLES / game_id)
        self.template = f"systems/{game_id}/forms.html"

    @cached_property
    def rules(self) -> Any:
        return import_module(f"witsend.systems.{self.id}").SYSTEM

    @cached_property
    def about(self) -> About:  # type: ignore[override]
        return About.model_validate_json((TABLES / self.id / "about.json").read_bytes())


@cache
def shipped(game_id: str) -> Game:
    """Load one of `GAMES`, or the common tables. Code that has a campaign uses its `House`."""
    return _ShippedGame(game_id)
