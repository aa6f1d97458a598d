"""Turns a value into a function that works it out."""

import operator
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from itertools import chain, repeat
from typing import NamedTuple

from witsend.dice import D66, Dice
from witsend.dice.notation import MOST_DICE
from witsend.dice.pools import Pool
from witsend.engine.play import all_alike
from witsend.rules_text.limits import MOST_VALUE, PARTS_A_STEP
from witsend.rules_text.running.run import Run, Stuck
from witsend.rules_text.tree import (
    OF_A_BLOCK,
    Has,
    Is,
    LossThrow,
    Most,
    Name,
    Operation,
    ReadAs,
    Throw,
    Value,
    size_of,
    throws_in,
)

Evaluate = Callable[[Run], int]
MOST_PARTS = 40  # in a value that is worked out for every total of its dice
THROWN = Name("(dice)", "the dice", "result")  # stands in a value for dice that were rolled first

_COMPARE: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "mod": operator.mod,
}


class Asked(NamedTuple):
    """How the dice in a value are asked for: by name in the API, and by label at the table."""

    name: str = "chance"
    label: str = "Chance"
    matters: bool = True  # to the odds. A length of time does not.


class OneThrow(NamedTuple):
    """A value whose dice can all be thrown at once, before the rest of it is worked out."""

    dice: Callable[[Run], Dice]
    rest: Evaluate | None  # None if the value is the dice alone
    added: bool  # the value is the dice plus or minus something else

    def given(self, run: Run, total: int) -> int:
        """The value, if the dice come to this total."""
        if self.rest is None:
            return total
        run.own[THROWN.key] = total
        return self.rest(run)


def evaluator(value: Value, asked: Asked = Asked()) -> Evaluate:  # noqa: B008 - it is immutable
    """A function that works a value out, and rolls its dice."""
    if not throws_in(value):
        return _by_parts(value, None)
    is_logic = isinstance(value, Operation) and value.sign in ("and", "or", "not")
    if not is_logic and (throw := one_throw(value)):
        return _rolling(throw, asked)
    return _by_parts(value, asked)


def _by_parts(value: Value, asked: Asked | None) -> Evaluate:
    """`asked` is None if the value is known to have no dice."""
    match value:
        case Name():
            return _named(value)
        case Operation():
            each = [evaluator(v, asked) if asked else _by_parts(v, None) for v in value.operands]
            return _operation(value.sign, each)
        case Has(condition):
            return lambda run: run.mind.has(condition.key)
        case Is(field, choice):
            return lambda run: bool(run.own[field.key] == choice)
        case Most(of):
            largest = _dice(of, asked or Asked())
            return lambda run: largest(run).most
        case Throw() | LossThrow():  # their number is rolled too
            assert asked
            dice = _dice(value, asked)
            return lambda run: run.play.roll(asked.name, dice(run), asked.label)
    return lambda _: value


def _named(name: Name) -> Evaluate:
    key = name.key
    if name.kind in OF_A_BLOCK:
        return lambda run: run.own[key]
    if name.kind == "number":
        return lambda run: run.play.book.numbers[key]
    if name.kind == "horror counter":
        return lambda run: run.mind.count(run.play.cause)
    return lambda run: run.scores[key]


def _operation(sign: str, operands: list[Evaluate]) -> Evaluate:
    left, right = operands[0], operands[-1]
    if compare := _COMPARE.get(sign):
        return lambda run: compare(left(run), right(run))
    if sign in _ARITHMETIC:
        return _arithmetic(_ARITHMETIC[sign], left, right)
    if sign == "and":
        return lambda run: bool(left(run) and right(run))
    if sign == "or":
        return lambda run: bool(left(run) or right(run))
    if sign == "not":
        return lambda run: not left(run)
    best = min if sign == "min" else max
    return lambda run: best([operand(run) for operand in operands])


