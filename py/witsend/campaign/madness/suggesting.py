"""Three suggestions for each madness whose form the rules leave to the group."""

from random import Random
from typing import NamedTuple

from witsend.base.typed import folded
from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.entry import Entry
from witsend.campaign.state import Character
from witsend.engine.house_tables import COMMON
from witsend.engine.mind import Condition, Detail
from witsend.engine.registry import system_of
from witsend.engine.tables import Row

SUGGESTED = 3


class Madness(NamedTuple):
    """A condition that can be named. Once it is, `condition.detail` says what it is."""

    character: Character
    condition: Condition
    table: str  # of the tables for any game
    suggestions: list[Detail]


def madnesses(campaign: CampaignCore, entry: Entry | None = None) -> list[Madness]:
    """Every madness on a sheet, or only those that an entry brought, with its suggestions."""
    found = [
        Madness(character, condition, table, [])
        for character in campaign.state.characters
        for book in [campaign.book(character.system)]
        for condition in reversed(character.mind.conditions)
        if (table := system_of(book).suggestions(condition, book))
    ]
    wanted = [one for one in found if not entry or entry.brought(one.character.id, one.condition)]
    if wanted:
        _deal(campaign, found)
    return wanted


def available(campaign: CampaignCore, madness: Madness) -> list[Detail]:
    """All of a madness's table that is in play and that no one has, in the table's order."""
    taken = _taken(campaign)
    rows = _offerable(campaign, madness.table).values()
    return [as_detail(row) for row in rows if folded(row.name) not in taken]


def as_detail(row: Row) -> Detail:
    """A row of one of the tables of suggestions."""
    return Detail.shared(name=row.name, trigger=row.trigger, cue=row.text)


def _deal(campaign: CampaignCore, found: list[Madness]) -> None:
    """Fill in the suggestions, so that no two madnesses share one while the table lasts.

    Each has its own fixed order of the rows, and keeps its three once it is named. So naming
    one does not move the others' under the GM's finger.
    """
    rows = {table: _offerable(campaign, table) for table in {one.table for one in found}}
    taken = _taken(campaign)
    dealt: set[str] = set()
    choices = {}
    for one in sorted(found, key=lambda one: _priority(one, found)):
        order = [row.id for row in campaign.book(COMMON).table(one.table).rows]
        Random(f"{one.character.id} {one.condition.id}").shuffle(order)
        own = folded(one.condition.detail.name) if one.condition.detail else ""
        offered = (rows[one.table][key] for key in order if key in rows[one.table])
        free = [row for row in offered if folded(row.name) not in taken - {own}]
        dealt |= _fill(one, free, dealt)
        choices[id(one)] = free
    # Where a table runs short, the unnamed take what the named left, and then they share.
    unnamed = [one for one in found if not one.condition.detail]
    dealt = {folded(detail.name) for one in unnamed for detail in one.suggestions}
    for one in unnamed:
        dealt |= _fill(one, choices[id(one)], dealt)
        if not one.suggestions:
            _fill(one, choices[id(one)], set())


def _priority(madness: Madness, found: list[Madness]) -> tuple[bool, int]:
    """Everyone's newest madness comes first, as that is the one that a result asks about."""
    theirs = (one.condition.id for one in found if one.character is madness.character)
    return madness.character.retired, sum(other > madness.condition.id for other in theirs)


def _fill(madness: Madness, rows: list[Row], dealt: set[str]) -> set[str]:
    """Top up a madness's suggestions from rows that are not yet dealt. Returns those added."""
    added: set[str] = set()
    for row in rows:
        if len(madness.suggestions) == SUGGESTED:
            break
        if (name := folded(row.name)) not in dealt and name not in added:
            madness.suggestions.append(as_detail(row))
            added.add(name)
    return added


def _offerable(campaign: CampaignCore, table: str) -> dict[str, Row]:
    """The rows in play, but for any that players could not read as it names a secret horror."""
    tells = campaign.state.secrets.mentioned_in
    rows = campaign.book(COMMON).rows(table).items()
    return {key: row for key, row in rows if not any(map(tells, (row.name, row.trigger, row.text)))}


def _taken(campaign: CampaignCore) -> set[str]:
    conditions = (one for who in campaign.state.characters for one in who.mind.conditions)
    return {folded(one.detail.name) for one in conditions if one.detail}
