"""Filling the draft of a table with rows that were read from elsewhere."""

import re
from collections.abc import Callable, Collection, Sequence

from witsend.base.errors import Refused
from witsend.base.typed import folded
from witsend.base.words import counted, quoted
from witsend.dice import Dice
from witsend.engine.house import House
from witsend.engine.house_tables import OWN
from witsend.engine.tables import THEMES, Row, Table, range_problems
from witsend.table_files.editing.draft import Draft, Guess
from witsend.table_files.editing.in_words import effect_in, figure_in
from witsend.table_files.editing.typed_row import COLUMNS, TypedRow, cell_error
from witsend.table_files.imported import BLANK, ImportedTable
from witsend.table_files.ranges import is_common, numbered
from witsend.table_files.theme_words import mentioned
from witsend.table_files.wording import SWITCHED_OFF, effect_names

Pair = tuple[Row | None, str]  # the old row that a new one replaces, and how they were matched


def fit(house: House, draft: Draft, imported: ImportedTable) -> list[str]:
    """Put the imported rows in the draft, and return notes on what was done to make them fit.

    A row with an old row's name inherits the values that the rules need. Anything else that it
    might inherit becomes a `Guess`.
    """
    draft.veil(house)
    old, brought, notes = draft.base, imported.table, list(imported.notes)
    rows: Sequence[Row] = brought.rows
    draft.doubts = list(imported.doubts)
    if draft.system == OWN:
        draft.base = old.but(columns=brought.columns, optional=brought.optional, fixed=False)
        draft.title = brought.title if old.id == BLANK.id else old.title
        draft.about, draft.dice = brought.about or old.about, brought.dice or ""
    else:
        if old.keeps_rows and len(rows) != len(old.rows):
            raise Refused(
                f"The rules use all {len(old.rows)} rows of {old.title}, and this has "
                f"{counted(len(rows), 'row')}. Export that table to see which they are."
            )
        rows = _reranged(draft, imported, notes)
        draft.about = brought.about or ("" if old.stand_in else old.about)
    if imported.dice_guessed and draft.dice == brought.dice and _starts_late(brought):
        draft.doubts.append(f"Its first row is {rows[0].range}, so it is rolled on {draft.dice}.")
    pairs, draft.rows = _paired(rows, old, own=draft.system == OWN), {}
    if any(how == "place" for _, how in pairs):
        draft.doubts.append("Rows with new names take the places of the old ones, in order.")
    for row, pair in zip(rows, pairs, strict=True):
        _add(house, draft, brought, row, pair)
    if draft.base.keeps_rows:
        draft.rows = {row.id: draft.rows[row.id] for row in old.rows}
    draft.veil(house)
    draft.guesses = [guess for guess in draft.guesses if guess.row not in draft.hidden]
    if house.themes_off and not draft.base.fixed:
        notes.append("Lines and veils apply to a new row once you tick its themes.")
    return notes


def _starts_late(table: Table) -> bool:
    """Whether the dice were made up to fit rows whose first few may be missing."""
    return Dice.parse(table.dice or "0").plus > 0


def _reranged(draft: Draft, imported: ImportedTable, notes: list[str]) -> Sequence[Row]:
    """The rows with ranges if the old table has them, and without if it does not."""
    old, brought = draft.base, imported.table
    rows = brought.rows
    if not old.ranged:
        if brought.ranged:
            notes.append(f"{old.title} is chosen from, so the ranges are left out.")
        return [row.but(low=None, high=None) for row in rows]
    if not brought.ranged:
        if len(rows) == len(old.rows):
            draft.doubts.append("It has no ranges, so its rows take the present ones, in order.")
            pairs = zip(rows, old.rows, strict=True)
            return [row.but(low=was.low, high=was.high) for row, was in pairs]
        draft.doubts.append("It has no ranges, so its rows are numbered from 1.")
        draft.dice = f"1d{len(rows)}" if old.dice else ""
        return numbered(rows)
    if old.dice and brought.dice:
        # Where modifiers reach past the die, an odd highest range says nothing of its size.
        modified = (old.rows[-1].low or 0) > Dice.parse(old.dice).most
        odd = imported.dice_guessed and not is_common(Dice.parse(brought.dice))
        if modified and odd and not range_problems(rows, old.dice):
            draft.doubts.append(f"It names no dice, and is still rolled on {old.dice}.")
        else:
            draft.dice = brought.dice
    return rows


def _paired(rows: Sequence[Row], old: Table, *, own: bool) -> list[Pair]:
    ways: dict[str, Callable[[Row], object]] = {
        "name and range": lambda row: (folded(row.name), row.range),
        "name": lambda row: folded(row.name),
        "range": lambda row: row.range,
        "place": lambda row: old.keeps_rows,
    }
    free, found = list(old.rows), dict[int, Pair]()
    for how, key in ways.items():
        waiting: dict[object, list[Row]] = {}
        for row in free:
            waiting.setdefault(key(row), []).append(row)
        for index, row in enumerate(rows):
            allowed = not own or how != "range" or row.name == SWITCHED_OFF
            if index not in found and allowed and key(row) and waiting.get(key(row)):
                found[index] = waiting[key(row)].pop(0), how
        left = {row.id for unpaired in waiting.values() for row in unpaired}
        free = [row for row in free if row.id in left]
    return [found.get(index, (None, "")) for index in range(len(rows))]


