"""Adding an announcement, and dismissing one."""

from itertools import count

from witsend.campaign.announcements.model import Announcement
from witsend.campaign.core import CampaignCore
from witsend.campaign.prefs import MOST_ANNOUNCEMENTS


def announce(campaign: CampaignCore, kind: str, text: str, **details: object) -> Announcement:
    """Tell the GM of something. `details` are the other fields of an `Announcement`.

    When there are too many, the oldest that is not urgent is dropped.
    """
    earlier = list(campaign.prefs.announcements)
    # The id has the journal's length in it, so that a tap on an old screen finds no newer one.
    ids = (f"{kind}_{len(campaign.history)}_{number}" for number in count())
    unused = next(one for one in ids if all(one != old.id for old in earlier))
    new = Announcement.parse({"id": unused, "kind": kind, "text": text, **details})
    if len(earlier) >= MOST_ANNOUNCEMENTS:
        earlier.remove(min(earlier, key=lambda one: one.urgent))
    campaign.set_prefs(announcements=(*earlier, new))
    return new


def dismiss(campaign: CampaignCore, announcement_id: str) -> None:
    """Remove an announcement, if it is still there. What the player did stands."""
    left = tuple(one for one in campaign.prefs.announcements if one.id != announcement_id)
    campaign.set_prefs(announcements=left)
