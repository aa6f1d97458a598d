"""Keeping long work short enough between pauses for a tap to overtake it."""

from time import perf_counter

LONGEST = 0.025  # seconds


class Slice:
    """Times one slice of work by the clock, so a slow phone answers as promptly as a laptop."""

    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        """Begin the next slice."""
        self._ends = perf_counter() + LONGEST

    @property
    def spent(self) -> bool:
        """Whether it is time to pause."""
        return perf_counter() >= self._ends
