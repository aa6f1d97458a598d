"""Finding the whole parts of a head that is cut short or has bad bytes in it.

A head is compact JSON with its keys in a known order, and a quote inside a text is always escaped.
So each part can be found by its key or its first keys, wherever the damage is.
"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from witsend.base.errors import Refused
from witsend.campaign.prefs import Prefs
from witsend.campaign.saves.save import FORMAT, Document, migrated
from witsend.engine.games import GAMES
from witsend.storage.layout import Index

_TEXT = r'"(?:[^"\\]|\\.)*"'
_DECODER = json.JSONDecoder()
_HEADER = ("name", "clock", "session", "first_day", "round")
_HOUSE = ("tables", "themes_off", "rows_off", "options")
_PREFS_1 = ("real_dice", "own_dice", "show_odds", "recent", "pending", "backed_up")
_PREFS_START = re.compile(r'"prefs":|"(?:real_)?dice":[^,]*,"own_dice"')
_ONLY_IN_FORMAT_2 = re.compile(r'"(?:first_day|round|secrets|hide_numbers)":')


class ItemShape(NamedTuple):
    """How to know one list's items."""

    start: re.Pattern[str]  # its group `name` is what the GM calls the item
    keys: set[str]  # that a whole one has in every format, its last among them
    identity: Callable[[Any], str]  # equal to the group `id`


LISTS = {
    "characters": ItemShape(
        re.compile(rf'\{{"id":(?P<id>{_TEXT}),"name":(?P<name>{_TEXT}),"system":'),
        {"mind", "versions"},
        lambda item: item["id"],
    ),
    "tables": ItemShape(
        re.compile(
            rf'\{{"system":{_TEXT},"table":\{{"id":{_TEXT},"title":(?P<id>(?P<name>{_TEXT}))'
        ),
        {"table"},
        lambda item: item["table"]["title"],
    ),
    "horrors": ItemShape(
        re.compile(rf'\{{"name":(?P<id>(?P<name>{_TEXT})),"checks":'),
        {"id", "notes"},
        lambda item: item["name"],
    ),
    "adventures": ItemShape(
        re.compile(rf'\{{"id":(?P<id>{_TEXT}),"name":(?P<name>{_TEXT}),"steps":'),
        {"place", "in_play"},
        lambda item: item["id"],
    ),
}


class WholeParts:
    """The JSON of each whole part of a head, and the names of the fields that are not whole."""

    def __init__(self, format_number: int) -> None:
        self.format = format_number
        self.index: Index | None = None
        self.fields: Document = {}  # of the state and its house rules, but for those in `lists`
        self.lists: dict[str, list[Any]] = {name: [] for name in LISTS}
        self.seen: dict[str, dict[str, str]] = {name: {} for name in LISTS}  # names, whole or not
        self.prefs: Document = {}
        self.lost: set[str] = set()

    @property
    def state_is_whole(self) -> bool:
        """Whether nothing that undo touches is lost."""
        return self.lost.isdisjoint((*_HEADER, *_HOUSE, *LISTS, "secrets"))

    def state(self) -> Document:
        """The state's JSON."""
        return _nested(self.fields | self.lists)

    def fill_in(self, copies: Document) -> None:
        """Take fields that are lost from a second copy of them."""
        for name in self.lost & copies.keys():
            if name in Prefs.model_fields:
                self.prefs[name] = copies[name]
            elif self.takes({name: copies[name]}):
                self.fields[name] = copies[name]
            else:
                continue
            self.lost.remove(name)

    def forget_check(self) -> None:
        """Drop any half-done check."""
        self.prefs.pop("finished", None)
        if self.prefs.pop("pending", None):
            self.lost.add("pending")

    def takes(self, fields: Document, prefs: Document | None = None) -> bool:
        """Whether a campaign can hold these fields of its state, or these prefs."""
        if "rows_off" in fields or "themes_off" in fields:  # they must leave each table a row
            veils = {name: self.fields.get(name, []) for name in ("themes_off", "rows_off")}
            fields = veils | {"tables": self.lists["tables"]} | fields
        with suppress(Refused):
            state = _nested({"name": "Campaign"} | fields)
            return bool(migrated({"state": state, "prefs": prefs or {}}, self.format))
        return False


