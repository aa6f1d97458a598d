"""The Benny that rerolls a failed Fear check."""

from fractions import Fraction

import pytest

from support.savage import FAILED, HIT, dice_rolled, survivor

MISS = {"attack": 2, "attack_wild": 2, "fright": 1}


def reroll(sam, first, second, **more):
    fear, wild = zip(first, second, strict=True)
    return sam.act("check", rolls={"fear": fear, "fear_wild": wild, "reroll": "yes"} | MISS | more)


def test_by_default_the_failure_stands_and_no_benny_is_spent():
    sam = survivor()
    assert not sam.act("check", rolls=FAILED | MISS).parts[0].held
    assert sam["bennies"] == 3


def test_a_reroll_that_passes_costs_a_benny_and_brings_no_fright():
    sam = survivor()
    entry = reroll(sam, (2, 2), (3, 1))
    assert (entry.parts[0].held, sam["bennies"]) == (True, 2)
    assert dice_rolled(entry) == ["1d8", "1d6", "1d8", "1d6"]


@pytest.mark.parametrize(
    ("first", "second", "held", "attacked"),
    [
        ((1, 2), (5, 2), True, False),
        ((1, 1), (2, 2), False, False),
        ((2, 2), (1, 1), False, False),
        ((2, 1), (1, 2), False, False),
        ((1, 2), (1, 1), False, True),
        ((2, 2), (1, 5), True, True),
    ],
)
def test_only_the_better_roll_can_be_an_attack(first, second, held, attacked):
    entry = reroll(survivor(), first, second)
    assert (entry.parts[0].held, "Sanity attack" in entry.words()) == (held, attacked)


@pytest.mark.parametrize(("bennies", "first"), [(0, (2, 2)), (3, (5, 2)), (3, (1, 5))])
def test_there_is_no_reroll_without_a_benny_or_after_a_success(bennies, first):
    sam = survivor(bennies=bennies)
    assert "roll again" not in reroll(sam, first, (7, 2)).words()
    assert sam["bennies"] == bennies


def test_each_further_reroll_costs_another_benny_until_none_is_left():
    sam = survivor(bennies=2)
    dice = {"fear": [2, 2, 2, 7], "fear_wild": [2] * 4}
    entry = sam.act("check", rolls=dice | MISS | {"reroll": "yes", "reroll_again": ["yes"] * 3})
    assert (entry.parts[0].held, sam["bennies"]) == (False, 0)


def test_the_last_benny_cannot_both_reroll_and_soak():
    sam = survivor(bennies=1)
    attack = {name: HIT[name] for name in ("attack", "attack_wild")}
    reroll(sam, (1, 2), (1, 2), **attack, damage=10, benny="spend", soak=5)
    assert (sam["bennies"], sam["trauma"]) == (0, 1)


def test_the_player_is_asked_and_then_rolls_both_dice_again():
    sam = survivor()
    campaign = sam.campaign
    campaign.begin("check", {sam.id: {}}, ask="check")
    asked = []
    for given in (2, 2, "yes", 6, 1):
        question = campaign.questions()[0]
        asked.append((question.name, question.audience))
        entry = campaign.answer(question.id, given)
    names = ("fear", "fear_wild", "reroll", "fear", "fear_wild")
    assert asked == [(name, "player") for name in names]
    assert (entry.parts[0].held, sam["bennies"]) == (True, 2)


@pytest.mark.parametrize(
    ("decisions", "rolls"),
    [({}, 1), ({"reroll": "yes"}, 2), ({"reroll": "yes", "reroll_again": "yes"}, 4)],
)
def test_the_odds_count_each_reroll(decisions, rolls):
    sam = survivor(humanity=0)
    fails = Fraction(3, 8) * Fraction(3, 6)  # both dice under 4
    assert sam.campaign.odds(sam.id, "check", decisions=decisions).held == 1 - fails**rolls
