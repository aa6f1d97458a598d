"""Depression, collapse at 0, and Extraordinary Failures."""

import pytest

from support.agreement import assert_play_agrees_with_odds
from support.playing import Solo
from witsend import Refused
from witsend.engine.contract import system_of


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


@pytest.mark.parametrize(("rolls", "kind"), [({}, "catatonic"), ({"madness": "mad"}, "mad")])
def test_an_extraordinary_failures_madness_is_catatonia_unless_the_gm_picks_mad(rolls, kind):
    sam = john()
    entry = fail(sam, 12, {"fallout": "madness", **rolls})
    sam.act("give", amount=12)
    assert (sam["conditions"], entry.parts[0].headline) == ([kind], kind.title())


def sedate(sam, roll=4):
    sam.act("sedate", die=6, hours=1, rolls={"sedative_stress": roll, "sedative_trauma": roll})


@pytest.mark.parametrize("kinds", [["numb"], ["catatonic"], ["mad"], ["catatonic", "mad"]])
@pytest.mark.parametrize("doses", [1, 2])
def test_the_collapse_returns_in_its_own_form_when_a_sedative_wears_off(kinds, doses):
    sam = john(stress=11)
    for kind in kinds:
        fail(sam, 2, collapse=kind, source="The well", secret=True)
    for _ in range(doses):
        sedate(sam)
        assert not sam.mind.of_kind(*kinds)
    sam.campaign.advance(hours=1)
    marks = [(one.kind, one.cause, one.secret) for one in sam.mind.conditions]
    assert marks == [(kind, "The well", True) for kind in kinds]
    sam.act("give", amount=20)
    assert sam["conditions"] == []


def test_a_collapse_that_returns_keeps_the_gms_words():
    sam = john(stress=11)
    fail(sam, 2, collapse="mad")
    sam.act("amend_condition", condition="mad", name="Digs", effect="All night.", note="For bones")
    sedate(sam)
    sam.campaign.advance(hours=1)
    (mad,) = sam.mind.conditions
    assert (mad.name, mad.effect, mad.note) == ("Digs", "All night.", "For bones")
    assert mad.printed.name == "Mad"


def test_it_does_not_return_if_the_damage_that_returns_leaves_them_above_zero():
    sam = john(stress=11)
    fail(sam, 1, collapse="catatonic")
    sedate(sam)
    sam.act("give", amount=1)
    sam.campaign.advance(hours=1)
    assert (sam["remaining"], sam["conditions"]) == (1, ["depressed"])


def test_the_catatonic_take_no_second_wind_but_an_intervention_reaches_them():
    sam = john(stress=11)
    fail(sam, 1, collapse="catatonic")
    with pytest.raises(Refused, match="catatonic"):
        sam.act("second_wind")
    sam.act("intervene", outcome="success", rolls={"second_wind": 1})
    assert sam["conditions"] == ["depressed"]


@pytest.mark.parametrize("kind", ["numb", "catatonic"])
def test_a_collapse_with_a_length_set_by_hand_outlasts_recovery(kind):
    sam = john(stress=11)
    fail(sam, 1, collapse=kind)
    sam.act("amend_condition", condition=kind, duration="3 days")
    sam.act("give", amount=12)
    assert sam["conditions"] == [kind]
    sam.campaign.advance(days=3)
    assert sam["conditions"] == []


def test_damage_taken_without_a_check_is_split_breaks_the_peace_and_can_collapse():
    sam = john()
    sam.act("care", kind="rest")
    sam.act("take", amount=13, rolls={"collapse": "mad"})
    assert (sam["stress"], sam["trauma"], sam["care"]) == (7, 6, "none")
    assert sam["conditions"] == ["mad"]
    sam.act("give", amount=9)
    assert (sam["stress"], sam["trauma"], sam["conditions"]) == (0, 4, [])


@pytest.mark.parametrize("successes", [1, 2])
def test_no_open_step_tells_of_desensitization_from_a_secret_check(successes):
    sam = john()
    for _ in range(successes):
        sam.act("check", difficulty=3, source="Murder", secret=True, rolls={"check": 12})
    (part,) = sam.act("check", difficulty=3, source="Murder", rolls={"check": 12}).parts
    assert "desensitized" not in " ".join(s.text for s in part.steps if s.tone != "secret")
    assert part.headline != "Immune"


@pytest.mark.parametrize(
    ("action", "given"), [("check", {"difficulty": 14}), ("take", {"amount": "2d6"})]
)
def test_play_agrees_with_the_odds(action, given):
    decisions = {"fallout": "both", "collapse": "mad"}
    assert_play_agrees_with_odds(john(stress=4), action, given, decisions, ["remaining"])
