"""Putting an imported table in the place of another, and what prepared horrors lose by it."""

from collections.abc import Iterable, Mapping

from witsend.base.errors import Refused
from witsend.base.typed import folded
from witsend.base.words import quoted
from witsend.campaign.core import CampaignCore
from witsend.campaign.house import set_table
from witsend.campaign.journal.entry import Entry
from witsend.campaign.state import State
from witsend.engine.house_tables import OWN
from witsend.engine.tables import Row
from witsend.table_files.editing.draft import Draft
from witsend.table_files.editing.fitting import fit
from witsend.table_files.editing.typed_row import TypedRow
from witsend.table_files.imported import summarised
from witsend.table_files.reading import find_table


def replace_table(
    campaign: CampaignCore,
    system_id: str,
    table_id: str,
    data: str | bytes,
    *,
    dice: str = "",
    guesses: bool | None = None,
) -> Entry:
    """Play by the table in this text or file, in place of one that the campaign has.

    It is refused if something had to be guessed, unless `guesses` says whether to take the likely
    ones.
    """
    house = campaign.state.house
    draft = Draft.of(system_id, house.table(system_id, table_id))
    wanted = {} if system_id == OWN else draft.base.columns
    fit(house, draft, find_table(data, dice=dice, wanted=wanted))
    if guesses is None and draft.unconfirmed:
        said = [
            f"{quoted(draft.rows[one.row].name)}: {one.what}, {one.why}." for one in draft.guesses
        ]
        listing = summarised([*draft.doubts, *said])
        raise Refused(f"Say whether to take these guesses. {listing}", "guesses")
    draft.confirm([guess for guess in draft.guesses if guess.likely and guesses])
    return set_table(campaign, system_id, draft.finish())


def horrors_losing_rows(state: State, draft: Draft) -> list[str]:
    """The saved horrors and adventures' steps that use a row which the draft no longer has."""
    if draft.base.ranged:
        return []
    gone = _ids_and_names(draft.base.rows) - _ids_and_names(draft.rows.values())

    def uses_one(*inputs: Mapping[str, object]) -> bool:
        given = (value for one in inputs for value in one.values())
        values = (one for value in given for one in (value if isinstance(value, list) else [value]))
        return any(isinstance(value, str) and folded(value) in gone for value in values)

    game = draft.system
    names = [horror.name for horror in state.horrors if uses_one(horror.checks.get(game, {}))]
    players = {one.id for one in state.characters if one.system == game}
    for adventure in state.adventures:
        for number, step in enumerate(adventure.steps, 1):
            own = (given for who, given in step.own.items() if who in players)
            horror = step.horror(state.horrors)
            checks = {} if step.saved and horror.name in names else horror.checks.get(game, {})
            if step.kind == "horror" and uses_one(checks, *own):
                names.append(f"step {number} of {adventure.name}")
    return names


def _ids_and_names(rows: Iterable[Row | TypedRow]) -> set[str]:
    return {key for row in rows for key in (row.id, folded(row.name))}
