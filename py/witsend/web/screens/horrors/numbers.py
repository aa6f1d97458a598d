"""A horror's numbers on a form: one loss for every game, and any game's own in its place."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from witsend.adventures.conversion import checks_for, creature_matters, loss_of
from witsend.adventures.models.horror import Horror
from witsend.base.errors import Refused
from witsend.base.typed import Given
from witsend.dice import Loss
from witsend.engine.running import read_check
from witsend.web.screens.horrors.party_odds import GameLine, PartyOdds
from witsend.web.visit import Visit


class Numbers(NamedTuple):
    """What the macro `numbers` draws."""

    lines: list[GameLine]
    converted_from: str  # the loss that games without their own numbers get, if there is one
    asks_creature: bool
    base: str  # the campaign's address


def _games_shown(visit: Visit, horror: Horror) -> list[str]:
    """The party's games, then any others that the horror has numbers for. With no party, all."""
    titles = visit.campaign.state.house.titles
    games = [*(visit.campaign.state.systems or titles), *horror.checks]
    return [game for game in dict.fromkeys(games) if game in titles]


def fill(visit: Visit, horror: Horror, odds: PartyOdds) -> Numbers:
    """Start the fields from a horror, wherever nothing was sent, and work out each game's line."""
    campaign, form, games = visit.campaign, visit.form, _games_shown(visit, horror)
    form.fill({"loss": horror.loss, "creature": horror.creature, "tag": horror.tag})
    for game in games:
        alone = len(games) == 1 and not horror.loss
        form.at(game).fill({"_in": game in horror.checks or alone})
    own = [game for game in games if form.at(game).ticked("_in")]
    # Fill only the games not yet drawn. After that, a missing field is one that the GM cleared.
    fresh = [game for game in own if not form.at(game).has("_drawn")]
    for game in fresh:
        form.at(game).fill(horror.checks.get(game, {}))
    typed = _as_typed(visit, [game for game in own if form.at(game).data()])
    for game, suggested in checks_for(campaign, typed, fresh).items():
        form.at(game).fill(suggested)
    typed = _as_typed(visit, own)
    checks = checks_for(campaign, typed, games)
    lines = [odds.line(game, checks.get(game)) for game in games]
    return Numbers(
        lines,
        loss_of(campaign, typed) or "",
        creature_matters(campaign, typed, games),
        f"#{visit.base}",
    )


def read(visit: Visit) -> dict[str, object]:
    """The horror's fields as they were sent. A fault is shown beside its field."""
    return {"loss": read_loss(visit), "checks": _checks(visit), **_nature(visit)}


def read_loss(visit: Visit, field: str = "loss") -> str | None:
    """The loss in a field, tidied, or None if it is empty."""
    if not (typed := visit.form.value(field).strip()):
        return None
    try:
        return str(Loss.parse(typed))
    except Refused as refused:
        raise Refused(f"Loss: {refused}", field) from None


def _nature(visit: Visit) -> dict[str, object]:
    return {"creature": visit.form.ticked("creature", default=True), "tag": visit.form.value("tag")}


def _checks(visit: Visit) -> dict[str, Given]:
    checks, titles = {}, visit.campaign.state.house.titles
    for game in dict.fromkeys([*visit.campaign.state.systems, *titles]):
        if (part := visit.form.at(game)).ticked("_in"):
            checks[game] = part.data()
            try:
                read_check(visit.campaign.book(game), checks[game])
            except Refused as refused:
                part.blame(refused)  # another game may have a field of the same name
                raise Refused(f"{titles[game]}: {refused}") from None
    return checks


def _as_typed(visit: Visit, games: Iterable[str]) -> Horror:
    """The form as it stands. A loss that is half typed counts as none."""
    checks = {game: visit.form.at(game).data() for game in games}
    horror = Horror().but(checks=checks, **_nature(visit))
    with suppress(Refused):
        return horror.but(loss=read_loss(visit))
    return horror
