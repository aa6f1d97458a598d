"""One horror in every game: its own numbers where it has them, and otherwise a conversion."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import cast

from witsend.adventures.models.horror import Horror
from witsend.base.errors import Refused
from witsend.base.typed import Given
from witsend.campaign.core import CampaignCore
from witsend.dice import Loss
from witsend.engine.contract import HorrorCheck, system_of
from witsend.engine.running import read_check


def convert(campaign: CampaignCore, loss: str, game: str) -> Given:
    """What a game's check takes for a loss such as `1/1d6`, by the campaign's own tables."""
    rules = campaign.state.house.game(game).rules
    try:
        parsed = Loss.parse(str(loss))
    except Refused as refused:
        raise Refused(f"Loss: {refused}", "loss") from None
    return cast("Given", rules.from_loss(parsed, campaign.book(game)))


def checks_for(campaign: CampaignCore, horror: Horror, games: Iterable[str]) -> dict[str, Given]:
    """What each game's check takes. A game is left out only if there is nothing to convert.

    A game that is not in `horror.checks` gets a conversion of `loss_of(horror)`.
    """
    games = list(games)
    loss = None if horror.checks.keys() >= set(games) else loss_of(campaign, horror)
    return {
        game: horror.checks[game] if game in horror.checks else convert(campaign, loss or "", game)
        for game in games
        if loss or game in horror.checks
    }


def loss_of(campaign: CampaignCore, horror: Horror) -> str | None:
    """A horror as a loss: its own, or else that of the first game whose numbers can be rolled."""
    if horror.loss:
        return horror.loss
    for game, check in _readable(campaign, horror):
        book = campaign.book(game)
        return str(system_of(book).to_loss(check, book))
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
