"""A game's sample party and horrors, before anything has happened to them."""

from collections.abc import Iterable

from witsend.api import Campaign
from witsend.web.screens.common.game_choice import chosen_game, chosen_title

SEED = 29  # any seed plays the story; this one leaves a varied party and a scar in every game


def sample_party(choice: str, themes_off: Iterable[str] = ()) -> Campaign:
    """A new campaign of a game from the list of games. Its dice are seeded."""
    campaign = Campaign(f"Sample: {chosen_title(choice)}", seed=SEED, themes_off=themes_off)
    add_sample_party(campaign, chosen_game(campaign, choice))
    return campaign


def add_sample_party(campaign: Campaign, game_id: str) -> None:
    """Add the sample horrors and characters of one of a campaign's games."""
    game = campaign.book(game_id).game
    for name, check in game.rules.sample_horrors.items():
        campaign.save_horror(name, {game.id: check})
    for name, inputs in game.rules.sample_party.items():
        campaign.add(game.id, name=name, **inputs)
