"""A sample's phone: one seat, played on the GM's own page with no relay."""

from typing import Any

from witsend.api import Campaign
from witsend.players.seats import Received, seat_views, topic_of
from witsend.storage.campaigns import StoredCampaign
from witsend.web.live.answers import receive_all
from witsend.web.visit import Request


def take_taps(stored: StoredCampaign, request: Request) -> list[Received]:
    """Apply what was tapped on the phone, as if it had come through a relay."""
    campaign = stored.campaign
    seat = next((one for one in campaign.prefs.live.seats if _is_shown(campaign, one.who)), None)
    if seat is None:
        return []
    if request.live.get("opens") and seat.who and campaign.prefs.dice == "none":
        campaign.set_prefs(own_dice={seat.who: "check", **campaign.prefs.own_dice})
    return receive_all(stored, {topic_of(seat.key): request.live.get("taps", ())}, request.now)[1]


def shown(stored: StoredCampaign) -> dict[str, Any]:
    """What the phone shows, and the address that plays the adventure's next step, if one can."""
    campaign = stored.campaign
    sent = next(
        (view for seat, view in seat_views(campaign) if _is_shown(campaign, seat.who)), None
    )
    steps = (
        f"/c/{stored.id}/adventures/{one.id}/step/{one.next_index + 1}/play"
        for one in campaign.state.adventures
        if one.in_play and one.next_index is not None and not campaign.prefs.pending
    )
    return {"sent": sent, "next": next(steps, "")}


def _is_shown(campaign: Campaign, who: str | None) -> bool:
    return who is not None and who == campaign.prefs.sample_phone
