"""Keeping every secret when the list of secrets is lost: all the horrors are concealed."""

from collections.abc import Iterator

from witsend.campaign.journal.entry import Entry
from witsend.campaign.secrets.model import MOST_NAMES
from witsend.campaign.state import State
from witsend.engine.contract import HorrorCheck
from witsend.storage.recovery.head import WholeParts
from witsend.storage.recovery.journal import ABOUT_A_HORROR, WholeJournal

_LONGEST_NAME = 120


def with_every_horror_concealed(state: State, parts: WholeParts, journal: WholeJournal) -> State:
    """The state with every horror secret that it, its head or its journal names."""
    names = [*_in_state(state), *parts.seen["horrors"]]
    for record in journal.records.values():
        names += _in_entry(record.entry)
        for change in record.changes or ():
            if change.path[:1] in (("secrets",), ("horrors",)):
                names += _in_json([change.before, change.after], all_texts="secrets" in change.path)
    games = [game for game in state.house.titles if "situations" in state.house.game(game).tables]
    situations = (state.house.table(game, "situations") for game in games)
    no_horror = {row.name for table in situations for row in table.rows}
    no_horror |= {HorrorCheck.title, "The campaign"}
    horrors = [name[:_LONGEST_NAME].strip() for name in names if name not in no_horror]
    secrets = state.secrets.concealing(*horrors)
    return state.but(secrets=secrets.but(names=secrets.names[:MOST_NAMES]))


def _in_state(state: State) -> Iterator[str]:
    yield from (horror.name for horror in state.horrors)
    yield from (step.name for adventure in state.adventures for step in adventure.steps)
    for character in state.characters:
        yield from (mark.cause for mark in character.mind.marks())
        yield from (habit.source for habit in character.mind.habits)


def _in_entry(entry: Entry) -> Iterator[str]:
    if entry.causes is None and entry.kind == "check":  # format 1 named it only in the title
        yield entry.title
    yield from entry.causes or ()
    if entry.kind == "prep" and (found := ABOUT_A_HORROR.fullmatch(entry.title)):
        yield from filter(None, found.group(1, 3)) if found[1] != "The campaign" else ()
    for part in entry.parts:
        yield from (*part.causes, *(change.cause for change in part.conditions))


def _in_json(value: object, *, all_texts: bool) -> Iterator[str]:
    """The names in a change to the saved horrors, or with `all_texts`, to the secrets."""
    if isinstance(value, str) and all_texts:
        yield value
    elif isinstance(value, dict):
        inner = list(value.values()) if all_texts else value.get("name")
        yield from _in_json(inner, all_texts=True)
    elif isinstance(value, list):
        for item in value:
            yield from _in_json(item, all_texts=all_texts)
