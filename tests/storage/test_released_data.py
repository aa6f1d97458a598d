"""A backup, storage, packs and hand-offs, as the release that saved format 1 wrote them.

The file also holds that release's own reading of each sheet and entry. It never changes.
"""

import json
from pathlib import Path

import pytest

from support.campaigns import party
from support.web import Tab, store
from witsend import Campaign
from witsend.campaign.saves import save
from witsend.sharing.files import read_handoff, read_pack, write_handoff
from witsend.sharing.handoff import consider, receive, send
from witsend.sharing.links import read_link
from witsend.sharing.pack_import import items, take_pack
from witsend.storage.backups import read_backup, write_rescue
from witsend.storage.campaigns import CampaignStorage
from witsend.storage.store import Store

RELEASED = json.loads((Path(__file__).parent / "format-1-released.json").read_text("utf-8"))
HEAD = min(RELEASED["storage"], key=len)
ID = HEAD.rpartition(":")[2]
BACKUP = Campaign.load(RELEASED["backup"]).export()


def from_storage(items=RELEASED["storage"]):
    return CampaignStorage(Store(dict(items))).open(ID).campaign


def has_sheet(campaign, who, sheet):
    """Today's sheets have more figures."""
    return sheet.items() <= json.loads(json.dumps(campaign.sheet(who))).items()


def has_sheets(campaign, key):
    return all(has_sheet(campaign, who, sheet) for who, sheet in RELEASED[key].items())


WAYS = {
    "backup": lambda: Campaign.load(RELEASED["backup"]),
    "storage": from_storage,
    "rescue file": lambda: read_backup(write_rescue(RELEASED["storage"])).campaigns[0],
}


@pytest.mark.parametrize("way", WAYS)
def test_a_campaign_opens_whole(way):
    campaign = WAYS[way]()
    state = campaign.state
    assert has_sheets(campaign, "sheets")
    assert [entry.words().split() for entry in campaign.journal] == [
        words.split() for words in RELEASED["journal"]
    ]
    assert [(one.name, one.notes) for one in state.horrors] == [
        ("Singer", "Hums"),
        ("Zorgoth", "Sleeps below"),
    ]
    assert state.house.own()[0].lookup(4).name == "Bells"
    situations = campaign.book("traveller").rows("situations")
    assert (situations["r1_1"].loss, "humiliation" in situations) == ("2/3d10", False)
    assert (state.house.themes_off, campaign.book("fuzion").options.dial) == (("torture",), 3)
    (wreck,) = state.adventures
    assert (wreck.in_play, wreck.next.kind, wreck.steps[2].secret) == (True, "rest", True)
    public = campaign.recap(1) + campaign.journal_csv() + json.dumps(campaign.view())
    assert ("Rats" in public, "Zorgoth" in public) == (True, False)

    (question,) = campaign.questions()
    before = campaign.sheet(question.who)["sanity"]
    half_done = Campaign.load(campaign.export())
    half_done.answer(question.id, 3)
    assert half_done.sheet(question.who)["sanity"] == before - 3
    campaign.cancel()
    assert [campaign.redo().kind for _ in range(2)] == ["time", "party"]
    assert has_sheets(campaign, "redone")
    for _ in range(32):
        campaign.undo()
    assert has_sheets(campaign, "undone_30")


def test_storage_is_migrated_once_and_copies_no_page(monkeypatch):
    before = RELEASED["storage"]
    tab = Tab(dict(before)).get(f"/c/{ID}")
    written = {key: value for key, value in tab.writes if value is not None}
    assert written.keys() & before.keys() == {HEAD}
    assert not any(":1p" in key for key in written)
    assert len(written) < 20  # of over a hundred records, only those whose changes differ
    assert tab.page.revision == str(json.loads(before[HEAD])["revision"])
    monkeypatch.setitem(save.MIGRATIONS, 1, None)
    assert tab.reload().writes == []
    tab.reload().campaign.history.verify()


