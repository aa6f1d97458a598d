"""One horror in every game: its own numbers where it has them, and otherwise a conversion."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import cast

from witsend.adventures.models.horror import Horror
from witsend.base.errors import Refused
from witsend.base.typed import Given, folded
from witsend.campaign.core import CampaignCore
from witsend.dice import Loss
from witsend.engine import automatic
from witsend.engine.book import Book
from witsend.engine.contract import HorrorCheck, system_of
from witsend.engine.fields import describe_fields
from witsend.engine.running import read_check


def convert(
    campaign: CampaignCore, loss: str, game: str, *, creature: bool = True, tag: str = ""
) -> Given:
    """What a game's check takes for a loss such as `1/1d6`, by the campaign's own tables."""
    book = campaign.book(game)
    try:
        parsed = Loss.parse(str(loss))
    except Refused as refused:
        raise Refused(f"Loss: {refused}", "loss") from None
    if automatic.is_automatic(parsed):
        return {automatic.FIELD: automatic.automatic_amount(parsed, book)}
    given = system_of(book).from_loss(parsed, book)
    if not creature:
        given = system_of(book).without_creature(given, book)
    return cast("Given", given | _choices_named(tag, book))


def _choices_named(tag: str, book: Book) -> dict[str, object]:
    """The answers on a game's check form that a tag such as Violence names."""
    fields = describe_fields(system_of(book).actions["check"], book) if tag else []
    return {
        field["name"]: option["value"]
        for field in fields
        for option in field["options"]
        if field["control"] != "ticks" and folded(tag) == folded(option["label"])
    }


def checks_for(campaign: CampaignCore, horror: Horror, games: Iterable[str]) -> dict[str, Given]:
    """What each game's check takes. A game is left out only if there is nothing to convert.

    A game that is not in `horror.checks` gets a conversion of `loss_of(horror)`.
    """
    games = list(games)
    loss = None if horror.checks.keys() >= set(games) else loss_of(campaign, horror)
    listed = not horror.loss and any(given.get("situation") for given in horror.checks.values())
    creature = horror.creature and not listed
    return {
        game: horror.checks[game]
        if game in horror.checks
        else convert(campaign, loss or "", game, creature=creature, tag=horror.tag)
        for game in games
        if loss or game in horror.checks
    }


def creature_matters(campaign: CampaignCore, horror: Horror, games: Collection[str]) -> bool:
    """Whether any of these games converts a horror differently if it is a creature."""
    as_creature = checks_for(campaign, horror.but(creature=True), games)
    return as_creature != checks_for(campaign, horror.but(creature=False), games)


def loss_of(campaign: CampaignCore, horror: Horror) -> str | None:
    """A horror as a loss: its own, or else that of the first game whose numbers can be rolled."""
    if horror.loss:
        return horror.loss
    for game, check in _readable(campaign, horror):
        book = campaign.book(game)
        return check.stated_loss(book) or str(system_of(book).to_loss(check, book))
    return None


def name_of(campaign: CampaignCore, horror: Horror) -> str:
    """A horror's name, or else that of its listed situation, for the games that do not list it."""
    causes = (check.cause(campaign.book(game)) for game, check in _readable(campaign, horror))
    return horror.name or next(filter(None, causes), "")


def _readable(campaign: CampaignCore, horror: Horror) -> Iterator[tuple[str, HorrorCheck]]:
    for game, given in horror.checks.items():
        with suppress(Refused):
            if game in campaign.state.house.titles:
                yield game, read_check(campaign.book(game), given)
