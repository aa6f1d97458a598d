"""What a player may send besides a roll: a pause, a theme, a madness or an answer to a whisper.

A pause and a theme are stored and announced without the seat that they came from.
"""

from collections.abc import Callable, Iterator
from functools import partial

from witsend.base.errors import Refused
from witsend.campaign.announcements.announcing import announce
from witsend.campaign.core import CampaignCore
from witsend.campaign.house.changing import veil_themes
from witsend.campaign.live import seating
from witsend.campaign.live.model import LONGEST_WHISPER, Seat, Whisper
from witsend.campaign.madness.naming import name_madness
from witsend.campaign.pending.answering import veiling_at_once
from witsend.campaign.state import Character
from witsend.engine.mind import Condition
from witsend.engine.tables import THEMES, Theme
from witsend.players.building.own import LONGEST_MADNESS, PREFIX, message_key, unnamed
from witsend.players.building.views import PAUSE, is_paused
from witsend.players.building.wording import contained
from witsend.players.seats import NOT_OPEN, NOT_TAKEN, Received, is_seated


def is_message(key: str) -> bool:
    """Whether a key is a message's. Those of questions and offers never have this prefix."""
    return key.startswith(PREFIX)


def receive_message(campaign: CampaignCore, seat: Seat, key: str, given: str) -> Received:
    """Act on a message, if this seat may send it now."""
    take = dict(_takers(campaign, seat)).get(key) if is_seated(campaign, seat) else None
    if take is None:
        return Received(NOT_OPEN)
    try:
        return take(given)
    except Refused:  # its words are for the GM, and may name a secret
        return Received(NOT_TAKEN)


def _takers(campaign: CampaignCore, seat: Seat) -> Iterator[tuple[str, Callable[[str], Received]]]:
    assert seat.who is not None
    character = campaign.state.character(seat.who)
    yield message_key(PAUSE), lambda _: _pause(campaign)
    for theme in THEMES:
        yield message_key(theme), partial(_switch_off, campaign, theme)
    for whisper in seat.whispers:
        if not whisper.answer:
            yield message_key(whisper.id), partial(_answer, campaign, character, whisper)
    for key, condition in unnamed(campaign, character).items():
        yield key, partial(_choose, campaign, character, condition)


def _pause(campaign: CampaignCore) -> Received:
    news = "Someone needs the scene to stop."
    if not is_paused(campaign):
        announce(campaign, PAUSE, news, urgent=True)
    return Received(news=news, announced=True)


def _switch_off(campaign: CampaignCore, theme: Theme, _: str) -> Received:
    """Switch a theme off at once. A half-done check is played again by the new tables."""
    off = campaign.state.house.themes_off
    if theme in off:
        return Received(announced=True)
    reopened = campaign.prefs.reopened
    try:
        with veiling_at_once(campaign):
            veil_themes(campaign, [*off, theme])
    except Refused as refused:
        news = f"A player asks to leave out a theme: {THEMES[theme]}."
        announce(campaign, "theme", f"{news} {refused}", urgent=True)
        return Received("The GM has been asked to leave that out.", news, announced=True)
    news = f"A player has switched off a theme: {THEMES[theme]}."
    closed = reopened and not campaign.prefs.reopened
    also = " The result that was being changed stands as it was." if closed else ""
    announce(campaign, "entry", news + also, entry=len(campaign.history), urgent=True)
    return Received(news=news, announced=True)


def _answer(campaign: CampaignCore, character: Character, whisper: Whisper, given: str) -> Received:
    if refusal := _why_not(words := " ".join(given.split()), LONGEST_WHISPER):
        return Received(refusal)
    seating.answer_whisper(campaign, character.id, whisper.id, words)
    announce(campaign, "reply", f"{character.name} answers: “{contained(words)}”", who=character.id)
    return Received(news=f"{character.name} has answered a whisper.", announced=True)


def _choose(
    campaign: CampaignCore, character: Character, madness: Condition, given: str
) -> Received:
    if refusal := _why_not(words := " ".join(given.split()), LONGEST_MADNESS):
        return Received(refusal)
    detail = name_madness(campaign, character.id, madness.id, words, by_player=True)
    assert detail is not None
    about = {"condition": madness.id, "name": detail.name}
    text = f"{character.name} chose a form for {madness.name}: “{contained(words)}”."
    announce(campaign, "madness", text, who=character.id, about=about)
    return Received(news=f"{character.name} has chosen a madness.", announced=True)


def _why_not(words: str, longest: int) -> str:
    if len(words) > longest:
        return f"That is too long. Keep it to {longest} characters."
    return "" if words else "Write a few words first."
