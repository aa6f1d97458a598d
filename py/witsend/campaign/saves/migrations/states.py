"""Migrating a campaign's undo: each state that it leads to is migrated, then compared again."""

import json
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from typing import Any

from witsend.campaign.journal.changes import Change, apply_to_json, changes_between
from witsend.campaign.journal.compressed import Compressed
from witsend.campaign.journal.history import Record
from witsend.campaign.state import State

Document = dict[str, Any]


class UndoStates:
    """Every state that an older campaign's undo and redo lead to, oldest first.

    `upgrade` turns one state's JSON into today's. A state is None if no records lead to it.
    """

    def __init__(self, campaign: Document, upgrade: Callable[[Document], Document]) -> None:
        State.parse(upgrade(campaign["state"]))  # refuse a bad one before it is copied for undo
        self._campaign = campaign
        self._packed = campaign.get("recent", ())
        self.records = [Compressed.of(text).open(Record) for text in self._packed]
        self.done = len(self.records) - campaign.get("undone", 0)
        past = _follow(campaign["state"], self.records[: self.done][::-1], backwards=True)
        future = _follow(campaign["state"], self.records[self.done :], backwards=False)
        stored = (*past[::-1], campaign["state"], *future)
        self.states = list(_parsed([state and upgrade(state) for state in stored]))

    def campaign(self, states: Sequence[State | None]) -> Document:
        """The campaign with these states. A record that needs no change keeps its text."""
        recent = []
        for number, (packed, record) in enumerate(zip(self._packed, self.records, strict=True)):
            before, after = states[number : number + 2]
            changes = changes_between(before, after) if before and after else None
            same = changes == record.changes
            recent.append(packed if same else Compressed.wrap(record.but(changes=changes)).packed())
        return self._campaign | {"state": states[self.done], "recent": recent}


def _follow(state: Document, records: list[Record], *, backwards: bool) -> list[Document | None]:
    """The state beyond each record in turn, or None from where the records no longer fit it."""
    states: list[Document | None] = []
    for record in records:
        if record.changes is None:
            break
        changes = map(Change.reversed, record.changes[::-1]) if backwards else record.changes
        try:
            touched = {str(change.path[0]) for change in record.changes}
            state = state | {field: json.loads(json.dumps(state[field])) for field in touched}
            apply_to_json(state, deepcopy(tuple(changes)))
        except (LookupError, TypeError, ValueError):
            break
        states.append(state)
    return states + [None] * (len(records) - len(states))


def _parsed(states: list[Document | None]) -> Iterator[State | None]:
    """Each state, checked. A field that it shares with the one before is not checked again."""
    before: Document = {}
    last = None
    for state in states:
        if state is not None:
            same = [field for field in before if state.get(field) == before[field]]
            kept = {field: getattr(last, field) for field in same}
            before, last = state, State.parse(state | kept)
        yield None if state is None else last
