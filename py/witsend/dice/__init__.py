"""Dice notation, pools, targets, and throws of the dice, rolled or typed in."""

from witsend.dice.notation import D6, D20, D66, D100, Dice, Formula, Loss, LossFormula
from witsend.dice.pools import HIGHEST, LOWEST, Pool
from witsend.dice.targets import Target, or_less, or_more
from witsend.dice.throws import Throw, read_throw, throw

__all__ = [
    "D6",
    "D20",
    "D66",
    "D100",
    "HIGHEST",
    "LOWEST",
    "Dice",
    "Formula",
    "Loss",
    "LossFormula",
    "Pool",
    "Target",
    "Throw",
    "or_less",
    "or_more",
    "read_throw",
    "throw",
]
