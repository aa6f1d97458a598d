"""What the dice showed: thrown by the app, or read from what a GM typed."""

import re
from random import Random
from typing import NamedTuple

from witsend.base.errors import Refused
from witsend.base.typed import plain
from witsend.base.words import quoted
from witsend.dice.notation import Dice
from witsend.dice.pools import Pool

MOST_SHOWN = 100_000
_NUMBERS = re.compile(r"\d{1,6}(?:(?: ?[+,] ?| )\d{1,6}){0,499}")


class Throw(NamedTuple):
    """What the dice come to, without any flat modifier, and each face where it is known."""

    total: int
    faces: tuple[int, ...] = ()

    def __str__(self) -> str:
        """Text that `read_throw` reads back."""
        return "+".join(map(str, self.faces or (self.total,)))


def throw(dice: Dice, random: Random) -> Throw:
    """Roll the dice."""
    faces = []
    for size in dice.sides:
        faces.append(int(random.random() * size) + 1)
        while dice.acing and faces[-1] == size:
            faces.append(int(random.random() * size) + 1)
    if dice.tens:
        return Throw(10 * faces[0] + faces[1])
    total = dice.pool.result(faces) if dice.pool else sum(faces)
    return Throw(total, tuple(faces) if len(faces) > 1 else ())


def read_throw(dice: Dice, given: int | str) -> Throw:
    """Read a total, or each die (`3 4`, `6+6+2`). Refuse what these dice cannot show."""
    if isinstance(given, int) and abs(given) >= 10**9:
        raise Refused(f"{_bare(dice)} cannot show so large a number.")
    numbers = [given] if isinstance(given, int) else _typed_numbers(dice, given)
    if dice.tens:
        return _tens_and_units(dice, numbers)
    if dice.pool:
        return _pool_result(dice, dice.pool, numbers)
    total = sum(numbers)
    if dice.acing:
        _check_acing(dice, numbers)
    elif len(numbers) > 1 and not _each_fits(dice, numbers):
        raise Refused(f"{quoted(given)} is not what {_bare(dice)} can show. {_range(dice)}")
    elif not len(dice.sides) <= total <= sum(dice.sides):
        raise Refused(f"{_bare(dice)} cannot show {total}. {_range(dice)}")
    return Throw(total, tuple(numbers) if len(numbers) > 1 else ())


def is_ace(dice: Dice, typed: str) -> bool:
    """Whether one acing die has so far shown only its highest face, as in `6` or `6+6`."""
    if not dice.acing or len(dice.sides) != 1 or not _NUMBERS.fullmatch(plain(typed)):
        return False
    numbers = _typed_numbers(dice, typed)
    return sum(numbers) < MOST_SHOWN and all(n and n % dice.sides[0] == 0 for n in numbers)


def _typed_numbers(dice: Dice, typed: str) -> list[int]:
    text = plain(typed[:2_000])
    if not _NUMBERS.fullmatch(text):
        raise Refused(f"Enter what {_bare(dice)} shows, as a total or die by die.")
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    size = dice.sides[0]
    if dice.pool and len(numbers) == 1:
        return (
            numbers if dice.pool.kind == "count" or size not in (10, 100) else [numbers[0] or size]
        )
    if dice.sides == (100,) and len(numbers) == 2:
        # The tens die is known by its two digits, so it may come second.
        tens, ones = numbers[::-1] if re.fullmatch(r"\d\D+\d0", text) else numbers
        if tens in range(0, 100, 10) and ones < 10:
            numbers = [tens + ones]
    # Tens dice print their highest face as 0 or 00.
    if set(dice.sides) in ({10}, {100}) and len(numbers) >= len(dice.sides):
        return [number or size for number in numbers]
    return numbers


def _tens_and_units(dice: Dice, numbers: list[int]) -> Throw:
    total = 10 * numbers[0] + numbers[1] if _each_fits(dice, numbers) else sum(numbers)
    if total not in dice.totals or (len(numbers) > 1 and not _each_fits(dice, numbers)):
        raise Refused("A d66 shows two dice from 1 to 6, tens first, such as 35 or 3 5.")
    return Throw(total)


def _pool_result(dice: Dice, pool: Pool, numbers: list[int]) -> Throw:
    """One number is the pool's result. Several are its faces."""
    if len(numbers) == 1 and numbers[0] in dice.totals:
        return Throw(numbers[0])
    if len(numbers) > 1 and _each_fits(dice, numbers):
        return Throw(pool.result(numbers), tuple(numbers))
    least, most = dice.totals[0], dice.totals[-1]
    raise Refused(
        f"{pool.question} Give a number from {least} to {most}, or each of {dice.thrown}."
    )


def _each_fits(dice: Dice, faces: list[int]) -> bool:
    return len(faces) == len(dice.sides) and all(
        1 <= face <= size for face, size in zip(sorted(faces), sorted(dice.sides), strict=True)
    )


def _check_acing(dice: Dice, numbers: list[int]) -> None:
    size, count = dice.sides[0], len(dice.sides)
    if min(numbers) < 1 or not count <= sum(numbers) <= MOST_SHOWN:
        raise Refused(f"{_bare(dice)} cannot show that. It starts at {count}.")
    if len(numbers) == 1 and count > 1:
        return
    stopped = sum(number % size != 0 for number in numbers)
    if stopped < count:
        raise Refused(f"A {size} on a d{size} aces: roll it again and add.")
    if stopped > count:
        raise Refused(f"That is too many dice for {_bare(dice)}. Only a {size} is rolled again.")


def _bare(dice: Dice) -> Dice:
    return Dice(dice.sides, tens=dice.tens)


def _range(dice: Dice) -> str:
    return f"It shows {len(dice.sides)} to {sum(dice.sides)}."
