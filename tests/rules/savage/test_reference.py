"""The reference's odds, and the rules under house edits."""

from fractions import Fraction

import pytest

from support.games import about, printed_table
from support.house import edit_row, switch_off
from support.savage import BROKEN, FAILED, HIT, dice_rolled, survivor


def falls_short(sides, needed):
    """The chance that an acing die stays under `needed`, for up to two aces."""
    stops = [(aces, face) for aces in range(3) for face in range(1, sides)]
    return sum(
        Fraction(1, sides ** (aces + 1)) for aces, face in stops if aces * sides + face < needed
    )


@pytest.mark.parametrize("spirit", [4, 6, 8, 10, 12])
@pytest.mark.parametrize(
    ("reading", "needed"),
    # Humanity 4, and 1 for being positive. Where a 1 would do, two 1s still miss.
    [("as written", (5, 7, 9)), ("if severity lowers the target", (5, 3, 2))],
)
def test_the_reference_gives_the_odds_of_a_hit_under_both_readings(reading, needed, spirit):
    rulings = {topic.title: topic.text for topic in about("savage").rulings}
    odds = [1 - falls_short(spirit, n) * falls_short(6, n) for n in needed]
    line = f"Spirit d{spirit}: {', '.join(f'{float(chance):.1%}' for chance in odds)}."
    assert line in rulings[f"The odds of a hit, {reading}"]


@pytest.mark.parametrize("table", ["fright", "temporary_psychosis", "permanent_psychosis"])
def test_the_missing_tables_are_marked_as_stand_ins(table):
    assert printed_table("savage", table).stand_in


def test_a_reworded_fright_keeps_its_effect():
    sam = survivor()
    edit_row(sam.campaign, "savage", "fright", "minor_phobia", name="The jitters", text="")
    sam.act("check", rolls=FAILED | {"fright": 13})
    assert [(c.kind, c.name) for c in sam.mind.conditions] == [("phobia", "The jitters")]


def test_a_veiled_psychosis_is_rolled_again():
    sam = survivor()
    switch_off(sam.campaign, themes=["addiction"])
    sam.act(
        "check",
        rolls=BROKEN | {"psychosis": 2, "psychosis_wild": 2, "permanent_psychosis": [12, 2]},
    )
    assert sam.mind.of_kind("psychosis")[0].name == "Paranoia"


def test_house_severity_may_mix_dice_and_each_size_aces_on_its_own_face():
    sam = survivor()
    edit_row(sam.campaign, "savage", "severity", "mundane", dice="1d4+1d10+1d1+2")
    entry = sam.act("check", rolls=HIT | {"damage": 1, "severity_damage": ["4+1", 4]})
    assert dice_rolled(entry)[-3:] == ["1d4", "1d10", "1d1"]
    assert "13 damage" in entry.words()


def test_lowering_the_limit_brings_trauma_down_to_it():
    sam = survivor()
    sam.act("edit", trauma=3)
    edit_row(sam.campaign, "savage", "numbers", "most_trauma", value=2)
    assert sam["trauma"] == 2
