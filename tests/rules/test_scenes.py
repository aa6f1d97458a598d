"""What lasts for the scene, and what a scene's end leaves running."""

import pytest

from support.playing import Solo
from witsend.engine.contract import system_of

SHAKEN = {"fear": 2, "fear_wild": 2, "fright": 5}


def mood(sam):
    book = sam.campaign.book(sam.campaign.state.character(sam.id).system)
    return system_of(book).mood(sam.mind, book), system_of(book).mood_step(sam.mind, book)


@pytest.mark.parametrize("by_hand", [False, True])
def test_shaken_ends_an_hour_after_it_began(by_hand):
    sam = Solo("savage", spirit=6, smarts=6)
    sam.act("add_condition", kind="shaken") if by_hand else sam.act("check", rolls=SHAKEN)
    sam.campaign.advance(minutes=30)
    sam.campaign.advance(minutes=29)
    assert sam.has("shaken")
    sam.campaign.advance(minutes=1)
    assert not sam.has("shaken")


def test_a_week_later_a_light_hit_shakes_and_costs_no_trauma():
    sam = Solo("savage", spirit=6, smarts=6)  # Sanity 5
    sam.act("check", rolls=SHAKEN)
    sam.campaign.advance(weeks=1)
    sam.act("attack", rolls={"attack": 5, "attack_wild": 1, "damage": 5})
    assert (sam["conditions"], sam["trauma"]) == (["shaken"], 0)


def test_shaken_that_the_gm_made_endless_stays():
    sam = Solo("savage", spirit=6, smarts=6)
    sam.act("check", rolls=SHAKEN)
    sam.act("amend_condition", condition="shaken", endless=True)
    sam.campaign.advance(weeks=1)
    sam.campaign.end_scene()
    assert sam.has("shaken")


def test_a_heart_attack_keeps_its_time_for_aid_past_the_scene():
    sam = Solo("palladium", me=12)
    sam.act("check", loss="0/1", rolls={"check": 20, "backlash": 99})
    sam.campaign.end_scene()
    sam.act("follow_up", condition="backlash", step="pe_gone", rolls={"after_effect_duration": 10})
    sam.campaign.end_scene()
    sam.campaign.advance(rounds=9)
    assert [(one.status, one.left) for one in sam.mind.conditions] == [("unconscious", 15)]
    sam.campaign.advance(rounds=1)
    assert [one.name for one in sam.mind.conditions] == ["Danger of death"]


@pytest.mark.parametrize(
    ("game", "inputs", "given"),
    [
        ("palladium", {"me": 12}, {"kind": "backlash", "row": "faint"}),
        ("traveller", {"end": 9}, {"kind": "temporary_insanity"}),
        ("savage", {"spirit": 6, "smarts": 6}, {"kind": "shaken"}),
    ],
)
def test_no_one_who_cannot_act_is_steady(game, inputs, given):
    sam = Solo(game, **inputs)
    assert mood(sam) == ("Steady", 0)
    sam.act("add_condition", **given)
    assert mood(sam) == ("Reeling", 2)
