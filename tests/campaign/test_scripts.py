"""The `rolls` that a caller supplies."""

import pytest

from witsend import Refused


@pytest.fixture
def in_retreat(campaign, eddie, rhee):
    """Both are on Sanity 50, and heal 1d3 a month."""
    for who in (eddie, rhee):
        campaign.act(who, "edit", sanity=50)
        campaign.act(who, "care", kind="retreat")
    return lambda: [campaign.sheet(who)["sanity"] for who in (eddie, rhee)]


def test_a_list_answers_a_roll_that_comes_up_again_for_each_character(campaign, in_retreat):
    campaign.advance(months=3, rolls={"recovery": [1, 3, 2]})
    assert in_retreat() == [56, 56]


def test_a_characters_own_rolls_come_before_the_shared_ones(campaign, rhee, in_retreat):
    campaign.advance(months=1, rolls={"recovery": 1, rhee: {"recovery": 3}})
    assert in_retreat() == [51, 53]


def test_rolls_left_out_are_rolled(campaign, eddie):
    campaign.act(eddie, "check", loss="0/1d6", rolls={"check": 99})
    assert 71 <= campaign.sheet(eddie)["sanity"] <= 76


def test_a_roll_that_is_not_reached_is_ignored(campaign, eddie):
    campaign.act(eddie, "check", loss="0/1d6", rolls={"check": 1, "loss": 99, "recovery": 2})
    assert campaign.sheet(eddie)["sanity"] == 77


@pytest.mark.parametrize(
    ("rolls", "cause"),
    [
        ({"fear": 3}, "no roll named “fear”. It can be amount, check, loss or recovery"),
        ({"check": 1.5}, "whole number"),
        ({"check": True}, "whole number"),
        ({"check": [None]}, "whole number"),
        ({"check": 101}, "cannot show 101"),
        ([80], "a map"),
    ],
)
def test_a_roll_that_the_system_cannot_use_is_refused(campaign, eddie, lorna, rolls, cause):
    with pytest.raises(Refused, match=cause):
        campaign.act(eddie, "check", loss="1/1d6", rolls=rolls)
