"""No damage to a stored campaign goes unnoticed, and recovery keeps all that is whole."""

import json
from pathlib import Path
from random import Random

import pytest

from support.campaigns import dread, party, rounds
from support.house import switch_off
from support.sharing import own_table
from support.web import Tab
from witsend import Campaign, Refused
from witsend.adventures import planning
from witsend.campaign.journal.compressed import Damaged
from witsend.storage.backups import read_backup, write_rescue
from witsend.storage.campaigns import CampaignStorage
from witsend.storage.recovery import recover
from witsend.storage.store import Store


def stored(campaign):
    items = {}
    campaign_id = CampaignStorage(Store(items)).add(campaign).id
    return items, campaign_id, f"witsend:c:{campaign_id}"


def full_campaign():
    campaign = Campaign("Tuesday", seed=1)
    eddie = campaign.add("traveller", name="Eddie", end=11)
    campaign.add("fuzion", name="John", will=6)
    campaign.annotate(eddie, 'Says {"id":"c1","name":"No one","system":"fuzion"}')
    campaign.set_house(campaign.state.house.revised(tables=[own_table("Weather")]), "Added")
    campaign.set_options("traveller", lasting_scars=True)
    campaign.set_options("fuzion", dial=4)
    switch_off(campaign, "traveller/situations/corpse", themes=["torture"])
    campaign.save_horror("Ghoul", {"traveller": {"loss": "1/1d6"}})
    campaign.save_horror("Zorgoth", {"traveller": {"loss": "1/1d6"}}, secret=True)
    campaign.conceal("Lurker")
    planning.create(campaign, "The Wreck")
    for name in ("Ghoul", "Zorgoth"):
        campaign.act(eddie, "check", source=name, loss="0/19", rolls={"check": 100})
    campaign.note("The Lurker waits.", shared=True)
    campaign.advance(hours=3)
    campaign.set_prefs(hide_numbers=True)
    campaign.open_table()
    return campaign


CAMPAIGN = full_campaign()
ITEMS, ID, KEY = stored(CAMPAIGN)
HEAD = ITEMS[KEY]


def whole(campaign):
    return campaign.state, campaign.prefs, campaign.line, campaign.journal


def flipped(text, place, bit):
    """Browsers store 16 bits to a character."""
    return text[:place] + chr(ord(text[place]) ^ 1 << bit) + text[place + 1 :]


def test_no_flipped_bit_in_a_head_goes_unnoticed():
    random = Random(1)
    ends = (*range(12), *range(len(HEAD) - 24, len(HEAD)))  # the format, and the checksum
    flips = [(place, bit) for place in ends for bit in range(16)]
    flips += [(place, random.randrange(7)) for place in range(len(HEAD))]
    for place, bit in flips:
        storage = CampaignStorage(Store(ITEMS | {KEY: flipped(HEAD, place, bit)}))
        with pytest.raises(Damaged):
            storage.open(ID)
        assert not storage.summaries()[0].readable


def test_a_flipped_bit_anywhere_changes_nothing_or_is_reported():
    campaign, random = rounds(full_campaign(), 190), Random(2)
    items, campaign_id, _ = stored(campaign)
    records = [key for key in items if ":1r" in key]
    keys = [key for key in items if key not in records] * 12 + random.sample(records, 20)
    expected, outcomes = whole(campaign), set()
    for key in keys:
        hurt = flipped(items[key], random.randrange(len(items[key])), random.randrange(16))
        store = Store(items | {key: hurt})
        try:
            assert whole(CampaignStorage(store).open(campaign_id).campaign) == expected
            outcomes.add("unchanged")
        except Damaged:
            found, losses = recover(store, campaign_id)
            assert whole(found)[:3] == expected[:3]
            assert (found.journal == expected[3]) == (not losses)
            outcomes.add("entries lost" if losses else "recovered whole")
    assert outcomes == {"unchanged", "entries lost", "recovered whole"}


@pytest.mark.parametrize("length", [0, 1, len(HEAD) // 2, len(HEAD) - 1])
def test_a_head_that_is_cut_short_costs_nothing(length):
    campaign, losses = recover(Store(ITEMS | {KEY: HEAD[:length]}), ID)
    assert (whole(campaign), losses) == (whole(CAMPAIGN), [])
    campaign.undo()
    assert campaign.state.clock == 0


@pytest.mark.parametrize(("entries", "tap"), [(5, dread), (199, dread), (5, Campaign.undo)])
def test_with_the_head_and_its_copy_damaged_only_the_last_tap_is_lost(entries, tap):
    items, campaign_id, key = stored(campaign := rounds(party(), entries - 4))
    storage = CampaignStorage(Store(items))
    opened = storage.open(campaign_id)
    tap(opened.campaign)
    storage.save(opened)
    found, losses = recover(Store(items | {key: "", opened.head_copy: ""}), campaign_id)
    assert whole(found) == whole(campaign)
    assert [loss.partition(".")[0] for loss in losses] == ["The last tap"]


def test_two_copies_of_the_head_are_kept_and_no_more():
    items, campaign_id, _ = stored(party())
    for _ in range(3):
        storage = CampaignStorage(Store(items))
        opened = storage.open(campaign_id)
        for _ in range(2):
            opened.campaign.end_scene()
            storage.save(opened)
    copies = sorted(key.partition(":1h")[2].partition("-")[0] for key in items if ":1h" in key)
    assert copies == ["6", "7"]


def test_a_damaged_record_costs_its_entry_and_the_undo_behind_it():
    campaign = rounds(dread(party()), 245)
    campaign.undo()
    items, campaign_id, _ = stored(campaign)
    record = next(key for key in items if ":1r240-" in key)
    found, losses = recover(Store(items | {record: items[record][:-3]}), campaign_id)
    journal = campaign.journal
    assert (found.state, found.journal) == (campaign.state, journal[:239] + journal[240:])
    assert losses == ["1 journal entry.", "Undo, beyond 9 events."]
    found.redo()
    for _ in range(10):
        found.undo()
    assert found.state.clock == 235 * 15
    with pytest.raises(Refused, match="cannot be undone"):
        found.undo()


def released(format_number):
    """That release's storage, and the key of its first campaign's head."""
    path = Path(__file__).parent / f"format-{format_number}-released.json"
    items = json.loads(path.read_text("utf-8"))["storage"]
    return items, next(key for key in items if key.count(":") == 2)


@pytest.mark.parametrize("format_number", [1, 2])
def test_a_damaged_head_of_an_earlier_format_is_left_alone_and_offered_as_a_file(format_number):
    items, key = released(format_number)
    items[key] = items[key][:-900]
    own = {name: value for name, value in items.items() if name.startswith(key)}
    tab = Tab(dict(items)).get(f"/c/{key.rpartition(':')[2]}")
    assert "left exactly as it is" in tab.text
    assert json.loads(tab.submit("/raw").file["text"])["keys"] == own
    assert tab.storage == items
    with pytest.raises(Refused, match="damaged"):
        read_backup(write_rescue(own))


@pytest.mark.parametrize("format_number", [1, 2])
def test_a_damaged_record_of_an_earlier_format_costs_only_its_entry(format_number):
    items, key = released(format_number)
    campaign_id = key.rpartition(":")[2]
    sound = CampaignStorage(Store(dict(items))).open(campaign_id).campaign
    record = next(name for name in items if name.startswith(f"{key}:1r101-"))
    found, losses = recover(Store(items | {record: items[record][:-3]}), campaign_id)
    assert found.state == sound.state
    assert found.journal == sound.journal[:100] + sound.journal[101:]
    assert losses[0] == "1 journal entry."
