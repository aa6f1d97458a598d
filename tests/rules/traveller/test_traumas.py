"""Suppressing a trauma, ending it by treatment, and how conditions rank."""

import pytest

TREATMENT = {"kind": "treatment", "tech_level": 15}


def status(sam):
    return sam.mind.of_kind("trauma")[0].status


def test_a_suppression_wears_off_after_thirty_days_and_can_be_renewed(sam):
    sam.fail(4)
    for _ in range(2):
        sam.act("suppress", condition="trauma")
        sam.campaign.advance(days=29)
        assert (status(sam), sam.due()) == ("suppressed", [(1, "A suppressed trauma returns")])
        sam.campaign.advance(days=1)
        assert (status(sam), sam["conditions"]) == ("", ["trauma"])


def test_six_months_of_treatment_offer_to_end_a_trauma(sam):
    sam.fail(4)
    sam.campaign.advance(days=179, care={sam.id: TREATMENT})
    assert (sam.offered(), sam.due()) == (["suppress"], [(1, "Treatment can end a trauma")])
    sam.campaign.advance(days=1)
    assert (sam.offered(), sam["conditions"]) == (["cure", "suppress"], ["trauma"])
    sam.act("cure", condition="trauma")
    assert (sam["conditions"], sam.mind.trauma_care) == ([], ())


def test_each_trauma_counts_its_own_months(sam):
    for _ in range(2):
        sam.fail(4)
        sam.campaign.advance(months=3, care={sam.id: TREATMENT})
    assert sam.offered() == ["cure", "suppress", "suppress"]


@pytest.mark.parametrize(
    "care", [{"kind": "rest"}, {"kind": "retreat"}, {"kind": "treatment", "tech_level": 3}]
)
def test_rest_and_primitive_treatment_never_end_one(sam, care):
    sam.fail(4)
    sam.campaign.advance(months=24, care={sam.id: care})
    assert sam.offered() == ["suppress"]


def test_insanity_ranks_first_and_stops_a_character_and_only_a_trauma_needs_naming(sam):
    sam.fail(70)
    ranked = sorted(sam.mind.conditions, key=lambda one: sam.ask("rank", one))
    assert [(c.kind, sam.ask("stops_acting", c), sam.ask("suggestions", c)) for c in ranked] == [
        ("insane", True, None),
        ("temporary_insanity", True, None),
        ("imbalanced", False, None),
        ("trauma", False, "traumas"),
    ]


def test_a_length_set_by_hand_outlasts_the_threshold(sam):
    sam.act("edit", sanity=39)
    sam.act("amend_condition", condition="imbalanced", duration="3 days")
    sam.act("give", amount="5")
    sam.campaign.advance(days=2)
    assert (sam["sanity"], sam["conditions"]) == (44, ["imbalanced"])
