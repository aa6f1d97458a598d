"""Mistakes in a game's text, each with its line and its cause."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from witsend.base.errors import Refused
from witsend.rules_text.limits import MOST_MISTAKES


class Mistake(NamedTuple):
    """What is wrong with one line, counted from 1."""

    line: int
    cause: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.cause}"


class Unreadable(Refused):
    """The refusal of a game's text. `mistakes` has all that were found, in order of line."""

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = sorted(set(mistakes))
        super().__init__("\n".join(map(str, self.mistakes)), "text")


class Mistakes:
    """Collects mistakes, so that reading can go on past each."""

    def __init__(self) -> None:
        self.found: list[Mistake] = []

    def add(self, line: int, cause: str) -> None:
        """Note a mistake. Past the limit, stop reading."""
        self.found.append(Mistake(line, cause))
        if len(self.found) >= MOST_MISTAKES:
            raise Unreadable(self.found)

    @contextmanager
    def on(self, line: int) -> Iterator[None]:
        """Note a refusal as a mistake on this line, and go on after the `with` block."""
        try:
            yield
        except Unreadable:
            raise
        except Refused as refused:
            self.add(line, str(refused))

    def refuse_any(self) -> None:
        """Raise `Unreadable` if there are mistakes."""
        if self.found:
            raise Unreadable(self.found)
