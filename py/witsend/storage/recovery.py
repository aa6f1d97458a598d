"""Whatever can still be read of a damaged save, as a new campaign. The save is left as it is."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic_core import from_json

from witsend.api import Campaign
from witsend.base.errors import Refused
from witsend.campaign.journal.compressed import Compressed
from witsend.campaign.journal.entry import Entry
from witsend.campaign.journal.history import PAGE, History, Page, Record
from witsend.campaign.prefs import Prefs
from witsend.campaign.state import State
from witsend.storage.layout import head_key, piece_keys, read_piece
from witsend.storage.store import Store

_PIECE = re.compile(r":\d+(?:p(\d{1,9})|r(\d{1,9})-(\w+))$")


class Recovered(NamedTuple):
    """What was readable."""

    state: State
    entries: list[Entry]

    def campaign(self) -> Campaign:
        """A campaign to play on with."""
        whole = len(self.entries) // PAGE * PAGE
        pages = [Page(entries=tuple(self.entries[n : n + PAGE])) for n in range(0, whole, PAGE)]
        history = History([Compressed.wrap(page) for page in pages])
        for entry in self.entries[whole:]:
            history.append(Record(entry=entry, changes=None))
        name = f"{self.state.name[:100]} (recovered)"
        return Campaign.resume(self.state.but(name=name), Prefs(), history)


def recover(store: Store, campaign_id: str) -> Recovered:
    """Read each part of a save by itself, and keep those that are sound."""
    head: Any = None
    with suppress(TypeError, ValueError):
        head = from_json(store.get(head_key(campaign_id)) or "", allow_partial=True)
    head = head if isinstance(head, dict) else {}
    entries = _entries(store, campaign_id, head)
    state = State(name="Campaign")
    if entries:
        state = state.but(clock=entries[-1].clock, session=entries[-1].session)
    if isinstance(fields := head.get("state"), dict):
        for field, value in fields.items():
            state = _with_what_is_sound(state, field, value)
    return Recovered(state, entries)


def _with_what_is_sound(state: State, field: str, value: object) -> State:
    with suppress(Refused):
        return State.parse({**dict(state), field: value})
    if isinstance(value, list) and isinstance(getattr(state, field, None), tuple):
        for item in value[:1_000]:
            with suppress(Refused):
                state = state.revised(**{field: (*getattr(state, field), item)})
    return state


def _entries(store: Store, campaign_id: str, head: dict[str, Any]) -> list[Entry]:
    recent, undone = head.get("recent"), head.get("undone")
    known = isinstance(recent, list) and isinstance(undone, int)
    done = head["recent"][: len(head["recent"]) - head["undone"]] if known else None
    found: dict[int, Entry] = {}
    for key in sorted(piece_keys(store, campaign_id)):
        if not (named := _PIECE.search(key)):
            continue
        page, number, checksum = named.groups()
        with suppress(Refused):
            piece = Compressed.of(read_piece(store, key))
            if page:
                found.update(enumerate(piece.open(Page).entries, int(page) * PAGE + 1))
            elif done is None or checksum in done:
                found[int(number)] = piece.open(Record).entry
    return [found[number] for number in sorted(found)]
