"""Looking up a game's rules and tables as printed."""

from witsend.engine.games import shipped


def system(game):
    return shipped(game).rules


def printed_table(game, table):
    return shipped(game).tables[table]


def table_ids(game):
    return list(shipped(game).tables)


def about(game):
    return shipped(game).about
