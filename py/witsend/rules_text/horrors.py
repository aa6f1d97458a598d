"""A horror in a game's own fields: as the check takes it, and converted from and to a loss."""

from collections.abc import Mapping
from typing import Any

from witsend.base.errors import Refused
from witsend.base.words import figure
from witsend.dice import Loss
from witsend.engine.book import Book
from witsend.engine.conversion import weight
from witsend.engine.mind import Mind
from witsend.rules_text.running.run import Run
from witsend.rules_text.running.steps import Runner, run_block
from witsend.rules_text.running.trial import Trial
from witsend.rules_text.tables import columns
from witsend.rules_text.tree import SEVERITY, HorrorField, Rules

Filled = dict[str, Any]  # every field by its key: a `Loss`, a number, or a choice's words
# The losses that scenarios usually print, mildest first.
USUAL_LOSSES = (
    "0/1 0/1d2 0/1d3 0/1d4 0/1d6 1/1d6 1/1d8 1/1d10 1d3/1d10 1d4/2d6 1d6/2d10 1d8/3d10 1d10/1d100"
).split()


class Horrors:
    """Fills in one game's horror fields."""

    def __init__(self, rules: Rules, runner: Runner) -> None:
        self._rules, self._fields, self._columns = rules, rules.fields, columns(rules)
        self._conversion = [runner.block(one.steps) for one in rules.on("from a loss")]
        self._usual: Filled = {key: usual(field) for key, field in rules.fields.items()}

    def filled(self, given: Mapping[str, Any], book: Book) -> Filled:
        """Every field of a check: from its listed situation, or else as it is given."""
        fields = self._usual | {key: given[key] for key in self._fields if given[key] is not None}
        if given.get("situation"):
            row = book.row("situations", given["situation"], "situation")
            fields = self._usual | (self._rules.situations[row.effect].given if row.effect else {})
            fields |= {one.name.key: getattr(row, column) for column, one in self._columns.items()}
        for key, field in self._fields.items():
            if field.name.kind == "loss":
                if fields[key] is None:
                    pick = "Pick a situation, or type" if self._rules.situations else "Type"
                    raise Refused(f"{pick} a loss such as 1/1d6.", key)
                fields[key] = Loss.parse(fields[key])
            elif field.name.kind == "field":
                fields[key] = min(max(field.low, fields[key]), field.high)
        return fields

    def brief(self, fields: Filled) -> str:
        """How bad it is, such as `1/1d6, Violence`. A choice that is the usual one is left out."""
        return ", ".join(
            f"{field.name.words} {figure(value)}" if isinstance(value, int) else str(value)
            for key, field in self._fields.items()
            if (value := fields[key]) != self._usual[key] or not field.choices
        )

    def from_loss(self, loss: Loss, book: Book) -> dict[str, object]:
        """The check's fields for a loss. Those that `from a loss` leaves are left out."""
        own: Filled = {key: loss if value is None else value for key, value in self._usual.items()}
        own[SEVERITY.key] = weight(loss) // 2
        for block in self._conversion:
            run_block(Run(Mind(), Trial(book)), block, own)
        given: dict[str, object] = {}
        for key, field in self._fields.items():
            if field.name.kind == "loss":
                given[key] = str(loss)
            elif not field.choices:
                given[key] = min(max(field.low, int(own[key])), field.high)
            elif own[key] != self._usual[key]:
                given[key] = own[key]
        return given

    def to_loss(self, fields: Filled, book: Book) -> Loss:
        """A check's own loss, or else the usual loss that converts most nearly to it."""
        if "loss" in self._columns:
            loss: Loss = fields[self._columns["loss"].name.key]
            return loss

        def distance(loss: Loss) -> int:
            converted = self.from_loss(loss, book).items()
            return sum(abs(n - fields[key]) for key, n in converted if isinstance(n, int))

        losses = {loss: distance(loss) for loss in map(Loss.parse, USUAL_LOSSES)}
        nearest = [loss for loss in losses if losses[loss] == min(losses.values())]
        return nearest[(len(nearest) - 1) // 2]


def usual(field: HorrorField) -> int | str | None:
    """A field's default. A loss has none."""
    if field.name.kind == "loss":
        return None
    return field.choices[0] if field.choices else field.usual
