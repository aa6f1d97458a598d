"""Format 1 to today's: a campaign's state, its prefs, and every step of its undo."""

import os
from typing import Any

from witsend.campaign.saves.migrations.format_1_adventures import with_adventures_converted
from witsend.campaign.saves.migrations.format_1_rules import fitted_modifiers, fitted_state
from witsend.campaign.saves.migrations.format_1_secrets import with_secrets_gathered
from witsend.campaign.saves.migrations.format_2 import undo_states

Document = dict[str, Any]


def migrate(campaign: Document) -> Document:
    """A campaign's JSON in format 1, as today's. The journal's pages need no change."""
    campaign = campaign | {"prefs": _prefs(campaign.get("prefs", {}))}
    undo = undo_states(campaign, fitted_state)
    states = [state and with_adventures_converted(state) for state in undo.states]
    entries = [record.entry for record in undo.records]
    return undo.campaign(with_secrets_gathered(states, campaign.get("pages", ()), entries))


def _prefs(old: Document) -> Document:
    """Convert the prefs. In format 1, real dice meant that every roll was asked for."""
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
