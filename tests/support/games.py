"""Looking up a game's rules and tables as printed, and making a campaign that can play it."""

from support.coin import COIN
from witsend import Campaign
from witsend.campaign.house.games import add_game, own_game
from witsend.engine.games import GAMES, shipped
from witsend.rules_text.starters import starters

# A game that only the tests have, and each starter, by the id that it has in a test's campaign.
TEXTS = {one.id.replace("-", "_"): one.text for one in starters()} | {"coin": COIN}
EVERY_GAME = [*GAMES, *TEXTS]
# For slow tests: one starter whose meter falls, one whose meter rises, and the smallest game.
SOME_GAMES = [*GAMES, "breaking_point", "rising_stress", "coin"]


def printed(game):
    return own_game(game, TEXTS[game]).game if game in TEXTS else shipped(game)


def campaign_for(game, *args, **kwargs):
    campaign = Campaign(*args, **kwargs)
    if game in TEXTS:
        add_game(campaign, TEXTS[game], game)
    return campaign


def system(game):
    return printed(game).rules


def printed_table(game, table):
    return printed(game).tables[table]


def table_ids(game):
    return list(printed(game).tables)


def about(game):
    return printed(game).about
