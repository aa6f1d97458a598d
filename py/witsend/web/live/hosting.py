"""The page's requests on behalf of phones and second windows. They draw no screen."""

import json
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from typing import Any
from weakref import WeakKeyDictionary

from witsend.base.errors import Refused
from witsend.campaign.live.model import LiveTable
from witsend.players.building.views import Views
from witsend.players.seats import NOT_TAKEN, Received, receive, seat_views, topic_of
from witsend.storage.campaigns import StoredCampaign
from witsend.web.live.status import Connections
from witsend.web.memory import Memory
from witsend.web.visit import Request

Json = dict[str, Any]
_LONGEST_ANSWER = 200

# Each seat's view by topic, with the snapshot that they are of: most requests change nothing.
_views: WeakKeyDictionary[StoredCampaign, tuple[object, Json]] = WeakKeyDictionary()


def exchange(app: Memory, request: Request) -> Json:
    """Take what the page brings, and give what it should send on."""
    live: Mapping[str, Any] = request.live
    stored = None
    with suppress(Refused):  # erased or damaged: there is nothing to show
        stored = app.open(live["campaign"])
    if stored and stored.deleted is not None:
        stored = None
    if request.url == "window":
        return _for_window(app, stored, live["have"])
    if stored is None or not stored.campaign.prefs.live.open:
        app.live.connections = Connections()
        return {"hosted": None}
    return _for_table(app, stored, live, request.now)


def _for_window(app: Memory, stored: StoredCampaign | None, have: str) -> Json:
    view = Views(stored.campaign).of(None) if stored else None
    shown = _packed({"view": view, "whispers": [], "theme": app.settings.theme})
    return {"shown": None if shown["digest"] == have else shown}


def _for_table(app: Memory, stored: StoredCampaign, live: Mapping[str, Any], now: int) -> Json:
    before = stored.revision
    replies, received = _receive_all(stored, live.get("answers", {}))
    app.note_play(now)
    app.save()
    if changed := stored.revision != before:
        app.live.note_answers(stored.id, before, stored.revision)
        app.job = None  # it was working from the campaign as it was
    phones = {topic: versions for topic, versions in live.get("phones", {}).items() if versions}
    known = app.live.connections
    app.live.connections = Connections(stored.id, live["link"], phones, live["address"])
    news = " ".join(one.news for one in received if one.news)
    have = live.get("have", {})
    views = _current_views(stored) if "have" in live else {}  # only the tab that hosts sends it
    return {
        "hosted": _channels(stored.campaign.prefs.live),
        "views": {topic: one for topic, one in views.items() if one["digest"] != have.get(topic)},
        "replies": replies,
        "changed": changed,
        "news": app.live.connections != known,
        "said": {"text": news, "shown": not all(one.announced for one in received)}
        if news
        else None,
    }


def _receive_all(stored: StoredCampaign, answers: Json) -> tuple[Json, list[Received]]:
    """The replies for each seat, by topic, and what became of each answer."""
    replies: Json = {}
    received = []
    for seat in stored.campaign.prefs.live.seats:
        topic = topic_of(seat.key)
        for answer in answers.get(topic, ()):
            answered, given, attempt = (answer.get(name) for name in ("id", "given", "attempt"))
            if not _is_plain(attempt):
                continue
            sound = _is_plain(answered) and _is_plain(given)
            one = receive(stored.campaign, seat, answered, given) if sound else Received(NOT_TAKEN)
            replies.setdefault(topic, []).append({"attempt": attempt, "refusal": one.refusal})
            received.append(one)
    return replies, received


def _is_plain(value: object) -> bool:
    return isinstance(value, str) and len(value) <= _LONGEST_ANSWER and value.isprintable()


def _current_views(stored: StoredCampaign) -> Json:
    snapshot, views = _views.get(stored, (None, {}))
    if snapshot != stored.snapshot():
        views = {topic_of(seat.key): _packed(view) for seat, view in seat_views(stored.campaign)}
        _views[stored] = stored.snapshot(), views
    return views


def _packed(view: Mapping[str, object]) -> dict[str, str]:
    text = json.dumps(view, ensure_ascii=False, separators=(",", ":"))
    return {"text": text, "digest": sha256(text.encode()).hexdigest()[:16]}


def _channels(table: LiveTable) -> Json:
    def channel(key: str) -> dict[str, str]:
        return {"key": key, "topic": topic_of(key)}

    assert table.host_key is not None
    return {
        "host": channel(table.host_key),
        "relay": table.relay and table.relay.model_dump(),
        "seats": [channel(seat.key) for seat in table.seats],
        "revoked": [channel(key) for key in table.revoked],
    }
