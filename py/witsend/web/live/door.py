"""The phones that ask to join, and the code that they scan."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from witsend.base.errors import Refused
from witsend.campaign.core import CampaignCore
from witsend.players.joining import Wish, check_wish, describe_inputs, join_link, menu
from witsend.web.charts.qr import qr_path
from witsend.web.live.status import Asker, LiveStatus

Json = dict[str, Any]


def answer_door(
    live: LiveStatus, campaign: CampaignCore, report: Mapping[str, Any], site: str
) -> Json:
    """Note the table's code and who waits for the GM. Returns what the page tells the askers."""
    table, now = campaign.prefs.live, live.connections
    if not (table.door and report.get("code") and now.role in ("hosting", "waiting")):
        return {}
    present = [who for who in now.phones if who]
    askers, live.verdicts = _sort_askers(campaign, report["askers"], live.verdicts, present)
    link = join_link(now.address or site, report["code"], table.relay)
    live.connections = now._replace(join_link=link, askers=askers)
    return {"menu": menu(campaign, present), "verdicts": live.verdicts}


def _sort_askers(
    campaign: CampaignCore,
    reported: Iterable[Mapping[str, Any]],
    decided: Mapping[str, Json],
    present: Collection[str],
) -> tuple[tuple[Asker, ...], dict[str, Json]]:
    """The askers that wait for the GM, and by id the verdict on each of the others."""
    waiting, verdicts = [], {}
    for one in reported:
        if one["id"] in decided:
            verdicts[one["id"]] = decided[one["id"]]
            continue
        try:
            wish = _read(one["wish"])
            check_wish(campaign, wish, present)
        except Refused as refused:
            verdicts[one["id"]] = {"refusal": str(refused), "fields": refused.fields}
            continue
        name = campaign.state.character(wish.who).name if wish.who else wish.name
        inputs = () if wish.who else tuple(describe_inputs(campaign, wish))
        waiting.append(Asker(one["id"], one["number"], name, wish, inputs))
    return tuple(waiting), verdicts


def _read(text: str) -> Wish:
    try:
        return Wish.model_validate_json(text)
    except ValidationError as error:
        raise Wish.refusal(error) from None


@lru_cache(maxsize=1)
def code_for_tv(link: str) -> Json:
    """The table's code as a TV draws it, to go beside its view."""
    drawn = qr_path(link) if link else None
    return {"code": {"size": drawn[0], "path": drawn[1]}} if drawn else {}
