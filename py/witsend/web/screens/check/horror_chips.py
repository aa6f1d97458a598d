"""The horrors that the check form offers for one tap: recent, saved, and listed situations."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from witsend.adventures.models.horror import Horror
from witsend.base.typed import folded
from witsend.campaign.core import CampaignCore
from witsend.engine.contract import SituationCheck, system_of
from witsend.web.rendering import describe

MOST_CHIPS = 100


class Chip(NamedTuple):
    """A horror as its chip shows it."""

    key: str
    name: str
    figure: str  # how bad it is
    secret: bool


def offered_horrors(campaign: CampaignCore) -> dict[str, Horror]:
    """Recent horrors, then saved ones, by key. A saved one is always offered as it is saved."""
    saved = {folded(horror.name): horror for horror in campaign.state.horrors}
    horrors: dict[str, Horror] = {}
    for index, recent in enumerate(campaign.prefs.recent):
        if own := saved.get(folded(recent.name)):
            # If its last check concealed it and was undone, the next conceals it again.
            as_last_met = own.but(secret=recent.secret, public_name=recent.public_name)
            horrors[own.id] = own if own.secret else as_last_met
        else:
            horrors[f"recent{index}"] = recent
    return horrors | {own.id: own.as_met() for own in saved.values() if own.id not in horrors}


def listed_situation(campaign: CampaignCore, key: str) -> Horror | None:
    """The horror of a situation's chip."""
    if any(chip.key == key for chip in _situations(campaign)):
        game, _, row = key.partition(":")
        return Horror(checks={game: {"situation": row}})
    return None


def chips(
    campaign: CampaignCore, horrors: Mapping[str, Horror], picked: str, typed: str
) -> list[Chip]:
    """The chips to show. Those that have every word that is being typed come first."""
    words = [] if picked else folded(typed).split()

    def unlike(name: str) -> bool:
        return not all(word in folded(name) for word in words)

    ranked = sorted(horrors, key=lambda key: unlike(horrors[key].name))
    keys = ranked[:MOST_CHIPS] + [key for key in ranked[MOST_CHIPS:] if key == picked]
    found = [chip for key in keys if (chip := _chip(campaign, key, horrors[key])).name]
    return sorted([*found, *_situations(campaign)], key=lambda chip: unlike(chip.name))


def _chip(campaign: CampaignCore, key: str, horror: Horror) -> Chip:
    game = next((game for game in campaign.state.systems if game in horror.checks), None)
    cause, figure = describe(campaign.book(game), dict(horror.checks[game])) if game else ("", "")
    name, figure = horror.name or cause, figure or horror.loss or ""
    if not name:
        name, figure = figure, ""
    concealed = bool(horror.name and (horror.secret or horror.public_name))
    return Chip(key, name, figure, concealed or campaign.state.secrets.covers(name))


def _situations(campaign: CampaignCore) -> Iterable[Chip]:
    """Chips for listed situations, in a mixed party. One game's own fields already list them."""
    games = campaign.state.systems
    for game in games if len(games) > 1 else ():
        if issubclass(system_of(campaign.book(game)).actions["check"], SituationCheck):
            for row in campaign.book(game).rows("situations").values():
                figure = row.loss or ("" if row.value is None else str(row.value))
                yield Chip(f"{game}:{row.id}", row.name, figure, secret=False)