def test_a_migration_that_is_cut_off_at_any_write_loses_nothing():
    items, whole = dict(RELEASED["storage"]), from_storage()
    for write in Tab(dict(items)).get(f"/c/{ID}").writes:
        store(items, [write])
        if json.loads(items[HEAD])["format"] == 1:
            assert RELEASED["storage"].items() <= items.items()
        else:
            found = from_storage(items)
            assert (found.state, found.journal) == (whole.state, whole.journal)


def test_with_no_room_to_migrate_a_campaign_opens_each_time_and_is_stored_when_there_is():
    """The page stores a group of writes whole or not at all, and keeps it until it can."""
    whole = from_storage()
    for _ in range(2):
        tab = Tab(dict(RELEASED["storage"])).get(f"/c/{ID}")
        assert list(tab.response["writes"]) == [HEAD]
        assert (tab.campaign.state, tab.campaign.journal) == (whole.state, whole.journal)
    waiting = tab.writes + tab.post("~/ask/cancel").writes + tab.post("~/entry/undo").writes
    assert read_backup(write_rescue(tab.storage)).campaigns[0].state == tab.campaign.state
    items = dict(RELEASED["storage"])
    store(items, waiting)
    assert from_storage(items).state == tab.campaign.state != whole.state


def test_a_migration_needs_little_more_room_than_the_campaign_had():
    before = RELEASED["storage"]
    written = {key: value for key, value in Tab(dict(before)).get(f"/c/{ID}").writes if value}
    copy = written.pop(next(key for key in written if ":1h" in key))  # which every save adds
    assert len(copy) < len(written[HEAD]) / 4
    assert Store(before | written).used() < 1.25 * Store(before).used()


def test_a_pack_opens_whole():
    campaign, pack = party(), read_pack(RELEASED["pack"])
    take_pack(campaign, pack, [item.key for item in items(campaign.state, pack)])
    singer, zorgoth = campaign.state.horrors
    row = campaign.book("traveller").row("situations", singer.checks["traveller"]["situation"])
    assert (row.name, row.loss, singer.notes) == ("The hull sings", "2/3d10", "Hums")
    assert (len(zorgoth.checks), campaign.state.secrets.covers("Zorgoth")) == (5, True)
    assert campaign.state.house.own()[0].lookup(1).name == "Fog"
    assert campaign.book("fuzion").options.dial == 3


@pytest.mark.parametrize("key", ["pack", "horrors_only"])
def test_a_pack_has_nothing_new_for_the_campaign_that_made_it(key):
    found = items(Campaign.load(BACKUP).state, read_pack(RELEASED[key]))
    assert {item.effect for item in found} == {"same"}


@pytest.mark.parametrize("who", RELEASED["handoffs"])
def test_a_link_opens_whole(who):
    link = RELEASED["handoffs"][who]["link"]
    phone = Campaign("Phone", options={"fuzion": {"dial": 3}})
    receive(phone, read_link(link), update=False)
    assert has_sheet(phone, who, RELEASED["sheets"][who])
    preview = consider(Campaign.load(BACKUP), read_link(link), update=True)
    assert (preview.same, preview.changed, preview.older) == (True, False, False)


@pytest.mark.parametrize("who", RELEASED["handoffs"])
@pytest.mark.parametrize("player_has_updated", [False, True])
def test_a_handoff_updates_its_character_with_no_warning(who, player_has_updated):
    released, gm = RELEASED["handoffs"][who], Campaign.load(BACKUP)
    gm.cancel()
    text = released["returned"]
    if player_has_updated:
        text = write_handoff(send(Campaign.load(released["phone"]), who, made=1))
    before, preview = gm.state.character(who), consider(gm, read_handoff(text), update=True)
    assert (preview.changed, preview.older, preview.moved_notes) == (False, False, 0)
    assert (preview.differences, preview.part.steps) == ([], ())
    receive(gm, read_handoff(text), update=True)
    after = gm.state.character(who)
    assert has_sheet(gm, who, released["returned_sheet"])
    assert after.mind.conditions[:-1] == before.mind.conditions
    assert after.mind.conditions[-1].name == "Sleepless"
    assert (set(after.mind.habits), after.notes) == (set(before.mind.habits), before.notes)
