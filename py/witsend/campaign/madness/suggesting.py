"""Three suggestions for each madness whose form the rules leave to the group."""

from collections.abc import Iterable
from itertools import chain, zip_longest
from random import Random
from typing import NamedTuple

from witsend.base.typed import folded
from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.entry import Entry
from witsend.campaign.state import Character
from witsend.engine.contract import system_of
from witsend.engine.house_tables import COMMON
from witsend.engine.mind import Condition, Detail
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
    cast = campaign.state.characters
    by_character = {one.id: _on_sheet(campaign, one) for one in cast}
    wanted = [
        one
        for theirs in by_character.values()
        for one in theirs
        if entry is None or entry.brought(one.character.id, one.condition)
    ]
    # Deal to hidden NPCs separately, so that a player's suggestions say nothing about them.
    for hidden in {_is_hidden(one.character) for one in wanted}:
        group = (by_character[one.id] for one in cast if _is_hidden(one) == hidden)
        # Everyone's newest comes first, as that is the one that a result asks about.
        newest_first = filter(None, chain.from_iterable(zip_longest(*group)))
        in_turn = sorted(newest_first, key=lambda one: one.character.retired)
        theirs = [one for one in wanted if _is_hidden(one.character) == hidden]
        taken = _taken(one for one in cast if hidden or not _is_hidden(one))
        _deal(campaign, in_turn, theirs, taken)
    return wanted


def available(campaign: CampaignCore, madness: Madness) -> list[Detail]:
    """All of a madness's table that is in play and that no one has, in the table's order."""
    taken = _taken(campaign.state.characters)
    rows = _offerable(campaign, madness.table).values()
    return [as_detail(row) for row in rows if folded(row.name) not in taken]


def as_detail(row: Row) -> Detail:
    """A row of one of the tables of suggestions."""
    return Detail.shared(name=row.name, trigger=row.trigger, cue=row.text)


def _on_sheet(campaign: CampaignCore, character: Character) -> list[Madness]:
    """A character's madnesses, the newest first, with no suggestions yet."""
    book = campaign.book(character.system)
    rules = system_of(book)
    return [
        Madness(character, condition, table, [])
        for condition in reversed(character.mind.conditions)
        if (table := rules.suggestions(condition, book))
    ]


def _deal(
    campaign: CampaignCore, in_turn: list[Madness], wanted: list[Madness], taken: set[str]
) -> None:
    """Fill in the suggestions, so that no two madnesses share one until the table runs out.

    Each madness has its own fixed order of the rows, and keeps its three once it is named, so
    naming one does not change the others' suggestions.
    """
    rows = {table: _offerable(campaign, table) for table in {one.table for one in wanted}}
    choices = []
    dealt: set[str] = set()
    for one in (one for one in in_turn if one.table in rows):
        order = [row.id for row in campaign.book(COMMON).table(one.table).rows]
        Random(f"{one.character.id} {one.condition.id}").shuffle(order)
        others = taken - {folded(one.condition.detail.name)} if one.condition.detail else taken
        offered = (rows[one.table][key] for key in order if key in rows[one.table])
        free = [row for row in offered if folded(row.name) not in others]
        dealt |= _fill(one, free, dealt)
        choices.append((one, free))
        if all(len(other.suggestions) == SUGGESTED for other in wanted):
            return
    # Suggest unused rows first. Repeat rows only when the table runs out.
    unnamed = [(one, free) for one, free in choices if not one.condition.detail]
    dealt = {folded(detail.name) for one, _ in unnamed for detail in one.suggestions}
    for one, free in unnamed:
        dealt |= _fill(one, free, dealt)
        if not one.suggestions:
            _fill(one, free, set())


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
    """The rows in play, except any that name a secret horror, which players could not read."""
    secrets_in = campaign.state.secrets_in
    rows = campaign.book(COMMON).rows(table).items()
    return {key: row for key, row in rows if not secrets_in(row.name, row.trigger, row.text)}


def _is_hidden(character: Character) -> bool:
    return character.npc and not character.shown


def _taken(cast: Iterable[Character]) -> set[str]:
    conditions = (one for who in cast for one in who.mind.conditions)
    return {folded(one.detail.name) for one in conditions if one.detail}
