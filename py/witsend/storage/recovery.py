"""Building a new campaign from the intact parts of a damaged save, which is left as it is."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from witsend.api import Campaign
from witsend.base.errors import Refused
from witsend.base.words import counted
from witsend.campaign.journal.compressed import Compressed
from witsend.campaign.journal.history import UNDO_DEPTH, History, Record
from witsend.campaign.journal.pages import PAGE, read_page, write_page
from witsend.campaign.saves.opening import from_save
from witsend.campaign.saves.save import Document, migrated, read_format
from witsend.storage.layout import Index, head_copies, head_key, read_head, read_piece, save_json
from witsend.storage.store import Store

_LAST_TAP = "The last tap. If it hid something or revoked a seat, do that again."


class Recovered(NamedTuple):
    """A campaign made of all that was intact, and a sentence for each thing that was lost."""

    campaign: Campaign
    losses: list[str]


def recover(store: Store, campaign_id: str) -> Recovered | None:
    """Recover the newest intact head, if any is, and the intact parts of its journal."""
    for head, head_losses in _whole_heads(store, campaign_id):
        with suppress(Refused):
            index = Index.of(head)
            history, losses = _history(index, _whole_records(store, campaign_id, index))
            save = migrated(save_json(head, history), read_format(head))
            return Recovered(from_save(Campaign, save), head_losses + losses)
    return None


def _whole_heads(store: Store, campaign_id: str) -> Iterator[tuple[Document, list[str]]]:
    """The head and then its copies, newest first, each with what going back to it loses."""
    with suppress(Refused):
        yield read_head(store.get(head_key(campaign_id)) or ""), []
    for age, key in enumerate(head_copies(store, campaign_id)):
        with suppress(Refused):
            yield read_head(Compressed.of(read_piece(store, key)).json()), [_LAST_TAP][:age]


def _whole_records(store: Store, campaign_id: str, index: Index) -> dict[int, Record]:
    """The events that can be read, by number. Those from pages have no changes."""
    records: dict[int, Record] = {}
    # One page more: the tap after this head may have moved its oldest records there.
    for page, key in enumerate(index.but(pages=index.pages + 1).page_keys(campaign_id)):
        with suppress(Refused):
            entries = read_page(Compressed.of(read_piece(store, key)))
            paged = [Record(entry=entry, changes=None) for entry in entries]
            records.update(enumerate(paged, page * PAGE + 1))
    for number, key in enumerate(index.record_keys(campaign_id), index.pages * PAGE + 1):
        with suppress(Refused):
            records[number] = Compressed.of(read_piece(store, key)).open(Record)
    return records


def _history(index: Index, records: dict[int, Record]) -> tuple[History, list[str]]:
    """A history of these events, and what it lacks. Undo and redo stop at a missing event."""
    done, total = index.entries, index.entries + index.undone
    first, last = done + 1, done
    while first - 1 in records:
        first -= 1
    while last < total and last + 1 in records:
        last += 1
    past = [
        record if number >= first else record.but(changes=None)
        for number, record in sorted(records.items())
        if number <= done
    ]
    future = [records[number] for number in range(done + 1, last + 1)]
    paged = min(max(0, len(past) + len(future) - UNDO_DEPTH), len(past)) // PAGE * PAGE
    pages = [write_page(one.entry for one in past[n : n + PAGE]) for n in range(0, paged, PAGE)]
    recent = (*past[paged:], *future)[: UNDO_DEPTH + PAGE]
    history = History(pages, list(map(Compressed.wrap, recent)), len(recent) - len(past[paged:]))

    losses = []
    if lost := done - len(past):
        losses.append(f"{counted(lost, 'journal entry', 'journal entries')}.")
    if first > index.pages * PAGE + 1:
        steps = counted(done + 1 - first, "event")
        losses.append(f"Undo, beyond {steps}." if first <= done else "Undo.")
    if last < total:
        losses.append("Redo.")
    return history, losses
