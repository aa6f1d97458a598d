"""What each Backlash and Temporary Insanity offers next."""

import pytest

from witsend import Refused
from witsend.engine.clock import HOUR, MINUTE, ROUND


def backlashes(sam):
    rows = {name: row for row, name in sam.campaign.book("palladium").names("backlash").items()}
    return [rows[backlash.name] for backlash in sam.mind.of_kind("backlash")]


@pytest.mark.parametrize("row", ["soil", "plead", "blindness", "stupor"])
def test_some_backlashes_can_only_run_their_course(sam, row):
    sam.fail(0, row)
    assert sam.offers() == []


@pytest.mark.parametrize(
    ("row", "step"),
    [
        ("scream", "shaken"),
        ("freeze", "pulled_free"),
        ("breathless", "safe"),
        ("frenzy", "restrained"),
        ("heart", "treated"),
        ("regress", "carried_away"),
    ],
)
def test_others_can_be_cut_short(sam, row, step):
    sam.fail(0, row)
    sam.take(step)
    assert not sam.has("backlash")


def test_a_step_of_another_backlash_is_refused(sam):
    sam.fail(0, "stupor")
    with pytest.raises(Refused) as refused:
        sam.act("follow_up", condition="backlash", step="pulled_free")
    assert "step" in refused.value.fields


@pytest.mark.parametrize("rounds", [1, 2])
def test_waking_to_the_horror_is_a_check_for_the_same_loss_or_another_faint(sam, rounds):
    sam.fail(3, "faint", source="Ghoul", secret=True)
    sam.campaign.advance(rounds=rounds)
    entry = sam.take("wake", check=20, backlash="plead")
    assert (sam["points"], backlashes(sam), sam.steps()) == (7, ["faint"], ["wake"])
    assert (sam.only("backlash").secret, sam.only("backlash").cause) == (True, "Ghoul")
    assert entry.causes == ("Ghoul",)


def test_the_check_on_waking_lapses_when_the_clock_moves_on(sam):
    sam.fail(3, "faint")
    sam.campaign.advance(rounds=3)
    assert sam.offers() == []
    with pytest.raises(Refused):
        sam.act("wake")


def test_a_runner_who_is_stopped_rolls_again_once(sam):
    sam.fail(1, "flee")
    sam.take("stopped", backlash="plead")
    assert (backlashes(sam), sam["points"], sam.offers()) == (["flee", "plead"], 12, [])


@pytest.mark.parametrize(
    ("row", "step"), [("freeze", "attacked"), ("rage", "no_rage"), ("frenzy", "no_frenzy")]
)
def test_some_backlashes_give_way_to_a_new_roll(sam, row, step):
    sam.fail(1, row)
    sam.take(step, backlash="plead")
    assert (backlashes(sam), sam["points"]) == (["plead"], 12)


@pytest.mark.parametrize("roll", [4, 24])
def test_screaming_strains_the_voice_for_4d6_plus_10_minutes(sam, roll):
    sam.fail(0, "scream", source="Ghoul", secret=True)
    sam.campaign.advance(rounds=2, rolls={"after_effect_duration": roll})
    voice = sam.only("after_effect")
    assert (voice.left, voice.cause, voice.secret) == ((roll + 10) * MINUTE, "Ghoul", True)


def test_a_scream_can_go_on_until_someone_steps_in(sam):
    sam.fail(0, "scream")
    sam.take("scream_on")
    sam.campaign.advance(rounds=20)
    assert backlashes(sam) == ["scream"]


@pytest.mark.parametrize(
    ("roll", "status", "left"),
    [
        (14, "keeping going", HOUR),
        (13, "gasping, speed 4", HOUR),
        (6, "gasping, speed 4", HOUR),
        (5, "unconscious", 6 * ROUND),
    ],
)
def test_fighting_for_breath_needs_14_and_5_passes_out(sam, roll, status, left):
    sam.fail(0, "breathless")
    sam.take("breathe", save=roll, speed=4, after_effect_duration=6)
    assert (sam.only("backlash").status, sam.only("backlash").left) == (status, left)


def test_sitting_down_stops_the_gasping(sam):
    sam.fail(0, "breathless")
    sam.take("breathe", save=10)
    sam.take("calm_down")
    assert sam.only("backlash").status == "sitting calmly"


def test_lashing_out_ends_1d4_rounds_after_the_horror_is_gone(sam):
    sam.fail(0, "frenzy")
    sam.take("horror_gone", backlash_duration=4)
    assert sam.only("backlash").left == 4 * ROUND


@pytest.mark.parametrize(("roll", "status"), [(14, "standing"), (13, "on the ground")])
def test_staying_standing_needs_an_unmodified_14(sleuth, roll, status):
    sam = sleuth(me_bonus=2)
    sam.fail(0, "vomit")
    sam.take("stay_standing", save=roll)
    assert sam.only("backlash").status == status


def test_a_heart_attack_needs_16_each_round_and_then_aid_within_4d6_rounds(sam):
    sam.fail(0, "heart")
    sam.take("stay_conscious", save=16)
    sam.take("stay_conscious", save=15, after_effect_duration=24)
    assert (sam.only("backlash").left, sam.steps()) == (24 * ROUND, ["revived"])
    sam.take("revived")
    assert sam["conditions"] == []


def test_exertion_costs_1d6_pe_each_time(sam):
    sam.fail(0, "heart")
    sam.take("exert", pe_loss=6)
    sam.take("exert", pe_loss=1)
    assert sam.only("backlash").status == "P.E. −7"


def test_a_collapse_without_aid_calls_for_the_save_against_coma(sam):
    sam.fail(0, "heart")
    sam.take("pe_gone", after_effect_duration=4)
    sam.campaign.advance(rounds=4)
    assert "coma" in sam.only("after_effect").effect


@pytest.mark.parametrize(("roll", "outcome"), [(10, "Goes near it"), (9, "Will not go near it")])
def test_going_near_a_phobia_is_a_save_that_costs_no_points(sleuth, roll, outcome):
    sam = sleuth(me_bonus=2)
    sam.fail(6, "plead", {"temporary": 31})
    (part,) = sam.take("face_phobia", save=roll).parts
    assert (part.headline, sam["points"]) == (outcome, 9)


def test_being_parted_from_a_reliance_brings_another_temporary_insanity(sam):
    sam.fail(6, "plead", {"temporary": 46})
    sam.take("parted", temporary=1)
    assert len(sam.mind.of_kind("temporary_insanity")) == 2
