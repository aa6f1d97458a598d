"""The page's requests on behalf of phones and second windows. They draw no screen."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from hashlib import sha256
from typing import Any
from weakref import WeakKeyDictionary

from witsend.base.errors import Refused
from witsend.campaign.core import CampaignCore
from witsend.campaign.live import seating
from witsend.players.building.views import Views
from witsend.players.seats import Received, seat_views, topic_of
from witsend.storage.campaigns import StoredCampaign
from witsend.web.live import sample_phone
from witsend.web.live.answers import receive_all
from witsend.web.live.door import answer_door, code_for_tv
from witsend.web.live.role import judge
from witsend.web.live.status import Connections, Role
from witsend.web.memory import Memory
from witsend.web.visit import Request

Json = dict[str, Any]

# Each seat's view by topic, with what it was made of: most requests change nothing.
_views: WeakKeyDictionary[StoredCampaign, tuple[object, Json]] = WeakKeyDictionary()


def exchange(app: Memory, request: Request) -> Json:
    """Apply what the page has received from phones, and return what it should send to them."""
    live: Mapping[str, Any] = request.live
    stored = None
    with suppress(Refused):  # erased or damaged, so there is nothing to show
        stored = app.open(live["campaign"])
    if stored and stored.deleted is not None:
        stored = None
    if request.url == "window":
        return _for_window(app, stored, live["have"])
    if request.url == "sample":
        return {"phone": stored and _for_sample_phone(app, stored, request)}
    if stored is None or not stored.campaign.prefs.live.open:
        app.live.connections = Connections()
        return {"hosted": None}
    return _for_table(app, stored, request)


def _for_window(app: Memory, stored: StoredCampaign | None, have: str) -> Json:
    view = Views(stored.campaign).of(None) if stored else None
    code = code_for_tv(app.live.of(stored.id).join_link) if stored else {}
    shown = _packed({"view": view, "whispers": [], "theme": app.settings.theme, **code})
    return {"shown": None if shown["digest"] == have else shown}


def _for_sample_phone(app: Memory, stored: StoredCampaign, request: Request) -> Json:
    before = stored.revision
    refusal = "".join(one.refusal for one in sample_phone.take_taps(stored, request))
    changed = _save_answers(app, stored, before, request.now)
    return {**sample_phone.shown(stored), "refusal": refusal, "changed": changed}


def _save_answers(app: Memory, stored: StoredCampaign, before: int, now: int) -> bool:
    """Store what phones have changed since a revision, and say whether they changed anything."""
    app.note_play(now)
    app.save()
    if changed := stored.revision != before:
        app.live.note_answers(stored.id, before, stored.revision)
        app.job = None  # the job was working from the old state
    return changed


def _for_table(app: Memory, stored: StoredCampaign, request: Request) -> Json:
    report: Mapping[str, Any] = request.live
    campaign, before, known = stored.campaign, stored.revision, app.live.connections
    role, ahead, app.live.latest_elsewhere = judge(campaign, report)
    replies: Json = {}
    received: list[Received] = []
    if role == "hosting":
        _update_seats(campaign, report)
        sent = report.get("answers", {}).items()
        answers = {topic: given for topic, given in sent if topic not in ahead.values()}
        replies, received = receive_all(stored, answers, request.now)
    changed = _save_answers(app, stored, before, request.now)

    app.live.connections = _connections(stored, report, role, ahead.values())
    door = answer_door(app.live, campaign, report, request.site)
    now = app.live.connections

    have = report.get("have", {})
    views = _current_views(stored, now.join_link) if role == "hosting" else {}
    news = " ".join(one.news for one in received if one.news)
    shown = not all(one.announced for one in received)
    return {
        "hosted": _channels(campaign),
        "role": role,
        "ahead": list(ahead),
        "views": {topic: one for topic, one in views.items() if one["digest"] != have.get(topic)},
        "replies": replies,
        "trouble": now.trouble,
        "changed": changed or now.needing_the_gm != known.needing_the_gm,
        "news": now != known,
        "said": {"text": news, "shown": shown} if news else None,
        **door,
    }


def _connections(
    stored: StoredCampaign, report: Mapping[str, Any], role: Role, ahead: Collection[str]
) -> Connections:
    seats = {topic_of(seat.key): seat.who for seat in stored.campaign.prefs.live.seats}
    phones = report.get("phones", {})
    return Connections(
        stored.id,
        report["link"],
        role,
        report["address"],
        phones={who: phones[topic] for topic, who in seats.items() if phones.get(topic)},
        ahead={who for topic, who in seats.items() if topic in ahead},
        strangers=report.get("strangers", False),
    )


def _update_seats(campaign: CampaignCore, report: Mapping[str, Any]) -> None:
    """Revoke the seats that another copy has revoked, and note those that now have a phone."""
    for seat in campaign.prefs.live.seats:
        topic = topic_of(seat.key)
        if topic in report.get("revoked", ()):
            seating.revoke(campaign, seat.who)
        elif report.get("phones", {}).get(topic) and not seat.used:
            seating.note_used(campaign, seat.who)


def _current_views(stored: StoredCampaign, link: str) -> Json:
    made_of, views = _views.get(stored, (None, {}))
    if made_of != (stored.snapshot(), link):
        views = {
            topic_of(seat.key): _packed(view if seat.who else {**view, **code_for_tv(link)})
            for seat, view in seat_views(stored.campaign)
        }
        _views[stored] = (stored.snapshot(), link), views
    return views


def _packed(view: Mapping[str, object]) -> dict[str, str]:
    text = json.dumps(view, ensure_ascii=False, separators=(",", ":"))
    return {"text": text, "digest": sha256(text.encode()).hexdigest()[:16]}


def hosts_key(campaign: CampaignCore) -> str:
    """A key that every copy of the campaign can work out, and no player can."""
    secrets = f"{campaign.prefs.live.host_key} {campaign.line.identity}"
    return sha256(f"witsend hosts {secrets}".encode()).hexdigest()


def _channels(campaign: CampaignCore) -> Json:
    def channel(key: str) -> dict[str, str]:
        return {"key": key, "topic": topic_of(key)}

    table = campaign.prefs.live
    assert table.host_key is not None
    return {
        "everyone": channel(table.host_key),
        "hosts": channel(hosts_key(campaign)),
        "relay": table.relay and table.relay.model_dump(),
        "seats": [channel(seat.key) for seat in table.seats],
        "revoked": [channel(key) for key in table.revoked],
        "point": campaign.line.point,
        "takenOver": table.taken_over,
        "door": table.door,
    }
