"""A campaign's layout in storage, and what it survives."""

import pytest

from support.campaigns import bulky, dread, party, rounds
from support.web import store
from witsend import Campaign
from witsend.campaign.journal.compressed import Damaged
from witsend.storage.backups import read_backup, write_rescue
from witsend.storage.campaigns import CampaignStorage
from witsend.storage.store import BUDGET, Store


class Stored:
    def __init__(self, campaign):
        self.items = {}
        self.storage = CampaignStorage(Store(self.items))
        self.stored = self.storage.add(campaign)
        self.campaign = campaign
        self.storage.store.take_writes()

    def save(self):
        self.storage.save(self.stored)
        return [write for group in self.storage.store.take_writes().values() for write in group]

    def reopen(self, items=None):
        return CampaignStorage(Store(dict(items or self.items))).open(self.stored.id).campaign


def after_undo(campaign):
    campaign.undo()
    dread(campaign, "Ghoul")


@pytest.mark.parametrize(
    ("entries", "event"),
    [(5, dread), (5, Campaign.undo), (5, after_undo), (199, dread)],
    ids=["a check", "undo", "a check that drops a redo", "a check that closes a page"],
)
def test_a_save_cut_off_between_any_two_writes_opens_as_before_or_after(entries, event):
    stored = Stored(rounds(party(), entries - 4))
    items, before = dict(stored.items), stored.campaign.export()
    event(stored.campaign)
    seen = []
    for write in stored.save():
        seen.append(stored.reopen(items).export())
        store(items, [write])
    assert stored.reopen(items).export() == stored.campaign.export() != before
    assert set(seen) <= {before, stored.campaign.export()}
    assert seen[0] == before


def test_the_next_save_clears_away_what_a_cut_off_one_left():
    stored = Stored(party())
    items = dict(stored.items)
    dread(stored.campaign)
    (stray, value), *_ = stored.save()
    storage = CampaignStorage(Store(items | {stray: value}))
    stored = storage.open(stored.stored.id)
    stored.campaign.end_scene()
    storage.save(stored)
    assert storage.store.get(stray) is None


def test_a_taps_writes_do_not_grow_with_the_journal():
    backup = rounds(party(), 146).export()
    short, long = (Campaign.load(backup, seed=1) for _ in range(2))
    long.history.pages += bulky("Old", 1).history.pages * 99
    sizes = []
    for stored in (Stored(short), Stored(long)):
        dread(stored.campaign)
        sizes.append([len(value) for _, value in stored.save()])
    (record, copy, head), (long_record, long_copy, long_head) = sizes
    assert (long_record, long_head) == (record, head + 1)  # a digit more in the count of pages
    assert max(copy, long_copy) < head / 2


def test_opening_reads_no_journal():
    stored = Stored(rounds(party(), 250))
    unreadable = {key: "x" if key.count(":") > 2 else value for key, value in stored.items.items()}
    campaign = stored.reopen(unreadable)
    assert campaign.state == stored.campaign.state
    with pytest.raises(Damaged):
        campaign.history.verify()


def test_undo_goes_a_hundred_deep_after_reopening():
    stored = Stored(rounds(party(), 196))
    campaign = stored.reopen()
    for _ in range(100):
        campaign.undo()
    assert campaign.state.clock == 96 * 15


def test_a_missing_piece_is_damage():
    stored = Stored(party())
    del stored.items[next(key for key in stored.items if ":1r" in key)]
    with pytest.raises(Damaged):
        stored.reopen()


def test_a_full_storage_exports_and_imports_again():
    campaign = bulky("Old", BUDGET)
    stored = Stored(campaign)
    assert stored.storage.store.used() >= BUDGET
    for text in (campaign.export(), write_rescue(stored.items)):
        assert [again.export() for again in read_backup(text).campaigns] == [campaign.export()]
