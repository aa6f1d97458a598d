"""Answers that reach beyond one question: a group's one roll, and a Benny that is spent."""

import pytest

from witsend import Campaign

SPEECH = {"dice": "d8+d6", "difficulty": 7}


@pytest.fixture
def listeners():
    campaign = Campaign("Test", seed=1)
    cast = [campaign.add("cortex", name=name, willpower=8, intelligence=6) for name in "ABC"]
    for who in cast:
        campaign.act(who, "edit", stress=5)
    return campaign, cast


def names(campaign):
    return [question.name for question in campaign.questions()]


def test_a_group_intervention_asks_once_for_the_helpers_dice(listeners):
    campaign, cast = listeners
    campaign.begin("intervene", dict.fromkeys(cast, SPEECH), ask="check")
    assert (set(names(campaign)), campaign.view(cast[0])["questions"]) == ({"intervention"}, [])
    campaign.answer(campaign.questions()[1].id, 7)
    assert names(campaign) == ["second_wind"] * 3
    campaign.answer(campaign.questions()[0].id, 3)
    campaign.take_back(cast[2])
    entry = campaign.answer(campaign.questions()[0].id, 6)
    assert [part.headline for part in entry.parts] == ["Not reached"] * 3
    assert [campaign.sheet(who)["stress"] for who in cast] == [5] * 3


def test_the_helpers_dice_left_to_the_app_are_the_same_for_everyone(listeners):
    campaign, cast = listeners
    campaign.begin("intervene", dict.fromkeys(cast, SPEECH | {"dice": "1d1000"}), ask="all")
    assert len({part.steps[0].rolls[0].total for part in campaign.roll_the_rest().parts}) == 1


def test_it_is_too_late_to_reroll_once_a_benny_has_gone_on_a_soak():
    campaign = Campaign("Test", seed=1)
    sam = campaign.add("savage", name="Sam", spirit=6, smarts=6)
    campaign.begin("check", {sam: {}}, ask="all")
    # A failure with a 1, kept by default. Then a fright, and a hit for 11 against Sanity 5.
    for given in (1, 2, None, 1, 5, 1, 11, None):
        campaign.answer(campaign.questions()[0].id, given)
    reroll, soak = campaign.view(sam)["changeable"]
    for given in ("spend", 2, 2):
        campaign.answer(soak["id"] if given == "spend" else campaign.questions()[0].id, given)
    assert campaign.view(sam)["changeable"] == []
    assert campaign.answer(reroll["id"], "yes") is None
    assert (campaign.sheet(sam)["bennies"], campaign.sheet(sam)["trauma"]) == (2, 1)
    assert campaign.questions() == []
