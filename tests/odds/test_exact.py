"""Whole distributions, worked out here from the written rules."""

from collections import Counter
from fractions import Fraction as F  # noqa: N817
from itertools import product

import pytest

from support.house import edit_row, switch_off
from support.playing import Solo
from witsend import Refused
from witsend.dice import Dice
from witsend.odds.distributions import ways


def odds(solo, **given):
    return solo.campaign.odds(solo.id, "check", **given)


def totals(*sides):
    """Each total of some dice, one die at a time."""
    chances = {0: F(1)}
    for size in sides:
        chances = tally((n + face, p / size) for n, p in chances.items() for face in faces(size))
    return chances


def faces(size):
    return range(1, size + 1)


def tally(pairs):
    chances = Counter()
    for value, chance in pairs:
        chances[value] += chance
    return dict(chances)


def test_traveller():
    found = odds(Solo("traveller", psi=11, end=8, primary="psi"), loss="1/1d6")
    each = F(23, 600)
    assert found.of("sanity") == {76: F(77, 100) + each} | dict.fromkeys(range(71, 76), each)
    assert found.chance("trauma") == 3 * each  # over 5% of 77
    assert found.chance("temporary_insanity") == 0
    assert found.held == F(77, 100)
    assert found.expected_loss == F(77, 100) + 21 * each
    assert found.of("conditions") == {(): 1 - 3 * each, ("trauma",): 3 * each}


def test_traveller_at_its_worst():
    found = odds(Solo("traveller", end=10), loss="1d10/10d10")
    lost = [(n, F(7, 10) * p) for n, p in totals(10).items()]
    lost += [(n, F(3, 10) * p) for n, p in totals(*[10] * 10).items()]
    assert found.of("sanity") == tally((max(0, 70 - n), p) for n, p in lost)
    assert found.chance("insane") == sum(p for n, p in lost if n >= 70)


def test_traveller_with_habituation_and_fatigue():
    sam = Solo("traveller", end=10)
    sam.act("check", source="Ghoul", loss="0/1d6", rolls={"check": 1})
    sam.act("edit", end_now=5)  # 70 less 30% is 49
    expected = {0: F(49, 100)} | dict.fromkeys((1, 2, 3), F(51, 300))
    assert odds(sam, source="ghoul", loss="1/1d6").losses == expected


def test_palladium():
    found = odds(Solo("palladium", me=10), loss="1/1d6")
    each = F(1, 12)  # 11 points pass on 1–10
    assert found.losses == {1: F(1, 2) + each} | dict.fromkeys(range(2, 7), each)
    assert found.of("points") == {10: F(1, 2) + each} | dict.fromkeys(range(5, 10), each)
    assert found.chance("backlash") == F(1, 2)
    assert found.chance("temporary_insanity") == 2 * each  # 5 or 6 is half of M.E.


def test_palladium_with_a_horror_factor_a_cap_and_a_house_option():
    sam = Solo("palladium", {"ties_pass": True}, me=20)
    edit_row(sam.campaign, "palladium", "horror_factors", row_for(sam, 11), loss="0/1d4")
    for _ in range(2):  # 6 of the 8 that it can cost in a session
        rolls = {"horror": 1, "check": 20, "loss": 3, "backlash": 1}
        sam.act("edit", points=10)
        sam.act("check", source="Ghoul", horror_factor=11, rolls=rolls)
    fails = F(1, 2) * F(13, 20)  # 7 points pass on 1–7
    expected = {0: 1 - fails, 1: fails / 4, 2: fails * 3 / 4}
    assert odds(sam, source="Ghoul", horror_factor=11).losses == expected


def row_for(solo, factor):
    return solo.campaign.book("palladium").lookup("horror_factors", factor).id


def test_fuzion():
    def rolls():
        for natural, chance in totals(6, 6, 6).items():
            sign = {3: -1, 18: 1}.get(natural, 0)
            yield from ((natural + sign * more, chance * p) for more, p in totals(6, 6).items())

    found = odds(Solo("fuzion", will=4), difficulty=24)
    expected = tally((max(0, 24 - 4 - roll), p) for roll, p in rolls())
    assert found.of("temporary") == found.losses == expected
    assert found.held == F(1, 216)
    assert found.risks["Past the Breaking Point"] == sum(p for n, p in expected.items() if n > 8)


def test_fuzion_on_a_d10():
    found = odds(Solo("fuzion", {"dice": "1d10"}, will=5), difficulty=12, harm="stress")
    fumbles = dict.fromkeys(range(7, 17), F(1, 100))
    assert found.of("stress") == {0: F(4, 10)} | dict.fromkeys(range(1, 6), F(1, 10)) | fumbles


