"""How many ways some dice can show each total."""

from collections import defaultdict
from functools import lru_cache

from witsend.dice import Dice

ACES_CUT_OFF = 1_000_000  # dice stop acing where less than one throw in this many goes further
MOST_SUMS = 100_000  # additions to make for one distribution

Ways = tuple[tuple[int, int], ...]  # each total, lowest first, with its weight
Addends = tuple[Dice, ...]  # each is one die, a d66 or a pool


class TooMany(Exception):
    """The dice can fall in too many ways to count."""


@lru_cache(maxsize=128)
def ways(*formulas: Dice) -> Ways:
    """The total of all these dice, with their flat modifiers."""
    # Add the first formula last. It differs by character, so the sum of the rest stays cached.
    dice = tuple(die for formula in reversed(formulas) for die in _singly(formula))
    sums, totals = 0, 1
    for die in dice:
        faces = max(1, die.most) * _throws(die)
        sums, totals = sums + totals * faces, totals + faces - 1
    if sums > MOST_SUMS:
        raise TooMany
    plus = sum(one.plus for one in formulas)
    return tuple((total + plus, weight) for total, weight in _trimmed(dice))


def _singly(dice: Dice) -> list[Dice]:
    if dice.tens or dice.pool:
        return [dice._replace(plus=0)]
    return [Dice((size,), acing=dice.acing) for size in dice.sides]


@lru_cache(maxsize=128)
def _sum(dice: Addends) -> Ways:
    if not dice:
        return ((0, 1),)
    before = _trimmed(dice[:-1]) if dice[-1].acing else _sum(dice[:-1])
    weights: defaultdict[int, int] = defaultdict(int)
    for face, chances in _die(dice[-1]):
        for total, weight in before:
            weights[total + face] += weight * chances
    return tuple(sorted(weights.items()))


@lru_cache(maxsize=32)
def _trimmed(dice: Addends) -> Ways:
    """The sum with its rarest totals merged into one, as acing dice have very many of them."""
    if not any(die.acing for die in dice):
        return _sum(dice)
    weights = dict(_sum(dice))
    rare = sum(weights.values()) // ACES_CUT_OFF // 10  # each die has lost its own tail already
    top, tail = weights.popitem()
    while tail < rare:
        top, weight = weights.popitem()
        tail += weight
    return (*weights.items(), (top, tail))


@lru_cache(maxsize=32)
def _die(die: Dice) -> Ways:
    if die.tens:
        return tuple((total, 1) for total in die.totals)
    if die.pool:
        number, sides = len(die.sides), die.sides[0]
        return tuple((result, die.pool.ways(result, number, sides)) for result in die.totals)
    size, last = die.most, _throws(die) - 1
    return tuple(
        (aces * size + face, size ** (last - aces))
        for aces in range(last + 1)
        for face in range(1, size + (aces == last))
    )


def _throws(die: Dice) -> int:
    """How many times one die can be thrown."""
    throws = 1
    while die.acing and die.most > 1 and die.most**throws <= ACES_CUT_OFF:
        throws += 1
    return throws
