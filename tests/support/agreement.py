"""Comparing the exact odds of an action with many seeded plays of it."""

from collections import Counter
from math import sqrt

from witsend.engine.narrator import Narrator
from witsend.engine.running import perform, read_action, read_sheet

PLAYS = 1_500


def assert_play_agrees_with_odds(solo, action, given, decisions, fields):
    """For holding, every kind of condition, and each value of these fields of the sheet."""
    book = solo.campaign.book(solo.campaign.state.character(solo.id).system)
    rule, before, seen = read_action(book, action, given), solo.mind, Counter()
    for seed in range(PLAYS):
        mind, play = before.draft(), Narrator(book, str(seed))
        play.script = {name: [choice] * 9 for name, choice in decisions.items()}
        perform(rule, mind, play)
        sheet = read_sheet(mind, book)
        seen.update({*sheet["conditions"], *((field, sheet[field]) for field in fields)})
        seen["held"] += bool(play.held)

    odds = solo.campaign.odds(solo.id, action, decisions=decisions, **given)
    exact = {"held": odds.held, **{kind: odds.chance(kind) for kind in book.rows("conditions")}}
    exact |= {(field, value): p for field in fields for value, p in odds.of(field).items()}
    assert seen.keys() <= exact.keys()
    for outcome, chance in exact.items():
        spread = sqrt(PLAYS * chance * (1 - chance))
        assert abs(seen[outcome] - PLAYS * chance) <= 4 * spread + 1, outcome