def test_cortex():
    found = odds(Solo("cortex", willpower=6, intelligence=4), difficulty="hard")
    margins = tally((max(0, 11 - roll), p) for roll, p in totals(6, 6).items())
    assert found.of("stress") == tally(((n + 1) // 2, p) for n, p in margins.items())
    assert found.of("trauma") == tally((n // 2, p) for n, p in margins.items())
    assert found.chance("depressed") == F(10, 36)  # a roll of 5 or less leaves under half
    assert found.risks["Extraordinary Failure"] == F(3, 36)
    assert found.assumed == ("“Only the damage”",)


def test_a_decision_can_be_given():
    sam = Solo("cortex", willpower=6, intelligence=4)
    found = odds(sam, difficulty="hard", decisions={"fallout": "madness"})
    assert (found.chance("catatonic"), found.assumed) == (F(3, 36), ("“Catatonic”, not “Mad”",))


def reaches(size, number):
    """That an acing die shows at least this."""
    aces, rest = divmod(max(0, number - 1), size)
    return (size - rest) / size ** (aces + 1)


def trait(size, number):
    return 1 - (1 - reaches(size, number)) * (1 - reaches(6, number))


def acing_totals(*sides):
    chances = {0: 1}
    for size in sides:
        shows = [(n, reaches(size, n) - reaches(size, n + 1)) for n in range(1, 80)]
        chances = tally((a + b, p * q) for (a, p), (b, q) in product(chances.items(), shows) if q)
    return chances


@pytest.mark.parametrize("soak", [False, True])
def test_savage_worlds_at_its_worst(soak):
    # Spirit d6 is Sanity 5. The attack needs Humanity 4, at −4 and −1: a 9, or 13 for a raise.
    landed = []
    for hit, dice in ((trait(6, 9) - trait(6, 13), 3), (trait(6, 13), 4)):
        for damage, p in acing_totals(*[6] * dice).items():
            trauma = max(0, (damage - 5) // 4)
            enough = [1, *(trait(8, 4 * n) * soak for n in range(1, trauma + 1)), 0]
            landed += [
                (min(3, trauma - n), hit * p * (enough[n] - enough[n + 1]) / 6)
                for n in range(trauma + 1)
            ]
    expected = tally(landed)
    expected[0] += 1 - sum(expected.values())
    found = odds(Solo("savage", spirit=6, smarts=8), severity="extreme", modifier=-4, soak=soak)
    assert found.of("trauma") == pytest.approx(expected, abs=1e-6)
    assert sum(found.of("trauma").values()) == 1
    assert found.held == pytest.approx(trait(6, 7))  # 4, at −4 and +1


def test_switched_off_rows_and_the_gms_own_ranges_count():
    sam = Solo("savage", spirit=6, smarts=6, wild_card=False, humanity=0)
    fails = F(1, 2)
    assert odds(sam).chance("phobia") == fails * F(6, 20)
    first, *_, last = sam.campaign.book("savage").rows("fright").values()
    switch_off(sam.campaign, f"savage/fright/{first.id}")  # 1–4
    assert odds(sam).chance("phobia") == fails * F(6, 16)
    edit_row(sam.campaign, "savage", "fright", last.id, effect="phobia")  # 21+
    assert odds(sam, modifier=-1).chance("phobia") == F(4, 6) * F(7, 17)


def test_other_actions_have_odds_and_nothing_is_changed():
    sam = Solo("cortex", willpower=4, intelligence=4)
    sam.act("edit", stress=3)
    before = sam.campaign.export(), sam.campaign.random.getstate()
    stress = sam.campaign.odds(sam.id, "second_wind").of("stress")
    assert stress == {0: F(1, 2), 1: F(1, 4), 2: F(1, 4)}
    assert (sam.campaign.export(), sam.campaign.random.getstate()) == before


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"extra_stress": "lots"}, "not a number or dice"),
        ({"decisions": {"benny": "spend"}}, "no decision named"),
        ({"decisions": {"fallout": "doom"}}, "not a choice"),
        ({"decisions": "fallout"}, "as a map"),
    ],
)
def test_refusals_name_their_cause(given, cause):
    with pytest.raises(Refused, match=cause):
        odds(Solo("cortex", willpower=6, intelligence=6), difficulty="hard", **given)


@pytest.mark.parametrize(
    "given", [{"extra_stress": "100d1000"}, {"extra_stress": "1d1000", "extra_trauma": "1d1000"}]
)
def test_odds_that_are_too_large_to_count_are_estimated_and_marked(given):
    sam = Solo("cortex", willpower=6, intelligence=6)
    exact, estimate = odds(sam, difficulty="hard"), odds(sam, difficulty="hard", **given)
    assert (exact.estimated, estimate.estimated) == (0, 2_000)
    assert abs(estimate.held - exact.held) < 0.03  # extra damage changes no one's roll
    assert estimate.losses == odds(sam, difficulty="hard", **given).losses


def test_an_unknown_value_or_condition_is_refused():
    found = odds(Solo("traveller", end=7), loss="1")
    with pytest.raises(Refused, match="not on the sheet"):
        found.of("luck")
    with pytest.raises(Refused, match="not a condition"):
        found.chance("luck")


def test_a_roll_that_changes_nothing_can_be_of_any_size():
    sam = Solo("palladium", me=10)
    edit_row(
        sam.campaign, "palladium", "conditions", "temporary_insanity", duration="100d1000 hours"
    )
    assert odds(sam, loss="5/5").chance("temporary_insanity") == 1


def test_acing_dice_are_cut_off_only_where_under_one_in_a_million_remains():
    found = dict(ways(Dice((8,), acing=True), Dice((6, 6), acing=True)))
    whole, expected = sum(found.values()), acing_totals(8, 6, 6)
    assert sum(p for total, p in expected.items() if total > max(found)) < 1e-6
    assert all(abs(found[total] / whole - expected[total]) < 1e-6 for total in found)
