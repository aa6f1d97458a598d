"""The starters' exact odds, against cases that were worked out by a separate model of the rules."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from witsend import Campaign, starter

CASES = json.loads((Path(__file__).parent / "cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=[case["game"] for case in CASES])
def test_a_starter_has_the_odds_of_its_case(case):
    campaign = Campaign("Cases")
    who = campaign.add(campaign.add_game(starter(case["game"]).text), **case["character"])
    campaign.act(who, "edit", **case["edit"])
    odds = campaign.odds(who, "check", **case["check"])
    assert odds.held == Fraction(case["held"])
    assert {kind: str(odds.chance(kind)) for kind in case["chance"]} == case["chance"]
    for name, chances in case["of"].items():
        assert {str(value): str(chance) for value, chance in odds.of(name).items()} == chances
