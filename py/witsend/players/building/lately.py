"""The latest events that players know of. Each is opened and told only once."""

from weakref import WeakKeyDictionary

from witsend.campaign.journal.compressed import Compressed
from witsend.campaign.journal.entry import Entry
from witsend.campaign.journal.history import History
from witsend.players.building.events import PlayerJournal
from witsend.players.models import EventView

_MOST_EVENTS = 40


class _Remembered:
    def __init__(self, journal: PlayerJournal) -> None:
        self.journal = journal
        self.entries: dict[Compressed, Entry] = {}
        self.events: dict[Compressed, EventView | None] = {}


_remembered: WeakKeyDictionary[History, dict[bool, _Remembered]] = WeakKeyDictionary()


def lately(history: History, journal: PlayerJournal) -> list[EventView]:
    """The events that did something to someone, and shared notes, newest first."""
    known = _remembered.setdefault(history, {}).setdefault(journal.numbers, _Remembered(journal))
    told = known.events if journal.tells_like(known.journal) else {}
    entries, known.entries, known.events, known.journal = known.entries, {}, {}, journal
    events: list[EventView] = []
    pieces = history.recent[: len(history.recent) - history.undone]
    for back, piece in enumerate(reversed(pieces)):
        entry = entries.get(piece) or next(history.newest(len(history) - back + 1))[1]
        event = told[piece] if piece in told else journal.event(entry)
        known.entries[piece], known.events[piece] = entry, event
        if event and event["kind"] != "party" and (event["outcomes"] or event["text"]):
            events.append(event)
            if len(events) == _MOST_EVENTS:
                break
    return events
