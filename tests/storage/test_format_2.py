"""A backup, storage, a pack and hand-offs, as the release that saved format 2 wrote them.

The file also holds that release's own reading of the sheets, the entries, each step of undo and
redo, and what players were shown. It never changes.
"""

import json
from functools import cache
from pathlib import Path

import pytest

from support.campaigns import party
from support.web import Tab
from witsend import Campaign, Refused
from witsend.sharing.files import read_handoff, read_pack
from witsend.sharing.handoff import consider, receive
from witsend.sharing.links import read_link
from witsend.sharing.pack_import import items, take_pack
from witsend.storage.backups import read_backup, write_rescue
from witsend.storage.campaigns import CampaignStorage
from witsend.storage.store import Store

RELEASED = json.loads((Path(__file__).parent / "format-2-released.json").read_text("utf-8"))
PARISH, FRIDAY, IDS = RELEASED["parish"], RELEASED["friday"], RELEASED["ids"]
WHO = {name: who for who, name in PARISH["now"]["characters"].items()}
SITE = "https://example.org/wits-end/"
SECRETS = (
    *("Zorgoth", "Vorthax", "Shoggoth", "Watcher", "Marsh imp"),
    *("Private plan", "Quill", "Hidden dread", "Owes the verger"),
)


def from_storage(name="parish"):
    return CampaignStorage(Store(dict(RELEASED["storage"]))).open(IDS[name]).campaign


unchanged = cache(from_storage)  # for tests that only read it, since a migration is slow


def from_rescue_file():
    found = read_backup(write_rescue(RELEASED["storage"])).campaigns
    return next(one for one in found if one.state.name == PARISH["now"]["name"])


WAYS = {
    "backup": lambda: Campaign.load(RELEASED["backup"]),
    "storage": from_storage,
    "rescue file": from_rescue_file,
    "exported again": lambda: Campaign.load(from_storage().export()),
}


def figures(campaign, who, names):
    """Today's sheets may have more figures."""
    sheet = json.loads(json.dumps(campaign.sheet(who)))
    return {name: sheet[name] for name in names}


def assert_reads_as(campaign, now, sheets):
    state = campaign.state
    assert now == {
        "name": state.name,
        "clock": state.clock,
        "session": state.session,
        "horrors": [horror.name for horror in state.horrors],
        "secrets": list(state.secrets.names),
        "characters": {one.id: one.name for one in state.characters},
    }
    for who in now["characters"]:
        assert figures(campaign, who, sheets[who]) == sheets[who]


@pytest.mark.parametrize("way", WAYS)
def test_a_campaign_opens_whole(way):
    campaign = WAYS[way]()
    state = campaign.state
    assert_reads_as(campaign, PARISH["now"], PARISH["sheets"])
    assert [entry.words() for entry in campaign.journal] == PARISH["journal"]
    for one in state.characters:
        conditions = [[c.name, c.detail and c.detail.name, c.cause] for c in one.mind.conditions]
        assert conditions == PARISH["conditions"][one.id]
        assert [scar.name for scar in campaign.scars(one.id)] == PARISH["scars"][one.id]
    assert state.character(WHO["Esme"]).notes == "Owes the verger 3 pounds."
    assert state.horrors[0].notes == "Sleeps below the font"
    assert state.house.own()[0].title == "Weather"
    assert campaign.book("traveller").table("situations").rows[0].name == "The hull sings"
    assert campaign.book("fuzion").options.dial == 4
    assert state.house.themes_off == ("torture",)
    assert state.house.rows_off == ("palladium/backlash/soil",)
    (crypt,) = state.adventures
    assert [step.kind for step in crypt.steps] == ["horror"] * 3 + ["rest", "horror", "session"]
    assert (crypt.in_play, crypt.next_index, crypt.steps[4].secret) == (True, 1, True)


@pytest.mark.parametrize("way", ["backup", "storage"])
@pytest.mark.parametrize("direction", ["undo", "redo"])
def test_every_step_of_undo_and_redo_gives_what_it_gave(way, direction):
    campaign = WAYS[way]()
    campaign.cancel()
    now, sheets = PARISH["now"], PARISH["sheets"]
    for step in PARISH[direction]:
        getattr(campaign, direction)()
        now = {key: step.get(key, value) for key, value in now.items()}
        sheets = sheets | {who: sheets.get(who, {}) | new for who, new in step["sheets"].items()}
        assert_reads_as(campaign, now, sheets)
    with pytest.raises(Refused, match="nothing to"):
        getattr(campaign, direction)()


