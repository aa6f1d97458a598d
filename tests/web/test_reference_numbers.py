"""The rules reference gives the numbers that a campaign plays by."""

import pytest

from support.house import edit_row
from support.web import Tab
from witsend import Campaign
from witsend.engine.games import GAMES
from witsend.engine.reference import reference


def words(campaign, game):
    about = reference(campaign.book(game))
    return " ".join(one.text for one in (*about.rules, *about.rulings, *about.stand_ins))


@pytest.mark.parametrize("game", GAMES)
def test_every_number_is_filled_in_and_follows_its_house_number(game):
    campaign = Campaign("Test")
    assert "{" not in words(campaign, game)
    for row in campaign.book(game).table("numbers").rows:
        before = words(campaign, game)
        other = {"value": row.bounds[1]} if row.bounds else {"dice": "2d3"}
        edit_row(campaign, game, "numbers", row.id, **other)
        assert words(campaign, game) != before, row.id


@pytest.mark.parametrize(
    ("game", "table", "row", "cells", "printed", "changed"),
    [
        ("traveller", "numbers", "multiplier", {"value": 5}, "multiply by 7", "multiply by 5"),
        ("savage", "numbers", "healing_days", {"value": 1}, "every 5 days", "every 1 day "),
        ("savage", "severity", "extreme", {"dice": "3d8"}, "2d6 if extreme", "3d8 if extreme"),
        ("cortex", "care", "rest", {"value": 3}, "or 2 at rest", "or 3 at rest"),
    ],
)
def test_the_rules_page_shows_a_house_number(game, table, row, cells, printed, changed):
    campaign = Campaign("Test")
    assert printed in Tab.holding(campaign).get(f"~/rules/{game}").text
    edit_row(campaign, game, table, row, **cells)
    text = Tab.holding(campaign).get(f"~/rules/{game}").text
    assert (printed in text, changed in text) == (False, True)
