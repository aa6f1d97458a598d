"""Depression, collapse at 0, and Extraordinary Failures."""

import pytest

from support.playing import Solo
from witsend import Refused
from witsend.engine.registry import system_of


def john(**tracked):
    sam = Solo("cortex", willpower=6, intelligence=6)
    sam.act("edit", **tracked)
    return sam


def fail(sam, by, rolls=None, **given):
    return sam.act("check", difficulty=2 + by, rolls={"check": 2, **(rolls or {})}, **given)


@pytest.mark.parametrize(
    ("stress", "conditions"),
    [(6, []), (7, ["depressed"]), (11, ["depressed"]), (12, ["numb"]), (20, ["numb"])],
)
def test_below_half_is_depressed_and_at_zero_numb_takes_its_place(stress, conditions):
    sam = john(stress=stress)
    assert (sam["remaining"], sam["conditions"]) == (12 - stress, conditions)


@pytest.mark.parametrize(
    ("stress", "words"), [(7, "−2 skill steps"), (7, "Plot Points"), (12, "−3 skill steps")]
)
def test_a_condition_states_its_penalty(stress, words):
    assert words in john(stress=stress).mind.conditions[0].effect


@pytest.mark.parametrize("kind", ["numb", "catatonic", "mad"])
@pytest.mark.parametrize("asked", [True, False])
def test_the_gm_chooses_the_collapse_and_it_ends_above_zero(kind, asked):
    sam = john(stress=10)
    fail(sam, 2, **({"rolls": {"collapse": kind}} if asked else {"collapse": kind}))
    assert sam["conditions"] == [kind]
    sam.act("give", amount=1)
    assert sam["conditions"] == ["depressed"]


def test_further_damage_can_add_worse_but_never_eases():
    sam = john(stress=12)
    seen = []
    for kind in ("numb", "catatonic", "numb", "catatonic", "mad"):
        fail(sam, 1, collapse=kind)
        seen.append(" ".join(sam["conditions"]))
    assert seen == ["numb", "catatonic", "catatonic", "catatonic", "catatonic mad"]


def test_a_pass_at_zero_brings_nothing_worse():
    sam = john(stress=12)
    sam.act("check", difficulty=3, collapse="mad", rolls={"check": 3})
    assert sam["conditions"] == ["numb"]


def test_numb_can_be_ruled_worse_in_one_tap_and_keeps_its_cause():
    sam = john(stress=10)
    fail(sam, 2, source="The well", secret=True)
    book = sam.campaign.book("cortex")
    offer = next(
        o for o in system_of(book).offers(sam.mind, book) if o.label == "Catatonic instead"
    )
    sam.act(offer.action, **offer.given)
    (condition,) = sam.mind.conditions
    assert (condition.kind, condition.cause, condition.secret) == ("catatonic", "The well", True)


def test_no_one_collapses_above_zero():
    with pytest.raises(Refused, match="0 Mental Health"):
        john(stress=11).act("collapse", kind="mad")


@pytest.mark.parametrize(
    ("by", "fallout", "left"),
    [
        (7, "both", []),
        (8, None, []),
        (8, "neither", []),
        (8, "madness", ["catatonic"]),
        (8, "complication", ["complication"]),
        (8, "both", ["catatonic", "complication"]),
    ],
)
def test_failing_by_eight_may_leave_what_healing_does_not_end(by, fallout, left):
    sam = john()
    fail(sam, by, {"fallout": fallout} if fallout else {})
    sam.act("edit", stress=0, trauma=0)
    assert sam["conditions"] == left


def test_added_damage_does_not_make_a_failure_extraordinary():
    sam = john()
    fail(sam, 5, damage=4, fallout="both")
    assert sam["conditions"] == ["depressed"]


def test_lasting_madness_outlives_the_madness_of_collapse():
    sam = john()
    fail(sam, 12, fallout="madness", madness="mad", collapse="mad")
    assert sam["conditions"] == ["mad", "mad"]
    sam.act("edit", stress=0, trauma=0)
    assert sam["conditions"] == ["mad"]


@pytest.mark.parametrize("name", ["Paranoid", "Anger Issues", "Combat Paralysis", "Unstable"])
def test_the_sources_four_complications_are_offered(name):
    sam = john()
    fail(sam, 8, {"complication": name.lower().replace(" ", "_")}, fallout="complication")
    assert f"the {name} Complication" in sam.mind.of_kind("complication")[0].effect


def test_a_complication_can_be_the_gms_own():
    sam = john()
    fail(sam, 8, fallout="complication", complication="Fear of water")
    assert sam.mind.of_kind("complication")[0].name == "Fear of water"


def test_madness_added_by_hand_is_left_alone():
    sam = john()
    sam.act("add_condition", kind="catatonic")
    sam.act("edit", stress=12)
    sam.act("edit", stress=0)
    assert sam["conditions"] == ["catatonic"]


@pytest.mark.parametrize(
    ("by", "risks"),
    [(6, []), (7, ["Depressed"]), (12, ["Numb", "Extraordinary Failure"])],
)
def test_the_odds_are_told_of_conditions_and_extraordinary_failure(by, risks):
    sam = john()
    book, before = sam.campaign.book("cortex"), sam.mind
    fail(sam, by)
    assert list(system_of(book).risks(before, sam.mind, book)) == risks
