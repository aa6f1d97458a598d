"""Taking from another copy of a campaign what its GM prepared there, and what it withholds."""

from collections.abc import Collection
from typing import Any, NamedTuple

from witsend.adventures.models.adventure import Adventure
from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.entry import Entry
from witsend.campaign.journal.history import Record
from witsend.campaign.live.model import MOST_REVOKED, LiveTable
from witsend.campaign.saves.comparing import last_shared_state
from witsend.campaign.state import MOST_CHARACTERS, State
from witsend.sharing.pack_import import PackItem, items, take_pack
from witsend.sharing.packs import Pack, whole_pack

_PREPARED = ("horrors", "adventures", "house", "secrets", "note_edits")  # fields of the state


class Preparation(NamedTuple):
    """What another copy has prepared since it parted from this one."""

    pack: Pack
    items: list[PackItem]
    clashes: set[
        str
    ]  # keys of items that this copy may also have changed, or that would lose something


def is_preparation(event: Record) -> bool:
    """Whether an event is of a kind that is carried from one copy to another. The rest is play."""
    if event.entry.kind != "prep":
        return event.entry.kind == "note" or event.entry.what == "joins"
    paths = [change.path for change in event.changes or ()]
    return not paths or any(path[0] in _PREPARED or path[-1] == "notes" for path in paths)


def preparation_of(other: CampaignCore, campaign: CampaignCore) -> Preparation:
    """The other copy's preparation, without what only this copy has changed or deleted."""
    pack, shared = whole_pack(other.state), last_shared_state(campaign, other)
    then = {item.key: item for item in items(shared, pack)} if shared else {}
    unchanged = {key for key, item in then.items() if item.effect == "same"}
    found = [
        item
        for item in items(campaign.state, pack)
        if item.effect != "same" and item.key not in unchanged
    ]
    clashes = {
        item.key
        for item in found
        if item.effect == "replaces"
        and (
            item.losses
            or item.key not in then
            or _planned(then[item.key].old) != _planned(item.old)
        )
    }
    return Preparation(pack, found, clashes)


def _planned(thing: Any) -> Any:
    """A thing without its record of which steps were played, as that is no change of plan."""
    return thing.unstarted() if isinstance(thing, Adventure) else thing


def take_preparation(
    campaign: CampaignCore, other: CampaignCore, keys: Collection[str] | None = None
) -> Entry | None:
    """Take the items with these keys, or else all that do not clash, with the secrets and veils.

    It is one entry and one undo, or None if there is nothing to take.
    """
    pack, found, clashes = preparation_of(other, campaign)
    offered = {item.key for item in found}
    chosen = offered - clashes if keys is None else offered & set(keys)
    if not chosen:
        return take_secrets_and_veils(campaign, other)
    state = _with_secrets_and_veils(campaign.state, other.state)
    return take_pack(campaign, pack, chosen, state, "Preparation is brought in from another copy")


def take_secrets_and_veils(campaign: CampaignCore, other: CampaignCore) -> Entry | None:
    """Conceal and switch off all that another copy does. None if there is nothing more."""
    state = _with_secrets_and_veils(campaign.state, other.state)
    if state == campaign.state:
        return None
    return campaign.set_house(state.house, "Secrets and veils are kept from another copy", state)


def _with_secrets_and_veils(ours: State, theirs: State) -> State:
    secrets = ours.secrets
    for old, new in theirs.secrets.renamed:
        secrets = secrets.renaming(old, new)
    veils = {
        field: [*dict.fromkeys(getattr(ours.house, field) + getattr(theirs.house, field))]
        for field in ("themes_off", "rows_off")
    }
    secrets = secrets.concealing(*theirs.secrets.names)
    return ours.but(secrets=secrets, house=ours.house.revised(**veils))


def hide_numbers_as(campaign: CampaignCore, other: CampaignCore) -> None:
    """Also hide the numbers from whoever the other copy hides them from."""
    prefs = campaign.prefs
    hidden = {one.who for one in other.prefs.live.seats if one.hide_numbers}
    seats = [one.but(hide_numbers=True) if one.who in hidden else one for one in prefs.live.seats]
    campaign.set_prefs(
        hide_numbers=prefs.hide_numbers or other.prefs.hide_numbers,
        live=prefs.live.but(seats=tuple(seats)),
    )


def with_seats_of(ours: LiveTable, theirs: LiveTable) -> LiveTable:
    """Our live table, plus the seats that only they gave out, less those that either has revoked.

    Where both have a seat for a character, one that a phone has used is preferred, and then ours.
    """
    revoked = tuple(dict.fromkeys((*ours.revoked, *theirs.revoked)))
    seats = {
        seat.who: seat
        for seat in sorted((*theirs.seats, *ours.seats), key=lambda seat: seat.used)
        if seat.key not in revoked
    }
    return ours.but(
        relay=ours.relay if ours.host_key else ours.relay or theirs.relay,
        host_key=ours.host_key or theirs.host_key,
        seats=tuple(seats.values())[-MOST_CHARACTERS - 1 :],
        taken_over=max(ours.taken_over, theirs.taken_over),
        revoked=revoked[:MOST_REVOKED],
    )
