"""The latest events that players know of. Each is opened and told only once."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from witsend.campaign.journal.compressed import Compressed
from witsend.campaign.journal.entry import Entry
from witsend.campaign.journal.history import History
from witsend.players.building.events import PlayerJournal
from witsend.players.models import EventView

_MOST_EVENTS = 40


class Lately(NamedTuple):
    """Events that did something to someone, and shared notes, newest first."""

    whole: list[EventView]  # of which each player gets their own part
    for_table: list[EventView]  # without rounds passing and short conditions ending


class _Remembered:
    def __init__(self, journal: PlayerJournal) -> None:
        self.journal = journal
        self.entries: dict[Compressed, Entry] = {}
        self.events: dict[Compressed, tuple[EventView | None, EventView | None]] = {}


_remembered: WeakKeyDictionary[History, dict[bool, _Remembered]] = WeakKeyDictionary()


def lately(history: History, journal: PlayerJournal) -> Lately:
    """What has happened lately."""
    known = _remembered.setdefault(history, {}).setdefault(journal.numbers, _Remembered(journal))
    told = known.events if journal.tells_like(known.journal) else {}
    entries, known.entries, known.events, known.journal = known.entries, {}, {}, journal
    found = Lately([], [])
    pieces = history.recent[: len(history.recent) - history.undone]
    for back, piece in enumerate(reversed(pieces)):
        entry = entries.get(piece) or next(history.newest(len(history) - back + 1))[1]
        both = told[piece] if piece in told else _tell(entry, journal)
        known.entries[piece], known.events[piece] = entry, both
        for event, events in zip(both, found, strict=True):
            if event and event["kind"] != "party" and (event["outcomes"] or event["text"]):
                events.append(event)
        if len(found.whole) == _MOST_EVENTS:
            break
    return found


def _tell(entry: Entry, journal: PlayerJournal) -> tuple[EventView | None, EventView | None]:
    event = brief = journal.event(entry)
    if event and entry.kind in ("time", "session", "correction"):
        brief = journal.event(entry, lambda part, change: journal.lasts(part.who, change))
    if brief and entry.what == "round":
        grave = [one for one in brief["outcomes"] if one["gained"]]
        brief = {**brief, "title": "Moments later", "outcomes": grave}
    return event, brief
