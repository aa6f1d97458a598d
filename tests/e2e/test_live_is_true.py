"""In each way that a phone could be shown something stale, it is right or says that it is not.

A GM has a phone and a laptop, and each check costs Eddie 2 Sanity. The players' clocks are run on
by the tests, never for more than 30 seconds.
"""

from functools import partial

import pytest
from playwright.sync_api import expect

from support.browser import LAPTOP
from support.live import live_table
from support.relays import MOSQUITTO, mosquitto, own_relay, spare_port
from witsend import Campaign
from witsend.site.paths import read_tree

pytestmark = pytest.mark.slow

FULL = 7 * 12  # Sanity, from END
BEHIND, ELSEWHERE = "Players have seen play that this copy lacks", "Another device has this table"


@pytest.fixture(params=["our relay", "Mosquitto over wss"])
def table(request, browser, site):
    campaign = Campaign("Tuesday", seed=1)
    ids = [campaign.add("traveller", name=name, end=12) for name in ("Eddie", "Rhee")]
    campaign.save_horror("Ghoul", {"traveller": {"loss": "1/2"}})
    broker = own_relay
    if request.param != "our relay":
        if not MOSQUITTO:
            pytest.skip("Mosquitto is not installed.")
        port = spare_port()
        broker = partial(mosquitto, tls_port=port)
        campaign.set_relay(f"wss://127.0.0.1:{port}")
    with live_table(browser, read_tree(site), broker=broker, ignore_https_errors=True) as table:
        table.ids = ids
        yield table.open(campaign)
    schemes = {socket.url.partition(":")[0] for one in table.devices for socket in one.sockets}
    assert schemes == {"ws" if broker is own_relay else "wss"}


def seat(table, who):
    phone = table.device()
    phone.page.clock.install()
    return phone.join(table.link(who)).says("Live")


def check(gm, name):
    """Each has a name of its own, so that no one is used to it."""
    gm.go("/check").tap("Ghoul").fill("Name of the horror", name).tap("Roll")
    gm.roll("check", 100, "Eddie").roll("check", 1, "Rhee")


def score(phone, checks):
    return phone.shows(f"{FULL - 2 * checks} of {FULL}", "#you")


def told(gm, text):
    expect(gm.page.locator("#hosting")).to_contain_text(text)
    return gm.ready()


def test_a_phone_is_right_or_says_that_it_is_not(table):
    phone, old_copy = table.gm, table.stored()
    eddie, rhee = (seat(table, who) for who in table.ids)

    # The relay drops a check's last view: for a while, and then only once.
    check(phone, "Wight")
    score(eddie, 1)
    with table.client() as other:
        retained = other.heard()
    table.host.lose("/view")
    check(phone, "Shade")
    score(eddie.pass_time(11).says("Catching up"), 1)
    table.host.lose(None)
    score(eddie.pass_time(3).says("Live"), 2)

    # The GM's app falls silent, and the relay sends no will.
    table.host.lose("")
    score(eddie.pass_time(26).says("GM away"), 2)

    # The relay crashes, and restores old retained messages with no GM there.
    address, link = phone.address, table.link(table.ids[0])
    with_keys = table.stored()
    phone.page.goto("about:blank")
    table.broker.start(table.broker.kind)
    with table.client(campaign=with_keys) as other:
        for on, payload in retained:
            other.send_bytes(on, payload, retain=on.endswith(("/view", "/record")))
    eddie.reconnect()
    score(eddie.pass_time(3).says("GM away"), 2)
    stolen = table.device().join(link)
    score(stolen.says("GM away"), 1)
    phone.open(address)
    score(eddie.says("Live"), 2), score(stolen.says("Live"), 2)

    # Eddie's link has gone astray, so the GM revokes it while the thief is away, and then closes.
    stolen.page.goto("about:blank")
    phone.go(f"/players/seat/{table.ids[0]}").tap("Revoke this seat").tap("Revoke the link")
    eddie.says("Seat revoked").join(table.link(table.ids[0])).says("Live")
    rhee.reconnect()
    rhee.says("Live")
    phone.go("/players").tap("Close the table")
    rhee.says("Table closed")

    # The laptop's copy is older than both checks and the revocation.
    laptop = table.device(LAPTOP).gm
    told(laptop.open().import_backup(old_copy).go("/players").tap("Open the table"), BEHIND)
    rhee.pass_time(11).says("GM’s copy is older").shows(f"{FULL - 2} of {FULL}", "#you")
    stolen.join(link).says("GM’s copy is older")
    laptop.tap("Host from this copy")
    score(rhee.says("Live"), 0)
    stolen.says("Seat revoked")
    score(eddie.says("Seat not known"), 2)

    # With the laptop hosting, the phone opens the table too. Each GM is told in turn.
    told(phone.tap("Open the table"), ELSEWHERE)
    score(rhee.pass_time(11).says("Live"), 0)
    phone.tap("Host from this copy")
    told(laptop, ELSEWHERE)
    score(eddie.says("Live"), 2)
    rhee.shows(f"{FULL - 2} of {FULL}", "#you").says("Live")

    # Merely opening the campaign on the laptop again takes nothing over, nor does closing there.
    told(laptop.reload(), ELSEWHERE).tap("Close the table here")
    check(phone, "Hound")
    score(eddie.pass_time(11).says("Live"), 3)

    # The relay forgets everything, so only the phones can tell an old backup what they know.
    phone.page.goto("about:blank")
    table.broker.start(table.broker.kind)
    third = table.device().gm
    third.open().import_backup(old_copy).go("/players").tap("Open the table")
    rhee.reconnect()
    told(third, BEHIND)
    rhee.says("GM’s copy is older").shows(f"{FULL - 3} of {FULL}", "#you")
    stolen.join(link).says("Seat revoked")
