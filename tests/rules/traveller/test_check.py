"""The check, the listed situations, and what a loss leaves."""

import pytest

from witsend import Refused
from witsend.dice import Loss

SITUATIONS = {
    "repulsive_alien": "0/1d3",
    "familiar_mind": "0/1d3",
    "corpse": "0/1d3",
    "humiliation": "0/1d4",
    "tortured_corpse": "1/1d4+1",
    "strange_mind": "1/1d4+1",
    "grotesque_alien": "1/1d4+1",
    "violent_death": "1/1d6",
    "acquaintance_killed": "1/1d6",
    "accidental_kill": "0/1d6",
    "close_kill": "1/1d6+1",
    "adrift": "0/1d10",
    "walking_dead": "1/1d10",
    "horrifying_mind": "1/1d10",
    "conspiracy": "0/2d6",
    "beloved_tortured": "1/2d6",
    "homeworld_lost": "2/2d10",
    "homeworld_order": "2/3d10",
    "puppets": "3/4d6",
    "jumpspace_truth": "1d10/1d100",
    "jumpspace_mind": "1d10/10d10",
}


def test_the_table_holds_the_sources_twenty_rows_with_one_split_in_two(sam):
    rows = sam.campaign.book("traveller").rows("situations")
    assert {row.id: row.loss for row in rows.values()} == SITUATIONS


@pytest.mark.parametrize(("situation", "loss"), SITUATIONS.items())
def test_a_situation_costs_its_first_figure_on_a_pass_and_its_second_on_a_failure(
    spacer, situation, loss
):
    for check, dice in zip((1, 100), Loss.parse(loss), strict=True):
        sam = spacer(end=20)
        sam.act("check", situation=situation, rolls={"check": check, "loss": sum(dice.sides)})
        assert sam["sanity"] == 140 - dice.most


def test_a_situation_is_known_by_name_too(sam):
    sam.act("check", situation="a corpse GETS up and talks", rolls={"check": 1})
    assert sam.lines() == [("A corpse gets up and talks", 1, 0)]


def test_a_check_passes_at_or_below_active_sanity(sam):
    sam.fail(3)
    assert (sam.holds(67), sam.holds(68)) == (True, False)


def test_1_always_passes_and_100_always_fails(spacer):
    sam = spacer(end=20)
    assert (sam.holds(99), sam.holds(100)) == (True, False)
    sam.act("edit", sanity=0)
    assert (sam.holds(1), sam.holds(2)) == (True, False)


@pytest.mark.parametrize(("phobia", "end_now", "target"), [(10, 10, 63), (20, 10, 56), (20, 5, 35)])
def test_a_phobia_is_a_further_penalty(sam, phobia, end_now, target):
    sam.act("edit", end_now=end_now)
    assert (sam.holds(target, phobia=phobia), sam.holds(target + 1, phobia=phobia)) == (True, False)


@pytest.mark.parametrize(
    ("maximum", "loss", "conditions"),
    [
        (60, 3, []),
        (60, 4, ["trauma"]),
        (60, 6, ["trauma"]),
        (60, 7, ["trauma", "temporary_insanity"]),
        (77, 4, ["trauma"]),
        (77, 8, ["trauma", "temporary_insanity"]),
    ],
)
def test_over_5_percent_is_a_trauma_and_over_10_insanity_too(spacer, maximum, loss, conditions):
    john = spacer(max_sanity=maximum)
    john.fail(loss)
    assert john["conditions"] == conditions


def test_a_large_loss_on_a_pass_is_a_trauma_too(sam):
    sam.act("check", loss="4/9", rolls={"check": 1})
    assert sam["conditions"] == ["trauma"]


def test_the_whole_loss_counts_but_the_line_holds_what_was_really_lost(sam):
    sam.act("edit", sanity=2)
    sam.fail(8, source="Hulk")
    assert (sam["sanity"], sam.lines()[-1]) == (0, ("Hulk", 2, 0))
    assert set(sam["conditions"]) == {"trauma", "temporary_insanity", "imbalanced", "insane"}


def test_a_loss_is_never_negative(sam):
    sam.act("check", loss="0/1d4-3", rolls={"check": 100, "loss": 1})
    assert (sam["sanity"], sam.lines()) == (70, [])


def test_imbalanced_holds_below_40_and_insane_at_0(sam):
    for sanity, conditions in [
        (40, []),
        (39, ["imbalanced"]),
        (0, ["imbalanced", "insane"]),
        (1, ["imbalanced"]),
        (40, []),
    ]:
        sam.act("edit", sanity=sanity)
        assert sam["conditions"] == conditions


def test_traumas_add_up_and_last_until_the_gm_clears_them(sam):
    sam.fail(8)
    sam.fail(4)
    sam.campaign.end_scene()
    sam.campaign.advance(months=24, care={sam.id: {"kind": "treatment"}})
    assert sam["conditions"] == ["trauma", "temporary_insanity", "trauma"]


def test_a_trauma_flares_when_its_cause_returns_unless_suppressed(sam):
    def story(source):
        return " ".join(step.text for step in sam.fail(0, source=source).parts[0].steps)

    sam.fail(4, source="Gunfire")
    sam.act("amend_condition", condition="trauma", name="Nightmares")
    assert "Nightmares" not in story("Hulk")
    assert "Nightmares, left by this same horror, flares" in story(" gunfire ")
    sam.act("suppress", condition="trauma")
    assert "stays suppressed" in story("Gunfire")
    sam.act("suppress", condition="trauma", suppressed=False)
    assert "flares" in story("Gunfire")


def test_only_a_trauma_can_be_suppressed(sam):
    sam.fail(8)
    with pytest.raises(Refused):
        sam.act("suppress", condition="temporary_insanity")


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({}, "loss"),
        ({"situation": "corpse", "loss": "1/1d6"}, "loss"),
        ({"situation": "a stubbed toe"}, "situation"),
        ({"loss": "1/1d6", "phobia": 15}, "phobia"),
    ],
)
def test_a_bad_check_is_refused_by_its_field(sam, given, field):
    with pytest.raises(Refused) as refused:
        sam.act("check", **given)
    assert list(refused.value.fields) == [field]
