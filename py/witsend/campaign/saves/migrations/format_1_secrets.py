"""Gathering a campaign's secret horrors from format 1, which marked each thing separately."""

import re
from collections.abc import Iterable, Iterator, Sequence

from witsend.campaign.journal.compressed import Compressed
from witsend.campaign.journal.entry import Entry
from witsend.campaign.journal.pages import page_has, read_page
from witsend.campaign.secrets.concealing import with_secrets_applied
from witsend.campaign.secrets.model import Secrets
from witsend.campaign.state import State
from witsend.engine.contract import HorrorCheck
from witsend.engine.games import GAMES, shipped
from witsend.engine.mind import Condition

_RENAMED = " is now called "
_LONGEST_NAME = 120


def with_secrets_gathered(
    states: Sequence[State | None], pages: Iterable[str], entries: Sequence[Entry]
) -> list[State | None]:
    """Each state with the horrors that were secret by then. `entries` lie between the states."""
    situations = _situations(next(filter(None, reversed(states))))
    known = Secrets()
    for entry in _old_entries(pages):
        known = _after(known, entry, situations)
    gathered: list[State | None] = []
    for number, state in enumerate(states):
        if number:
            known = _after(known, entries[number - 1], situations)
            known = known.concealing(*_deleted(states[number - 1], state))
        gathered.append(state and _with_secrets(state, known, situations))
    return gathered


def _with_secrets(state: State, known: Secrets, situations: set[str]) -> State:
    secrets = known.concealing(*(one for one in _marked(state) if one not in situations))
    return with_secrets_applied(_with_rules_wording(state).but(secrets=secrets))


def _old_entries(pages: Iterable[str]) -> Iterator[Entry]:
    for page in map(Compressed.of, pages):
        if page_has(page, lambda text: '"secret":true' in text or _RENAMED in text):
            yield from read_page(page)


def _after(known: Secrets, entry: Entry, situations: set[str]) -> Secrets:
    title = entry.title
    if entry.kind == "check" and entry.secret and not _only_situations(title, situations):
        return known.concealing(*([title] if len(title) <= _LONGEST_NAME else []))
    old, renamed, new = title.partition(_RENAMED)
    if entry.kind == "prep" and renamed and old != "The campaign" and old and new:
        return known.renaming(old[:_LONGEST_NAME], new[:_LONGEST_NAME])
    return known


def _only_situations(title: str, situations: set[str]) -> bool:
    """Whether a title names only situations. A mixed party's check lists one for each game."""
    for name in sorted((one for one in situations if one in title), key=len, reverse=True):
        title = title.replace(name, "")
    return bool(re.fullmatch(r"(, | and )*", title))


def _situations(state: State) -> set[str]:
    """What a secret check can be against without making a horror secret."""
    tables = [
        shipped(game).tables["situations"] for game in GAMES if "situations" in shipped(game).tables
    ]
    tables += [one.table for one in state.house.tables if one.table.id == "situations"]
    return {HorrorCheck.title, *(row.name for table in tables for row in table.rows)}


def _deleted(before: State | None, after: State | None) -> list[str]:
    kept = {one.id for one in after.horrors} if after else set()
    horrors = before.horrors if before and after else ()
    return [one.name for one in horrors if one.secret and one.id not in kept]


def _marked(state: State) -> Iterator[str]:
    for character in state.characters:
        yield from (mark.cause for mark in character.mind.marks() if mark.secret)
        yield from (habit.source for habit in character.mind.habits if habit.secret)


def _with_rules_wording(state: State) -> State:
    changed = []
    for character in state.characters:
        mind = character.mind.draft()
        mind.conditions = tuple(_printed(one, character.system) for one in mind.conditions)
        changed.append(character.but(mind=mind))
    return state.replacing(*changed)


def _printed(condition: Condition, game: str) -> Condition:
    """Add the rules' wording to a condition that the GM reworded, which format 1 did not keep."""
    if {condition.name, condition.effect} <= shipped(game).wording:
        return condition
    return condition.but(printed=shipped(game).row_wording(condition, condition.kind))
