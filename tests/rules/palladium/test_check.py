"""The Horror Factor, the Sanity check, the loss and its cap."""

import pytest

from witsend import Refused

# Each row: the cost of a pass, how many dice a failure rolls, their highest sum, and the flat part.
FACTORS = {
    18: (2, 2, 8, 1),
    17: (2, 2, 8, 0),
    16: (1, 2, 8, 0),
    15: (1, 1, 6, 1),
    14: (1, 1, 6, 1),
    13: (1, 1, 6, 0),
    12: (1, 1, 6, 0),
    11: (0, 1, 6, -1),
    10: (0, 1, 4, 1),
    9: (0, 1, 4, 1),
    8: (0, 1, 4, 0),
    7: (0, 1, 4, 0),
    6: (0, 1, 4, -1),
    5: (0, 0, 0, 1),
}
SITUATIONS = {
    "corpse": (0, 0, 0, 1),
    "possession": (0, 0, 0, 1),
    "blood": (0, 1, 2, 0),
    "altar_or_coffin": (0, 1, 3, 0),
    "violence": (0, 1, 4, -1),
    "remains": (0, 1, 4, 0),
    "dead_returned": (1, 1, 4, 0),
    "friend_killed": (1, 1, 6, 0),
    "tortured": (1, 2, 8, 0),
    "family_killed": (2, 2, 8, 1),
    "forced_to_kill": (3, 2, 8, 4),
}
OFF_THE_TABLE = {2: FACTORS[5], 25: FACTORS[18]}
ROWS = [("horror_factor", *row) for row in (FACTORS | OFF_THE_TABLE).items()]
ROWS += [("situation", *row) for row in SITUATIONS.items()]


@pytest.mark.parametrize(("measure", "key", "row"), ROWS)
def test_each_row_costs_what_the_source_says(sleuth, measure, key, row):
    def cost(check, loss):
        sam = sleuth()
        rolls = {"horror": 1, "check": check, "loss": loss, "backlash": 5}
        sam.act("check", rolls=rolls, **{measure: key})
        return 13 - sam["points"]

    passed, dice, highest, flat = row
    assert [cost(2, 1), cost(20, dice), cost(20, highest)] == [passed, dice + flat, highest + flat]
    if dice:
        with pytest.raises(Refused):
            cost(20, highest + 1)


@pytest.mark.parametrize(("roll", "points"), [(11, 11), (10, 10)])
def test_lore_and_a_bonus_help_to_meet_the_horror_factor(sleuth, roll, points):
    sam = sleuth(skills=["lore_magic"])
    sam.act("check", horror_factor=16, bonus=3, rolls={"horror": roll, "check": 1})
    assert sam["points"] == points


def test_the_story_gives_each_target_and_the_combat_penalties(sleuth):
    sam = sleuth(skills=["lore_magic"])
    (part,) = sam.act("check", horror_factor=16, rolls={"horror": 3, "check": 10}).parts
    story = " ".join(step.text for step in part.steps)
    assert part.held
    for words in ("14 or more", "+2 for Lore", "initiative", "10 or less", "1 Sanity Point"):
        assert words in story


@pytest.mark.parametrize(
    ("ties_pass", "roll", "held"),
    [(False, 12, True), (False, 13, False), (True, 13, True), (True, 14, False)],
)
def test_a_check_passes_under_current_points(sleuth, ties_pass, roll, held):
    sam = sleuth({"ties_pass": ties_pass})
    (part,) = sam.act("check", loss="0/1", rolls={"check": roll}).parts
    assert (part.held, sam.has("backlash")) == (held, not held)


@pytest.mark.parametrize("points", [1, -4])
def test_a_natural_one_always_passes(sam, points):
    sam.act("edit", points=points)
    assert sam.act("check", loss="0/1", rolls={"check": 1}).parts[0].held


def test_a_loss_is_never_negative(sam):
    sam.act("edit", points=10)
    sam.act("check", loss="0/1d4-3", rolls={"check": 20, "loss": 1, "backlash": 5})
    assert sam["points"] == 10


def test_a_situation_is_known_by_name_too_and_is_its_own_source(sam):
    for situation in ("possession", " being POSSESSED ", "possession"):
        sam.act("check", situation=situation, rolls={"check": 20, "backlash": 5})
    assert sam["points"] == 11


def test_the_capped_loss_is_the_one_that_counts_for_shock(sam):
    sam.act("habituate", source="Ghoul", count=10)
    sam.fail(6, source="ghoul")
    assert (sam["points"], sam.has("temporary_insanity")) == (11, False)


def test_passes_count_toward_the_cap_and_are_capped(sam):
    for _ in range(6):
        sam.act("check", loss="1/2", source="Ghoul", rolls={"check": 1})
    assert sam["points"] == 9


def test_each_source_has_its_own_cap_and_an_unnamed_one_has_none(sam):
    for source in ("Ghoul", "Ghost", "") * 3:
        sam.fail(1, source=source)
    assert sam["points"] == 13 - 2 - 2 - 3


def test_a_willing_loss_is_neither_capped_nor_counted(sam):
    for willing in (True, True, True, False, False, False):
        sam.fail(1, source="The tape", willing=willing)
    assert sam["points"] == 13 - 3 - 2


def test_the_gm_can_renew_a_horror(sam):
    sam.fail(1, source="Ghoul")
    sam.fail(1, source="Ghoul")
    sam.act("renew", source="Ghoul")
    sam.fail(1, source="Ghoul")
    assert sam["points"] == 10


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({}, "horror_factor"),
        ({"horror_factor": 0}, "horror_factor"),
        ({"horror_factor": 12, "loss": "1/1d6"}, "loss"),
        ({"horror_factor": 12, "situation": "corpse"}, "situation"),
        ({"situation": "a stubbed toe"}, "situation"),
        ({"loss": "1/"}, "loss"),
    ],
)
def test_a_check_takes_exactly_one_measure(sam, given, field):
    with pytest.raises(Refused) as refused:
        sam.act("check", **given)
    assert list(refused.value.fields) == [field]
