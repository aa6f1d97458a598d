"""A game as a value: its rules, title, tables and reference text."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from witsend.base.model import Frozen
from witsend.engine.mind import Condition, Mind, Wording
from witsend.engine.tables import Table


class Topic(Frozen):
    """A heading and its paragraph."""

    title: str
    text: str  # a paragraph to a line. One that belongs to the line above is indented two spaces.

    @property
    def outline(self) -> list[tuple[int, str]]:
        """Each paragraph, with how deep it is indented."""
        lines = self.text.split("\n")
        return [((len(line) - len(line.lstrip(" "))) // 2, line.strip()) for line in lines]


class About(Frozen):
    """A game in sentences, for the rules reference."""

    summary: str
    credit: str
    rules: tuple[Topic, ...]
    rulings: tuple[Topic, ...] = ()  # where the source is silent, garbled or wrong
    stand_ins: tuple[Topic, ...] = ()  # rules of ours that are not a table
    effects: dict[str, dict[str, str]] = {}  # by table, what each row's `effect` makes the rules do


class Game:
    """One game as printed, before any house rule. A campaign plays it through a `Book`."""

    template = ""  # the file of its own macros, if it has any
    typed: frozenset[str] = frozenset()  # those of its `wording` that a GM wrote

    def __init__(
        self, game_id: str, title: str, rules: Any, tables: Mapping[str, Table], about: About
    ) -> None:
        self.id, self.title, self.tables, self.about = game_id, title, tables, about
        self.rules = rules  # a `System`; `system_of(book)` gives it with its type

    def read_mind(self, data: object) -> Mind:
        """Check a stored character's numbers and conditions, or raise `ValueError`."""
        mind: Mind = self.rules.mind.parse(data)
        if any(condition.kind not in self._kinds for condition in mind.conditions):
            raise ValueError(f"It has a condition that {self.title} does not know.")
        ids = [mark.id for mark in mind.marks()]
        if len(set(ids)) < len(ids) or max(ids, default=0) > mind.serial:
            raise ValueError("Its conditions are misnumbered.")
        return mind

    @cached_property
    def wording(self) -> frozenset[str]:
        """The titles, row names and row texts of its tables."""
        tables = list(self.tables.values())
        rows = (text for table in tables for row in table.rows for text in (row.name, row.text))
        return frozenset([*(table.title for table in tables), *rows])

    def row_wording(self, wording: Wording | Condition, kind: str) -> Wording:
        """The printed row that has a condition's effect or its name, or else its kind's wording."""
        rows = [row for table in self.tables.values() for row in table.rows if row.text]
        same = [row for row in rows if row.text == wording.effect]
        same += [row for row in rows if row.name == wording.name]
        return Wording(name=same[0].name, effect=same[0].text) if same else self.kind_wording(kind)

    def kind_wording(self, kind: str) -> Wording:
        """A kind of condition's name and effect, or a plain name if the kind is unknown."""
        return self._kinds.get(kind) or Wording(name="A condition")

    @cached_property
    def _kinds(self) -> dict[str, Wording]:
        rows = self.tables["conditions"].rows if "conditions" in self.tables else ()
        return {row.id: Wording(name=row.name, effect=row.text) for row in rows}
