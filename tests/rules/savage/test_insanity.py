"""Going past the third Trauma."""

import pytest

from support.savage import BROKEN, HIT, SHATTERED, survivor
from witsend import Refused
from witsend.engine.contract import system_of


def broken(psychosis, wild=1, sam=None, **picks):
    sam = sam or survivor()
    sam.act("check", rolls=BROKEN | {"psychosis": psychosis, "psychosis_wild": wild} | picks)
    return sam


def test_three_trauma_is_not_yet_insanity():
    sam = survivor()
    entry = sam.act("check", rolls=HIT | {"damage": 21})
    assert (sam["trauma"], sam["conditions"]) == (3, ["shaken"])
    assert "Insanity" not in entry.words()


@pytest.mark.parametrize(("humanity", "needed"), [(4, 6), (0, 7), (-1, 8)])
def test_the_insanity_roll_is_at_minus_3_and_a_pass_leaves_only_shaken(humanity, needed):
    for roll, conditions in ((needed, ["shaken"]), (needed - 1, ["shaken", "psychosis"])):
        sam = survivor(spirit=10, humanity=humanity)
        rolls = BROKEN | {"attack": 2, "attack_wild": 5, "damage": 23, "insanity": roll}
        sam.act("check", rolls=rolls | {"psychosis": 2})
        assert (sam["trauma"], sam["conditions"]) == (3, conditions)


def test_any_trauma_on_top_of_three_risks_insanity_again():
    sam = broken(2)
    broken(2, sam=sam, damage=6)
    assert sam["conditions"] == ["shaken", "psychosis", "psychosis"]


def test_a_raise_gives_a_psychosis_until_the_scene_ends():
    sam = broken(10)
    assert sam["conditions"] == ["shaken", "psychosis"]
    sam.campaign.end_scene()
    assert sam["conditions"] == []


@pytest.mark.parametrize("roll", [6, 9])
def test_a_success_gives_a_psychosis_until_all_trauma_is_gone(roll):
    sam = broken(roll)
    sam.campaign.end_scene()
    sam.act("treat", levels=2)
    assert sam["conditions"] == ["psychosis"]
    sam.act("treat")
    assert sam["conditions"] == []


def test_a_psychosis_that_the_gm_made_endless_outlasts_the_trauma():
    sam = broken(6)
    sam.act("amend_condition", condition="psychosis", endless=True)
    sam.act("treat", levels=3)
    assert sam.has("psychosis")


@pytest.mark.parametrize(("roll", "wild"), [(5, 1), (1, 2)])
def test_a_failure_gives_a_psychosis_for_good(roll, wild):
    sam = broken(roll, wild)
    sam.campaign.end_scene()
    sam.campaign.advance(months=24)
    assert (sam["trauma"], sam["conditions"], sam["sanity"]) == (0, ["psychosis"], 6)


@pytest.mark.parametrize(
    ("roll", "table"),
    [(10, "temporary_psychosis"), (6, "temporary_psychosis"), (2, "permanent_psychosis")],
)
def test_each_face_of_the_d12_is_a_different_psychosis_with_an_effect(roll, table):
    found = [broken(roll, **{table: face}).mind.of_kind("psychosis")[0] for face in range(1, 13)]
    rows = survivor().campaign.book("savage").table(table).rows
    assert [psychosis.name for psychosis in found] == [row.name for row in rows]
    assert len({psychosis.effect for psychosis in found} - {""}) == 12


def test_a_critical_failure_costs_a_sanity_and_incapacitates_for_d6_hours():
    sam = survivor()
    sam.act("check", rolls=SHATTERED)
    assert (sam["sanity"], sam["conditions"]) == (5, ["shaken", "incapacitated"])
    sam.campaign.advance(hours=2, minutes=59)
    assert sam["conditions"] == ["incapacitated"]
    sam.campaign.advance(minutes=1)
    assert not sam.has("incapacitated")
    sam.act("treat", levels=3)
    sam.campaign.advance(months=12)
    assert sam["sanity"] == 5


def test_successful_healing_ends_incapacitation_early():
    sam = survivor()
    sam.act("check", rolls=SHATTERED)
    with pytest.raises(Refused, match="only incapacitation"):
        sam.act("revive", condition="shaken")
    sam.act("revive")
    assert (sam["sanity"], sam["conditions"]) == (5, ["shaken"])


def test_at_sanity_0_there_is_no_coming_back():
    sam = survivor()
    sam.act("edit", sanity_lost=5)
    assert sam.act("check", rolls=SHATTERED).parts[0].headline == "Lost for good"
    sam.campaign.end_scene()
    sam.campaign.advance(months=12)
    assert sam.act("check", rolls=SHATTERED).parts[0].headline == "Beyond fear"
    with pytest.raises(Refused, match="lost"):
        sam.act("treat")
    assert (sam["sanity"], sam["trauma"], sam["conditions"]) == (0, 3, ["lost"])


@pytest.mark.parametrize(
    ("rolls", "scars"),
    [
        ({"psychosis": 10}, ["Trauma"]),
        ({"psychosis": 6}, ["Trauma", "Psychosis"]),
        ({"psychosis": 2}, ["Trauma", "Psychosis", "Permanent psychosis"]),
        ({"psychosis": 1}, ["Trauma", "Sanity lost for good"]),
    ],
)
def test_only_what_outlasts_the_night_is_a_scar(rolls, scars):
    sam = survivor()
    before, book = sam.mind, sam.campaign.book("savage")
    sam.act("check", rolls=BROKEN | {"psychosis_wild": 1} | rolls)
    assert list(system_of(book).scars(before, sam.mind, book)) == scars
    assert set(system_of(book).risks(before, sam.mind, book)) >= {*scars, "Shaken"}
    assert system_of(book).loss(before, sam.mind, book) == 3
