"""What the house tables' screens have in common."""

from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

from witsend.campaign.house.draft import BLANK, Draft
from witsend.engine.games import GAMES
from witsend.engine.house import House
from witsend.engine.house_tables import COMMON, OWN
from witsend.engine.printed import table_ids
from witsend.engine.tables import Table
from witsend.web.memory import Memory
from witsend.web.visit import Routes, Visit

routes = Routes()
NEW = "new-table"  # in an address, for a free-standing table that is not saved yet


@dataclass
class Editing:
    """A draft, and the state of its screen."""

    draft: Draft
    start: tuple[object, ...]  # the draft's contents before any change
    open: str = ""  # only one row shows its fields, so that a long table stays light
    tried: bool = False  # blanks are pointed out only once saving has failed
    imported: bool = False

    @property
    def changed(self) -> bool:
        """Whether there is anything to lose."""
        return self.imported or self.draft.contents() != self.start


Desk = dict[tuple[str, str, str], Editing]  # by campaign, system and table
_desks: WeakKeyDictionary[Memory, Desk] = WeakKeyDictionary()


class Game(NamedTuple):
    """One game's tables, or the free-standing ones."""

    id: str
    name: str
    tables: list[Table]
    in_use: bool


def desk(visit: Visit) -> Desk:
    """The unsaved tables. They wait here while the GM looks elsewhere."""
    return _desks.setdefault(visit.app, {})


def unsaved(visit: Visit) -> set[str]:
    """This campaign's tables that have unsaved changes, each as `system/table`."""
    return {
        f"{system_id}/{table_id}"
        for (campaign_id, system_id, table_id), editing in desk(visit).items()
        if campaign_id == visit.campaign_id and editing.changed
    }


def begin(visit: Visit, system_id: str, table_id: str) -> Editing:
    """A fresh draft of a table."""
    campaign, new = visit.campaign, (system_id, table_id) == (OWN, NEW)
    table = BLANK if new else campaign.state.house.table(system_id, table_id)
    draft = Draft(system_id, table, len(campaign.history))
    if new:
        draft.title, draft.rows = "", {}
        draft.add_row()
    return Editing(draft, draft.contents(), open=next(iter(draft.rows)) if new else "")


def games(visit: Visit) -> list[Game]:
    """Every table: the GM's own, then the games in use, then the others."""
    house, in_use = visit.campaign.state.house, visit.campaign.state.systems
    ordered = sorted(GAMES, key=lambda game: game not in in_use)
    return [
        Game(OWN, "Your own tables", house.own(), in_use=True),
        Game(COMMON, "For any game", _tables(house, COMMON), in_use=True),
        *(Game(game, GAMES[game], _tables(house, game), game in in_use) for game in ordered),
    ]


def _tables(house: House, game: str) -> list[Table]:
    """Those that are rolled come first, and those of bare numbers last."""
    tables = (house.table(game, table_id) for table_id in table_ids(game))
    return sorted(tables, key=lambda table: (table.fixed, not table.dice, table.title))
