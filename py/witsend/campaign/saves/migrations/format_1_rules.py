"""Format 1's house tables, habits and planned checks, fitted to the rules as they are now."""

from typing import Any

from witsend.engine.games import GAMES, shipped

Document = dict[str, Any]

_CELLS = ("loss", "duration", "dice", "value")
# Effects that printed rows have gained since. A house copy of the row gains it, unless renamed.
_NEW_EFFECTS = {  # each with the effect that its rows had before
    **dict.fromkeys(
        ("stupor", "compulsion", "delusion", "anxiety", "vacant", "fear", "trauma"), ""
    ),
    "major_phobia": "phobia",
}
_NEW_DURATIONS = {("backlash", "soil")}
# Habits and causes know a listed situation by its name.
RENAMED_SITUATIONS = {
    "A violent death: the first seen, or an acquaintance's": (
        "A violent death, seen for the first time"
    ),
}


def fitted_tables(entries: list[Document]) -> list[Document]:
    """House tables, with whatever the rules now ask of them. The GM's words and numbers stay."""
    return [
        entry | {"table": _fitted(entry["table"], entry["system"])}
        if entry["system"] in GAMES and entry["table"]["id"] in shipped(entry["system"]).tables
        else entry
        for entry in entries
    ]


def fitted_state(state: Document) -> Document:
    """A campaign's state, changed so that it plays on as it did."""
    house = state.get("house", {})
    tables = fitted_tables(house.get("tables", []))
    kept = {row["name"] for entry in tables for row in entry["table"]["rows"]}
    names = {old: new for old, new in RENAMED_SITUATIONS.items() if old not in kept}
    return state | {
        "house": house | {"tables": tables},
        "characters": [
            one | {"mind": with_sources_renamed(one["mind"], names)}
            for one in state.get("characters", [])
        ],
        "adventures": [
            one | {"steps": [_step(step) for step in one.get("steps", [])]}
            for one in state.get("adventures", [])
        ],
    }


def fitted_modifiers(by_character: dict[str, Document]) -> dict[str, Document]:
    """Each character's modifiers. A `phobia` of 0 meant none, and now means one with no penalty."""
    return {
        who: {key: value for key, value in given.items() if (key, str(value)) != ("phobia", "0")}
        for who, given in by_character.items()
    }


def _step(step: Document) -> Document:
    return step | {"own": fitted_modifiers(step.get("own", {}))}


def _fitted(table: Document, game: str) -> Document:
    printed = shipped(game).tables[table["id"]].model_dump(mode="json")
    if printed["fixed"]:
        own = {row["id"]: row for row in table["rows"]}
        rows = [_fixed_row(own.get(row["id"], row), row) for row in printed["rows"]]
    else:
        named = {(row["id"], row["name"]): row for row in printed["rows"]}
        rows = [
            _free_row(table["id"], row, named.get((row["id"], row["name"])))
            for row in table["rows"]
        ]
    wording = {key: table[key] for key in ("title", "about", "dice") if key in table}
    return printed | wording | {"rows": rows}


def _fixed_row(row: Document, printed: Document) -> Document:
    changed = {
        cell: printed[cell] for cell in _CELLS if (printed[cell] is None) != (row.get(cell) is None)
    }
    return row | changed | {key: printed[key] for key in ("effect", "bounds", "themes")}


def _free_row(table: str, row: Document, printed: Document | None) -> Document:
    if printed and _NEW_EFFECTS.get(printed["effect"]) == row.get("effect", ""):
        row = row | {"effect": printed["effect"]}
    if printed and (table, row["id"]) in _NEW_DURATIONS and not row.get("duration"):
        row = row | {"duration": printed["duration"]}
    return row


def with_sources_renamed(mind: Document, names: dict[str, str]) -> Document:
    """A mind's JSON, with new names for some of its causes and habits."""

    def renamed(item: Any) -> Any:
        keys = ("source", "cause") if isinstance(item, dict) else ()
        changes = {key: names[item[key]] for key in keys if item.get(key) in names}
        return item | changes if changes else item

    return {
        field: list(map(renamed, value)) if isinstance(value, list) else value
        for field, value in mind.items()
    }