def read_head(text: str, format_number: int | None = None) -> WholeParts:
    """Every part of a head that is whole. Without a format, the head's own keys tell which."""
    parts = WholeParts(format_number or _format_of(text))
    prefs_start = _PREFS_START.search(text)
    split = prefs_start.start() if prefs_start else len(text)
    state, prefs = text[:split], text[split:]
    header = re.split(r'(?<="characters":)|(?=\{"id":)', state, maxsplit=1)[0]
    parts.index = _index(header)
    for name in LISTS:
        _read_list(parts, state, name)

    old = parts.format == 1
    places = dict.fromkeys(_HEADER[:3] if old else _HEADER, header)
    places |= dict.fromkeys(_HOUSE[1:] if old else (*_HOUSE[1:], "secrets"), state)
    for name, place in places.items():
        if found := [value for value in _value(place, name) if parts.takes({name: value})]:
            parts.fields[name] = found[0]
        else:
            parts.lost.add(name)
    if "options" in parts.lost:
        parts.fields["options"] = _options(parts, state)
    for name in _PREFS_1 if old else Prefs.model_fields:
        if found := [value for value in _value(prefs, name) if parts.takes({}, {name: value})]:
            parts.prefs[name] = found[0]
        else:
            parts.lost.add(name)
    return parts


def _format_of(text: str) -> int:
    said = text.startswith('{"format":1,') or '"real_dice":' in text
    return 1 if said and not _ONLY_IN_FORMAT_2.search(text) else FORMAT


def _nested(fields: Document) -> Document:
    house = {name: fields[name] for name in _HOUSE if name in fields}
    return {name: fields[name] for name in fields if name not in house} | {"house": house}


def _index(header: str) -> Index | None:
    names = ("pages", "recent", "undone")
    found = {name: value for name in names for value in _value(header, name)}
    with suppress(Refused):
        return Index.parse({"format": FORMAT, **found}) if len(found) == len(names) else None
    return None


def _decoded(text: str, start: int) -> Iterator[tuple[Any, int]]:
    """The JSON value that starts here and where it ends, if there is one."""
    with suppress(ValueError, RecursionError):
        yield _DECODER.raw_decode(text, start)


def _value(text: str, key: str) -> Iterator[Any]:
    """The value of the first field of this name, if what follows shows that it is all there."""
    if (start := text.find(f'"{key}":')) < 0:
        return
    for value, end in _decoded(text, start + len(key) + 3):
        # "39" may be the start of 390, and a bad byte may have closed a text or a list early.
        ending = r',"|,$|\}\}$' if type(value) is int else r',"|,?$|\}+(?:,"|,?$)'
        if re.compile(ending).match(text, end):
            yield value


def _read_list(parts: WholeParts, text: str, name: str) -> None:
    for items in _value(text, name):
        if parts.takes({name: items}):
            parts.lists[name] = items
            return
    parts.lost.add(name)
    shape, kept = LISTS[name], {}
    for start in shape.start.finditer(text):
        with suppress(ValueError):
            parts.seen[name][json.loads(start["id"])] = json.loads(start["name"])
        for item, _ in _decoded(text, start.start()):
            if shape.keys <= item.keys() and parts.takes({name: [item]}):
                kept[start[0]] = item
    parts.lists[name] = items if parts.takes({name: (items := list(kept.values()))}) else []


def _options(parts: WholeParts, state: str) -> Document:
    """The options of each game whose own are whole."""
    text = state.partition('"options":')[2].partition('"checks":')[0]
    found = ((game, value) for game in GAMES for value in _value(text, game))
    return {game: value for game, value in found if parts.takes({"options": {game: value}})}
