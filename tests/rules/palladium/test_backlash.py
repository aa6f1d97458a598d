"""The fourteen Backlashes, and how they end."""

import pytest

from witsend.engine.clock import HOUR, ROUND

# Each row: its range, then the sums that its dice can show, their flat part and their unit.
TIMED = {
    "faint": (1, 17, 1, 4, 0, ROUND),
    "flee": (18, 35, 1, 4, 0, ROUND),
    "scream": (36, 53, 1, 6, 0, ROUND),
    "freeze": (69, 80, 2, 8, 2, ROUND),
    "rage": (86, 88, 1, 4, 0, ROUND),
    "blindness": (92, 93, 1, 4, 0, HOUR),
    "stupor": (94, 94, 1, 4, 0, ROUND),
    "vomit": (97, 98, 1, 4, 0, ROUND),
    "regress": (100, 100, 1, 4, 4, ROUND),
}
OPEN = {"plead": (81, 85), "breathless": (89, 91), "frenzy": (95, 96)}
OPEN |= {"heart": (99, 99)}


def name_of(sam, row):
    return sam.campaign.book("palladium").names("backlash")[row]


def test_there_are_fourteen(sam):
    assert sam.campaign.book("palladium").rows("backlash").keys() == {*TIMED, *OPEN, "soil"}


@pytest.mark.parametrize("row", TIMED)
def test_a_timed_backlash_has_its_range_and_its_length(sleuth, row):
    low, high, least, most, flat, unit = TIMED[row]
    for roll, length in ((low, least), (high, most)):
        sam = sleuth()
        sam.fail(0, roll, {"backlash_duration": length})
        backlash = sam.only("backlash")
        assert (backlash.name, backlash.left) == (name_of(sam, row), (length + flat) * unit)
    dice = sam.campaign.book("palladium").rows("backlash")[row].duration
    assert dice.startswith(f"{least}d{most // least}")


@pytest.mark.parametrize("row", OPEN)
def test_a_backlash_with_no_stated_length_lasts_an_hour_at_most(sleuth, row):
    for roll in OPEN[row]:
        sam = sleuth()
        sam.fail(0, roll)
        sam.campaign.advance(minutes=59)
        assert sam.only("backlash").name == name_of(sam, row)
        sam.campaign.advance(minutes=1)
        assert not sam.has("backlash")


@pytest.mark.parametrize("roll", [54, 68])
def test_soiling_oneself_is_over_in_a_round(sam, roll):
    sam.fail(0, roll)
    assert sam.only("backlash").name == name_of(sam, "soil")
    sam.campaign.advance(rounds=1)
    assert sam["conditions"] == []


@pytest.mark.parametrize(
    ("roll", "figures"), [(86, ["+5", "+2", "halved"]), (92, ["−10"]), (97, ["−6"])]
)
def test_a_backlash_states_its_modifiers(sam, roll, figures):
    sam.fail(0, roll)
    assert all(figure in sam.only("backlash").effect for figure in figures)


@pytest.mark.parametrize("row", [*TIMED, *OPEN])
def test_the_scene_ends_every_backlash_but_blindness_and_a_heart_attack(sam, row):
    sam.fail(0, row)
    sam.campaign.end_scene()
    assert sam.has("backlash") == (row in ("blindness", "heart"))


def test_a_new_backlash_joins_the_old(sam):
    sam.fail(0, "plead")
    sam.fail(0, "plead")
    assert sam["conditions"] == ["backlash", "backlash"]


@pytest.mark.parametrize(("roll", "base"), [(50, 12), (51, 13)])
def test_curling_up_brings_a_prolonged_insanity_half_the_time(sam, roll, base):
    sam.fail(0, 100, {"regress": roll})
    assert (sam["base"], sam["points"], sam.has("prolonged_insanity")) == (base, base, roll <= 50)


def test_curling_up_never_counts_toward_a_permanent_insanity(sam):
    sam.fail(0, 100, {"regress": 1})
    sam.fail(30)
    sam.fail(0, 100, {"regress": 1})
    assert len(sam.mind.of_kind("prolonged_insanity")) == 3
    assert not sam.has("permanent_insanity")


def test_a_backlash_added_by_hand_has_the_same_limits_and_no_follow_ups(sam):
    sam.act("add_condition", kind="backlash")
    assert (sam.only("backlash").left, sam.offers()) == (HOUR, [])
    sam.campaign.end_scene()
    assert sam["conditions"] == []
