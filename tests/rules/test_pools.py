"""Pools: the highest or lowest of some dice, or a count of their faces."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from support.playing import Solo
from witsend import Refused
from witsend.dice import HIGHEST, LOWEST, Dice, Pool, or_less, or_more, read_throw, throw
from witsend.engine.narrator import Narrator
from witsend.engine.play import Roll
from witsend.odds.distributions import ways
from witsend.odds.groups import GroupSampler
from witsend.odds.paths import Walker
from witsend.odds.sampling import Sampler

ONES = Dice.pooled(Pool("count", 1, 1), 5, 6)
HITS = Dice.pooled(Pool("count", 8, 10), 3, 10)
BEST, WORST = Dice.pooled(HIGHEST, 2, 20), Dice.pooled(LOWEST, 3, 10)


@pytest.fixture(scope="module")
def book():
    return Solo("traveller", end=7).campaign.book("traveller")


@pytest.mark.parametrize(
    ("dice", "result"),
    [
        (ONES, lambda faces: faces.count(1)),
        (HITS, lambda faces: sum(face >= 8 for face in faces)),
        (BEST, max),
        (WORST, min),
        (Dice.pooled(Pool("count", 7, 9), 2, 6), lambda faces: 0),
        (Dice.pooled(Pool("count", 0, 9), 2, 6), lambda faces: 2),
    ],
)
def test_the_odds_are_those_of_every_throw_counted(dice, result):
    throws = Counter(map(result, product(*(range(1, size + 1) for size in dice.sides))))
    assert dict(ways(dice)) == throws
    assert (dice.least, dice.most) == (min(throws), max(throws))
    assert dict(ways(dice._replace(plus=2))) == {n + 2: count for n, count in throws.items()}


def test_the_largest_pool_has_exact_odds():
    assert dict(ways(Dice.pooled(HIGHEST, 100, 1_000)))[2] == 2**100 - 1


def test_no_dice_give_nought_and_too_many_are_refused():
    assert Dice.pooled(LOWEST, 0, 6) == Dice((), 0)
    with pytest.raises(Refused, match="100 dice"):
        Dice.pooled(LOWEST, 101, 6)


@pytest.mark.parametrize(
    ("dice", "written", "question"),
    [
        (ONES, "count of 1 in 5d6", "How many ones?"),
        (HITS, "count of 8 to 10 in 3d10", "How many dice show 8 to 10?"),
        (BEST, "highest of 2d20", "What is the highest die?"),
    ],
)
def test_a_pool_is_one_question(dice, written, question):
    assert (str(dice), dice.question) == (written, question)


@pytest.mark.parametrize(
    ("dice", "typed", "result"),
    [
        (ONES, "0", 0),
        (ONES, 5, 5),
        (ONES, "1 4 6 1 3", 2),
        (HITS, "0", 0),
        (HITS, "0, 7, 8", 2),
        (BEST, "3 17", 17),
        (WORST, "0", 10),
        (WORST, "0 9 4", 4),
    ],
)
def test_a_pool_is_entered_as_its_result_or_die_by_die(dice, typed, result):
    assert read_throw(dice, typed).total == result


@pytest.mark.parametrize(("dice", "typed"), [(ONES, "6"), (ONES, "1 1"), (BEST, "21"), (BEST, 0)])
def test_what_a_pool_cannot_give_is_refused_with_its_range(dice, typed):
    with pytest.raises(Refused, match=f"from {dice.least} to {dice.most}"):
        read_throw(dice, typed)


def test_a_throw_keeps_its_faces_and_reads_back():
    thrown = throw(ONES, Random(4))
    assert (len(thrown.faces), thrown.total) == (5, thrown.faces.count(1))
    assert read_throw(ONES, str(thrown)) == thrown


def test_every_play_finds_no_ones_in_five_dice_two_times_in_five(book):
    def no_ones(play):
        return play.test(Roll("ones", ONES, "Ones"), or_less(0))

    walker, alone = Walker(book, {}), Sampler(book, Random(1))
    assert list(walker.walk(lambda: no_ones(walker))) == [(True, 3125, 7776), (False, 4651, 7776)]
    group = GroupSampler(book, Random(1))
    counts = [
        sum(no_ones(Narrator(book, str(seed))) for seed in range(1_000)),
        sum(no_ones(alone) for _ in range(1_000)),
        sum(no_ones(group) * group.plays for _ in group.runs(1_000)),
    ]
    assert all(abs(count - 402) < 60 for count in counts)


def test_a_count_states_its_target_in_what_it_counts():
    assert or_less(0).words(ONES) == "no ones"
    assert or_more(2).words(HITS) == "2 or more dice that show 8 to 10"
