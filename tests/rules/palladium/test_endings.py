"""How a Backlash ends, what it leaves, and what the GM sets by hand."""

import pytest

from witsend import Refused
from witsend.engine.clock import DAY, HOUR, ROUND, WEEK

SCREAM = {"check": 20, "backlash": "scream", "backlash_duration": 1}


@pytest.mark.parametrize("collapsed", [False, True])
@pytest.mark.parametrize(("call", "given"), [("end_scene", {}), ("advance", {"days": 1})])
def test_neither_a_scene_nor_time_cures_a_heart_attack(sam, collapsed, call, given):
    sam.fail(0, "heart")
    if collapsed:
        sam.take("stay_conscious", save=15)
    getattr(sam.campaign, call)(**given)
    sam.campaign.end_scene()
    sam.campaign.advance(weeks=1)
    danger = sam.only("after_effect")
    assert (danger.name, sam.ask("stops_acting", danger)) == ("Danger of death", True)
    sam.take("survives")
    assert sam["conditions"] == []


@pytest.mark.parametrize(
    ("action", "given"), [("follow_up", {"step": "treated"}), ("remove_condition", {})]
)
def test_aid_or_the_gm_ends_a_heart_attack_safely(sam, action, given):
    sam.fail(0, "heart")
    sam.act(action, condition="backlash", **given)
    assert sam["conditions"] == []


@pytest.mark.parametrize(
    ("action", "given"), [("follow_up", {"step": "pulled_free"}), ("remove_condition", {})]
)
def test_points_return_to_one_however_the_last_backlash_ends(sam, action, given):
    sam.fail(24, "freeze")
    sam.act(action, condition="backlash", **given)
    assert sam["points"] == 1
    sam.fail(2)  # from −11, this would pass −12
    assert (sam["points"], sam.has("prolonged_insanity")) == (-1, False)


def test_points_stay_down_while_one_backlash_gives_way_to_another(sam):
    sam.fail(15, "freeze")
    sam.take("attacked", backlash="plead")
    assert (sam["points"], sam.only("temporary_insanity").waiting) == (-2, True)


def test_a_scream_at_a_listed_situation_goes_on_until_someone_steps_in(sam):
    sam.act("check", situation="corpse", rolls=SCREAM)
    sam.campaign.advance(rounds=7)
    assert sam.steps() == ["shaken"]
    sam.take("shaken")
    assert sam["conditions"] == ["after_effect"]


def test_so_does_one_that_follows_another_backlash_there(sam):
    sam.act("check", situation="corpse", rolls={"check": 20, "backlash": "freeze"})
    sam.take("attacked", backlash="scream", backlash_duration=1)
    assert sam.only("backlash").left == HOUR


def test_a_scream_at_a_horror_factor_lasts_its_rounds(sam):
    sam.act("check", horror_factor=5, rolls={"horror": 1, **SCREAM})
    assert sam.only("backlash").left == ROUND


@pytest.mark.parametrize("timing", [{"duration": "3 days"}, {"endless": True}])
@pytest.mark.parametrize(
    ("row", "step"), [("plead", ""), ("frenzy", "horror_gone"), ("heart", "pe_gone")]
)
def test_a_length_set_by_hand_holds(sam, timing, row, step):
    sam.fail(0, row)
    sam.act("amend_condition", condition="backlash", **timing)
    if step:
        sam.take(step)
    sam.campaign.end_scene()
    sam.campaign.advance(days=2)
    assert sam.only("backlash").left == (DAY if "duration" in timing else None)


def test_so_does_that_of_a_backlash_added_by_hand(sam):
    sam.act("add_condition", kind="backlash", duration="3 days")
    sam.campaign.end_scene()
    assert sam.only("backlash").left == 3 * DAY


def test_a_prolonged_insanity_added_by_hand_offers_its_length_and_its_point_once(sam):
    sam.act("add_condition", kind="prolonged_insanity")
    assert (sam["base"], sam.only("prolonged_insanity").left) == (13, None)
    sam.take("roll_length", prolonged_weeks=18)
    sam.take("lost_point")
    assert sam.only("prolonged_insanity").left == 18 * WEEK
    assert (sam["base"], sam["points"], sam["breakdowns"], sam.offers()) == (12, 12, 1, [])
    for action in ("roll_length", "lost_point"):
        with pytest.raises(Refused):
            sam.act(action, condition="prolonged_insanity")


def test_its_point_can_be_waived(sam):
    sam.act("add_condition", kind="prolonged_insanity", duration="2 weeks")
    sam.act("lost_point", condition="prolonged_insanity", lost=False)
    assert (sam["base"], sam["breakdowns"], sam.offers()) == (13, 0, [])


def test_a_rolled_one_never_offers_a_second_point(sam):
    sam.fail(26, "plead", {"prolonged": 20, "temporary": 1})
    sam.act("amend_condition", condition="prolonged_insanity", duration="2 weeks")
    assert sam.offers() == []
