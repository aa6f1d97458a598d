"""What the party screen and the roll sheet are told, and what players are not."""

import pytest

from witsend.engine.clock import MINUTE
from witsend.players.gauges import gauge

MISS = {"horror": 1, "check": 1}


@pytest.mark.parametrize(("call", "given"), [("advance", {"rounds": 1}), ("end_scene", {})])
def test_a_missed_horror_factor_shows_its_penalties_for_the_round(sam, call, given):
    for _ in range(2):
        (part,) = sam.act("check", horror_factor=10, rolls=MISS).parts
        assert part.gained == ("Initiative lost",)
    for words in ("initiative", "one attack", "cannot defend"):
        assert words in sam.only("horrified").effect
    getattr(sam.campaign, call)(**given)
    assert sam["conditions"] == []


def test_meeting_it_or_a_listed_situation_brings_no_such_penalties(sam):
    sam.act("check", horror_factor=10, rolls={"horror": 10})
    sam.act("check", situation="corpse", rolls={"check": 1})
    assert sam["conditions"] == []


@pytest.mark.parametrize(("points", "share"), [(11, 100), (1, 9.1), (0, 0), (-8, 0)])
def test_the_meter_is_empty_at_zero(sleuth, points, share):
    sam = sleuth(me=10)
    sam.act("edit", points=points)
    (meter,) = sam.ask("meters", sam.mind)
    assert gauge(meter)["share"] == share


@pytest.mark.parametrize(
    ("row", "stops"),
    [
        *((row, True) for row in ("faint", "flee", "freeze", "stupor", "regress")),
        *((row, False) for row in ("scream", "soil", "plead", "rage", "blindness", "heart")),
    ],
)
def test_only_some_backlashes_stop_a_character(sam, row, stops):
    sam.fail(0, row)
    assert sam.ask("stops_acting", sam.only("backlash")) is stops


def test_a_heart_attack_outranks_an_insanity_which_outranks_other_backlashes(sam):
    sam.fail(6, "plead", {"temporary": "tremors"})
    sam.fail(0, "heart")
    ranked = sorted(sam.mind.conditions, key=lambda one: sam.ask("rank", one))
    assert [one.name for one in ranked] == ["Heart attack", "Trembling", "Pleading for mercy"]


def test_the_roll_to_stay_conscious_is_the_players_and_due_once_each_round(sam):
    def due():
        return [(offer.given["step"], offer.players) for offer in sam.offers() if offer.due]

    sam.fail(0, "heart")
    for _ in range(2):
        assert due() == [("stay_conscious", True)]
        sam.take("stay_conscious", save=16)
        assert due() == []
        sam.campaign.advance(rounds=1)


@pytest.mark.parametrize(
    ("table", "roll", "suggestions"),
    [
        ("temporary", 1, "compulsions"),
        ("temporary", 11, "delusions"),
        ("temporary", 31, "fears"),
        ("temporary", 66, None),
        ("prolonged", 1, "fears"),
        ("prolonged", 31, "compulsions"),
        ("prolonged", 56, "delusions"),
        ("prolonged", 71, None),
    ],
)
def test_an_insanity_that_the_source_leaves_open_asks_to_be_named(sam, table, roll, suggestions):
    sam.fail(26, "plead", {table: roll})
    assert sam.ask("suggestions", sam.only(f"{table}_insanity")) == suggestions


@pytest.mark.parametrize(
    ("amount", "conditions"),
    [(5, []), (6, ["temporary_insanity"]), (26, ["temporary_insanity", "prolonged_insanity"])],
)
def test_a_loss_with_no_check_has_the_same_thresholds(sam, amount, conditions):
    sam.act("take", amount=str(amount))
    assert (sam["points"], sam["conditions"]) == (13 - amount, conditions)


def test_relief_stops_at_the_base_and_then_no_recovery_is_due(sam):
    sam.act("take", amount="3")
    sam.campaign.advance(minutes=20)
    assert list(sam.ask("next_due", sam.mind)) == [(40 * MINUTE, "A recovery check")]
    sam.act("give", amount="1d6", rolls={"amount": 6})
    assert (sam["points"], list(sam.ask("next_due", sam.mind))) == (13, [])


def test_neither_the_cap_nor_the_end_of_the_session_gives_away_a_secret_check(sam):
    fails = {"check": 20, "backlash": "plead"}
    for _ in range(2):
        sam.act("check", situation="possession", secret=True, rolls=fails)
    (part,) = sam.act("check", situation="possession", rolls=fails).parts
    assert [step.tone for step in part.steps if "has taken 2" in step.text] == ["secret"]
    assert (sam.campaign.end_session().parts, sam.mind.habits) == ((), ())
