"""Opening and closing the live table, giving out seats, and whispering. None makes an entry."""

import secrets
from collections.abc import Collection, Mapping

from witsend.base.errors import Refused
from witsend.campaign.core import CampaignCore
from witsend.campaign.live.model import MOST_REVOKED, MOST_WHISPERS, LiveTable, Relay, Seat, Whisper


def open_table(campaign: CampaignCore) -> None:
    """Open the table, with a seat for every player's character and one for the whole table."""
    for who in (*(one.id for one in campaign.state.party if not one.npc), None):
        invite(campaign, who)
    table = campaign.prefs.live
    campaign.set_prefs(live=table.but(open=True, host_key=table.host_key or _new_key()))


def close_table(campaign: CampaignCore) -> None:
    """Close the table. Its seats work again when it is next opened, but its code does not."""
    campaign.set_prefs(live=campaign.prefs.live.but(open=False, door=None))


def set_door(campaign: CampaignCore, *, is_open: bool) -> None:
    """Make a new code with which players can ask to join, or end the code."""
    campaign.set_prefs(live=campaign.prefs.live.but(door=_new_key() if is_open else None))


def set_game(campaign: CampaignCore, game: str) -> None:
    """Choose the game of the characters that players make."""
    campaign.set_prefs(live=campaign.prefs.live.but(game=campaign.book(game).id))


def set_relay(campaign: CampaignCore, relay: Mapping[str, object] | None) -> None:
    """Use a relay of the GM's own, by its `url`, `user` and `password`, or with None the site's."""
    table, chosen = campaign.prefs.live, None if relay is None else Relay.parse(relay)
    if table.open and chosen != table.relay:
        raise Refused("Close the table before you change its relay.", "url")
    campaign.set_prefs(live=table.but(relay=chosen))


def invite(campaign: CampaignCore, who: str | None) -> Seat:
    """A character's seat, or with None the whole table's. It is made if there is none."""
    if who is not None and (character := campaign.state.character(who)).npc:
        raise Refused(f"{character.name} is an NPC, and only a player’s character has a seat.")
    table = campaign.prefs.live
    if seat := table.seat(who):
        return seat
    cast = {None, *(one.id for one in campaign.state.characters)}
    table = _without(table, [seat for seat in table.seats if seat.who not in cast])
    seat = Seat(who=who, key=_new_key(), used=False)
    campaign.set_prefs(live=table.but(seats=(*table.seats, seat)))
    return seat


def revoke(campaign: CampaignCore, who: str | None) -> None:
    """End a seat's link and its whispers for good. It gets a new link, and keeps its settings."""
    old = _seat(campaign, who)
    table = _without(campaign.prefs.live, [old])
    new = old.but(key=_new_key(), used=False, whispers=())
    campaign.set_prefs(live=table.but(seats=(*table.seats, new)))


def note_used(campaign: CampaignCore, who: str | None) -> None:
    """Record that a phone has a seat's link."""
    _change(campaign, _seat(campaign, who), used=True)


def take_over(campaign: CampaignCore, when: int) -> None:
    """Host from this copy, whatever other copies sent to players up to a time in milliseconds."""
    table = campaign.prefs.live
    campaign.set_prefs(live=table.but(taken_over=max(when, table.taken_over)))


def hide_numbers(campaign: CampaignCore, who: str | None, *, hidden: bool) -> None:
    """Hide the numbers from one seat, or leave that to the campaign's setting."""
    _change(campaign, _seat(campaign, who), hide_numbers=bool(hidden))


def whisper(campaign: CampaignCore, who: str, text: str) -> Whisper:
    """Send a line to one player. Their page keeps the last few."""
    seat = _seat(campaign, campaign.state.character(who).id)
    new = Whisper.parse({"id": f"w{secrets.token_hex(4)}", "text": text})
    _change(campaign, seat, whispers=(new, *seat.whispers)[:MOST_WHISPERS])
    return new


def answer_whisper(campaign: CampaignCore, who: str, whisper_id: str, answer: str) -> None:
    """Keep a player's answer with the whisper."""
    seat = _seat(campaign, who)
    whispers = (
        one.revised(answer=answer) if one.id == whisper_id else one for one in seat.whispers
    )
    _change(campaign, seat, whispers=tuple(whispers))


def withdraw_whisper(campaign: CampaignCore, who: str, whisper_id: str) -> None:
    """Take a whisper off a player's page."""
    seat = _seat(campaign, who)
    _change(campaign, seat, whispers=tuple(one for one in seat.whispers if one.id != whisper_id))


def _new_key() -> str:
    return secrets.token_hex(32)  # never from the campaign's dice, which can be seeded


def _seat(campaign: CampaignCore, who: str | None) -> Seat:
    if seat := campaign.prefs.live.seat(who):
        return seat
    name = "The whole table" if who is None else campaign.state.character(who).name
    raise Refused(f"{name} has no seat. Invite them first.")


def _without(table: LiveTable, ended: Collection[Seat]) -> LiveTable:
    return table.but(
        seats=tuple(seat for seat in table.seats if seat not in ended),
        revoked=(*(seat.key for seat in ended), *table.revoked)[:MOST_REVOKED],
    )


def _change(campaign: CampaignCore, seat: Seat, **changes: object) -> None:
    table = campaign.prefs.live
    seats = tuple(one.but(**changes) if one is seat else one for one in table.seats)
    campaign.set_prefs(live=table.but(seats=seats))
