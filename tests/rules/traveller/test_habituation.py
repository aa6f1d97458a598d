"""Getting used to a horror."""

import pytest

from witsend.engine.registry import system_of


def meet(sam, check=100, loss=5, source="Death", **given):
    """What one meeting at 1/1d6 costs."""
    before = sam["sanity"]
    sam.act("check", loss="1/1d6", source=source, rolls={"check": check, "loss": loss}, **given)
    return before - sam["sanity"]


@pytest.mark.parametrize(("roll", "half"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_the_second_and_third_failures_cost_half_and_the_fourth_has_no_check(sam, roll, half):
    assert [meet(sam, loss=roll) for _ in range(5)] == [roll, half, half, 0, 0]


def test_only_the_first_pass_costs_anything(sam):
    assert [meet(sam, check=1) for _ in range(3)] == [1, 0, 0]


def test_the_halved_loss_is_the_one_that_counts_for_a_trauma(sam):
    meet(sam, check=1)
    meet(sam, loss=6)
    assert sam["conditions"] == []


def test_each_source_is_counted_apart_whatever_its_letter_case(sam):
    sources = ["Ghoul", " ghoul ", "Ghost", "", ""]
    assert [meet(sam, source=source) for source in sources] == [5, 3, 5, 5, 5]


def test_a_situation_is_its_own_source(sam):
    for _ in range(2):
        sam.act("check", situation="violent_death", rolls={"check": 1})
    assert sam["sanity"] == 69


def test_a_fresh_meeting_starts_the_count_anew(sam):
    sam.act("habituate", source="Death", count=3)
    assert [meet(sam), meet(sam, fresh=True), meet(sam)] == [0, 5, 3]


def test_a_phobia_forces_the_full_check_and_is_not_a_meeting(sam):
    assert [meet(sam, phobia=10), meet(sam), meet(sam), meet(sam)] == [5, 5, 3, 3]
    assert [meet(sam), meet(sam, phobia=20)] == [0, 5]


def test_a_character_unmoved_by_a_source_is_left_out_of_its_checks(sam):
    sam.act("unmoved", source="Death")
    assert [meet(sam), meet(sam, fresh=True), meet(sam, source="Ghoul")] == [0, 0, 5]
    sam.act("unmoved", source="Death", unmoved=False)
    assert meet(sam) == 5


def test_an_unmoved_character_is_not_told_that_the_horror_is_fresh(sam):
    sam.act("unmoved", source="Death")
    (part,) = sam.fail(1, source="Death", fresh=True).parts
    assert not any("fresh" in step.text for step in part.steps)


def test_the_form_says_what_the_next_meeting_asks(sam):
    book, outlooks = sam.campaign.book("traveller"), []
    check = system_of(book).actions["check"].parse({"loss": "0/0", "source": "Death"})
    for _ in range(4):
        outlooks.append(check.outlook(sam.mind, book))
        sam.fail(0, source="Death")
    met = "Needs 70 or less (met before)"
    assert outlooks == ["Needs 70 or less", met, met, "Used to it: no check"]
