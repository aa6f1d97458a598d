"""A relay that refuses, stays silent or is down, and seat links from the release of format 2."""

import json
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from support.live import live_table
from support.relays import MOSQUITTO, mosquitto
from witsend import Campaign
from witsend.site.paths import read_tree

RELEASED = Path(__file__).parent.parent / "storage" / "format-2-released.json"
# Our relay refuses a subscription to any topic that is not the app's.
SPOIL_SUBSCRIPTIONS = """() => {
    window.realSend ??= WebSocket.prototype.send
    WebSocket.prototype.send = function (packet) {
        if (packet[0] === 0x82) packet[packet.indexOf(0x2f)] = 0x5f
        realSend.call(this, packet)
    }
}"""


@pytest.mark.slow
def test_the_gm_and_the_players_are_told_what_is_wrong_with_the_relay(browser, site):
    campaign = Campaign("Tuesday", seed=1)
    eddie = campaign.add("traveller", name="Eddie", end=10)
    with live_table(browser, read_tree(site)) as table:
        host, gm = table.host, table.gm.open().load(campaign).go("/players")

        def verdict_is(text):
            expect(gm.tap("Test the relay").page.locator("#relay-verdict")).to_contain_text(text)

        verdict_is("The relay works")
        host.page.evaluate(SPOIL_SUBSCRIPTIONS)
        verdict_is("will not pass on messages")
        host.line.cut()
        verdict_is("cannot be reached")
        host.line.up = True
        expect(gm.tap("Open the table").main).to_contain_text("will not pass on")
        host.lose(None), host.reconnect()

        phone = table.device()
        phone.page.clock.install()
        phone.join(table.connected().link(eddie)).says("Live")
        phone.lose("/echo"), phone.reconnect()  # as a relay does that drops what it will not pass
        phone.pass_time(12).says("Out of touch").shows("will not pass on")
        phone.lose(None), phone.reconnect()
        phone.says("Live").pass_time(11).line.cut()

        # It waits up to 0.5, 1, 2, 4, 8 and then 15 seconds, and each try has its own socket.
        before = len(phone.says("Out of touch").sockets)
        assert 5 <= len(phone.pass_time(45).sockets) - before <= 8
        phone.line.up = True
        phone.pass_time(16).says("Live")


@pytest.mark.skipif(not MOSQUITTO, reason="Mosquitto is not installed.")
def test_links_that_the_last_release_gave_out_still_work(browser, site):
    released = json.loads(RELEASED.read_text("utf-8"))
    campaign = Campaign.load(released["backup"])
    old_relay = campaign.prefs.live.relay
    (cleo,) = (one.id for one in campaign.state.party if one.name == "Cleo")
    login = old_relay.user, old_relay.password
    with live_table(browser, read_tree(site)) as table, mosquitto(login) as port:
        # Only the relay's address differs from what the release wrote.
        address = f"ws://127.0.0.1:{port}"
        campaign.close_table()
        campaign.set_relay(address, user=old_relay.user, password=old_relay.password)
        table.open(campaign)
        phone = table.device()

        def follow(link):
            return phone.join(link.replace(quote(old_relay.url, safe=""), quote(address, safe="")))

        follow(released["seat_links"][cleo]).says("Live").shows("It is behind you.")
        follow(released["seat_links"][""]).says("Live").shows("Cleo")
        follow(released["revoked_link"]).says("Seat revoked")
