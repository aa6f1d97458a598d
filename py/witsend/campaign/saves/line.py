"""A campaign's identity and its line of history, by which two copies tell which is the later.

Each time a copy is opened, its changes are counted in a new run with a random name. No two copies
add to the same run, so a run's name and count say exactly how far a copy has come.
"""

import os
from typing import Annotated, Self

from pydantic import Field

from witsend.base.model import Frozen
from witsend.base.typed import matching
from witsend.engine.mind import Count

MOST_RUNS = 50  # copies that are further apart than this are compared by their journals
RunName = Annotated[str, matching("[0-9a-f]{10}")]


def new_run() -> str:
    """A name for a run. It never comes from the campaign's dice, which can be seeded."""
    return os.urandom(5).hex()


class Line(Frozen):
    """Which campaign a copy is of, and which changes it has had."""

    identity: Annotated[str, matching("[0-9a-f]{32}")]
    runs: tuple[tuple[RunName, Count], ...] = Field(min_length=1, max_length=MOST_RUNS)  # in order

    @classmethod
    def new(cls) -> "Line":
        """The line of a campaign that is related to no other."""
        return cls.model_construct(identity=os.urandom(16).hex(), runs=((new_run(), 0),))

    @property
    def point(self) -> str:
        """Where this copy is now."""
        run, count = self.runs[-1]
        return f"{run}.{count}"

    def has_passed(self, point: object) -> bool:
        """Whether this copy is at a point, or continues from it, even by undoing."""
        run, _, count = str(point).partition(".")
        return count.isdecimal() and len(count) < 12 and self._count(run, -1) >= int(count)

    def stepped(self, run: str) -> Self:
        """The line after one more change."""
        return self._ending_in({run: self._count(run) + 1})

    def joined(self, other: "Line") -> Self:
        """The line at the same point, but marked as also continuing another copy."""
        counts = {run: max(count, self._count(run)) for run, count in other.runs}
        return self._ending_in(counts)._ending_in(dict(self.runs[-1:]))

    def _count(self, run: str, default: int = 0) -> int:
        return dict(self.runs).get(run, default)

    def _ending_in(self, latest: dict[str, int]) -> Self:
        earlier = [(run, count) for run, count in self.runs if run not in latest]
        return self.but(runs=(*earlier, *latest.items())[-MOST_RUNS:])
