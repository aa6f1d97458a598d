"""Whatever is whole in a damaged save, as a new campaign. The save is left as it is."""

from contextlib import suppress
from typing import NamedTuple

from witsend.api import Campaign
from witsend.base.errors import Refused
from witsend.base.words import listed
from witsend.campaign.journal.compressed import Compressed
from witsend.campaign.saves.save import FORMAT, Document, migrated
from witsend.campaign.secrets.concealing import with_secrets_applied
from witsend.storage.layout import Withheld, head_key, read_piece, withheld_prefix
from witsend.storage.recovery.head import LISTS, WholeParts, read_head
from witsend.storage.recovery.journal import WholeJournal, read_journal
from witsend.storage.recovery.secrecy import with_every_horror_concealed
from witsend.storage.store import Store

_FIELDS = {
    "name": "The campaign’s name.",
    "clock": "The clock. It is set by the journal’s last entry.",
    "session": "The session’s number. It is set by the journal’s last entry.",
    "first_day": "The story’s date, if one was set.",
    "round": "The round, if a fight was under way.",
    "options": "House options, if any were changed. Check them in Settings.",
    "themes_off": "The themes that were switched off. Set them again in Lines and veils.",
    "rows_off": "The rows that were switched off. Set them again in Lines and veils.",
    "hide_numbers": "Whether players see the numbers. They are now hidden.",
    "live": "The live table’s seats, if any. Invite the players again.",
    **dict.fromkeys(("pending", "scenario"), "Any half-done check or unsaved scenario."),
    **dict.fromkeys(
        ("dice", "real_dice", "own_dice", "recent", "witnesses", "show_odds"),
        "The check form’s settings, such as who rolls real dice.",
    ),
}
_LISTS = {
    "characters": "Characters",
    "tables": "House tables",
    "horrors": "Saved horrors",
    "adventures": "Adventures",
}


class Recovered(NamedTuple):
    """A campaign of all that was whole, and a sentence for each thing that was not."""

    campaign: Campaign
    losses: list[str]


def recover(store: Store, campaign_id: str) -> Recovered:
    """Read each part of a save by itself, and keep those that are whole."""
    copy = _withheld(store, campaign_id)
    parts = read_head(store.get(head_key(campaign_id)) or "", FORMAT if copy else None)
    journal = read_journal(store, campaign_id, parts.index)
    if copy:
        parts.fill_in(copy.model_dump(mode="json"))
    # Undo and a half-done check are right only for the very state that they were made from.
    undoable = parts.state_is_whole
    if not undoable:
        parts.forget_check()
    campaign = _campaign(parts, journal, undoable=undoable)

    losses = [_list_lost(parts, journal, name) for name in LISTS if name in parts.lost]
    losses += [sentence for field, sentence in _FIELDS.items() if field in parts.lost]
    losses += journal.losses(undoable=undoable)
    state, prefs = campaign.state, campaign.prefs
    # Format 1 had no list of secrets, only a flag on each character's marks, horror and step.
    flagged = {"characters", "horrors", "adventures"}
    if "secrets" in parts.lost or (parts.format == 1 and (flagged & parts.lost or journal.lost)):
        state = with_every_horror_concealed(state, parts, journal)
        losses.append("Which horrors were secret. All are now concealed: reveal the open ones.")
    if "hide_numbers" in parts.lost:
        prefs = prefs.but(hide_numbers=True)
    campaign = Campaign.resume(with_secrets_applied(state), prefs, campaign.history)
    return Recovered(campaign, list(dict.fromkeys(losses)))


def _withheld(store: Store, campaign_id: str) -> Withheld | None:
    """The second copy. A save that was cut off leaves two, and then it is not known which holds."""
    keys = store.under(withheld_prefix(campaign_id))
    with suppress(Refused):
        return Compressed.of(read_piece(store, keys[0])).open(Withheld) if len(keys) == 1 else None
    return None


def _campaign(parts: WholeParts, journal: WholeJournal, *, undoable: bool) -> Campaign:
    last = journal.last_entry
    defaults: Document = {"name": "Campaign"}
    defaults |= {"clock": last.clock, "session": last.session} if last else {}
    history = journal.history(undoable=undoable)
    document = {
        "state": defaults | parts.state(),
        "prefs": parts.prefs,
        "pages": [page.packed() for page in history.pages],
        "recent": [record.packed() for record in history.recent],
        "undone": history.undone,
    }
    return Campaign.restore(migrated(document, parts.format))


def _list_lost(parts: WholeParts, journal: WholeJournal, name: str) -> str:
    """What a list has lost, by name as far as the head or the journal tells."""
    title, kept = _LISTS[name], parts.lists[name]
    names = dict(parts.seen[name])
    if name == "characters":
        names = journal.characters() | names
    elif name == "horrors":
        names = journal.saved_horrors() | names
    for item in kept:
        names.pop(LISTS[name].identity(item), None)
    if not names:
        return f"{title}, if there were {f'more than {len(kept)}' if kept else 'any'}."
    return f"{title}: {listed(f'“{one}”' for one in names.values())}, and perhaps others."
