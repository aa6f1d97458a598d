"""The thresholds, the insanity tables, and spells."""

import pytest

from witsend.engine.clock import HOUR, WEEK

TEMPORARY = {"rituals": (1, 10), "visions": (11, 20), "paranoia": (21, 30), "phobia": (31, 40)}
TEMPORARY |= {"urges": (41, 45), "reliance": (46, 55), "shutdown": (56, 65), "tremors": (66, 75)}
TEMPORARY |= {"amnesia": (76, 85), "wordless": (91, 95), "vacant": (96, 100)}
PROLONGED = {"anxiety": (1, 15), "dissociation": (16, 25), "eating": (26, 30), "impulses": (31, 35)}
PROLONGED |= {"moods": (36, 45), "personality": (46, 50), "sexual": (51, 55), "psychotic": (56, 70)}
PROLONGED |= {"sleep": (71, 80), "somatic": (81, 85), "addiction": (86, 95), "other": (96, 100)}
ROWS = [("temporary", *row) for row in TEMPORARY.items()]
ROWS += [("prolonged", *row) for row in PROLONGED.items()]


@pytest.mark.parametrize(("table", "row", "ends"), ROWS)
def test_each_insanity_has_its_range(sleuth, table, row, ends):
    for roll in ends:
        sam = sleuth()
        sam.fail(30, rolls={table: roll})
        name = sam.campaign.book("palladium").names(table)[row]
        assert sam.only(f"{table}_insanity").name == name


@pytest.mark.parametrize("roll", [86, 90])
@pytest.mark.parametrize("psychosis", range(1, 7))
def test_86_to_90_rolls_on_the_stand_in_table_of_psychoses(sam, roll, psychosis):
    sam.fail(6, rolls={"temporary": roll, "psychosis": psychosis})
    table = sam.campaign.book("palladium").table("psychosis")
    assert table.stand_in
    assert sam.only("temporary_insanity").name == table.rows[psychosis - 1].name


@pytest.mark.parametrize(
    ("me", "loss", "shock"), [(12, 5, False), (12, 6, True), (11, 5, False), (11, 6, True)]
)
def test_half_of_me_at_once_is_shock_even_on_a_pass(sleuth, me, loss, shock):
    sam = sleuth(me=me)
    sam.act("check", loss=f"{loss}/9", rolls={"check": 1})
    assert sam.has("temporary_insanity") == shock


def test_only_the_fall_to_zero_brings_a_temporary_insanity(sam):
    sam.act("edit", points=2)
    counts = []
    for _ in range(3):
        sam.fail(1)
        counts.append(len(sam.mind.of_kind("temporary_insanity")))
    assert counts == [0, 1, 1]


def test_shock_and_zero_together_bring_just_one(sam):
    sam.fail(13)
    assert sam["conditions"] == ["backlash", "temporary_insanity"]


@pytest.mark.parametrize("hours", [7, 42])
def test_its_7d6_hours_start_when_the_last_backlash_ends(sam, hours):
    sam.fail(6, "faint", {"temporary_hours": hours})
    sam.fail(0, "blindness")
    sam.campaign.advance(hours=3)
    assert sam.only("temporary_insanity").left == (hours - 1) * HOUR
    sam.campaign.advance(hours=hours - 1)
    assert sam["conditions"] == []


@pytest.mark.parametrize("weeks", [3, 18])
def test_falling_below_minus_me_is_prolonged_for_3d6_weeks_and_costs_a_point(sam, weeks):
    sam.fail(25)
    assert (sam["points"], sam.has("prolonged_insanity")) == (-12, False)
    sam.fail(1, rolls={"prolonged_weeks": weeks})
    sam.fail(1)
    assert (sam.only("prolonged_insanity").left, sam["base"]) == (weeks * WEEK, 12)
    sam.campaign.advance(weeks=weeks)
    assert (sam["conditions"], sam["base"]) == ([], 12)


@pytest.mark.parametrize(("me", "borne"), [(12, 1), (16, 1), (20, 3)])
def test_after_as_many_as_the_me_bonus_the_rest_are_permanent(sleuth, me, borne):
    sam = sleuth(me=me)
    base = sam["base"]
    for _ in range(borne + 2):
        sam.act("check", loss="60/60", rolls={"check": 1})
        sam.campaign.end_scene()
    assert len(sam.mind.of_kind("prolonged_insanity")) == borne
    sam.campaign.advance(months=24)
    assert (sam["conditions"], sam["base"]) == (["permanent_insanity"] * 2, base - borne - 2)


def test_a_spell_costs_the_same_every_time(sam):
    for _ in range(5):
        sam.act("cast", spell_level=3)
    assert (sam["points"], sam["base"], sam["conditions"]) == (3, 13, [])


@pytest.mark.parametrize("action", ["cast", "learn"])
@pytest.mark.parametrize(("option", "cost"), [(False, 0), (True, 1)])
@pytest.mark.parametrize("spell_level", [2, 5])
def test_an_easy_spell_is_free_unless_every_spell_costs(sleuth, action, option, cost, spell_level):
    sam = sleuth({"spells_cost_at_least_one": option}, level=5)
    sam.act(action, spell_level=spell_level)
    assert (sam["points"], sam["base"]) == (17 - cost, 17 - cost * (action == "learn"))


def test_learning_takes_from_the_base_and_from_spent_points_alike(sam):
    sam.act("edit", points=8)
    sam.act("learn", spell_level=4)
    assert (sam["points"], sam["base"]) == (5, 10)


@pytest.mark.parametrize("action", ["cast", "learn"])
def test_a_spell_can_bring_insanity_but_no_backlash(sam, action):
    sam.act(action, spell_level=27)
    assert sam["conditions"] == ["temporary_insanity", "prolonged_insanity"]
    assert not sam.only("temporary_insanity").waiting
