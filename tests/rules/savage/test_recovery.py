"""Recovering from Shaken, and healing Trauma."""

import pytest

from support.savage import FAILED, HIT, survivor
from witsend import Refused
from witsend.engine.contract import system_of


def shaken(**inputs):
    sam = survivor(**inputs)
    sam.act("check", rolls=FAILED | {"fright": 5})
    return sam


def traumatized(trauma):
    sam = survivor()
    sam.act("edit", trauma=trauma)
    return sam


def offers(sam):
    book = sam.campaign.book("savage")
    return {offer.label: offer for offer in system_of(book).offers(sam.mind, book)}


@pytest.mark.parametrize(("trauma", "roll", "still"), [(0, 3, False), (0, 2, True), (2, 4, True)])
def test_a_spirit_roll_ends_shaken(trauma, roll, still):
    sam = shaken()
    sam.act("edit", trauma=trauma)
    sam.act("recover", rolls={"recover": roll, "recover_wild": 1})
    assert (sam.has("shaken"), sam["bennies"]) == (still, 3)


def test_a_1_on_that_roll_reminds_the_gm_of_the_attack():
    entry = shaken().act("recover", rolls={"recover": 1, "recover_wild": 5})
    assert "may call for a Sanity attack" in entry.words()


def test_a_benny_ends_shaken_in_one_tap():
    sam = shaken()
    offer = offers(sam)["Spend a Benny"]
    sam.act(offer.action, **offer.given)
    assert (sam["conditions"], sam["bennies"], offers(sam)) == ([], 2, {})


def test_without_a_benny_only_the_roll_is_offered():
    sam = shaken(bennies=0)
    assert list(offers(sam)) == ["Roll to recover"]
    with pytest.raises(Refused, match="no Bennies"):
        sam.act("recover", benny=True)


def test_only_the_shaken_recover():
    with pytest.raises(Refused, match="not Shaken"):
        survivor().act("recover", benny=True)


def test_the_scene_ends_shaken_even_if_it_was_added_by_hand():
    sam = survivor()
    sam.act("add_condition", kind="shaken")
    sam.campaign.end_session()
    assert sam.has("shaken")
    sam.campaign.end_scene()
    assert not sam.has("shaken")


@pytest.mark.parametrize(("roll", "left"), [(5, 3), (6, 2), (9, 2), (10, 1), (30, 1)])
def test_every_five_days_a_spirit_roll_heals_one_trauma_or_two_with_a_raise(roll, left):
    sam, rolls = traumatized(3), {"healing": roll, "healing_wild": 1}
    sam.campaign.advance(days=4, hours=23, rolls=rolls)
    assert sam["trauma"] == 3
    sam.campaign.advance(hours=1, rolls=rolls)
    assert sam["trauma"] == left


def test_each_roll_to_heal_takes_only_the_trauma_that_is_left():
    sam = traumatized(3)
    sam.campaign.advance(days=15, rolls={"healing": [6, 5, 4], "healing_wild": [1, 1, 1]})
    assert sam["trauma"] == 0


def test_the_five_days_count_from_the_first_trauma():
    sam, rolls = survivor(), {"healing": 7, "healing_wild": 1}
    sam.campaign.advance(days=4)
    sam.act("check", rolls=HIT | {"damage": 10})
    sam.campaign.advance(days=4, rolls=rolls)
    sam.act("check", rolls=HIT | {"damage": 10})
    assert sam["trauma"] == 2
    sam.campaign.advance(days=1, rolls=rolls)
    assert sam["trauma"] == 1


def test_a_year_of_healing_is_one_line():
    rolls = {"healing": [2, 10, 7], "healing_wild": [1, 1, 1]}
    steps = traumatized(3).campaign.advance(months=12, rolls=rolls).parts[0].steps
    assert [step.text for step in steps] == ["Spirit rolls to heal: 3. Trauma healed: 3."]


def test_treatment_removes_no_more_trauma_than_there_is():
    sam = traumatized(2)
    with pytest.raises(Refused, match="they have 2 Trauma"):
        sam.act("treat", levels=3)
    sam.act("treat", levels=2)
    assert sam["trauma"] == 0
