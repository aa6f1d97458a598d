"""Looking up a game's rules and tables as printed, and making a campaign that can play it."""

from witsend import Campaign
from witsend.campaign.house.games import add_game, own_game
from witsend.engine.games import GAMES, shipped
from witsend.rules_text.starters import starters

# Each starter's text, by the id that it has in a test's campaign.
STARTERS = {one.id.replace("-", "_"): one.text for one in starters()}
EVERY_GAME = [*GAMES, *STARTERS]
# For slow tests: one starter whose meter falls, and one whose meter rises.
SOME_GAMES = [*GAMES, "breaking_point", "rising_stress"]


def printed(game):
    return own_game(game, STARTERS[game]).game if game in STARTERS else shipped(game)


def campaign_for(game, *args, **kwargs):
    campaign = Campaign(*args, **kwargs)
    if game in STARTERS:
        add_game(campaign, STARTERS[game], game)
    return campaign


def system(game):
    return printed(game).rules


def printed_table(game, table):
    return printed(game).tables[table]


def table_ids(game):
    return list(printed(game).tables)


def about(game):
    return printed(game).about
