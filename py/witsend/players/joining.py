"""Joining with the table's code: what an asker may choose from, and letting one in."""

from collections.abc import Collection
from typing import Annotated, TypedDict
from urllib.parse import urljoin

from pydantic import Field, StringConstraints

from witsend.base.errors import Refused
from witsend.base.model import Frozen
from witsend.base.typed import Id, Label, folded
from witsend.campaign.core import CampaignCore
from witsend.campaign.live import seating
from witsend.campaign.live.model import Relay, Seat
from witsend.campaign.party import cast
from witsend.campaign.state import Character
from witsend.engine.book import Book
from witsend.engine.contract import system_of
from witsend.engine.fields import FormField, describe_fields
from witsend.engine.narrator import Narrator
from witsend.players.building.wording import PlayerWording
from witsend.players.seats import link_to

TAKEN = "Someone else has that character now."
_Typed = Annotated[str, StringConstraints(max_length=200)]


class Menu(TypedDict):
    """All that the table's code shows."""

    campaign: str
    characters: list[dict[str, str]]  # the id and name of each that can be picked
    game: str
    fields: list[FormField]  # of a new character


class Wish(Frozen):
    """What a phone asks for: a character by id, or else a new one."""

    who: Id | None = None
    name: Label = Field("", title="Name")
    player: Label = Field("", title="Your name")
    inputs: dict[_Typed, _Typed | Annotated[list[_Typed], Field(max_length=50)]] = Field(
        {}, max_length=100
    )


def join_link(site: str, code: str, relay: Relay | None) -> str:
    """The link that the table's code holds. `code` is the door's public key."""
    return link_to(urljoin(site, "join.html"), {**dict(relay or {}), "code": code})


def book_for_newcomers(campaign: CampaignCore) -> Book:
    """The game of the characters that players make: the GM's choice, or else the party's."""
    titles = campaign.state.house.titles
    liked = (campaign.prefs.live.game, *(one.system for one in reversed(_players(campaign))))
    return campaign.book(next(game for game in (*liked, *titles) if game in titles))


def menu(campaign: CampaignCore, present: Collection[str]) -> Menu:
    """What an asker can choose. `present` are the characters whose phones are there."""
    book, words = book_for_newcomers(campaign), PlayerWording(campaign.state)
    free = [one for one in _players(campaign) if one.id not in present]
    return Menu(
        campaign=words.campaign_name(),
        characters=[{"id": one.id, "name": one.name} for one in free],
        game=words.game_title(book.id),
        fields=_fields(book),
    )


def check_wish(campaign: CampaignCore, wish: Wish, present: Collection[str]) -> None:
    """Refuse a request that cannot be granted, in words that its asker may read."""
    if wish.who:
        if wish.who in present or wish.who not in (one.id for one in _players(campaign)):
            raise Refused(TAKEN)
        return
    if not wish.name:
        raise Refused("Give your character a name.", "name")
    # NPCs are not compared, since a refusal would give a hidden one's name away.
    if folded(wish.name) in (folded(one.name) for one in _players(campaign)):
        raise Refused(f"The party already has a {wish.name}.", "name")
    book = book_for_newcomers(campaign)
    rules = system_of(book)
    rules.create(rules.inputs.parse(_inputs(wish, book)), Narrator(book, "trial", now=0))


def describe_inputs(campaign: CampaignCore, wish: Wish) -> list[str]:
    """A new character's numbers and choices, as the GM reads them before letting the player in."""
    described = []
    for field in _fields(book_for_newcomers(campaign)):
        given = wish.inputs.get(field["name"])
        usual = given == field["default"] and (field["fold"] or field["control"] != "number")
        if not given or given == "false" or usual:
            continue
        labels = {"true": ""} | {one["value"]: one["label"] for one in field["options"]}
        values = (labels.get(one, one) for one in ([given] if isinstance(given, str) else given))
        described.append(f"{field['label']} {', '.join(values)}".strip())
    return described


def let_in(campaign: CampaignCore, wish: Wish) -> Seat:
    """Grant a request. A seat that a phone has used gets a new key, which only the asker has."""
    check_wish(campaign, wish, ())
    book = book_for_newcomers(campaign)
    who = wish.who or cast.add(
        campaign, book.id, wish.name, _inputs(wish, book) | {"player": wish.player}
    )
    if seating.invite(campaign, who).used:
        seating.revoke(campaign, who)
    seating.note_used(campaign, who)
    return seating.invite(campaign, who)


def _players(campaign: CampaignCore) -> list[Character]:
    return [one for one in campaign.state.party if not one.npc]


def _fields(book: Book) -> list[FormField]:
    return describe_fields(system_of(book).inputs, book)


def _inputs(wish: Wish, book: Book) -> dict[str, object]:
    """Only the fields that the menu offered, without those left empty."""
    offered = {field["name"] for field in _fields(book)}
    return {
        name: value
        for name, value in wish.inputs.items()
        if name in offered and (isinstance(value, list) or value.strip())
    }
