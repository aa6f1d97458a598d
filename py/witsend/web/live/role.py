"""Whether this copy of a campaign may host its table, from what the relay and the phones say."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from witsend.campaign.core import CampaignCore
from witsend.web.live.status import Role


class Judgement(NamedTuple):
    """This copy's role, and what stops it from hosting."""

    role: Role
    ahead: Mapping[str, str]  # the seat's topic of each phone that has seen play this copy lacks
    latest: int  # when another copy last sent any of that, in ms


def judge(campaign: CampaignCore, report: Mapping[str, Any]) -> Judgement:
    """Compare the relay's record and the phones' views with this copy's line of history.

    Whatever is older than the GM's last choice to host from this copy is overruled.
    """
    taken_over = campaign.prefs.live.taken_over

    def is_ahead(seen: Mapping[str, Any]) -> bool:
        return seen["number"] > taken_over and not campaign.line.has_passed(seen["point"])

    records = [one for one in report.get("records", ()) if one["number"] > taken_over]
    phones = [
        (topic, seen)
        for topic, all_seen in report.get("seen", {}).items()
        for seen in all_seen
        if is_ahead(seen)
    ]
    role: Role = "hosting" if report["link"] == "connected" else "waiting"
    if any(one["elsewhere"] for one in records):
        role = "elsewhere"
    elif any(map(is_ahead, records)):
        role = "behind"
    # A phone never changes the role, so no player can stop the table for the others.
    ahead = {seen["phone"]: topic for topic, seen in phones}
    numbers = [one["number"] for one in (*records, *(seen for _, seen in phones))]
    return Judgement(role, ahead, max(numbers, default=0))
