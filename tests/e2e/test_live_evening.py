"""An evening at the live table, a second window with no network, and a relay of the GM's own."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import LAPTOP, NARROW, at_the_table
from support.live import live_table
from support.looking import assert_accessible, scan
from support.relays import MOSQUITTO, mosquitto
from witsend import Campaign
from witsend.site.paths import read_tree


@pytest.fixture
def campaign():
    """Eddie has Sanity 77 and Rhee 70. Lorna has three Bennies, and rolls all her own dice."""
    campaign = Campaign("Tuesday", seed=1)
    campaign.add("traveller", name="Eddie", psi=11, end=8, primary="psi")
    campaign.add("traveller", name="Rhee", end=10)
    lorna = campaign.add("savage", name="Lorna", spirit=8, smarts=6)
    campaign.set_prefs(own_dice={lorna: "all"})
    checks = {"traveller": {"loss": "1/4"}, "savage": {}}
    campaign.save_horror("Ghoul", checks)
    campaign.save_horror("Zorgoth", checks, secret=True)
    return campaign


def test_an_evening_on_a_home_network(browser, site, campaign):
    with live_table(browser, read_tree(site), hostname="laptop.test") as table:
        gm, fetched = table.gm, []
        gm.page.on("request", lambda request: fetched.append(request.url))
        gm.open().load(campaign).tap("More").tap("Players")
        assert not gm.page.evaluate("isSecureContext")
        assert_accessible(gm.page)
        assert not table.host.sockets
        assert not any("/live-" in url for url in fetched)

        # Each player scans their own code.
        gm.tap("Open the table").tap("Eddie")
        eddie = table.device(NARROW, color_scheme="dark").join(scan(gm.page)).says("Live")
        expect(gm.page.locator("figcaption")).to_have_text("Connected")
        assert_accessible(gm.page)
        gm.go("/players").tap("Rhee").tick("Hide the numbers from this seat")
        rhee = table.device().join(scan(gm.page)).says("Live")
        gm.go("/players").tap("Lorna")
        lorna = table.device(NARROW).join(scan(gm.page)).says("Live")
        assert "play.html" not in gm.kept().page.evaluate("localStorage['witsend-page:screen']")

        # Three taps for the GM, and the players do the rest.
        gm.go("").taps = 0
        gm.tap("Horror check").tap("Ghoul").tap("Roll")
        eddie.shows("77 or less").shows("Roll 1d100", "#spoken")
        eddie.enter(101).shows("It shows 1 to 100")
        lorna.question()
        assert_accessible(eddie.page, lorna.page)
        eddie.enter(78).shows("Sanity 77 → 73", "#under-way").shows("Waiting for Rhee and Lorna")
        rhee.enter(12)
        for die in reversed(lorna.asked.all()):
            lorna.press("2", die)
        lorna.press("Keep the roll").shows("Roll 1d20").press("10")
        gm.page.wait_for_selector("#main-entry")
        assert gm.taps == 3
        eddie.shows("Sanity 77 → 73", "#latest").shows("73 of 77", "#you")
        rhee.shows("Ghoul", "#latest")
        assert not re.search(r"\b(69|70|73|77)\b", rhee.page.locator("main").text_content())
        assert_accessible(eddie.page, rhee.page, lorna.page)

        # A player's own offer.
        lorna.shows("Shaken", "#conditions").press("Spend a Benny")
        expect(gm.page.locator(".announcement")).to_contain_text("Lorna tapped “Spend a Benny”.")
        gm.tap("OK")
        expect(lorna.page.locator("#conditions")).to_have_count(0)
        lorna.shows(re.compile(r"Bennies\s*2"), "#numbers")

        gm.go("").tap("Whisper to Rhee").fill("What only they", "The portrait has your face.")
        gm.tap("Whisper")
        rhee.shows("The portrait has your face.", ".whisper").shows("whispers", "#spoken")
        assert_accessible(gm.page, rhee.page)
        rhee.press("Put it away").shows("The portrait has your face.", "#whispers")

        # A secret check asks no one.
        gm.go("/check").tap("Zorgoth").tick("Secret check").tap("Roll")
        gm.roll("check", 100, "Eddie")
        assert [phone.asked.count() for phone in (eddie, rhee, lorna)] == [0, 0, 0]
        gm.tap("Roll the rest")
        eddie.shows("69 of 77", "#you").shows("Ghoul", "#latest")

        # The GM's own phone is handed over and locked, while the table plays on.
        gm.go("/check").tap("Ghoul").tap("Roll").go("/player").tap("Show the player screen")
        eddie.press("Roll it for me").settled()
        assert "Eddie" not in {
            campaign.state.character(one.who).name for one in table.stored().questions()
        }
        assert gm.ready().address == "/player"

        for phone in (eddie, rhee, lorna):
            kept = phone.page.evaluate("JSON.stringify(localStorage)")
            assert "Zorgoth" not in kept
            assert ("portrait" in kept) == (phone is rhee)
            assert "witsend:" not in kept

        # Next week, with no relay in reach, the page opens on the last view without its link.
        eddie.line.cut()
        eddie.page.goto(f"{eddie.gm.url}play.html")
        eddie.says("Out of touch").shows("Eddie", "#you").shows("less than a minute ago")
        eddie.page.locator("#leave summary").click()
        eddie.press("Forget this seat").says("No seat")
        assert eddie.page.evaluate("localStorage.length") == 0


def test_a_second_window_follows_the_gm_with_no_network(browser, site_url, campaign):
    with at_the_table(browser, site_url, LAPTOP, service_workers="allow") as gm:
        context = gm.page.context
        with context.new_page() as phone:
            phone.goto(f"{site_url}play.html")
            expect(phone.locator("#status")).to_have_text("No seat")
            assert phone.evaluate("navigator.serviceWorker.getRegistrations()") == []
        gm.open().page.wait_for_selector("html[data-offline-ready]", state="attached")
        with context.new_page() as phone:  # the GM's offline copy does not stand in for it
            phone.goto(f"{site_url}play.html")
            expect(phone.locator("#status")).to_have_text("No seat")

        context.set_offline(True)
        gm.load(campaign).go("/players")
        with context.expect_page() as opened:
            gm.tap("Open a window for a TV")
        window = opened.value
        expect(window.locator("#status")).to_have_text("Live")
        gm.go("").check("Zorgoth", dice="check").roll("check", 100, "Eddie")
        expect(window.locator("#under-way")).to_contain_text("Waiting for Rhee and Lorna")
        gm.tap("Roll the rest")
        expect(window.locator("#party article").first).to_contain_text("73 of 77")
        assert "Zorgoth" not in window.content()
        assert_accessible(window)

        gm.page.close()
        expect(window.locator("#status")).to_have_text("Out of touch")


@pytest.mark.skipif(not MOSQUITTO, reason="Mosquitto is not installed.")
@pytest.mark.slow
def test_a_relay_of_the_gms_own_with_a_password(browser, site, campaign):
    with live_table(browser, read_tree(site)) as table, mosquitto(("gm", "a&b #c")) as port:
        table.broker.close()
        table.host.server.phones_url = "http://laptop.test:8000/"  # as `serve --host` sets it
        gm = table.gm.open().load(campaign).go("/players").tap("Use a relay of your own")
        gm.fill("Relay address", f"ws://127.0.0.1:{port}").fill("User", "gm")
        verdict = gm.page.locator("#relay-verdict")
        for password, text in [("a&b #c", "The relay works"), ("wrong", "refuses this user")]:
            gm.fill("Password", password).tap("Test the relay")
            expect(verdict).to_contain_text(text)
        gm.tap("Open the table")
        expect(gm.main).to_contain_text("refuses this user and password")
        gm.tap("Close the table").fill("Password", "a&b #c").tap("Open the table")
        table.connected().seat(campaign.state.party[0].id).shows("77 of 77", "#you")
        assert table.link("table").startswith("http://laptop.test:8000/play.html#")
