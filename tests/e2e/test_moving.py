"""One campaign on a laptop and a phone: by a code through each relay, and by the backup file."""

import pytest
from playwright.sync_api import expect

from support.browser import LAPTOP
from support.campaigns import bulky, party
from support.live import live_table
from support.relays import MOSQUITTO, mosquitto, own_relay
from witsend import Campaign
from witsend.site.paths import read_tree
from witsend.storage.campaigns import CampaignStorage
from witsend.storage.store import Store

needs_mosquitto = pytest.mark.skipif(not MOSQUITTO, reason="Mosquitto is not installed")


def stored_keys(gm):
    keys = gm.page.evaluate("({ ...localStorage })")
    return {key: value for key, value in keys.items() if key.startswith("witsend:")}


def stored(gm):
    """The one campaign that is not among the deleted."""
    storage = CampaignStorage(Store(stored_keys(gm)))
    (summary,) = (one for one in storage.summaries() if not one.deleted)
    return storage.open(summary.id).campaign


def offer(gm):
    gm.tap("More").tap("Continue on another device")
    status(gm, "Waiting for the other device")
    return gm.page.locator("#transfer-code").inner_text()


def status(gm, words):
    expect(gm.page.locator("#transfer-status")).to_contain_text(words)


def arrived(gm, words):
    expect(gm.main).to_contain_text(words)
    return gm.ready()


def scan(gm, code):
    return gm.visit(f"/transfer/{code}")


def type_code(gm, code):
    """A laptop has no camera."""
    gm.tap("More").tap("Continue on another device").fill("other device’s code", code.lower())
    return gm.tap("Receive")


def prepare(gm, horror):
    gm.go("/scenario").page.locator("main textarea").fill(f"{horror}, 1/1d6")
    return gm.tap("Find the horrors").tap("Save 1 horror")


def play_session(gm):
    return gm.go("/session").tap("End the session")


@pytest.mark.parametrize(
    "broker",
    [own_relay, pytest.param(mosquitto, marks=[needs_mosquitto, pytest.mark.slow])],
)
def test_three_weeks_of_laptop_phone_and_laptop(browser, site, broker):
    with live_table(browser, read_tree(site), broker=broker) as table:
        phone, laptop = table.gm.open(), table.device(LAPTOP).gm.open()
        prepare(laptop.import_backup(bulky("The Salt Parish", 60_000)), "Marsh imp")

        # Week 1: to a phone that has never had it, and back after play.
        taps = laptop.taps + phone.taps
        code = offer(laptop)
        arrived(scan(phone, code), "Captain Ilse Marrow").tap("Import")
        assert laptop.taps + phone.taps - taps == 3
        status(laptop, "It has arrived")
        play_session(phone)
        code = offer(phone)
        arrived(type_code(laptop, code), "This continues the copy here")
        laptop.tap("Update")

        # Week 2: the phone plays while the laptop prepares.
        play_session(phone)
        prepare(laptop, "Barrow wight")
        arrived(scan(phone, offer(laptop)), "Both copies have changed")
        assert "Barrow wight" in phone.text
        phone.tap("Update")

        # Week 3: the laptop's old copy is sent by mistake, and then is brought up to date.
        play_session(phone)
        before = stored_keys(phone)
        arrived(scan(phone, offer(laptop)), "This is behind the copy here")
        phone.tap("Open the copy here")
        assert stored_keys(phone) == before
        arrived(type_code(laptop, offer(phone)), "This continues the copy here").tap("Update")

        ours, theirs = stored(laptop.reload()), stored(phone)
        assert (ours.compare(theirs), ours.journal) == ("same", theirs.journal)
        assert (ours.state.name, ours.state.session) == ("The Salt Parish", 4)
        assert [one.name for one in ours.state.horrors] == ["Marsh imp", "Barrow wight"]
        frames = [one for device in table.devices for one in device.frames]
        published = [one for one in frames if one[0] >> 4 == 3 and b"witsend/" in one[:16]]
        assert sum(b"/piece" in one[:48] for one in published) > 10
        assert not any(one[0] & 1 for one in published)  # MQTT's flag for retaining
        assert not any(b"Salt Parish" in one for one in frames)


@pytest.mark.slow
def test_a_code_works_once_and_a_broken_transfer_changes_nothing(browser, site):
    with live_table(browser, read_tree(site)) as table:
        sender, receiver = table.host, table.device()
        for device in (sender, receiver):
            device.page.clock.install()
        laptop, phone = sender.gm.open().import_backup(bulky("Long", 60_000)), receiver.gm.open()

        # Lost pieces are asked for again.
        code = offer(laptop)
        sender.lose("/piece")
        scan(phone, code)
        status(laptop, "Sending")
        sender.lose(None)
        arrived(phone, "Captain Ilse Marrow").tap("Import")
        before = stored_keys(phone)
        scan(phone, code)
        status(phone, "Looking for the other device")
        phone.page.clock.fast_forward(9_000)
        status(phone, "It works only once")

        # The line is cut for good in the middle.
        code = offer(play_session(laptop))
        sender.lose("/piece")
        scan(phone, code)
        status(laptop, "Sending")
        sender.line.cut()
        for gm in (laptop, phone):
            gm.page.clock.fast_forward(61_000)
            status(gm, "The transfer broke off. Nothing was changed.")
        assert stored_keys(phone) == before

        sender.reconnect()
        laptop.tap("Show a new code")
        status(laptop, "Waiting for the other device")
        laptop.page.clock.fast_forward(601_000)
        status(laptop, "This code has run out")
        expect(laptop.page.locator("#transfer-code")).to_be_hidden()


# A headless browser has no file picker, so this picks a real file in the site's own file system.
PICKER = """window.showSaveFilePicker = async ({ suggestedName }) =>
    (await navigator.storage.getDirectory()).getFileHandle(suggestedName, { create: true })"""
READ = """async () => (await (await showSaveFilePicker({ suggestedName: 'wits-end.json' }))
    .getFile()).text()"""


def test_the_backup_file_is_picked_once_and_rewritten_after_each_session(gm):
    gm.page.add_init_script(f"{PICKER}; navigator.storage.persist = async () => false")
    gm.reload().import_backup(party()).go("/backup")
    expect(gm.page.get_by_text("has not agreed to keep your campaigns")).to_be_visible()
    gm.tap("Choose a backup file")
    expect(gm.page.locator("#backup-file")).to_contain_text("wits-end.json was last written")
    for session in (2, 3):
        play_session(gm.reload() if session == 2 else gm)
        expect(gm.page.get_by_role("button", name="Write it now")).to_be_hidden()
        assert Campaign.load(gm.page.evaluate(READ)).state.session == session

    # Where the browser has withdrawn its leave, the GM is told and the old file stays.
    gm.page.evaluate("() => { FileSystemFileHandle.prototype.requestPermission = () => 'denied' }")
    expect(play_session(gm).page.locator("#toast")).to_contain_text("did not allow it")
    assert "It is 1 session behind" in gm.text
    assert Campaign.load(gm.page.evaluate(READ)).state.session == 3
