"""Applying what phones have sent, within limits on its size and its rate."""

import re
from typing import Any
from weakref import WeakKeyDictionary

from witsend.campaign.live.model import Seat
from witsend.campaign.prefs import MOST_REMEMBERED
from witsend.players.messages import is_message, receive_message
from witsend.players.seats import NOT_TAKEN, Received, receive, topic_of
from witsend.storage.campaigns import StoredCampaign

Json = dict[str, Any]
MOST_A_MINUTE = 12  # of a seat's messages, not counting its rolls and offers
TOO_FAST = "That is too many messages at once. Wait a minute, and send it again."
_LONGEST_ANSWER = 200
_LONGEST_MESSAGE = 2_000  # a shorter one that is still too long is refused with its own limit
_ATTEMPT = re.compile(r"[\w-]{1,40}")

# By seat's key, when its latest messages came.
_times: WeakKeyDictionary[StoredCampaign, dict[str, list[int]]] = WeakKeyDictionary()


def receive_all(stored: StoredCampaign, answers: Json, now: int) -> tuple[Json, list[Received]]:
    """The replies for each seat, by topic, and what became of each thing that it sent."""
    replies: Json = {}
    received = []
    for seat in stored.campaign.prefs.live.seats:
        topic = topic_of(seat.key)
        for answer in answers.get(topic, ()):
            key, given, attempt = (answer.get(name) for name in ("id", "given", "attempt"))
            if not (isinstance(attempt, str) and _ATTEMPT.fullmatch(attempt)):
                continue
            if _is_plain(key) and is_message(key) and _is_text(given):
                one = _message(stored, seat, (key, given, attempt), now)
            elif _is_plain(key) and _is_plain(given):
                one = receive(stored.campaign, seat, key, given)
            else:
                one = Received(NOT_TAKEN)
            if not one.waits:
                replies.setdefault(topic, []).append({"attempt": attempt, "refusal": one.refusal})
                received.append(one)
    return replies, received


def _message(stored: StoredCampaign, seat: Seat, sent: tuple[str, str, str], now: int) -> Received:
    """Apply one message. A phone resends until it has a reply, so repeats are ignored."""
    (key, given, attempt), campaign = sent, stored.campaign
    if attempt in campaign.prefs.messages_taken:
        return Received()
    times = _times.setdefault(stored, {})
    lately = times[seat.key] = [time for time in times.get(seat.key, ()) if 0 <= now - time < 60]
    if len(lately) >= MOST_A_MINUTE:
        return Received(TOO_FAST)
    lately.append(now)
    received = receive_message(campaign, seat, key, given)
    if received.announced:
        taken = (*campaign.prefs.messages_taken, attempt)
        campaign.set_prefs(messages_taken=taken[-MOST_REMEMBERED:])
    return received


def _is_plain(value: object) -> bool:
    return isinstance(value, str) and len(value) <= _LONGEST_ANSWER and value.isprintable()


def _is_text(value: object) -> bool:
    """Whether it can be stored and shown: no control codes, and no half of a surrogate pair."""
    short = isinstance(value, str) and len(value) <= _LONGEST_MESSAGE
    return short and not re.search("[\0-\b\x0e-\x1f\ud800-\udfff]", str(value))
