"""Pools: equal dice that give their highest, their lowest or a count of faces, and not a sum."""

from collections.abc import Sequence
from math import comb
from typing import Literal, NamedTuple

_PLURALS = (
    "ones",
    "twos",
    "threes",
    "fours",
    "fives",
    "sixes",
    "sevens",
    "eights",
    "nines",
    "tens",
)


class Pool(NamedTuple):
    """How a pool's dice are read. A count is of the dice that show from `low` to `high`."""

    kind: Literal["highest", "lowest", "count"]
    low: int = 0
    high: int = 0

    def result(self, faces: Sequence[int]) -> int:
        """What these faces come to."""
        if self.kind == "count":
            return sum([self.low <= face <= self.high for face in faces])
        return max(faces) if self.kind == "highest" else min(faces)

    def results(self, dice: int, sides: int) -> range:
        """Every result that so many dice can give."""
        if self.kind != "count":
            return range(1, sides + 1)
        hits = self._hits(sides)
        return range(dice if hits == sides else 0, (dice if hits else 0) + 1)

    def ways(self, result: int, dice: int, sides: int) -> int:
        """How many of the `sides ** dice` throws give this result."""
        if self.kind == "count":
            hits = self._hits(sides)
            return int(comb(dice, result) * hits**result * (sides - hits) ** (dice - result))
        # Count the throws within this many faces, less those within one face fewer.
        faces = result if self.kind == "highest" else sides + 1 - result
        return int(faces**dice - (faces - 1) ** dice)

    @property
    def counted(self) -> str:
        """What a count is of: `ones`, or `dice that show 8 to 10`."""
        if self.low == self.high and 1 <= self.low <= len(_PLURALS):
            return _PLURALS[self.low - 1]
        return f"dice that show {self._faces}"

    @property
    def question(self) -> str:
        """What a person who throws the pool is asked."""
        if self.kind != "count":
            return f"What is the {self.kind} die?"
        return f"How many {self.counted.replace(' that', '')}?"

    def __str__(self) -> str:
        return f"count of {self._faces} in" if self.kind == "count" else f"{self.kind} of"

    @property
    def _faces(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low} to {self.high}"

    def _hits(self, sides: int) -> int:
        return len(range(max(1, self.low), min(sides, self.high) + 1))


HIGHEST = Pool("highest")
LOWEST = Pool("lowest")
