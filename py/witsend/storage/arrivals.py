"""Storing a campaign that arrives from a file or another device, beside or in place of our copy."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from witsend.api import Campaign
from witsend.base.errors import Refused
from witsend.campaign.prefs import Prefs
from witsend.campaign.saves.comparing import Relation, events_since
from witsend.campaign.saves.line import Line, new_run
from witsend.campaign.saves.opening import from_save, save_of
from witsend.sharing.newcomers import newcomers, take_newcomers
from witsend.sharing.notes import take_notes
from witsend.sharing.preparation import (
    hide_numbers_as,
    is_preparation,
    preparation_of,
    take_preparation,
    take_secrets_and_veils,
    with_seats_of,
)
from witsend.storage.campaigns import CampaignStorage, StoredCampaign

_CLOSEST_FIRST: tuple[Relation, ...] = ("same", "ahead", "behind", "parted")


class Arrival(NamedTuple):
    """A campaign that has arrived, and how it compares with our copy of it."""

    campaign: Campaign
    here: StoredCampaign | None = None
    relation: Relation = "unrelated"

    @property
    def is_update(self) -> bool:
        """Whether it has all of our copy's play, and also more play or different settings."""
        if self.here and self.relation == "same":
            return _settings(self.campaign.prefs) != _settings(self.here.campaign.prefs)
        return self.relation == "ahead"


def _settings(prefs: Prefs) -> Prefs:
    live = prefs.live.but(open=False, door=None)
    return prefs.but(backed_up=None, backed_up_to=None, last_played=None, scenario=None, live=live)


def arrivals(storage: CampaignStorage, campaigns: Sequence[Campaign]) -> list[Arrival]:
    """Each campaign with the closest of our copies. No copy is paired twice."""
    ours = _open_all(storage, deleted=False)
    pairs = [
        (index, Arrival(campaign, stored, relation))
        for index, campaign in enumerate(campaigns)
        for stored in ours
        if (relation := campaign.compare(stored.campaign)) != "unrelated"
    ]
    found = list(map(Arrival, campaigns))
    for index, pair in sorted(pairs, key=lambda one: _CLOSEST_FIRST.index(one[1].relation)):
        if found[index].here is None and all(one.here is not pair.here for one in found):
            found[index] = pair
    return found


def _open_all(storage: CampaignStorage, *, deleted: bool) -> list[StoredCampaign]:
    opened = []
    for summary in storage.summaries():
        with suppress(Refused):  # a damaged save is never replaced
            opened += [storage.open(summary.id)] if summary.deleted == deleted else []
    return opened


def add(storage: CampaignStorage, arrival: Arrival, word: str = "imported") -> StoredCampaign:
    """Store it beside the others. Beside a copy of itself, it becomes a campaign of its own."""
    campaign = arrival.campaign
    relatives = [arrival.here] if arrival.here else _open_all(storage, deleted=True)
    for other in (one.campaign for one in relatives):
        if other.line.identity == campaign.line.identity:
            campaign.set_prefs(live=with_seats_of(campaign.prefs.live, other.prefs.live))
    if arrival.here:
        campaign = _copy(campaign, Line.new())
    return storage.add_copy(campaign, word, always=word != "imported")


def update(storage: CampaignStorage, arrival: Arrival, now: int) -> StoredCampaign:
    """Store it in place of our copy, which it continues."""
    assert arrival.here is not None
    campaign = _taking_over(arrival.campaign, arrival.here.campaign)
    return _replace(storage, arrival.here, campaign, now, all_prepared=True)


def _reconciled(standing: Campaign, other: Campaign, keys: Collection[str]) -> Campaign:
    """A campaign that continues two parted copies: the play of one, and the other's preparation."""
    campaign = _copy(standing, standing.line)
    take_secrets_and_veils(campaign, other)  # a separate entry, so that undoing the rest keeps it
    take_notes(campaign, other)
    take_preparation(campaign, other, keys)
    take_newcomers(campaign, other, keys)
    campaign = _taking_over(campaign, other)
    hide_numbers_as(campaign, other)
    return _copy(campaign, campaign.line.stepped(new_run()))


def reconcile(
    storage: CampaignStorage, arrival: Arrival, keys: Collection[str], now: int, *, ours: bool
) -> StoredCampaign:
    """Store both sides as one campaign in place of our copy. With `ours`, our play stands."""
    assert arrival.here is not None
    here, there = arrival.here.campaign, arrival.campaign
    standing, other = (here, there) if ours else (there, here)
    try:
        campaign = _reconciled(standing, other, keys)
    except Refused:
        if ours or not there.prefs.pending:
            raise
        raise Refused(
            "The copy that arrived has a half-done check, so nothing was done."
            " Finish or cancel it on that device, and send the campaign again."
        ) from None
    offered = (*(item.key for item in preparation_of(here, there).items), *newcomers(here, there))
    all_prepared = ours or all(key in keys for key in offered)
    return _replace(storage, arrival.here, campaign, now, all_prepared=all_prepared)


def loses_check(replaced: Campaign, standing: Campaign) -> bool:
    """Whether the replaced copy has a half-done check that the kept copy has not begun."""
    pending, theirs = replaced.prefs.pending, (standing.prefs.pending, standing.prefs.finished)
    return pending is not None and pending.seed not in (one.seed for one in theirs if one)


def _copy(campaign: Campaign, line: Line) -> Campaign:
    return from_save(Campaign, save_of(campaign).but(line=line), check=False)


def _taking_over(campaign: Campaign, other: Campaign) -> Campaign:
    """A copy that is marked as also continuing the other, and has the other's seats."""
    copy = _copy(campaign, campaign.line.joined(other.line))
    copy.set_prefs(live=with_seats_of(copy.prefs.live, other.prefs.live))
    return copy


def _replace(
    storage: CampaignStorage,
    old: StoredCampaign,
    campaign: Campaign,
    now: int,
    *,
    all_prepared: bool,
) -> StoredCampaign:
    """Replace our copy, which moves to the deleted campaigns.

    `all_prepared` says that none of its preparation is lost. Of the replaced copies that lose
    nothing, only the latest is kept, because weekly updates would fill storage.
    """
    lossless = all_prepared and all(map(is_preparation, events_since(old.campaign, campaign)))
    lossless = lossless and not loses_check(old.campaign, campaign)
    for earlier in _open_all(storage, deleted=True):
        same = earlier.campaign.line.identity == campaign.line.identity
        if same and earlier.replaced == "continued":
            storage.erase(earlier.id)
    # Bringing it back must not revive a revoked seat.
    old.campaign.set_prefs(live=with_seats_of(old.campaign.prefs.live, campaign.prefs.live))
    old.campaign.close_table()
    old.deleted, old.replaced = now, "continued" if lossless else "parted"
    campaign.set_prefs(scenario=old.campaign.prefs.scenario)  # a draft stays on its device
    return storage.replace(old, campaign)
