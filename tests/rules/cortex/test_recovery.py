"""Peace and rest, the Second Wind, intervention and sedatives."""

import pytest

from support.playing import Solo
from witsend import Refused
from witsend.engine.contract import system_of


def john(care="none", stress=9, trauma=4, **stats):
    sam = Solo("cortex", **{"willpower": 6, "intelligence": 10, **stats})
    sam.act("edit", stress=stress, trauma=trauma)
    sam.act("care", kind=care)
    return sam


def damage(sam):
    return sam["stress"], sam["trauma"]


def dose(sam, stress, trauma, hours=4):
    sam.act(
        "sedate",
        die="d6",
        hours=hours,
        rolls={"sedative_stress": stress, "sedative_trauma": trauma},
    )


@pytest.mark.parametrize(
    ("care", "hours", "left"),
    [
        ("none", 100, (9, 4)),
        ("active", 3.9, (6, 4)),
        ("active", 100, (0, 4)),
        ("rest", 3, (3, 4)),
        ("rest", 23.9, (0, 4)),
        ("rest", 24, (0, 3)),
        ("rest", 72, (0, 1)),
    ],
)
def test_peace_sheds_stress_by_the_hour_and_rest_heals_trauma_by_the_day(care, hours, left):
    sam = john(care)
    sam.campaign.advance(hours=hours)
    assert damage(sam) == left


@pytest.mark.parametrize(("care", "trauma"), [("rest", 3), ("active", 4)])
def test_a_day_of_rest_must_be_unbroken(care, trauma):
    sam = john("rest")
    sam.campaign.advance(hours=20)
    sam.act("care", kind=care)
    sam.campaign.advance(hours=4, care={sam.id: {"kind": "rest"}})
    assert sam["trauma"] == trauma


@pytest.mark.parametrize(("roll", "care"), [(7, "rest"), (6, "none")])
def test_new_damage_ends_the_peace(roll, care):
    sam = john("rest")
    sam.act("check", difficulty=7, rolls={"check": roll})
    assert sam["care"] == care


def test_one_long_step_leaves_the_same_mind_as_many_short_ones():
    once, often = john("rest", 14, 9), john("rest", 14, 9)
    for sam in (once, often):
        sam.act("second_wind", rolls={"second_wind": 1})
        dose(sam, 6, 6, hours=5)
    once.campaign.advance(minutes=50 * 120)
    for _ in range(120):
        often.campaign.advance(minutes=50)
    assert once.mind == often.mind
    assert damage(once) == (0, 6)


def test_a_year_of_rest_is_told_in_a_few_lines():
    sam = john("rest", 2, 30)
    texts = [step.text for step in sam.campaign.advance(months=12).parts[0].steps]
    assert texts[:2] == ["Peace sheds 2 Stress.", "Unbroken rest heals 30 Trauma."]
    assert (len(texts), sam["conditions"]) == (5, [])


@pytest.mark.parametrize(("using", "dice"), [(None, "1d10"), ("willpower", "1d6")])
def test_a_second_wind_takes_either_die_off_stress_alone(using, dice):
    sam = john()
    entry = sam.act("second_wind", using=using, rolls={"second_wind": 5})
    assert (damage(sam), entry.parts[0].steps[0].rolls[0].dice) == ((4, 4), dice)


@pytest.mark.parametrize(
    ("action", "given"), [("second_wind", {}), ("intervene", {"outcome": "failure"})]
)
def test_the_daily_recoveries_come_back_at_midnight(action, given):
    sam = john()
    sam.campaign.advance(hours=22)
    sam.act(action, **given)
    sam.campaign.advance(minutes=119)
    with pytest.raises(Refused, match="Today"):
        sam.act(action, **given)
    sam.campaign.advance(minutes=1)
    assert sam.act(action, **given).kind == "action"


