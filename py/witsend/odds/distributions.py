"""How many ways some dice can show each total. icepool is slow to import, so it waits for a use."""

import sys
from functools import lru_cache
from typing import TYPE_CHECKING

from witsend.base.errors import Refused
from witsend.dice import Dice

if TYPE_CHECKING:
    from icepool import Die  # type: ignore[import-untyped]

ACES_CUT_OFF = 1_000_000  # dice stop acing where less than one throw in this many goes further
MOST_SUMS = 100_000  # additions to make for one distribution

Pool = tuple[tuple[int, bool], ...]  # each die's size, and whether it aces
Ways = tuple[tuple[int, int], ...]  # each total, lowest first, with its weight


def load() -> bool:
    """Import icepool, for a caller that wants that pause apart. False if it was there already."""
    needed = "icepool" not in sys.modules
    _die(6, acing=False)
    return needed


@lru_cache(maxsize=128)
def ways(*pools: Dice) -> Ways:
    """The total of all these dice, with their flat modifiers."""
    dice = [(size, pool.acing) for pool in reversed(pools) for size in pool.sides]
    sums, totals = 0, 1
    for size, acing in dice:
        faces = size * _throws(size, acing=acing)
        sums, totals = sums + totals * faces, totals + faces - 1
    if sums > MOST_SUMS:
        formula = "+".join(str(pool) for pool in pools if pool.sides)
        raise Refused(f"{formula} has too many results for exact odds. It can still be rolled.")
    plus = sum(pool.plus for pool in pools)
    if not dice:
        return ((plus, 1),)
    return tuple((total + plus, weight) for total, weight in _weights(tuple(dice)).items())


@lru_cache(maxsize=128)
def _sum(dice: Pool) -> "Die[int]":
    """The first pool is added last: it is a character's own, and the rest is everyone's."""
    size, acing = dice[-1]
    last = _die(size, acing=acing)
    if len(dice) == 1:
        return last
    return (_trimmed(dice[:-1]) if acing else _sum(dice[:-1])) + last


@lru_cache(maxsize=32)
def _trimmed(dice: Pool) -> "Die[int]":
    return type(_sum(dice))(_weights(dice))


def _weights(dice: Pool) -> dict[int, int]:
    """Half of the totals of several acing dice are too rare to keep apart."""
    weights: dict[int, int] = dict(_sum(dice).items())
    if not any(acing for _, acing in dice):
        return weights
    rare = sum(weights.values()) // ACES_CUT_OFF // 10  # each die has lost its own tail already
    top, tail = weights.popitem()
    while tail < rare:
        top, weight = weights.popitem()
        tail += weight
    return weights | {top: tail}


@lru_cache(maxsize=32)
def _die(size: int, *, acing: bool) -> "Die[int]":
    import icepool

    # Die.explode gives the same, several times more slowly.
    last = _throws(size, acing=acing) - 1
    weights = {
        aces * size + face: size ** (last - aces)
        for aces in range(last + 1)
        for face in range(1, size + (aces == last))
    }
    return icepool.Die(weights)


def _throws(size: int, *, acing: bool) -> int:
    """How many times one die can be thrown."""
    throws = 1
    while acing and size > 1 and size**throws <= ACES_CUT_OFF:
        throws += 1
    return throws
