"""Applying the answers that phones have sent."""

from typing import Any

from witsend.players.seats import NOT_TAKEN, Received, receive, topic_of
from witsend.storage.campaigns import StoredCampaign

Json = dict[str, Any]
_LONGEST_ANSWER = 200


def receive_all(stored: StoredCampaign, answers: Json) -> tuple[Json, list[Received]]:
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
