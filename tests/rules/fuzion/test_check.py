"""Sanity, the Breaking Point and the Horror Check."""

import pytest

from support.playing import Solo
from witsend import Campaign, Refused
from witsend.engine.contract import system_of
from witsend.systems.fuzion.check import Check


def john(options=None, **stats):
    return Solo("fuzion", options, **{"will": 6, **stats})


@pytest.mark.parametrize(("will", "sanity", "breaks"), [(1, 10, 2), (6, 60, 12), (10, 100, 20)])
def test_sanity_is_ten_times_will_and_breaks_at_a_fifth(will, sanity, breaks):
    sam = john(will=will)
    assert (sam["sanity"], sam["breaking_point"]) == (sanity, breaks)


@pytest.mark.parametrize("now", [2, 9])
def test_changed_will_moves_adjusted_sanity_but_not_the_breaking_point(now):
    sam = john()
    sam.act("edit", will_now=now)
    assert (sam["adjusted_sanity"], sam["sanity"], sam["breaking_point"]) == (now * 10, 60, 12)


def test_will_now_follows_a_corrected_will_unless_it_is_suppressed():
    sam = john()
    sam.act("edit", will=7)
    assert sam["will_now"] == 7
    sam.act("edit", will_now=3)
    sam.act("edit", will=8)
    assert sam["will_now"] == 3


@pytest.mark.parametrize(("roll", "points"), [(10, 0), (9, 0), (8, 1), (4, 5)])
def test_the_margin_of_failure_is_temporary_insanity_and_a_tie_passes(roll, points):
    sam = john()
    entry = sam.act("check", difficulty=15, rolls={"check": roll})
    assert (sam["temporary"], sam["stress"], entry.parts[0].held) == (points, 0, not points)


def test_the_gm_may_deal_stress_instead():
    sam = john()
    sam.act("check", difficulty=20, harm="Stress", rolls={"check": 10})
    assert (sam["temporary"], sam["stress"]) == (0, 4)


def test_the_roll_takes_current_will_and_any_bonus():
    sam = john()
    sam.act("edit", will_now=2)
    sam.act("check", difficulty=20, bonus="−3", rolls={"check": 10})
    assert sam["temporary"] == 11


@pytest.mark.parametrize(
    ("dice", "roll", "critical", "total"),
    [
        ("3d6", 18, 7, 25),
        ("3d6", 17, 7, 17),
        ("3d6", 3, 12, -9),
        ("3d6", 4, 12, 4),
        ("1d10", 10, 10, 20),
        ("1d10", 1, 4, -3),
        ("1d10", 3, 4, 3),
    ],
)
def test_the_best_roll_adds_the_critical_and_the_worst_subtracts_it(dice, roll, critical, total):
    sam = john({"dice": dice})
    sam.act("check", difficulty=40, rolls={"check": roll, "critical": critical})
    assert sam["temporary"] == 40 - 6 - total


def test_a_best_roll_that_has_passed_is_not_rolled_on():
    steps = john().act("check", difficulty=15, rolls={"check": 18}).parts[0].steps
    assert [rolled.dice for step in steps for rolled in step.rolls] == ["3d6"]


def test_the_story_gives_the_reason_for_every_number():
    sam = john(intelligence=4)
    entry = sam.act(
        "check",
        situation="first_kill",
        modifiers=["messy"],
        reasoned=True,
        bonus=1,
        rolls={"check": 15},
    )
    assert [step.text for step in entry.parts[0].steps] == [
        "Difficulty 26: The first life they ever take 25; A gruesome end +5; INT −4.",
        "Roll 15, WILL +6, bonus +1: 22 against 26, failed by 4.",
        "That is 4 Temporary Insanity, making 4 against a Breaking Point of 12.",
    ]


def test_a_second_mortality_check_in_a_game_session_gets_a_reminder():
    sam = john()

    def reminded():
        return "reminder" in sam.act("check", situation="wounded", rolls={"check": 12}).words()

    assert [reminded(), reminded()] == [False, True]
    sam.campaign.end_session()
    assert not reminded()


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({}, "difficulty"),
        ({"difficulty": "hard"}, "difficulty"),
        ({"difficulty": 10, "situation": "corpse"}, "difficulty"),
        ({"situation": "picnic"}, "situation"),
        ({"situation": "corpse", "modifiers": ["picnic"]}, "modifiers"),
        ({"situation": "corpse", "modifiers": ["friend", "beloved"]}, "modifiers"),
        ({"situation": "uncanny", "modifiers": ["outer_god"], "entity": "supernatural"}, "entity"),
        ({"situation": "light_fire", "training": "intelligence"}, "training"),
        ({"situation": "close_kill", "reasoned": True}, "reasoned"),
        ({"difficulty": 10, "harm": "wounds"}, "harm"),
    ],
)
def test_a_bad_check_is_refused_by_its_field_and_changes_nothing(given, field):
    sam = john()
    before = sam.mind
    with pytest.raises(Refused) as refused:
        sam.act("check", **given)
    assert (list(refused.value.fields), sam.mind) == ([field], before)


def test_no_pool_outgrows_the_save():
    sam = john({"dial": 1})
    sam.act("edit", temporary=9_999, permanent=9_999, stress=9_999)
    sam.act("check", difficulty=999)
    sam.act("check", difficulty=999, harm="stress")
    sam.act("implant", humanity_loss=9_999)
    sam.act("derange", name="Voices")
    sam.campaign.end_session()
    assert Campaign.load(sam.campaign.export()).sheet(sam.id)["permanent"] == 9_999


def test_the_odds_are_told_of_stress_the_breaking_point_and_the_end():
    sam = john()
    sam.act("edit", temporary=12, permanent=53)
    book, before = sam.campaign.book("fuzion"), sam.mind

    def after(**changes):
        mind = before.model_copy(update=changes)
        return system_of(book).loss(before, mind, book), list(
            system_of(book).risks(before, mind, book)
        )

    assert after(stress=5) == (5, [])
    assert after(temporary=13) == (1, ["Past the Breaking Point"])
    assert after(temporary=14) == (2, ["Past the Breaking Point", "Facing irrevocable insanity"])


@pytest.mark.parametrize(
    ("needed", "words"),
    [
        (-9, "cannot fail"),
        (-8, "fails only on a natural 3"),
        (4, "fails only on a natural 3"),
        (5, "needs 5 on 3d6"),
        (30, "needs 30 on 3d6 and a critical"),
        (31, "cannot pass"),
    ],
)
def test_the_prospect_of_a_check_allows_for_criticals(needed, words):
    sam = john()
    check = Check(difficulty=20 + needed, bonus=14)
    assert check.prospect(sam.mind, sam.campaign.book("fuzion")) == words