def _add(house: House, draft: Draft, brought: Table, row: Row, pair: Pair) -> None:
    was, how = pair
    if was and row.name == SWITCHED_OFF:  # as an export left it
        draft.rows[was.id] = TypedRow.of(was)
        return
    # Two rows are not the same just because they have the same range.
    same = was if was and (how != "range" or draft.base.fixed) else None
    blank = TypedRow.of(same) if same else draft.blank_row()
    typed = TypedRow.of(row)._replace(
        id=blank.id,
        bounds=blank.bounds,
        themes=row.themes or blank.themes,
        group=row.group or blank.group,
    )
    if draft.system != OWN:
        typed = _as_columns(draft, typed, brought, same)
        typed = _with_cells(draft, typed, pair, brought.columns)
        typed = _with_effect(house, draft, typed, pair)
        if same and how == "place":
            draft.origins[typed.id] = f"In place of {quoted(same.name)}."
    draft.rows[typed.id] = typed
    if not draft.base.fixed and not same:
        _guess_themes(house, draft, typed, was)


def _as_columns(draft: Draft, typed: TypedRow, brought: Table, same: Row | None) -> TypedRow:
    """The row with only the table's own columns. A row that is only figures is given a name."""
    columns = draft.columns(typed.id)
    filled = {column: cell for column in COLUMNS if (cell := getattr(typed, column))}
    cells: dict[str, str] = {c: filled.get(c, "") if c in columns else "" for c in COLUMNS}
    figures = [c for c in columns if c != "trigger" and not cell_error(c, typed.name)]
    if figures and not typed.text and draft.base.ranged and not (same and same.name == typed.name):
        cells[figures[0]] = cells[figures[0]] or typed.name
        return typed.but({**cells, "name": same.name if same else _name_for(draft.base, typed)})
    # Values that the table has no column for are kept in the row's text.
    spare = [f"{brought.columns.get(c, c)}: {filled[c]}" for c in filled if c not in columns]
    return typed.but({**cells, "text": " · ".join(filter(None, (typed.text, *spare)))})


def _name_for(old: Table, typed: TypedRow) -> str:
    """A name like the old rows', such as "Horror Factor 9"."""
    first = old.rows[0]
    if first.name.endswith(first.range):
        return first.name.removesuffix(first.range) + typed.range
    return f"{old.title.rpartition(' by ')[2][:100]} {typed.range}"


def _with_cells(draft: Draft, typed: TypedRow, pair: Pair, given: Collection[str]) -> TypedRow:
    """Fill each column that was not `given`, from the row's words or else from the old row."""
    was, how = pair
    before = TypedRow.of(was) if was else None
    # Look for figures only in words that have changed.
    reworded = not before or (before.name, before.text) != (typed.name, typed.text)
    for column, heading in draft.columns(typed.id).items():
        if column in given or getattr(typed, column):
            continue
        old = getattr(before, column) if before else ""
        if old and how.startswith("name"):
            typed = typed.but({column: old})
            draft.origins[typed.id] = "Keeps the numbers that it had."
        if reworded and (cells := figure_in(typed, column)):
            what = f"{heading}: {cells[column]}"
            draft.guesses.append(Guess(typed.id, what, "from its words", cells))
        elif was and old and not how.startswith("name") and was.id not in draft.hidden:
            why = f"as {quoted(was.name)} had in this {how}"
            draft.guesses.append(Guess(typed.id, f"{heading}: {old}", why, {column: old}))
    return typed


def _with_effect(house: House, draft: Draft, typed: TypedRow, pair: Pair) -> TypedRow:
    was, how = pair
    effects = effect_names(house, draft.system, draft.base.id)
    if was and (draft.base.keeps_rows or how.startswith("name")):
        chosen = typed.effect in effects and not draft.base.keeps_rows
        return typed if chosen else typed._replace(effect=was.effect)
    if typed.effect in {*effects, *(row.effect for row in draft.base.rows)} - {""}:
        return typed
    if named := effect_in(typed, effects):
        # One word among others proves little: "heart races" is no heart attack.
        cells, likely = {"effect": named}, folded(typed.name) == named
        draft.guesses.append(
            Guess(typed.id, effects[named], "from its words", cells, likely=likely)
        )
    elif was and was.effect in effects and was.id not in draft.hidden:
        why = f"as {quoted(was.name)} did in this {how}"
        denied = was.effect in re.findall(r"\w+", folded(f"{typed.name} {typed.text}"))
        # A stand-in's rows are made up, so their effects say little about the real table's.
        likely = not draft.base.stand_in and not denied
        cells = {"effect": was.effect}
        draft.guesses.append(Guess(typed.id, effects[was.effect], why, cells, likely=likely))
    return typed._replace(effect="")


def _guess_themes(house: House, draft: Draft, typed: TypedRow, was: Row | None) -> None:
    """Guess a row's themes: likely if its words suggest one, but not if only the old row had it."""
    had = was.themes if was and not draft.base.stand_in else ()
    themes = [theme for theme in THEMES if theme in (*house.themes_off, *had)]
    said = mentioned(f"{typed.name} {typed.text}", themes)
    for theme in themes:
        if theme not in typed.themes and theme in (*said, *had):
            why = "from its words" if theme in said else "as the old row in this range had"
            what = f"Theme: {THEMES[theme]}"
            draft.guesses.append(Guess(typed.id, what, why, theme=theme, likely=theme in said))
