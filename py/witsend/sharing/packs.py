"""A pack: one GM's house tables, options and saved horrors, for another's campaign."""

from collections.abc import Collection, Iterator
from typing import Any, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from witsend.adventures.horrors import forget_recent
from witsend.api import Campaign
from witsend.base.errors import Refused
from witsend.base.model import Frozen
from witsend.base.typed import Name, folded
from witsend.base.words import quoted
from witsend.campaign.horror import MOST_HORRORS, SavedHorror
from witsend.campaign.house.changing import following_rows
from witsend.campaign.journal.entry import Entry
from witsend.campaign.state import State
from witsend.engine.games import GAMES
from witsend.engine.house import House
from witsend.engine.house_tables import OWN, HouseTable
from witsend.engine.registry import system

Sort = Literal["options", "tables", "horrors"]


class Pack(Frozen):
    """Lines and veils are each group's own, and never travel."""

    name: Name
    options: dict[str, dict[str, Any]] = {}
    tables: tuple[HouseTable, ...] = ()
    horrors: tuple[SavedHorror, ...] = Field((), max_length=MOST_HORRORS)

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if len({folded(horror.name) for horror in self.horrors}) < len(self.horrors):
            raise ValueError("Two horrors have the same name.")
        try:
            House.parse({"options": self.options, "tables": self.tables})
            for horror in self.horrors:
                for system_id, given in horror.checks.items():
                    system(system_id).actions["check"].parse(given)
        except Refused as refused:
            raise ValueError(str(refused)) from None
        return self


class Item(NamedTuple):
    """One thing in a pack, beside what the campaign has in its place."""

    key: str
    sort: Sort
    name: str
    system: str  # empty for a horror
    new: Any  # as it would be kept
    old: Any  # None if nothing of the GM's own would be lost

    @property
    def effect(self) -> Literal["added", "replaces", "same"]:
        """What taking it would do."""
        return "same" if self.new == self.old else "added" if self.old is None else "replaces"


def make_pack(state: State, sorts: Collection[str], *, notes: bool) -> Pack:
    """A pack of these sorts of thing, with or without the GM's notes on horrors."""
    contents: dict[str, Any] = {
        "options": house_options(state.house),
        "tables": state.house.tables,
        "horrors": tuple(one if notes else one.but(notes="") for one in state.horrors),
    }
    chosen = {sort: found for sort, found in contents.items() if found and sort in sorts}
    if not chosen:
        raise Refused("Tick at least one thing to put in the pack.", "sorts")
    return Pack.parse({"name": state.name, **chosen})


def house_options(house: House) -> dict[str, dict[str, Any]]:
    """The options of each system that is not played by its defaults."""
    return {game: chosen for game, chosen in house.options.items() if chosen != _options(game, {})}


def items(state: State, pack: Pack) -> list[Item]:
    """Everything in a pack, as it would land in this campaign."""
    ours = house_options(state.house)
    found = [
        Item(
            f"options-{game}", "options", GAMES[game], game, _options(game, chosen), ours.get(game)
        )
        for game, chosen in pack.options.items()
    ]
    return [*found, *_tables(state, pack), *_horrors(state, pack)]


def _options(system_id: str, chosen: object) -> dict[str, Any]:
    return system(system_id).options.parse(chosen).model_dump(mode="json")


def _tables(state: State, pack: Pack) -> Iterator[Item]:
    """Two GMs' free-standing tables may share an id by chance, so those go by title."""

    def place(entry: HouseTable) -> tuple[str, str]:
        return entry.system, folded(entry.table.title) if entry.system == OWN else entry.table.id

    ours = {place(entry): entry for entry in state.house.tables}
    taken = {entry.table.id for entry in state.house.tables if entry.system == OWN}
    for index, entry in enumerate(pack.tables):
        table, old = entry.table, ours.pop(place(entry), None)
        if entry.system == OWN:
            table = table.but(id=old.table.id if old else _unused(table.id, taken))
        yield Item(
            f"table{index}", "tables", table.title, entry.system, entry.but(table=table), old
        )


def _horrors(state: State, pack: Pack) -> Iterator[Item]:
    """What a pack leaves out is kept, and a pack never makes a secret public."""
    ours = {folded(horror.name): horror for horror in state.horrors}
    taken = {horror.id for horror in state.horrors}
    for index, horror in enumerate(pack.horrors):
        if old := ours.get(folded(horror.name)):
            new = old.but(
                checks=old.checks | horror.checks,
                loss=horror.loss or old.loss,
                notes=horror.notes or old.notes,
                secret=old.secret or horror.secret,
            )
        else:
            new = horror.but(id=_unused(horror.id, taken))
        yield Item(f"horror{index}", "horrors", new.name, "", new, old)


def _unused(wanted: str, taken: set[str]) -> str:
    found, number = wanted, 1
    while found in taken:
        number += 1
        found = f"{wanted[:34]}_{number}"
    taken.add(found)
    return found


def take_pack(campaign: Campaign, pack: Pack, keys: Collection[str]) -> Entry:
    """Bring in the items with these keys: one entry, and one undo."""
    state = campaign.state
    taken = [item for item in items(state, pack) if item.key in keys and item.effect != "same"]
    if not taken:
        raise Refused("Tick at least one thing to import.")
    options = {item.system: item.new for item in taken if item.sort == "options"}
    tables = [item.new for item in taken if item.sort == "tables"]
    horrors = [item.new for item in taken if item.sort == "horrors"]
    placed = {(entry.system, entry.table.id): entry for entry in (*state.house.tables, *tables)}
    house = state.house.revised(options=state.house.options | options, tables=[*placed.values()])
    for entry in tables:
        state = following_rows(state, entry.system, entry.table)
    state = state.revised(horrors=[*{one.id: one for one in (*state.horrors, *horrors)}.values()])
    done = campaign.set_house(house, f"The pack {quoted(pack.name)} is imported", state)
    forget_recent(campaign, *(horror.name for horror in horrors))
    return done
