"""Format 1 to format 2: a campaign's state, its prefs, and every step of its undo."""

import json
import os
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from witsend.campaign.journal.changes import Change, apply_to_json, changes_between
from witsend.campaign.journal.compressed import Compressed
from witsend.campaign.journal.history import Record
from witsend.campaign.saves.migrations.format_1_adventures import with_adventures_converted
from witsend.campaign.saves.migrations.format_1_rules import fitted_modifiers, fitted_state
from witsend.campaign.saves.migrations.format_1_secrets import with_secrets_gathered
from witsend.campaign.state import State

Document = dict[str, Any]


def migrate(campaign: Document) -> Document:
    """A campaign's JSON in format 1, as format 2. The journal's pages need no change."""
    records = [Compressed.of(text).open(Record) for text in campaign.get("recent", ())]
    done = len(records) - campaign.get("undone", 0)
    past = _follow(campaign["state"], records[:done][::-1], backwards=True)
    future = _follow(campaign["state"], records[done:], backwards=False)
    states = [*past[::-1], campaign["state"], *future]
    parsed = list(_parsed(states))
    entries = [record.entry for record in records]
    migrated = with_secrets_gathered(parsed, campaign.get("pages", ()), entries)
    recent = [
        record.but(changes=changes_between(before, after) if before and after else None)
        for record, before, after in zip(records, migrated, migrated[1:], strict=False)
    ]
    return campaign | {
        "state": migrated[done],
        "prefs": _prefs(campaign.get("prefs", {})),
        "recent": [Compressed.wrap(record).packed() for record in recent],
    }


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
    """Each state as format 2. What it shares with the one before is not checked again."""
    before: Document = {}
    last = None
    for state in states:
        if state is not None:
            same = [field for field in state if state[field] is before.get(field)]
            kept = {field: getattr(last, field) for field in same} if "house" in same else {}
            before, last = state, State.parse(fitted_state(state) | kept)
        yield with_adventures_converted(last) if state is not None and last else None


def _prefs(old: Document) -> Document:
    """Real dice meant that every roll was asked for."""
    ask = {True: "all", False: "none"}
    dice = ask[old.get("real_dice", False)]
    own_dice = {who: ask[real] for who, real in old.get("own_dice", {}).items()}
    prefs = {key: value for key, value in old.items() if key != "real_dice"}
    prefs |= {"dice": dice, "own_dice": own_dice}
    if pending := old.get("pending"):
        rolls = pending["event"].get("parts", {}) if pending["event"]["kind"] == "act" else {}
        given = pending.get("answers", {})
        answers = {
            who: {
                "ask": own_dice.get(who, dice) if who in rolls else "none",
                "given": _answers(given.get(who, {})),
            }
            for who in {**rolls, **given}
        }
        event = pending["event"] | {"parts": fitted_modifiers(pending["event"].get("parts", {}))}
        seed = os.urandom(12).hex()
        prefs["pending"] = pending | {"event": event, "seed": seed, "answers": answers}
    return prefs


def _answers(by_name: dict[str, list[str]]) -> list[Document]:
    pairs = [(name, value) for name, values in by_name.items() for value in values]
    return [{"name": name, "value": value, "group": n} for n, (name, value) in enumerate(pairs)]
