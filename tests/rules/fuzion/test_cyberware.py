"""Cyberware, before play and after."""

import pytest

from support.playing import Solo
from witsend import Refused


def john(options=None, **stats):
    return Solo("fuzion", options, will=6, humanity_loss=25, **stats)


@pytest.mark.parametrize(("dial", "permanent"), [(1, 12), (2, 6), (5, 2)])
def test_starting_humanity_loss_is_halved_then_divided_by_the_dial(dial, permanent):
    sam = john({"dial": dial})
    assert (sam["permanent"], sam["temporary"], sam["stress"]) == (permanent, 0, 0)


def test_only_very_recent_implants_bring_stress():
    assert john(recent_implants=True)["stress"] == 6


def test_starting_points_buy_derangements_as_far_as_they_go():
    sam = john()
    sam.act("derange", name="Hums", cost=4, starting=True)
    assert (sam["permanent"], sam["conditions"]) == (2, ["derangement"])
    with pytest.raises(Refused, match="more than the 2 Permanent"):
        sam.act("derange", name="Stares", cost=3, starting=True)


def test_a_starting_derangement_is_not_the_one_that_breaking_calls_for():
    sam = john()
    sam.act("derange", name="Hums", cost=4, starting=True)
    sam.act("edit", temporary=13)
    assert sam["owes_derangement"]


@pytest.mark.parametrize(
    "begin", [lambda sam: sam.act("check", difficulty=5), lambda sam: sam.campaign.end_session()]
)
def test_starting_points_cannot_be_spent_once_play_begins(begin):
    sam = john()
    begin(sam)
    with pytest.raises(Refused, match="before play"):
        sam.act("derange", name="Hums", cost=1, starting=True)


def test_correcting_humanity_loss_corrects_the_starting_points_only_before_play():
    sam = john()
    sam.act("derange", name="Hums", cost=4, starting=True)
    sam.act("edit", humanity_loss=40)
    assert sam["permanent"] == 10 - 4
    sam.campaign.end_session()
    sam.act("edit", humanity_loss=80)
    assert sam["permanent"] == 6


@pytest.mark.parametrize(("counselling", "temporary"), [(0, 12), (5, 7), (20, 0)])
def test_a_later_implant_is_temporary_insanity_less_counselling(counselling, temporary):
    sam = john()
    sam.campaign.end_session()
    sam.act("implant", humanity_loss=12, counselling=counselling)
    assert (sam["temporary"], sam["permanent"]) == (temporary, 6)
