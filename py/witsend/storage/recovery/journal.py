"""The whole pieces of a damaged save's journal. Each has a checksum, so none is misread."""

import re
from contextlib import suppress
from typing import NamedTuple

from witsend.base.errors import Refused
from witsend.base.words import counted
from witsend.campaign.journal.compressed import Compressed
from witsend.campaign.journal.entry import Entry
from witsend.campaign.journal.history import UNDO_DEPTH, History, Record
from witsend.campaign.journal.pages import PAGE, read_page, write_page
from witsend.storage.layout import Index, piece_keys, read_piece
from witsend.storage.store import Store

ABOUT_A_HORROR = re.compile(r"(.+) is (saved|changed|deleted|concealed|now called (.+))")
_PIECE = re.compile(r":1(?:p(\d{1,9})|r(\d{1,9})-\w+)$")


class WholeJournal(NamedTuple):
    """The events that can be read, by their numbers. Those from pages have no changes."""

    records: dict[int, Record]
    done: int  # how many events had happened
    total: int  # the same, with those that waited for redo
    sure: bool  # of those two numbers

    @property
    def entries(self) -> list[Entry]:
        """Those that had happened, oldest first."""
        return [
            self.records[number].entry for number in sorted(self.records) if number <= self.done
        ]

    @property
    def last_entry(self) -> Entry | None:
        """The latest that had happened."""
        return next(reversed(self.entries), None)

    @property
    def lost(self) -> int:
        """How many entries cannot be read."""
        return self.done - len(self.entries)

    def characters(self) -> dict[str, str]:
        """The names of those whom the journal knows and does not show deleted, by id."""
        names: dict[str, str] = {}
        for entry in self.entries:
            names |= {part.who: part.name for part in entry.parts}
            if entry.kind == "party":
                names = {
                    who: one for who, one in names.items() if entry.title != f"{one} is deleted"
                }
        return names

    def saved_horrors(self) -> dict[str, str]:
        """The names of those that the journal shows saved, and not since deleted or renamed."""
        names: dict[str, str] = {}
        for entry in self.entries:
            if entry.kind == "prep" and (found := ABOUT_A_HORROR.fullmatch(entry.title)):
                name, done, new_name = found.groups()
                if done == "saved":
                    names[name] = name
                elif (done == "deleted" or new_name) and names.pop(name, None) and new_name:
                    names[new_name] = new_name
        return names

    def history(self, *, undoable: bool) -> History:
        """A history of them. Undo and redo each go as far as the first event that is missing."""
        first, last = self._unbroken() if undoable else (self.done + 1, self.done)
        past = [
            record if number >= first else record.but(changes=None)
            for number, record in sorted(self.records.items())
            if number <= self.done
        ]
        future = [self.records[number] for number in range(self.done + 1, last + 1)]
        paged = max(0, len(past) + len(future) - UNDO_DEPTH) // PAGE * PAGE
        paged = min(paged, len(past) // PAGE * PAGE)
        starts = range(0, paged, PAGE)
        pages = [write_page(one.entry for one in past[start : start + PAGE]) for start in starts]
        recent = (*past[paged:], *future)[: UNDO_DEPTH + PAGE]
        return History(pages, list(map(Compressed.wrap, recent)), len(recent) - len(past[paged:]))

    def losses(self, *, undoable: bool) -> list[str]:
        """What `history` lacks, in sentences."""
        losses = []
        if self.lost:
            losses.append(f"{counted(self.lost, 'journal entry', 'journal entries')}.")
        if self.records and not self.sure:
            losses.append("Which events were undone. The journal’s last entries may have been.")
        first, last = self._unbroken() if undoable else (self.done + 1, self.done)
        cut_off = (number for number in self.records if not first <= number <= last)
        if last < self.total or any(self.records[n].changes is not None for n in cut_off):
            steps = counted(self.done + 1 - first, "event")
            losses.append(f"Undo, beyond {steps}." if first <= self.done else "Undo and redo.")
        return losses

    def _unbroken(self) -> tuple[int, int]:
        """The numbers of the first and last events in the unbroken run around the present."""
        first, last = self.done + 1, self.done
        while self.sure and first - 1 in self.records:
            first -= 1
        while last + 1 in self.records:
            last += 1
        return first, last


def read_journal(store: Store, campaign_id: str, index: Index | None) -> WholeJournal:
    """Every piece that opens. Without the head's index, what was undone cannot be told."""
    keys = sorted(piece_keys(store, campaign_id))
    listed = set(index.record_keys(campaign_id)) if index else set()
    if index and listed and listed.isdisjoint(keys):
        index = None  # its count of pages is wrong
    records: dict[int, Record] = {}
    total = 0
    for key in keys:
        if not (named := _PIECE.search(key)):
            continue
        page, number = named.groups()
        total = max(total, int(number) if number else (int(page) + 1) * PAGE)
        with suppress(Refused):
            piece = Compressed.of(read_piece(store, key))
            if page:
                opened = [Record(entry=entry, changes=None) for entry in read_page(piece)]
                records.update(enumerate(opened, int(page) * PAGE + 1))
            elif key in listed or int(number) not in records:  # one that a cut-off save left
                records[int(number)] = piece.open(Record)
    if index is None or index.undone > len(index.recent):
        return WholeJournal(records, total, total, sure=False)
    total = index.pages * PAGE + len(index.recent)
    records = {number: record for number, record in records.items() if number <= total}
    return WholeJournal(records, total - index.undone, total, sure=True)
