"""Base Sanity Points, and corrections by hand."""

import pytest

from witsend import Refused

CHART = {1: 0, 15: 0, 16: 1, 17: 1, 18: 2, 19: 2, 20: 3, 21: 4, 22: 5, 23: 6, 24: 7}
CHART |= {25: 8, 26: 9, 27: 10, 28: 11, 29: 12, 30: 13, 45: 13}
MEDICINE = {"forensics": 1, "medical_doctor": 1, "paramedic": 2}
LORE = {"demons": 2, "cults": 1, "magic": 2, "entities": 2, "monsters": 2}
LORE |= {"werebeasts": 1, "vampires": 1}


@pytest.mark.parametrize(("me", "bonus"), CHART.items())
def test_the_base_is_me_plus_level_plus_the_me_bonus(sleuth, me, bonus):
    sam = sleuth(me=me, level=4)
    assert (sam["me_bonus"], sam["base"], sam["points"]) == (bonus, me + 4 + bonus, me + 4 + bonus)


@pytest.mark.parametrize("bonus", [0, 5])
def test_the_gm_can_override_the_chart(sleuth, bonus):
    assert sleuth(me=18, me_bonus=bonus)["base"] == 19 + bonus


@pytest.mark.parametrize(("skill", "gain"), MEDICINE.items())
def test_medicine_raises_the_base_but_is_no_help_against_horror(sleuth, skill, gain):
    sam = sleuth(skills=[skill])
    assert (sam["base"], sam["horror_bonus"]) == (13 + gain, 0)


@pytest.mark.parametrize(("lore", "cost"), LORE.items())
def test_lore_gives_against_horror_what_it_takes_from_the_base(sleuth, lore, cost):
    sam = sleuth(skills=[f"lore_{lore}"])
    assert (sam["base"], sam["horror_bonus"]) == (13 - cost, cost)


def test_a_skill_listed_twice_counts_once(sleuth):
    assert sleuth(skills=["paramedic", "Paramedic"])["base"] == 15


def test_lore_adds_up_but_the_base_is_at_least_one(sleuth):
    sam = sleuth(me=5, skills=[f"lore_{lore}" for lore in LORE])
    assert (sam["base"], sam["points"], sam["horror_bonus"]) == (1, 1, 11)


@pytest.mark.parametrize("bad", [{"me": 0}, {"level": "x"}, {"skills": ["criminal_science"]}])
def test_a_bad_input_is_refused_by_its_field(sleuth, bad):
    with pytest.raises(Refused) as refused:
        sleuth(**bad)
    assert refused.value.fields.keys() == bad.keys()


def test_full_points_follow_the_base_and_spent_ones_stay(sam):
    sam.act("edit", level=3)
    assert sam["points"] == 15
    sam.act("edit", points=9)
    sam.act("edit", level=4)
    assert (sam["base"], sam["points"]) == (16, 9)


def test_points_never_exceed_the_base(sam):
    with pytest.raises(Refused) as refused:
        sam.act("edit", points=14)
    assert "points" in refused.value.fields
    sam.act("edit", points=12)
    sam.act("edit", skills=["lore_magic"])
    assert sam["points"] == 11


def test_an_edit_brings_no_insanity(sam):
    sam.act("edit", points=-20)
    assert (sam["points"], sam["conditions"]) == (-20, [])
