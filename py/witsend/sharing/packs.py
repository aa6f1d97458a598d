"""A pack: one GM's games, house rules, saved horrors and adventures, for another's campaign."""

from collections.abc import Collection, Iterable
from typing import Any, Self

from pydantic import Field, model_validator

from witsend.adventures.models.adventure import MOST_ADVENTURES, Adventure, AdventureStep
from witsend.adventures.models.horror import MOST_HORRORS, SavedHorror
from witsend.base.errors import Refused
from witsend.base.model import Frozen
from witsend.base.typed import Id, Name, folded
from witsend.campaign.state import State
from witsend.engine.contract import system_of
from witsend.engine.games import MOST_GAMES, OwnGame
from witsend.engine.house import House
from witsend.engine.house_tables import MOST_TABLES, HouseTable
from witsend.engine.tables import Row
from witsend.sharing.rows import is_printed, rows_used, with_table

MOST_ROWS = 5_000


class PackedRow(Frozen):
    """A row that a pack's horror needs, from a house table that is not in the pack."""

    system: Id
    table: Id
    row: Row


class Pack(Frozen):
    """What a pack holds. It never has lines and veils, the list of secrets or the live table."""

    name: Name
    games: tuple[OwnGame, ...] = Field((), max_length=MOST_GAMES)
    options: dict[str, dict[str, Any]] = {}
    tables: tuple[HouseTable, ...] = Field((), max_length=MOST_TABLES)
    horrors: tuple[SavedHorror, ...] = Field((), max_length=MOST_HORRORS)
    adventures: tuple[Adventure, ...] = Field((), max_length=MOST_ADVENTURES)
    rows: tuple[PackedRow, ...] = Field((), max_length=MOST_ROWS)

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if len({folded(horror.name) for horror in self.horrors}) < len(self.horrors):
            raise ValueError("Two horrors have the same name.")
        try:
            house = self.house()
            for horror in self.horrors:
                for system_id, given in horror.checks.items():
                    house.game(system_id).rules.actions["check"].parse(given)
        except Refused as refused:
            raise ValueError(str(refused)) from None
        return self

    def house(self) -> House:
        """The sender's house rules, as far as the pack tells them."""
        house = House.parse({"games": self.games, "options": self.options, "tables": self.tables})
        for game, table_id in dict.fromkeys((one.system, one.table) for one in self.rows):
            table = house.table(game, table_id)
            own = (one.row for one in self.rows if (one.system, one.table) == (game, table_id))
            rows = {row.id: row for row in (*table.rows, *own)}
            house = with_table(house, game, table.but(rows=tuple(rows.values())))
        return house


def whole_pack(state: State) -> Pack:
    """A pack of all that a campaign has prepared."""
    return Pack.model_construct(
        name=state.name,
        games=state.house.games,
        options=house_options(state.house),
        tables=state.house.tables,
        horrors=state.horrors,
        adventures=tuple(adventure.unstarted() for adventure in state.adventures),
    )


def make_pack(state: State, sorts: Collection[str], *, notes: bool) -> Pack:
    """A pack of these sorts of thing, with or without the GM's notes on horrors.

    An adventure takes along the saved horrors that it uses, and anything takes its game.
    """
    state = _with_secret_steps_saved(state) if "adventures" in sorts else state
    chosen = {sort: found for sort, found in whole_pack(state) if found and sort in sorts}
    if not chosen:
        raise Refused("Tick at least one thing to put in the pack.", "sorts")
    steps = [step for adventure in chosen.get("adventures", ()) for step in adventure.steps]
    used = {step.saved for step in steps}
    horrors = [one for one in state.horrors if "horrors" in sorts or one.id in used]
    chosen["horrors"] = [one if notes else one.but(notes="") for one in horrors]
    rows = [] if "tables" in chosen else _needed_rows(state.house, (*horrors, *steps))
    played = {game for one in (*horrors, *steps) for game in one.checks}
    played |= {one.system for one in chosen.get("tables", ())}
    chosen["games"] = [one for one in state.house.games if "games" in sorts or one.id in played]
    return Pack.parse({"name": state.name, **chosen, "rows": rows})


def _with_secret_steps_saved(state: State) -> State:
    """Give each step with a secret name a saved horror, as only that can record the secret."""
    horrors = {folded(one.name): one for one in state.horrors}

    def saved(step: AdventureStep) -> AdventureStep:
        if step.saved or not state.secrets.covers(step.name):
            return step
        made = SavedHorror(id=f"secret_{len(horrors)}", name=step.name, loss=step.loss, secret=True)
        return step.but(
            saved=horrors.setdefault(folded(step.name), made.but(checks=step.checks)).id
        )

    adventures = tuple(one.but(steps=tuple(map(saved, one.steps))) for one in state.adventures)
    return state.but(adventures=adventures, horrors=tuple(horrors.values()))


def _needed_rows(house: House, horrors: Iterable[SavedHorror | AdventureStep]) -> list[PackedRow]:
    rows = {
        (game, used.table, used.row.id): PackedRow(system=game, table=used.table, row=used.row)
        for horror in horrors
        for game, given in horror.checks.items()
        for used in rows_used(house, game, given)
        if used.row and not is_printed(house, game, used.table, used.row)
    }
    return list(rows.values())


def house_options(house: House) -> dict[str, dict[str, Any]]:
    """The options of each system that is not played by its defaults."""
    options = house.options.items()
    return {game: chosen for game, chosen in options if chosen != full_options(house, game, {})}


def full_options(house: House, system_id: str, chosen: object) -> dict[str, Any]:
    """A game's options, with the default of each that is not chosen."""
    return system_of(house.book(system_id)).options.parse(chosen).model_dump(mode="json")
