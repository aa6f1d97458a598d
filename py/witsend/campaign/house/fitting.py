"""Putting a table that was read from elsewhere in the place of one of a game's."""

import re
from collections.abc import Callable, Collection, Sequence

from witsend.base.errors import Refused
from witsend.base.typed import folded
from witsend.base.words import counted, listed, quoted
from witsend.campaign.house.draft import Draft
from witsend.campaign.house.ranges import numbered
from witsend.campaign.house.typed_row import COLUMNS, TypedRow, cell_error
from witsend.campaign.house.wording import SWITCHED_OFF, effect_names
from witsend.dice import Dice
from witsend.engine.house import House
from witsend.engine.house_tables import OWN
from witsend.engine.tables import Row, Table, range_problems

_FORMULA = r"(?:\d{0,3}d\d{1,4}(?: ?[+−–-] ?\d{1,4})?|\d{1,4})"
_LAST = r"(?:^|[\s,;:·(\[]{{1,4}})({})[)\].]{{0,2}}$"  # at the end of a row's words
_WITHIN = {
    "loss": _LAST.format(f"{_FORMULA} ?/ ?{_FORMULA}"),
    "value": _LAST.format(r"[+−-]?\d{1,4}"),
    "duration": rf"\b({_FORMULA} (?:round|minute|hour|day|week|month)s?)\b",
}


def fit(house: House, draft: Draft, brought: Table, *, dice_guessed: bool) -> None:
    """Fill a draft with the brought table's rows, keeping what the rules need of the old ones."""
    draft.veil(house)
    old = draft.base
    rows: Sequence[Row] = brought.rows
    if draft.system == OWN:
        draft.base = brought.but(id=old.id)
        draft.title, draft.about, draft.dice = brought.title, brought.about, brought.dice or ""
    else:
        if old.fixed and len(rows) != len(old.rows):
            raise Refused(
                f"The rules use all {len(old.rows)} rows of {old.title}, and this has "
                f"{counted(len(rows), 'row')}. Export that table to see which they are."
            )
        rows = _reranged(draft, brought, dice_guessed)
        draft.about = brought.about or ("" if old.stand_in else old.about)
        unused = [head for column, head in brought.columns.items() if column not in old.columns]
        if unused:
            draft.notes.append(f"{old.title} has no use for {listed(unused)}, so that is left out.")
    pairs = _paired(rows, old, by_range=draft.system != OWN)
    draft.rows = {}
    for row, (was, how) in pairs:
        fitted = _fitted(draft, row, was, how, brought.columns)
        draft.rows[fitted.id] = fitted
    if draft.base.fixed:
        draft.rows = {row.id: draft.rows[row.id] for row in old.rows}
    draft.veil(house)
    if house.themes_off and not draft.base.fixed:
        draft.notes.append("Lines and veils apply to a new row once you tick its themes.")


def _reranged(draft: Draft, brought: Table, dice_guessed: bool) -> Sequence[Row]:
    """The rows with ranges if the old table has them, and without if it does not."""
    old, rows = draft.base, brought.rows
    if not old.ranged:
        if brought.ranged:
            draft.notes.append(f"{old.title} is chosen from, so the ranges are left out.")
        return [row.but(low=None, high=None) for row in rows]
    if not brought.ranged:
        if len(rows) == len(old.rows):
            draft.notes.append("The rows take the present ranges, in order.")
            pairs = zip(rows, old.rows, strict=True)
            return [row.but(low=was.low, high=was.high) for row, was in pairs]
        draft.dice = f"1d{len(rows)}" if old.dice else ""
        return numbered(rows)
    if old.dice:
        # Where modifiers reach past the die, the highest range says nothing of its size.
        modified = (old.rows[-1].low or 0) > Dice.parse(old.dice).most
        if not (dice_guessed and modified and not range_problems(rows, old.dice)):
            draft.dice = brought.dice or old.dice
    return rows


def _paired(
    rows: Sequence[Row], old: Table, *, by_range: bool
) -> list[tuple[Row, tuple[Row | None, str]]]:
    """Each row with the old row that it stands for, and how that was told."""
    ways: dict[str, Callable[[Row], object]] = {
        "name and range": lambda row: (folded(row.name), row.range),
        "name": lambda row: folded(row.name),
        "range": lambda row: row.range,
        "place": lambda row: old.fixed,
    }
    free, found = list(old.rows), dict[int, tuple[Row | None, str]]()
    for how, key in ways.items():
        waiting: dict[object, list[Row]] = {}
        for row in free:
            waiting.setdefault(key(row), []).append(row)
        for index, row in enumerate(rows):
            allowed = by_range or how != "range" or row.name == SWITCHED_OFF
            if index not in found and allowed and key(row) and waiting.get(key(row)):
                found[index] = waiting[key(row)].pop(0), how
        left = {row.id for unpaired in waiting.values() for row in unpaired}
        free = [row for row in free if row.id in left]
    return [(row, found.get(index, (None, ""))) for index, row in enumerate(rows)]


def _fitted(draft: Draft, row: Row, was: Row | None, how: str, given: Collection[str]) -> TypedRow:
    if was and row.name == SWITCHED_OFF:  # as an export left it
        return TypedRow.of(was)
    # A stand-in's row is not the original's just because both have the same range.
    same = was if was and (draft.base.fixed or how != "range" or not draft.base.stand_in) else None
    typed = TypedRow.of(row)._replace(id=same.id if same else draft.new_id(), bounds=None)
    if same:
        typed = typed._replace(
            themes=row.themes or same.themes, group=row.group or same.group, bounds=same.bounds
        )
    if draft.system == OWN:
        return typed
    typed, kept = _with_cells(draft, typed, was, given)
    effects, said = effect_names(draft.system, draft.base.id), []
    named = [effect for effect in effects if effect in folded(f"{row.name} {row.text}")]
    if row.effect in effects:
        effect = row.effect
    elif named and not same:
        effect, said = named[0], ["Its effect is guessed from its words."]
    else:
        effect = was.effect if was else ""
        kept += ["effect"] * bool(effect and effects)
    if was and kept:
        name = "a switched-off row" if was.id in draft.hidden else quoted(was.name)
        said.append(f"Keeps the {listed(kept)} of {name}, which had this {how}.")
    draft.origins[typed.id] = " ".join(said)
    return typed._replace(effect=effect)


def _with_cells(
    draft: Draft, typed: TypedRow, was: Row | None, given: Collection[str]
) -> tuple[TypedRow, list[str]]:
    """Each column that was not `given` comes from the row's words, or else from the old row."""
    columns, kept = draft.columns(typed.id), []
    cells: dict[str, str] = {c: getattr(typed, c) if c in columns else "" for c in COLUMNS}
    words, before = {"name": typed.name, "text": typed.text}, was and TypedRow.of(was)
    field = "text" if typed.text else "name"
    # Words that are as they were hold nothing new, however many figures they mention.
    reworded = not before or getattr(before, field) != words[field]
    for column, heading in columns.items():
        if column in given:
            continue
        pattern = _WITHIN.get(column) if reworded else None
        found = re.search(pattern, words[field], re.IGNORECASE) if pattern else None
        if found and (found.start() or field == "text") and not cell_error(column, found[1]):
            cells[column] = found[1]
            if column != "duration":  # which is part of a sentence
                words[field] = words[field][: found.start()].rstrip(" –—-")
        elif before and getattr(before, column):
            cells[column] = getattr(before, column)
            kept.append(heading.lower() if column != "duration" else "duration")
    return typed.but({**cells, **words}), kept