def test_a_second_wind_is_offered_only_while_it_can_help():
    def offered(sam):
        book = sam.campaign.book("cortex")
        return [offer.action for offer in system_of(book).offers(sam.mind, book)]

    sam = john()
    assert offered(sam) == ["second_wind"]
    sam.act("second_wind", rolls={"second_wind": 1})
    assert offered(sam) == offered(john(stress=0)) == offered(john(npc=True)) == []


def test_an_npc_has_no_second_wind_but_can_be_helped():
    sam = john(npc=True)
    with pytest.raises(Refused, match="NPC"):
        sam.act("second_wind")
    sam.act("intervene", outcome="success", rolls={"second_wind": 3})
    assert damage(sam) == (6, 1)


@pytest.mark.parametrize("method", ["faith", "so_say_we_all", "skill"])
@pytest.mark.parametrize(("roll", "left"), [(10, (9, 4)), (11, (3, 0))])
def test_an_intervention_that_meets_its_difficulty_heals_both_tracks(method, roll, left):
    sam = john()
    rolls = {"intervention": roll, "second_wind": 6}
    sam.act("intervene", method=method, dice="d8+d6", difficulty="Hard", rolls=rolls)
    assert damage(sam) == left


def test_an_intervention_does_not_use_up_the_second_wind():
    sam = john()
    sam.act("intervene", outcome="success", rolls={"second_wind": 2})
    sam.act("second_wind", rolls={"second_wind": 2})
    assert damage(sam) == (5, 2)


@pytest.mark.parametrize(
    ("action", "given", "field"),
    [
        ("intervene", {"difficulty": 7}, "dice"),
        ("intervene", {"dice": "2d6"}, "difficulty"),
        ("intervene", {"outcome": "success", "method": "bribery"}, "method"),
        ("sedate", {"die": 14, "hours": 1}, "die"),
        ("sedate", {"die": 6, "hours": 0}, "hours"),
    ],
)
def test_bad_help_is_refused_by_its_field(action, given, field):
    with pytest.raises(Refused) as refused:
        john().act(action, **given)
    assert list(refused.value.fields) == [field]


def test_a_sedative_returns_only_what_it_held_off_and_then_rest_resumes():
    sam = john("rest")
    dose(sam, 2, 6)
    sam.campaign.advance(hours=3)
    assert damage(sam) == (7, 0)
    sam.campaign.advance(hours=2)
    assert damage(sam) == (9 - 2, 4)


@pytest.mark.parametrize(
    ("action", "given"), [("second_wind", {}), ("intervene", {"outcome": "success"})]
)
def test_nothing_else_helps_under_a_sedative(action, given):
    sam = john()
    dose(sam, 1, 1)
    with pytest.raises(Refused, match="sedative"):
        sam.act(action, **given)


def test_a_new_dose_replaces_the_old():
    sam = john()
    dose(sam, 6, 3, hours=10)
    dose(sam, 1, 1, hours=2)
    assert (damage(sam), sam["conditions"].count("sedated")) == ((8, 3), 1)
    sam.campaign.advance(hours=2)
    assert (damage(sam), sam.has("sedated")) == ((9, 4), False)


def test_a_sedative_lifts_a_collapse_only_while_it_lasts():
    sam = john(stress=12)
    dose(sam, 1, 1)
    assert sam["conditions"] == ["sedated", "depressed"]
    sam.act("remove_condition", condition="sedated")
    assert sam["conditions"] == ["numb"]


def test_a_sedative_added_by_hand_stops_recovery_and_returns_nothing():
    sam = john("rest")
    sam.act("add_condition", kind="sedated", duration="2 hours")
    sam.campaign.advance(hours=3)
    assert damage(sam) == (7, 4)


def test_relief_reaches_the_damage_that_a_sedative_holds_off():
    sam = Solo("cortex", willpower=8, intelligence=8)
    sam.act("edit", stress=5, trauma=4)
    sam.act("sedate", die=6, hours=2, rolls={"sedative_stress": 3, "sedative_trauma": 4})
    sam.act("give", amount=6)
    sam.campaign.advance(hours=2)
    assert (sam["stress"], sam["trauma"]) == (0, 3)
