from playwright.sync_api import expect

from e2e.test_every_screen import AUDIT, AXE
from support.browser import LAPTOP, NARROW, at_the_table


def test_the_welcome_is_readable_before_python_with_both_ways_in_above_the_fold(browser, site_url):
    with at_the_table(browser, site_url, {"width": 320, "height": 480}) as gm:
        gm.page.context.route("**/worker.js", lambda _: None)
        gm.page.goto(site_url)
        for way_in in ("Try a sample party", "Start a campaign"):
            expect(gm.page.get_by_text(way_in)).to_be_in_viewport(ratio=1)
        for shown in ("Their phones", "A TV", "scenario", "odds", "your own rules"):
            assert shown in gm.text
        assert gm.page.locator("html[data-ready]").count() == 0


def test_the_sample_is_played_from_a_players_phone_with_no_relay(browser, site_url):
    with at_the_table(browser, site_url, LAPTOP, reduced_motion="reduce") as gm:
        sockets, page, phone = [], gm.page, gm.page.locator("#sample-phone")
        page.on("websocket", lambda socket: sockets.append(socket.url))
        gm.open().page.evaluate(AXE.read_text(encoding="utf-8"))
        assert page.evaluate(AUDIT) == []
        assert "Play step 5 of 8" in gm.tap("Try a sample party").text

        gm.tap("Player’s phone")
        expect(phone.locator("#you")).to_contain_text("June Okafor")
        expect(phone).to_contain_text("Past scars")
        party = gm.main.bounding_box()
        assert party["x"] + party["width"] <= phone.bounding_box()["x"]

        gm.tap("Play step 5")
        expect(phone).to_contain_text("You need 16 or more")
        phone.get_by_role("button", name="20", exact=True).click()
        expect(phone).to_contain_text("You passed")
        expect(page.locator(".results > li", has_text="June")).to_contain_text("Held")
        gm.ready().tap("Undo")
        expect(phone.locator(".moment")).to_contain_text("Your own voice, calling")
        assert page.evaluate(AUDIT) == []

        page.set_viewport_size(NARROW)
        expect(gm.main).to_be_hidden()
        gm.tap("Play the next step")
        expect(phone).to_contain_text("You need 16 or more")
        gm.tap("Pause", phone)
        expect(phone).to_contain_text("Paused.")
        gm.tap("GM’s screen")
        expect(page.locator("#announcements")).to_contain_text("needs the scene to stop")
        gm.tap("Carry on").tap("Player’s phone")
        expect(phone).not_to_contain_text("Paused.")

        expect(gm.visit("/").main).to_be_visible()
        expect(phone).to_be_hidden()
        assert sockets == []
