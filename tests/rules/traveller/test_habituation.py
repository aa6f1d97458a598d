"""Getting used to a horror."""

import pytest

from witsend.engine.contract import system_of


def meet(sam, check=100, loss=5, source="Death", **given):
    """What one meeting at 1/1d6 costs, in a scene of its own."""
    sam.campaign.end_scene()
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
        sam.campaign.end_scene()
    met = "Needs 70 or less (met before)"
    assert outlooks == ["Needs 70 or less", met, met, "Used to it: no check"]


def test_checks_in_one_fight_are_one_meeting(sam):
    for _ in range(5):
        sam.fail(2, source="Ghoul")
        sam.campaign.advance(rounds=1)
    assert (sam["sanity"], sam.mind.count("Ghoul")) == (70 - 2 - 4 * 1, 1)


@pytest.mark.parametrize(
    ("call", "given", "meetings"),
    [
        ("advance", {"minutes": 59}, 1),
        ("advance", {"minutes": 60}, 2),
        ("end_scene", {}, 2),
        ("end_session", {}, 2),
    ],
)
def test_a_new_meeting_needs_a_new_scene_session_or_hour(sam, call, given, meetings):
    sam.fail(0, source="Ghoul")
    getattr(sam.campaign, call)(**given)
    sam.fail(0, source="Ghoul")
    assert sam.mind.count("Ghoul") == meetings


def test_the_hour_runs_from_the_last_check_that_counted(sam):
    for _ in range(3):
        sam.fail(0, source="Ghoul")
        sam.campaign.advance(minutes=40)
    assert sam.mind.count("Ghoul") == 2


def test_a_worse_shock_is_taken_in_full_and_starts_the_count_anew(sam):
    assert [meet(sam) for _ in range(4)] == [5, 3, 3, 0]
    sam.act("check", loss="2/2d10", source="Death", rolls={"check": 100, "loss": 14})
    assert (sam["sanity"], sam.mind.count("Death")) == (70 - 11 - 14, 1)
    assert meet(sam) == 3  # a milder one is softened, and does not lower the measure
    sam.act("check", loss="2/2d10", source="Death", rolls={"check": 100, "loss": 14})
    assert sam["sanity"] == 45 - 3 - 7


def test_a_count_corrected_by_hand_keeps_its_worst_shock(sam):
    meet(sam, check=1)
    sam.act("habituate", source="Death", count=3)
    sam.fail(7, source="Death")
    assert sam["sanity"] == 69 - 7


def test_a_first_death_seen_does_not_soften_an_acquaintances(sam):
    for situation in ("violent_death", "acquaintance_killed"):
        sam.act("check", situation=situation, rolls={"check": 100, "loss": 3})
    assert sam["sanity"] == 64


def test_a_phobia_with_no_penalty_still_forces_the_full_check(sam):
    sam.act("habituate", source="Death", count=3)
    assert [meet(sam, check=70, phobia=0), meet(sam, check=71, phobia=0)] == [1, 5]
    assert sam.mind.count("Death") == 3


def test_being_unmoved_by_a_listed_situation_holds_whatever_the_horror_is_called(sam):
    sam.act("unmoved", source=sam.campaign.book("traveller").names("situations")["corpse"])
    sam.act("check", situation="corpse", source="The purser", rolls={"check": 100})
    assert sam["sanity"] == 70


@pytest.mark.parametrize(("meetings", "check"), [(1, 1), (1, 100), (3, 100)])
def test_an_open_check_does_not_give_away_an_earlier_secret_one(sam, meetings, check):
    for _ in range(meetings):
        sam.act("check", situation="corpse", secret=True, rolls={"check": 1})
        sam.campaign.end_scene()
    (part,) = sam.act("check", situation="corpse", rolls={"check": check}).parts
    told = {step.tone for step in part.steps if "have met" in step.text}
    assert (told, "Used" in part.headline) == ({"secret"}, False)
