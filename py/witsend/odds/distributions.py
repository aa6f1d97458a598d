"""How many ways some dice can show each total. icepool is slow to import, so it waits for a use."""

from functools import lru_cache
from typing import TYPE_CHECKING

from witsend.dice import Dice
from witsend.errors import Refused

if TYPE_CHECKING:
    from icepool import Die  # type: ignore[import-untyped]

ACES_CUT_OFF = 1_000_000  # a die stops acing once less than one in this many throws gets there
MOST_SUMS = 100_000  # additions to make for one distribution

Ways = tuple[tuple[int, int], ...]  # each total, lowest first, with its weight


def load() -> None:
    """Import icepool now, for a caller that wants that pause in a slice of its own."""
    _die(6, acing=False)


@lru_cache(maxsize=128)
def ways(*pools: Dice) -> Ways:
    """The total of all these dice, with their flat modifiers."""
    dice = sorted((size, pool.acing) for pool in pools for size in pool.sides)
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
    return tuple((total + plus, weight) for total, weight in _sum(tuple(dice)).items())


@lru_cache(maxsize=128)
def _sum(dice: tuple[tuple[int, bool], ...]) -> "Die[int]":
    """The largest die comes last: the rest, such as a horror's damage, is the same for everyone."""
    size, acing = dice[-1]
    last = _die(size, acing=acing)
    return _sum(dice[:-1]) + last if len(dice) > 1 else last


@lru_cache(maxsize=32)
def _die(size: int, *, acing: bool) -> "Die[int]":
    import icepool

    die = icepool.d(size)
    return die.explode(depth=_throws(size, acing=True) - 1) if acing else die


def _throws(size: int, *, acing: bool) -> int:
    """How many times one die can be thrown."""
    throws = 1
    while acing and size > 1 and size**throws <= ACES_CUT_OFF:
        throws += 1
    return throws
