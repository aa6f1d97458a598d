"""A seat's link, what its phone is sent, and what becomes of the answers that come back."""

from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import urlencode, urljoin

from witsend.base.errors import Refused
from witsend.base.typed import plain
from witsend.campaign.announcements.announcing import announce
from witsend.campaign.core import CampaignCore
from witsend.campaign.live.model import LONGEST_WHISPER, Relay, Seat, Whisper
from witsend.campaign.pending import answering
from witsend.campaign.pending.asides import since_play
from witsend.dice import read_throw
from witsend.dice.throws import is_ace
from witsend.players.building.own import OwnViews, message_key
from witsend.players.building.views import Views, take_offer
from witsend.players.models import OfferView, QuestionView, SeatView, View, WhisperView

NOT_OPEN = "That was no longer open, so nothing more was done."
NOT_TAKEN = "The GM’s app could not take that. Ask your GM."


class Received(NamedTuple):
    """What became of an answer."""

    refusal: str = ""  # for the player, if it changed nothing
    news: str = ""  # for the GM, in words that any player may see
    announced: bool = False  # it is announced on the GM's screen, so needs no toast
    waits: bool = False  # it gets no reply yet, so the phone sends it again


def topic_of(key: str) -> str:
    """Where a key's messages travel. It gives nothing of the key away."""
    return sha256(f"witsend topic {key}".encode()).hexdigest()[:24]


def seat_link(site: str, seat: Seat, relay: Relay | None) -> str:
    """The link to a seat."""
    parts = {"topic": topic_of(seat.key), **dict(relay or {}), "key": seat.key}
    return link_to(urljoin(site, "play.html"), parts)


def link_to(page: str, parts: dict[str, str]) -> str:
    """A page's address with these parts after the #, which a browser sends to no server."""
    return f"{page}#{urlencode({name: value for name, value in parts.items() if value})}"


def seat_views(campaign: CampaignCore) -> Iterator[tuple[Seat, SeatView]]:
    """Every seat, with what it may know now."""
    seats, own = campaign.prefs.live.seats, OwnViews(campaign)
    modes = {_numbers(campaign, seat) for seat in seats}
    made = {numbers: Views(campaign, numbers=numbers) for numbers in modes}
    for seat in seats:
        views = made[_numbers(campaign, seat)]
        if seat.who and is_seated(campaign, seat):
            view, whispers = views.of(seat.who), [*map(_whisper_view, seat.whispers)]
            offered = own.of(seat.who, checking=view["check"] is not None)
            yield seat, {"view": view, "whispers": whispers, "own": offered}
        else:
            yield seat, {"view": None if seat.who else views.of(None), "whispers": []}


def is_seated(campaign: CampaignCore, seat: Seat) -> bool:
    """Whether a seat plays a character, who has not been deleted or made an NPC."""
    return any(one.id == seat.who and not one.npc for one in campaign.state.characters)


def receive(campaign: CampaignCore, seat: Seat, answered: str, given: str) -> Received:
    """Apply an answer to a question or an offer, if this seat's own view holds it now.

    An empty `given` leaves a roll to the app.
    """
    if not is_seated(campaign, seat):
        return Received(NOT_OPEN)
    view = Views(campaign, numbers=_numbers(campaign, seat)).of(seat.who)
    assert seat.who is not None
    assert view["you"] is not None
    name = view["you"]["name"]
    for question in view["questions"]:
        if question["id"] == answered:
            return _answer(campaign, name, question, given)
    for question in view["changeable"]:
        if question["id"] == answered:
            return _change(campaign, seat.who, name, question, given)
    for offer in _offers(view):
        if offer["key"] == answered:
            # A refusal would tell of an event that players cannot see, such as a secret check.
            unseen = campaign.prefs.pending and view["check"] is None
            return Received(waits=True) if unseen else _take(campaign, seat.who, name, offer)
    return Received(NOT_OPEN)


def _numbers(campaign: CampaignCore, seat: Seat) -> bool:
    return not (seat.hide_numbers or campaign.prefs.hide_numbers)


def _whisper_view(whisper: Whisper) -> WhisperView:
    return {
        "id": whisper.id,
        "text": whisper.text,
        "key": message_key(whisper.id),
        "answer": whisper.answer,
        "longest": LONGEST_WHISPER,
    }


def _offers(view: View) -> Iterator[OfferView]:
    if you := view["you"]:
        yield from you["offers"]
        for condition in you["conditions"]:
            yield from condition["offers"]


def _answer(campaign: CampaignCore, name: str, question: QuestionView, given: str) -> Received:
    if refusal := _why_not(campaign, question, given):
        return Received(refusal)
    try:
        entry = answering.answer(campaign, question["id"], plain(given) or None)
    except Refused:  # its words are for the GM, and may name a secret
        return Received(NOT_TAKEN)
    return Received(news=f"{name} has answered.{' That was the last answer.' if entry else ''}")


def _change(
    campaign: CampaignCore, who: str, name: str, question: QuestionView, given: str
) -> Received:
    """Make a decision that had taken its default. The GM did not ask for this, so is told."""
    check = campaign.prefs.pending or campaign.prefs.finished
    assert check is not None
    if (received := _answer(campaign, name, question, given)).refusal:
        return received
    if given == question["default"]:
        return Received()
    choice = next(one["label"] for one in question["choices"] if one["value"] == given)
    news = f"{name} changed their result: “{choice}”."
    before = check.answers[who].model_dump(mode="json")
    _announce(campaign, "answer", news, who=who, about=before)
    return Received(news=news, announced=True)


def _announce(campaign: CampaignCore, kind: str, news: str, **details: object) -> None:
    """Announce the event that a player has just begun or changed, be it finished or not."""
    pending, finished = campaign.prefs.pending, campaign.prefs.finished
    seed = event.seed if (event := pending or finished) else ""
    entry = 0 if pending else len(campaign.history) - since_play(campaign.history)
    announce(campaign, kind, news, seed=seed, entry=entry, **details)


def _why_not(campaign: CampaignCore, question: QuestionView, given: str) -> str:
    """Why a player's answer is refused, if it is. Only the GM may pick a table's row by name."""
    if question["dice"] is None:
        return "" if given in (one["value"] for one in question["choices"]) else NOT_TAKEN
    roll_sheet = answering.open_roll_sheet(campaign)
    assert roll_sheet is not None
    dice = next(one.prompt.dice for one in roll_sheet.questions if one.id == question["id"])
    try:
        if dice and plain(given) and not is_ace(dice, given):
            read_throw(dice, given)
    except Refused as refused:
        return str(refused)
    return ""


def _take(campaign: CampaignCore, who: str, name: str, offer: OfferView) -> Received:
    if campaign.prefs.pending:
        return Received("Another roll is under way. Tap again when it is done.")
    try:
        take_offer(campaign, who, offer["key"])
    except Refused:
        return Received(NOT_TAKEN)
    news = f"{name} tapped “{offer['label']}”."
    _announce(campaign, "entry", news, who=who)
    return Received(news=news, announced=True)
