"""The journal, and the undo and redo of its latest events."""

import json
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from witsend.base.errors import Refused
from witsend.base.model import Frozen
from witsend.campaign.journal.changes import Change, applied, changes_between
from witsend.campaign.journal.compressed import Compressed
from witsend.campaign.journal.entry import Entry
from witsend.campaign.journal.pages import PAGE, StoredEntry, page_has, read_page, write_page
from witsend.campaign.state import State

UNDO_DEPTH = 100  # at the least; up to a page more


class Record(Frozen):
    """A recent event, with what it changed."""

    entry: StoredEntry
    changes: tuple[Change, ...] | None = ()  # None where they were lost to damage


class Summary(NamedTuple):
    """The past scars in so many of the first pages. It can always be made again from them."""

    pages: int = 0
    piece: Compressed | None = None


class History:
    """The journal: full pages, then recent records, of which the last `undone` wait for redo."""

    def __init__(
        self, pages: Sequence[Compressed] = (), recent: Sequence[Compressed] = (), undone: int = 0
    ) -> None:
        self.pages = list(pages)
        self.recent = list(recent)
        self.undone = undone
        self.summary = Summary()
        self._opened: dict[Compressed, Record] = {}

    def __len__(self) -> int:
        return len(self.pages) * PAGE + self._done

    def __iter__(self) -> Iterator[Entry]:
        """Every entry, oldest first."""
        for page in self.pages:
            yield from read_page(page)
        for piece in self.recent[: self._done]:
            yield self._record(piece).entry

    @property
    def _done(self) -> int:
        return len(self.recent) - self.undone

    @property
    def last(self) -> Entry | None:
        """What undo would take back."""
        return self._record(self.recent[self._done - 1]).entry if self._done else None

    @property
    def next(self) -> Entry | None:
        """What redo would bring back."""
        return self._record(self.recent[self._done]).entry if self.undone else None

    def numbered(self, number: int | str) -> Entry:
        """The entry of this number, counted from 1. It may be given as in an address."""
        if isinstance(number, str) and number.isdecimal() and len(number) < 10:
            number = int(number)
        if type(number) is not int or not 1 <= number <= len(self):
            raise Refused("That entry is not in the journal.")
        return next(self.newest(number + 1))[1]

    def newest(
        self,
        before: int | None = None,
        *,
        session: int | None = None,
        mentions: Sequence[str] = (),
        fold: Callable[[str], str] = str.casefold,
    ) -> Iterator[tuple[int, Entry]]:
        """Entries with their numbers, newest first, opened only as they are asked for.

        `mentions` skips pages in which one of these texts is nowhere, as `fold` compares them.
        The caller still filters.
        """
        needles = [fold(json.dumps(text, ensure_ascii=False)[1:-1]) for text in mentions]
        needles += [] if session is None else [f'"session":{session},']
        end = len(self) if before is None else min(len(self), before - 1)
        for number, entry in self._backwards(end, needles, fold):
            if session is not None and entry.session < session:
                return
            if session in (None, entry.session):
                yield number, entry

    def _backwards(
        self, end: int, needles: list[str], fold: Callable[[str], str]
    ) -> Iterator[tuple[int, Entry]]:
        def has_all(text: str) -> bool:
            text = fold(text)
            return all(needle in text for needle in needles)

        sealed = len(self.pages) * PAGE
        for number in range(end, sealed, -1):
            yield number, self._record(self.recent[number - sealed - 1]).entry
        for first in reversed(range(0, min(end, sealed), PAGE)):
            page = self.pages[first // PAGE]
            if not needles or page_has(page, has_all):
                entries = islice(read_page(page), end - first)
                yield from reversed(list(enumerate(entries, first + 1)))

    def record(self, entry: Entry, before: State, after: State) -> None:
        """Add an event. Whatever waited for redo is dropped."""
        self.append(Record(entry=entry, changes=changes_between(before, after)))

    def append(self, record: Record) -> None:
        """Add a record, moving the oldest into a page when there are enough."""
        recent = [*self.recent[: self._done], Compressed.wrap(record)]
        if len(recent) >= UNDO_DEPTH + PAGE:
            self.pages.append(write_page(piece.open(Record).entry for piece in recent[:PAGE]))
            recent = recent[PAGE:]
        self.recent, self.undone = recent, 0
        self._keep_open(recent[-1], record)

    def before_last(self, state: State) -> State:
        """The state before the last event."""
        if not self._done:
            raise Refused("There is nothing to undo.")
        record = self.recent[self._done - 1].open(Record)
        if record.changes is None:
            raise Refused("What happened before this campaign was recovered cannot be undone.")
        return applied(state, tuple(change.reversed() for change in record.changes[::-1]))

    def undo(self, state: State) -> tuple[State, Entry]:
        """Step back, and return the state before the last event, and that event."""
        earlier = self.before_last(state)
        self.undone += 1
        return earlier, self._record(self.recent[self._done]).entry

    def drop_undone(self) -> None:
        """Forget whatever waits for redo."""
        self.recent, self.undone = self.recent[: self._done], 0

    def redo(self, state: State) -> tuple[State, Entry]:
        """The state after the event last undone, and that event."""
        if not self.undone:
            raise Refused("There is nothing to redo.")
        record = self.recent[self._done].open(Record)
        later = applied(state, record.changes or ())
        self.undone -= 1
        return later, record.entry

    def rename_campaign(self, name: str) -> None:
        """Adjust the renamings in undo and redo for a name that was set outside the journal."""
        sides = (
            (reversed(range(self._done)), "after"),
            (range(self._done, len(self.recent)), "before"),
        )
        for places, side in sides:
            renamed: dict[str, Any] = {side: name}
            for place in places:
                record = self.recent[place].open(Record)
                changes = tuple(
                    one._replace(**renamed) if one.path == ("name",) else one
                    for one in record.changes or ()
                )
                if any(one.path == ("name",) for one in changes):
                    self.recent[place] = Compressed.wrap(record.but(changes=changes))
                    break

    def verify(self) -> None:
        """Open everything once, raising `Damaged` at the first piece that will not open."""
        for page in self.pages:
            for _ in read_page(page):
                pass
        for piece in self.recent:
            piece.open(Record)

    def _record(self, piece: Compressed) -> Record:
        if piece not in self._opened:
            self._keep_open(piece, piece.open(Record))
        return self._opened[piece]

    def _keep_open(self, piece: Compressed, record: Record) -> None:
        """Cache an opened record. Only a screen's worth is kept, to limit memory."""
        self._opened[piece] = record
        if len(self._opened) > 32:
            del self._opened[next(iter(self._opened))]
