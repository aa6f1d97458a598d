"""Carries a character, a horror or a house table from one version of a game to the next."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from witsend.base.words import figure
from witsend.engine.mind import Condition, Mind
from witsend.engine.play import Play
from witsend.engine.tables import Row, Table
from witsend.rules_text.game import TextGame
from witsend.rules_text.renames import Keys, Renames, matched
from witsend.rules_text.tree import ON_THE_SHEET

_MADE_TABLES = ("conditions", "care", "numbers", "situations")


class Carried(NamedTuple):
    """A mind under the new rules, with what has changed and what is lost, in sentences."""

    mind: Mind
    changes: list[str]
    losses: list[str]


class Carrier:
    """Carries things from the `old` version of a game to the `new`. See `Renames` for `renamed`."""

    def __init__(
        self, old: TextGame, new: TextGame, renamed: Mapping[str, str] | None = None
    ) -> None:
        self.old, self.new = old, new
        self._were, self._are = old.rules.tree, new.rules.tree
        self.renames = Renames(self._were, self._are, renamed or {})
        self.tables = self.renames.tables | {
            key: key for key in _MADE_TABLES if key in old.tables and key in new.tables
        }

    def mind(self, old: Any, play: Play) -> Carried:
        """A character's mind, settled by the new rules. `play` has the new rules' book."""
        rules, scores, kinds = self.new.rules, self.renames.scores, self.renames.conditions
        asked = {key: one.usual for key, one in self._are.scores.items() if one.start is None}
        kept = {now: getattr(old, was) for was, now in scores.items()}
        whiles = {key for key, one in self._are.conditions.items() if one.holds_while is not None}
        mind: Any = rules.mind.model_construct(
            **(dict.fromkeys(rules.tracked, 0) | asked | kept),
            conditions=tuple(self._condition(one) for one in old.conditions if one.kind in kinds),
            habits=old.habits if rules.habit_unit else (),
            # Mark as held any condition that a step started and that now has a `while`, so that it
            # can end.
            held=tuple(kinds[kind] for kind in self._held(old) if kinds.get(kind) in whiles),
            serial=old.serial,
            npc=old.npc,
            scene_age=old.scene_age,
            timers=tuple(self._timers(old.timers)),
        )
        rules.begin(mind, kept.keys(), play)
        rules.settle(mind, play)
        carried = Carried(rules.mind.parse(dict(mind)), [], [])
        self._tell_scores(old, carried)
        self._tell_conditions(old, carried)
        if old.habits and not rules.habit_unit:
            carried.losses.append(f"{self.old.rules.habit_unit}, kept for each horror, is dropped.")
        return carried

    def _held(self, old: Mind) -> dict[str, None]:
        started = [key for key, one in self._were.conditions.items() if one.holds_while is None]
        return dict.fromkeys([*old.held, *filter(old.has, started)])

    def _condition(self, old: Condition) -> Condition:
        """Carry a condition. It takes the new text's words wherever it had the old text's."""
        kind = self.renames.conditions[old.kind]
        was, now = self.old.kind_wording(old.kind), self.new.kind_wording(kind)

        def reworded(words: Any) -> dict[str, str]:
            fields = ("name", "effect") if words.name == was.name else ()
            return {f: getattr(now, f) for f in fields if getattr(words, f) == getattr(was, f)}

        printed = old.printed and old.printed.but(**reworded(old.printed))
        return old.but(kind=kind, printed=printed, **reworded(old))

    def _timers(self, timers: tuple[int, ...]) -> Iterator[int]:
        """Carry the timers. Each `every` continues from the old one that is most like it."""
        kinds = self.renames.conditions
        running = [
            (one.subject and kinds.get(one.subject.key, ""), one.period, since)
            for one, since in zip(self._were.on("every"), timers, strict=True)
        ]
        for one in self._are.on("every"):
            subject = one.subject and one.subject.key
            alike = [
                (abs(period - one.period), since) for of, period, since in running if of == subject
            ]
            yield min(alike)[1] % one.period if alike else 0

    def _tell_scores(self, old: Mind, carried: Carried) -> None:
        scores = self.renames.scores
        for score in self._were.scores_of(*ON_THE_SHEET):
            name, key = score.name.words, scores.get(score.name.key)
            was = getattr(old, score.name.key)
            if key is None:
                if was or score.name.kind != "counter":
                    carried.losses.append(f"{name} ({figure(was)}) is dropped.")
                continue
            if (now := getattr(carried.mind, key)) != was:
                carried.losses.append(
                    f"{name} goes from {figure(was)} to {figure(now)}, to fit its range."
                )
            if (words := self._are.scores[key].name.words) != name:
                carried.changes.append(f"{name} is now called {words}, and is {figure(now)}.")
        for score in self._are.scores_of("stat", "meter"):
            if score.name.key not in scores.values():
                starts = figure(getattr(carried.mind, score.name.key))
                carried.changes.append(f"{score.name.words} is new, and starts at {starts}.")

    def _tell_conditions(self, old: Mind, carried: Carried) -> None:
        before = {one.id: one for one in old.conditions}
        for one in carried.mind.conditions:
            if (was := before.pop(one.id, None)) is None:
                carried.changes.append(f"{one.name} begins.")
            elif was.kind != one.kind:
                names = self.old.kind_wording(was.kind).name, self.new.kind_wording(one.kind).name
                carried.changes.append(f"{names[0]} is now called {names[1]}.")
        carried.losses.extend(f"{one.name} is taken off the sheet." for one in before.values())

    def check(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """A horror's fields under their new names. The new rules may still refuse them.

        A choice that is gone is dropped. A number that is gone stays, so that it is refused.
        """
        fields = self.renames.fields
        choices = {key for key, field in self._were.fields.items() if field.choices}
        kept = given.keys() - (choices - fields.keys())
        carried = {fields.get(key, key): value for key, value in given.items() if key in kept}
        if situation := given.get("situation"):
            rows = self.rows("situations") if "situations" in self.tables else {}
            carried["situation"] = rows.get(situation, situation)
        return carried

    def rows(self, table: str) -> Keys:
        """The new id of each printed row of a table that is carried."""
        if table in ("conditions", "care"):
            return self.renames.conditions | {"none": "none"}
        if table == "numbers":
            return self.renames.numbers
        old, new = self.old.tables[table], self.new.tables[self.tables[table]]
        return matched({row.id: row for row in old.rows}, {row.id: row for row in new.rows})

    def house_table(self, copy: Table) -> Table | None:
        """A house copy of a table, or None if the new text has changed that table or dropped it.

        In the tables of numbers and conditions, each cell is carried unless the text changed it.
        """
        if copy.id not in self.tables:
            return None
        old, new = self.old.tables[copy.id], self.new.tables[self.tables[copy.id]]
        if new.fixed:
            ids, cells = self.rows(copy.id), {}
            for was, own in zip(old.rows, copy.rows, strict=True):
                cells[ids.get(was.id)] = was, own
            rows = [_merged(*cells[row.id], row) if row.id in cells else row for row in new.rows]
            return new.but(rows=tuple(rows))
        if (old.rows, old.dice, old.columns.keys()) != (new.rows, new.dice, new.columns.keys()):
            return None
        title = new.title if copy.title == old.title else copy.title
        return copy.but(id=new.id, title=title, source=new.source, columns=new.columns)


def _merged(was: Row, own: Row, now: Row) -> Row:
    fields = ("name", "text", "value")
    return now.but(**{f: getattr(own, f) for f in fields if getattr(now, f) == getattr(was, f)})
