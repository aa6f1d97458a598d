"""Recovery by the hour, and therapy by the month."""

import pytest

from witsend import Refused

WELL = {"treatment": [1] * 12}


@pytest.fixture
def patient(sam):
    """Two points lost for good, a Permanent Insanity, and treatment just begun at 50%."""
    sam.act("edit", lost_for_good=2)
    sam.act("add_condition", kind="permanent_insanity")
    sam.act("therapy", diagnose=60, treat=40, cooperation=10, rolls={"diagnosis": 70, "visits": 6})
    return sam


def test_each_hour_a_pass_restores_one_plus_the_me_bonus(sleuth):
    sam = sleuth(me=18)
    sam.act("edit", points=5)
    sam.campaign.advance(hours=3, rolls={"recovery": [5, 4, 7]})
    assert sam["points"] == 11


def test_recovery_stops_at_the_base(sleuth):
    sam = sleuth(me=18)
    sam.act("edit", points=20)
    sam.campaign.advance(hours=2, rolls={"recovery": [1, 1]})
    assert sam["points"] == 21


@pytest.mark.parametrize(("loss", "points"), [(1, 9), (0, 11)])
def test_a_new_loss_restarts_the_hour(sam, loss, points):
    sam.fail(3)
    sam.campaign.advance(minutes=40)
    sam.fail(loss)
    sam.campaign.advance(minutes=40, rolls={"recovery": 1})
    assert sam["points"] == points


def test_points_stay_down_until_the_backlash_ends(sam):
    sam.fail(15, "blindness")
    sam.campaign.end_scene()
    sam.campaign.advance(minutes=119, rolls={"recovery": 1})
    assert sam["points"] == -2
    sam.campaign.advance(minutes=1)
    assert sam["points"] == 1


def test_without_a_backlash_points_return_to_one_only_when_the_clock_moves(sam):
    sam.act("cast", spell_level=16)
    sam.campaign.end_session()
    assert sam["points"] == -2
    sam.campaign.advance(rounds=1)
    assert sam["points"] == 1


@pytest.mark.parametrize(
    ("skill", "cooperation", "target"), [(60, 25, 85), (60, -25, 35), (90, 25, 98)]
)
def test_diagnosis_is_the_first_percentage_with_cooperation(sleuth, skill, cooperation, target):
    for roll, stage in ((target, "treatment"), (target + 1, "diagnosis")):
        sam = sleuth()
        given = {"diagnose": skill, "treat": 1, "cooperation": cooperation}
        sam.act("therapy", rolls={"diagnosis": roll}, **given)
        assert sam["therapy"] == stage


def test_cooperation_stops_at_25(sam):
    with pytest.raises(Refused) as refused:
        sam.act("therapy", diagnose=50, treat=50, cooperation=26)
    assert "cooperation" in refused.value.fields


def test_a_failed_diagnosis_is_tried_again_each_month(sam):
    sam.act("therapy", diagnose=50, treat=50, rolls={"diagnosis": 51})
    sam.campaign.advance(months=2, rolls={"diagnosis": [51, 50], "visits": 3})
    assert (sam["therapy"], sam.mind.course.visits, sam.mind.course.months) == ("treatment", 3, 0)


def test_six_months_of_treatment_restore_one_lost_point(patient):
    patient.campaign.advance(days=179, rolls=WELL)
    assert patient["base"] == 11
    patient.campaign.advance(days=1, rolls=WELL)
    assert (patient["base"], patient["points"]) == (12, 12)


def test_therapy_never_removes_lore_or_a_permanent_insanity(patient):
    patient.act("edit", skills=["lore_magic"])
    patient.campaign.advance(months=36, rolls={"treatment": [1] * 36})
    assert (patient["base"], patient.only("permanent_insanity").status) == (11, "managed")


def test_one_failure_shows_symptoms_and_rolls_again(patient):
    entry = patient.campaign.advance(months=2, rolls={"treatment": [50, 51], "control": 50})
    assert "Symptoms broke through in 1." in entry.parts[0].steps[0].text
    assert (patient["therapy"], patient.mind.course.months) == ("treatment", 2)


def test_a_second_failure_restarts_at_diagnosis(patient):
    patient.campaign.advance(months=6, rolls={"treatment": [1] * 5 + [51], "control": 51})
    assert (patient["therapy"], patient["base"]) == ("diagnosis", 11)
    assert (patient.mind.course.months, patient.only("permanent_insanity").status) == (0, "")


def test_new_numbers_do_not_interrupt_treatment(patient):
    patient.campaign.advance(months=5, rolls=WELL)
    patient.act("therapy", diagnose=60, treat=80)
    patient.campaign.advance(months=1, rolls={"treatment": 80, "control": 100})
    assert patient["base"] == 12


def test_leaving_therapy_ends_its_benefits(patient):
    patient.act("end_therapy")
    patient.campaign.advance(months=12, rolls=WELL)
    assert (patient["base"], patient.only("permanent_insanity").status) == (11, "")
    with pytest.raises(Refused):
        patient.act("end_therapy")


def test_a_year_is_told_in_a_few_lines(patient):
    patient.act("edit", points=1)
    assert len(patient.campaign.advance(months=12).parts[0].steps) <= 5


@pytest.mark.parametrize("seed", range(12))
def test_one_long_step_equals_many_short_ones(sleuth, seed):
    # Every roll of a name shows the same, so that only the cutting of the time differs.
    rolls = {name: [1 + seed % 4] * 200 for name in ("recovery", "visits")}
    rolls["after_effect_duration"] = [4] * 9
    rolls |= {name: [5 + 8 * seed] * 20 for name in ("diagnosis", "treatment", "control")}
    minds = []
    for steps in ([300 * 5_760], [1, 1, 7, 231, 1_000, 4_520] + [13 * 5_760] * 23):
        sam = sleuth(seed=seed, me=8)
        sam.act("therapy", diagnose=70, treat=70)
        sam.fail(20, ["scream", "blindness", "faint", "heart"][seed % 4])
        for rounds in steps:
            sam.campaign.advance(rounds=rounds, rolls=rolls)
        minds.append(sam.mind.draft())
        minds[-1].replace_marks(lambda mark: mark.but(uid=0))  # each event draws its own
    assert minds[0] == minds[1]
