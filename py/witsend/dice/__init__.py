"""Dice notation, and throws of the dice, rolled or typed in."""

from witsend.dice.notation import D6, D20, D66, D100, Dice, Formula, Loss, LossFormula
from witsend.dice.throws import Throw, read_throw, throw

__all__ = [
    "D6",
    "D20",
    "D66",
    "D100",
    "Dice",
    "Formula",
    "Loss",
    "LossFormula",
    "Throw",
    "read_throw",
    "throw",
]
