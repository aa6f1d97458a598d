"""Every situation and modifier, against the source's numbers."""

import pytest

from support.games import printed_table
from support.playing import Solo
from witsend import Refused

SITUATIONS = {
    "first_fire": 15,
    "light_fire": 10,
    "heavy_fire": 15,
    "suppressive_fire": 20,
    "light_torture": 10,
    "heavy_torture": 20,
    "extreme_torture": 30,
    "insane_torture": 40,
    "wounded": 15,
    "dying": 20,
    "first_kill": 25,
    "close_kill": 20,
    "distant_kill": 15,
    "corpse": 5,
    "uncanny": 10,
    "dark_rite": 15,
    "witness_torture": 10,
    "followed": 10,
    "small_disaster": 15,
    "great_disaster": 20,
}
MODIFIERS = [
    ("first_fire light_fire heavy_fire suppressive_fire", {"outnumbered": 5, "ambushed": 5}),
    ("wounded dying", {"wounded_before": -5}),
    (
        "first_kill close_kill distant_kill",
        {"threatened": -5, "optics": -5, "defenceless": 10, "several": 5, "messy": 5},
    ),
    ("corpse", {"mutilated": 5, "jaded": -10}),
    ("corpse", {"acquaintance": 5, "friend": 10, "close_friend": 15, "beloved": 20}),
    ("uncanny dark_rite witness_torture", {"took_part": 5, "supernatural": 10, "outer_god": 15}),
]


def faced(sam=None, **given):
    """The difficulty of a check, read from the margin by which a total of −40 fails it."""
    sam = sam or Solo("fuzion", will=6)
    before = sam["temporary"]
    sam.act("check", bonus=-56, rolls={"check": 10}, **given)
    return sam["temporary"] - before - 40


def test_the_tables_hold_the_sources_rows_and_no_others():
    assert {row.id for row in printed_table("fuzion", "situations").rows} == set(SITUATIONS)
    modifiers = {name for _, rows in MODIFIERS for name in rows}
    assert {row.id for row in printed_table("fuzion", "modifiers").rows} == modifiers


@pytest.mark.parametrize(("situation", "difficulty"), SITUATIONS.items())
def test_each_situation_has_the_sources_difficulty(situation, difficulty):
    assert faced(situation=situation) == difficulty


@pytest.mark.parametrize(
    ("situation", "modifier", "points"),
    [(s, *row) for family, rows in MODIFIERS for s in family.split() for row in rows.items()],
)
def test_each_modifier_moves_every_situation_of_its_kind(situation, modifier, points):
    assert faced(situation=situation, modifiers=[modifier]) == SITUATIONS[situation] + points


def test_modifiers_add_up_and_each_counts_once():
    given = {"modifiers": ["mutilated", "jaded"], "personal": ["jaded"], "bond": "beloved"}
    assert faced(situation="corpse", **given) == 5 + 5 - 10 + 20


def test_a_body_can_be_a_strangers_to_one_character():
    assert faced(situation="corpse", bond="none") == 5


def test_a_modifier_of_another_kind_is_left_out_and_the_story_says_so():
    sam = Solo("fuzion", will=6)
    assert faced(sam, situation="followed", modifiers=["ambushed"], captor_skill=5) == 10
    assert sam.campaign.journal[-1].words().count("is left out") == 2


@pytest.mark.parametrize(
    ("given", "difficulty"),
    [
        ({}, 11),
        ({"training": "intelligence"}, 8),
        ({"training": "none"}, 15),
        ({"training": "tactics", "reasoned": True}, 8),
    ],
)
def test_in_combat_tactics_or_int_counts_once(given, difficulty):
    sam = Solo("fuzion", will=6, intelligence=7, tactics=4)
    assert faced(sam, situation="heavy_fire", **given) == difficulty


@pytest.mark.parametrize("situation", ["close_kill", "followed"])
def test_outside_combat_int_counts_only_when_the_gm_allows(situation):
    sam = Solo("fuzion", will=6, intelligence=7, tactics=4, resist_torture=3)
    assert faced(sam, situation=situation) == SITUATIONS[situation]
    assert faced(sam, situation=situation, reasoned=True) == SITUATIONS[situation] - 7


def test_the_captors_skill_adds_and_resist_torture_subtracts():
    sam = Solo("fuzion", will=6, resist_torture=3)
    assert faced(sam, situation="heavy_torture", captor_skill=8) == 25


def test_the_worst_torture_can_go_past_forty():
    assert faced(situation="insane_torture", harder=10) == 50


@pytest.mark.parametrize(("used", "killing"), [(True, 28), (False, 20)])
def test_emp_makes_only_killing_harder_and_only_where_it_is_used(used, killing):
    sam = Solo("fuzion", {"empathy": used}, will=6, empathy=8)
    assert (faced(sam, situation="close_kill"), faced(sam, situation="corpse")) == (killing, 5)


def test_veiling_torture_leaves_no_word_of_it_in_play():
    sam = Solo("fuzion", will=6)
    sam.campaign.set_house(sam.campaign.state.house.revised(themes_off=["torture"]), "Veil")
    rows = sam.campaign.book("fuzion").rows("situations").values()
    assert len(rows) == 15
    assert "tortur" not in " ".join(row.name + row.text for row in rows).lower()
    with pytest.raises(Refused):
        sam.act("check", situation="light_torture")


def test_a_house_modifier_of_no_kind_applies_to_any_check():
    sam = Solo("fuzion", will=6)
    table = printed_table("fuzion", "modifiers").revised(
        rows=[{"id": "dark", "name": "In the dark", "value": 3}]
    )
    house = sam.campaign.state.house.revised(tables=[{"system": "fuzion", "table": table}])
    sam.campaign.set_house(house, "Darker")
    assert faced(sam, difficulty=10, modifiers=["in the dark"]) == 13
    assert faced(sam, situation="corpse", modifiers=["dark"]) == 8
