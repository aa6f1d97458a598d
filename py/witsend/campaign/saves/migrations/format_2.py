"""Format 2 to today's. Format 1 goes through this too.

Its states, packs and hand-offs need no change, as every field that they lack has a default.
"""

from collections.abc import Callable
from hashlib import sha256
from typing import Any

from witsend.campaign.journal.compressed import Compressed
from witsend.campaign.journal.history import History
from witsend.campaign.saves.migrations.states import UndoStates

Document = dict[str, Any]


def migrate(campaign: Document) -> Document:
    """A campaign's JSON in format 2, as today's."""
    undo = undo_states(campaign, lambda state: state)
    return undo.campaign(undo.states)


def undo_states(campaign: Document, upgrade: Callable[[Document], Document]) -> UndoStates:
    """The states of a campaign whose prefs are in format 2."""
    return UndoStates(_with_backup_point(_with_line(campaign)), upgrade)


def _with_line(campaign: Document) -> Document:
    """The campaign's JSON with a `line`, on which copies that are migrated apart agree.

    Its identity is made from the first character in its journal, whose id is random, and from
    where they appear. An earlier or later copy of the campaign has the same.
    """
    history, state = _history(campaign), campaign["state"]
    firsts = ((number, part.who) for number, entry in enumerate(history) for part in entry.parts)
    ids = [one["id"] for field in ("horrors", "adventures") for one in state.get(field, ())]
    identity = _digest(next(firsts, None) or (state["name"], ids[:1]))
    run = _digest((identity, len(history), [record.name for record in history.recent]))
    return campaign | {"line": {"identity": identity[:32], "runs": [[run[:10], 0]]}}


def _with_backup_point(campaign: Document) -> Document:
    """Count play since the last backup from now, as earlier formats did not say what it held."""
    prefs = campaign.get("prefs", {})
    if prefs.get("backed_up") is None:
        return campaign
    point = campaign["state"].get("session", 1), len(_history(campaign))
    return campaign | {"prefs": prefs | {"backed_up_to": point}}


def _history(campaign: Document) -> History:
    pages, recent = ([*map(Compressed.of, campaign.get(key, ()))] for key in ("pages", "recent"))
    return History(pages, recent, campaign.get("undone", 0))


def _digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()