def test_players_get_what_was_open_and_nothing_that_was_secret():
    campaign = from_storage()
    views = [campaign.view(who or None) for who in PARISH["views"]]
    recaps = [campaign.recap(session) for session in range(1, campaign.state.session + 1)]
    told = json.dumps([views, recaps, campaign.journal_csv()])
    assert [secret for secret in SECRETS if secret in told] == []
    assert all(word in told for word in ("Rats", "Pale Bishop", "Shared clue 1", "Mirrors"))


def test_the_date_in_the_story_stays():
    last_row = PARISH["csv"].splitlines()[-1]
    assert "1 June 1926" in last_row
    assert "1 June 1926" in from_storage().journal_csv().splitlines()[-1]


def test_a_half_done_check_goes_on():
    campaign = from_storage()
    assert [[one.who, one.name] for one in campaign.questions()] == PARISH["questions"]
    entry = campaign.roll_the_rest()
    (cleo,) = (part for part in entry.parts if part.who == WHO["Cleo"])
    assert (entry.title, cleo.held) == ("Rats", False)  # her 99 was already entered


def test_a_finished_check_can_be_taken_back():
    for campaign in (from_storage("friday"), Campaign.load(RELEASED["friday_backup"])):
        assert_reads_as(campaign, FRIDAY["now"], FRIDAY["sheets"])
        assert (campaign.prefs.hide_numbers, campaign.prefs.dice) == (True, "check")
        first = campaign.state.characters[0].id
        campaign.take_back(first, 0)
        assert [(one.who, one.name) for one in campaign.questions()] == [(first, "fear")]


def test_the_live_table_keeps_its_links_whispers_and_settings():
    campaign = from_storage()
    table = campaign.prefs.live
    assert table.open
    for who, link in RELEASED["seat_links"].items():
        assert campaign.invite(who or None, SITE) == link
    assert table.revoked == (RELEASED["revoked_link"].rpartition("key=")[2],)
    whispers = [one.text for one in table.seat(WHO["Cleo"]).whispers]
    assert whispers == ["It is behind you.", "The portrait has your face."]
    assert campaign.prefs.dice_of(campaign.state.character(WHO["Esme"])) == "all"


def test_a_pasted_scenario_and_unsaved_tables_are_still_there():
    tab = Tab(dict(RELEASED["storage"])).get(f"/c/{IDS['parish']}")
    assert "Lantern eel" in tab.get("~/scenario/preview").html
    assert "A stopped clock" in tab.get(f"~{RELEASED['table_draft']}").html
    assert "Bolts" in tab.get("~/house/palladium/backlash/edit").html


def test_a_deleted_campaign_stays_deleted():
    storage = CampaignStorage(Store(dict(RELEASED["storage"])))
    for _ in range(2):
        listed = [(one.name, one.deleted, one.readable) for one in storage.summaries()]
        assert listed == [
            ("Abandoned", True, True),
            ("Friday", False, True),
            (PARISH["now"]["name"], False, True),
        ]
        for campaign_id in IDS.values():
            storage.open(campaign_id)


def test_a_migration_copies_no_page_and_needs_little_room():
    before = RELEASED["storage"]
    tab = Tab(dict(before)).get(f"/c/{IDS['parish']}")
    written = {key: value for key, value in tab.writes if value is not None}
    assert not any(":1p" in key for key in written)
    assert Store(before | written).used() < 1.5 * Store(before).used()
    assert tab.reload().writes == []


def test_a_pack_opens_whole():
    campaign, pack = party(), read_pack(RELEASED["pack"])
    take_pack(campaign, pack, [item.key for item in items(campaign.state, pack)])
    assert [horror.name for horror in campaign.state.horrors] == PARISH["now"]["horrors"]
    assert campaign.state.secrets.covers("Shoggoths")
    assert campaign.book("traveller").table("situations").rows[0].loss == "2/3d10"
    assert campaign.state.house.own()[0].title == "Weather"
    assert campaign.book("fuzion").options.dial == 4
    assert {item.effect for item in items(from_storage().state, pack)} == {"same"}


@pytest.mark.parametrize("who", RELEASED["handoffs"])
def test_a_handoff_opens_whole_from_a_file_and_from_a_link(who):
    released, sheet = RELEASED["handoffs"][who], PARISH["sheets"][who]
    handoff = read_link(released["link"])
    assert read_handoff(released["file"]) == handoff
    phone = Campaign("Phone")
    phone.set_house(unchanged().state.house, "The same rules")
    receive(phone, handoff, update=False)
    assert figures(phone, who, sheet) == sheet
    preview = consider(unchanged(), handoff, update=True)
    assert (preview.same, preview.changed, preview.older) == (True, False, False)