def _arithmetic(apply: Callable[[int, int], int], left: Evaluate, right: Evaluate) -> Evaluate:
    def evaluate(run: Run) -> int:
        try:
            result = apply(left(run), right(run))
        except ZeroDivisionError:
            raise Stuck("divides by 0") from None
        return result if -MOST_VALUE <= result <= MOST_VALUE else within_limits(result)

    return evaluate


def within_limits(number: int) -> int:
    """The same number, unless it is too large to go on with."""
    if -MOST_VALUE <= number <= MOST_VALUE:
        return number
    raise Stuck(f"reaches a number beyond {MOST_VALUE:,}")


def _rolling(throw: OneThrow, asked: Asked) -> Evaluate:
    name, label, matters = asked

    def evaluate(run: Run) -> int:
        def alike(total: int) -> Hashable:
            try:
                return throw.given(run, total)
            except Stuck:
                return None

        total = run.play.roll(name, throw.dice(run), label, alike if matters else all_alike)
        return throw.given(run, total)

    return evaluate


def one_throw(value: Value) -> OneThrow | None:
    """Split a value into its dice and the rest, if it has one throw or plain dice that add up."""
    throws = throws_in(value)
    if not throws or size_of(value) > MOST_PARTS or list(_outermost(value)) != throws:
        return None
    added = [term for term in _added_terms(value) if isinstance(term, Throw | LossThrow)]
    plain = all(isinstance(one, Throw) and one.read_as == "sum" for one in added)
    if len(throws) > 1 and not (plain and len(added) == len(throws)):
        return None
    each = [_dice(one, Asked()) for one in throws]
    around = _with_throws(value, chain([THROWN], repeat(0)))
    rest = None if around == THROWN else evaluator(around)
    if len(each) == 1:
        return OneThrow(each[0], rest, bool(added))
    return OneThrow(lambda run: _together([one(run) for one in each]), rest, added=True)


def _outermost(value: Value) -> Iterator[Value]:
    """The throws in a value, but for those that say how many other dice to throw."""
    if isinstance(value, Operation):
        for operand in value.operands:
            yield from _outermost(operand)
    elif isinstance(value, Throw | LossThrow):
        yield value


def _added_terms(value: Value) -> Iterator[Value]:
    if isinstance(value, Operation) and value.sign in ("+", "-"):
        for operand in value.operands[: 2 if value.sign == "+" else 1]:
            yield from _added_terms(operand)
    else:
        yield value


def _with_throws(value: Value, instead: Iterator[Value]) -> Value:
    if isinstance(value, Operation):
        return Operation(value.sign, tuple([_with_throws(one, instead) for one in value.operands]))
    return next(instead) if isinstance(value, Throw | LossThrow) else value


def _dice(throw: Throw | LossThrow, asked: Asked) -> Callable[[Run], Dice]:
    if isinstance(throw, LossThrow):
        key, half = throw.field.key, 0 if throw.passed else 1
        return lambda run: run.own[key][half]
    if isinstance(throw.number, int) and throw.number < PARTS_A_STEP and not throw.faces:
        same = _made(throw.read_as, throw.sides, throw.number)
        return lambda _: same
    parts = [evaluator(one, asked) for one in (throw.number, *throw.faces)]

    def made(run: Run) -> Dice:
        dice = _made(throw.read_as, throw.sides, *[part(run) for part in parts])
        run.play.work += len(dice.sides) // PARTS_A_STEP
        return dice

    return made


@lru_cache(maxsize=256)
def _made(read_as: ReadAs, sides: int, number: int, *faces: int) -> Dice:
    _require_few(number)
    if read_as == "sum":
        return Dice((sides,) * number)
    return D66 if read_as == "d66" else Dice.pooled(Pool(read_as, *faces), number, sides)


def _together(several: list[Dice]) -> Dice:
    sides = tuple(side for dice in several for side in dice.sides)
    _require_few(len(sides))
    return Dice(sides)


def _require_few(dice: int) -> None:
    if dice > MOST_DICE:
        raise Stuck(f"rolls more than {MOST_DICE} dice at once")
