"""Recovery, month by month."""

import pytest

from witsend import Refused

TREATMENT = {4: 2, 7: 2, 8: 3, 11: 3, 12: 4, 14: 4, 15: 6, 20: 6}
DICE = [({"kind": "retreat"}, 1, 3), ({"kind": "tavrchedl"}, 2, 12)]
DICE += [({"kind": "treatment", "tech_level": tl}, 1, most) for tl, most in TREATMENT.items()]


@pytest.mark.parametrize(("care", "least", "most"), DICE)
def test_each_full_month_of_care_restores_its_dice(sam, care, least, most):
    sam.fail(20)
    sam.act("care", **care)
    sam.campaign.advance(days=89, rolls={"recovery": [least, most, most]})
    assert sam["sanity"] == 50 + least + most
    with pytest.raises(Refused):
        sam.campaign.advance(days=1, rolls={"recovery": most + 1})


@pytest.mark.parametrize(
    ("care", "sanity"),
    [({"kind": "none"}, 50), ({"kind": "rest"}, 53), ({"kind": "treatment", "tech_level": 3}, 50)],
)
def test_rest_restores_one_a_month_and_primitive_treatment_nothing(sam, care, sanity):
    sam.fail(20)
    sam.campaign.advance(months=3, care={sam.id: care})
    assert sam["sanity"] == sanity


def test_the_oldest_loss_heals_first_and_never_past_the_maximum(sam):
    sam.fail(2, source="Ghoul")
    sam.fail(3, source="Hulk")
    sam.campaign.advance(months=3, care={sam.id: {"kind": "rest"}})
    assert sam.lines() == [("Ghoul", 2, 2), ("Hulk", 3, 1)]
    sam.campaign.advance(months=12)
    assert sam["sanity"] == 70


@pytest.mark.parametrize(("kind", "sanity"), [("rest", 66), ("retreat", 66), ("treatment", 67)])
def test_a_new_loss_restarts_a_month_of_rest_or_retreat(sam, kind, sanity):
    sam.fail(3)
    sam.campaign.advance(days=20, care={sam.id: {"kind": kind}})
    sam.fail(1)
    sam.campaign.advance(days=20, rolls={"recovery": 1})
    assert sam["sanity"] == sanity


@pytest.mark.parametrize(("kind", "sanity"), [("rest", 68), ("retreat", 67)])
def test_only_a_change_of_care_restarts_the_month(sam, kind, sanity):
    sam.fail(3)
    sam.campaign.advance(days=20, care={sam.id: {"kind": "rest"}})
    sam.campaign.advance(days=20, care={sam.id: {"kind": kind}})
    assert sam["sanity"] == sanity


@pytest.mark.parametrize(
    ("kind", "sanity"), [("rest", 0), ("retreat", 0), ("treatment", 2), ("tavrchedl", 2)]
)
def test_at_zero_only_treatment_helps(sam, kind, sanity):
    sam.fail(99)
    sam.campaign.advance(months=1, care={sam.id: {"kind": kind}}, rolls={"recovery": 2})
    assert (sam["sanity"], sam.has("insane")) == (sanity, sanity == 0)


def test_treatment_starts_from_zero_even_after_the_maximum_has_dropped(sam):
    sam.fail(70)
    sam.act("edit", end=6)
    sam.campaign.advance(months=1, care={sam.id: {"kind": "treatment"}}, rolls={"recovery": 2})
    assert sam["sanity"] == 2


@pytest.mark.parametrize(("scars", "sanity"), [(False, 70), (True, 66)])
def test_with_lasting_scars_the_least_cost_of_a_pass_never_heals(spacer, scars, sanity):
    sam = spacer({"lasting_scars": scars})
    for loss in ("1/1d6+1", "0/1d6", "2/2d10", "1d10/1d100"):
        sam.act("check", loss=loss, rolls={"check": 100, "loss": 5})
    sam.campaign.advance(months=36, care={sam.id: {"kind": "rest"}})
    assert sam["sanity"] == sanity


@pytest.mark.parametrize("kind", ["rest", "retreat", "treatment", "tavrchedl"])
def test_one_long_step_equals_many_short_ones(spacer, kind):
    minds = []
    for steps in ([364], [7] * 52):
        sam = spacer()
        sam.fail(45)
        sam.act("care", kind=kind)
        for days in steps:
            sam.campaign.advance(days=days, rolls={"recovery": [2] * 12})
        minds.append(sam.mind)
    assert minds[0] == minds[1]


@pytest.mark.parametrize("kind", ["rest", "retreat"])
def test_even_a_check_that_costs_nothing_restarts_a_month_of_rest(sam, kind):
    sam.fail(3)
    sam.campaign.advance(days=29, care={sam.id: {"kind": kind}})
    assert sam.holds(1)
    sam.campaign.advance(days=29, rolls={"recovery": 1})
    assert sam["sanity"] == 67
    sam.campaign.advance(days=1, rolls={"recovery": 1})
    assert sam["sanity"] == 68


@pytest.mark.parametrize(
    ("amount", "conditions"), [(3, []), (4, ["trauma"]), (8, ["trauma", "temporary_insanity"])]
)
def test_a_loss_with_no_check_has_the_same_thresholds(sam, amount, conditions):
    sam.act("take", amount=str(amount))
    assert (sam["sanity"], sam["conditions"]) == (70 - amount, conditions)


@pytest.mark.parametrize(("scars", "sanity"), [(False, 70), (True, 69)])
def test_relief_heals_what_can_heal(spacer, scars, sanity):
    sam = spacer({"lasting_scars": scars})
    sam.act("check", loss="1/3", rolls={"check": 100})
    sam.act("give", amount="1d6", rolls={"amount": 6})
    assert sam["sanity"] == sanity


def test_the_next_recovery_is_due_only_while_care_can_restore_something(sam):
    sam.campaign.advance(days=10, care={sam.id: {"kind": "treatment"}})
    assert sam.due() == []
    sam.fail(3)
    assert sam.due() == [(20, "A month's recovery")]
    sam.act("care", kind="treatment", tech_level=3)
    assert sam.due() == []
