"""Each thing in a pack as its preview words it, with nothing that is switched off."""

from collections.abc import Iterator
from typing import NamedTuple

from witsend.base.words import counted
from witsend.engine.house import House
from witsend.engine.house_tables import OWN
from witsend.sharing.pack_import import HorrorRow, PackItem
from witsend.table_files.theme_words import mentioned
from witsend.table_files.wording import numbers_of

_VEILED = "something that is switched off in Lines and veils"
_UNNAMED = {
    "games": "A game",
    "tables": "A table",
    "horrors": "A horror",
    "adventures": "An adventure",
}


class PackLine(NamedTuple):
    """One line of a pack's preview."""

    key: str
    effect: str
    name: str
    about: str
    notes: list[str]  # what else taking it would do
    ticked: bool
    secret: bool


def pack_line(item: PackItem, house: House, *, replacing: bool = False) -> PackLine:
    """The line for one item. It starts ticked if it guesses nothing, and adds or is `replacing`."""
    name, ticked = item.name, replacing or item.effect == "added"
    house = house.but(games=(*house.games, *item.new_games))
    if item.sort == "games":
        about, notes = ["Another version of your game" if item.old else "Game"], list(item.losses)
    elif item.sort == "options":
        about, notes = ["House options", _changed_options(item, house)], []
    elif item.sort == "tables":
        about, notes = list(_about_table(item, house)), list(_table_notes(item, house))
    elif item.sort == "adventures":
        about = ["Adventure", counted(len(item.new.steps), "step")]
        notes = [f"It brings {counted(len(item.brings), 'horror')}."] if item.brings else []
    else:
        about = list(_about_horror(item, house))
        notes = list({note: None for use in item.uses if (note := _row_note(use, house))})
        ticked &= all(use.source != "guessed" for use in item.uses)
    notes += [f"It brings the game {game.title}." for game in item.new_games]
    names_a_row = any(use.row and use.row.name == name and _is_off(use, house) for use in item.uses)
    if item.sort != "options" and (names_a_row or mentioned(name, house.themes_off)):
        name, ticked = _UNNAMED[item.sort], False
        notes = [f"Its name touches on {_VEILED}."]
    secret = item.sort == "horrors" and item.new.secret
    return PackLine(item.key, item.effect, name, " · ".join(about), notes, ticked, secret)


def _changed_options(item: PackItem, house: House) -> str:
    options = house.game(item.system).rules.options
    old = item.old or dict(options())
    return ", ".join(
        f"{options.label(name)}: {_setting(old[name])} → {_setting(new)}"
        for name, new in item.new.items()
        if new != old[name]
    )


def _setting(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value).replace("_", " ")


def _about_table(item: PackItem, house: House) -> Iterator[str]:
    groups = {**house.titles, OWN: "Free-standing"}
    yield f"{groups.get(item.system, 'Common')} table"
    size = counted(len(item.new.table.rows), "row")
    if item.old:
        yield f"{size}, in place of your {len(item.old.table.rows)}"
    else:
        yield size if item.system == OWN else f"{size}, in place of the printed table"


def _table_notes(item: PackItem, house: House) -> Iterator[str]:
    table = item.new.table
    if item.kept_rows:
        yield f"It keeps {counted(item.kept_rows, 'row')} that your own horrors use."
    if off := len(table.rows) - len(house.rows(item.system, table)):
        yield f"Your lines and veils switch off {off} of its rows."


def _about_horror(item: PackItem, house: House) -> Iterator[str]:
    new, old = item.new, item.old or item.new
    yield "Secret horror" if new.secret else "Horror"
    if new.loss:
        yield new.loss + (f" (in place of {old.loss})" if old.loss not in (None, new.loss) else "")
    for game in (game for game in house.titles if game in new.checks):
        changed = old.checks.get(game, new.checks[game]) != new.checks[game]
        yield house.titles[game] + (" (new numbers)" if changed else "")
    if old.notes not in ("", new.notes):
        yield "replaces your notes"
    elif new.notes and not (item.old and old.notes):
        yield "with notes"


def _row_note(use: HorrorRow, house: House) -> str:
    table, row = house.table(use.game, use.table), use.row
    if row is None:
        return f"It uses a row of {table.title} that is not in the pack. Choose another for it."
    if _is_off(use, house):
        return f"It uses {_VEILED}."
    named = f"“{row.name}”" + (f" ({cells})" if (cells := numbers_of(table, row)) else "")
    return {
        "added": f"It brings {named} to {table.title}.",
        "ours": f"It will use your {named}, whose numbers are not the sender’s.",
        "guessed": (
            f"It uses a row of {table.title} that is not in the pack. Here it would be {named}:"
            " tick it only if that is right."
        ),
    }.get(use.source, "")


def _is_off(use: HorrorRow, house: House) -> bool:
    if use.row is None:
        return False
    alone = house.table(use.game, use.table).but(rows=(use.row,))
    return bool(mentioned(use.row.name, house.themes_off)) or not house.rows(use.game, alone)
