"""A GM at a laptop: the party beside a check, keys, held results, and a player's late Benny."""

from playwright.sync_api import expect

from support.browser import LAPTOP
from support.live import live_table
from witsend import Campaign
from witsend.site.paths import read_tree


def test_a_held_check_is_played_by_keys_and_a_late_benny_is_taken_back(browser, site):
    campaign = Campaign("Night")
    ann, _ = (campaign.add("savage", name=name, spirit=6, smarts=6) for name in ("Ann", "Bo"))
    campaign.save_scenario("Imp, 0/1d2\nWight, 1/1d6", "The crypt", secret=False)
    with live_table(browser, read_tree(site)) as table:
        gm, page = table.open(campaign).gm, table.gm.page
        phone, side = table.seat(ann), page.locator("#side")
        page.set_viewport_size(LAPTOP)

        def press(key):
            page.keyboard.press(key)
            return gm.ready()

        gm.go("")
        press("c").field("Name of the horror").press_sequentially("Crow")
        expect(gm.field("Name of the horror")).to_have_value("Crow")  # R, in a box, is a letter
        expect(side).to_contain_text("Ann")
        expect(side).to_contain_text("Wight")
        expect(page.locator("#odds .odds h2").first).to_be_visible()
        gm.real_dice("all").tick("Hold results")
        press("r").roll("fear", 5, "Bo").roll("fear_wild", 5, "Bo")
        gm.roll("fear", 2, "Ann").roll("fear_wild", 2, "Ann")
        gm.tap("Finish as it stands")  # Ann's Benny is left unspent, and the app rolls her fright
        gm.tap("Take back the last answer for Ann").roll("fright", 13, "Ann")
        expect(gm.row("Ann")).to_contain_text("phobia")
        expect(side).to_contain_text("phobia")
        expect(phone.asked).to_have_count(0)
        assert "phobia" not in phone.page.inner_text("body").lower()

        press("t")
        phone.shows("phobia")
        expect(page.locator(".story")).to_have_count(2)

        # Her late Benny neither moves the GM nor costs them the note that they are writing.
        press("p")
        press("w").fill("Note", "The crow knew her name.")
        phone.page.get_by_role("button", name="Benny: reroll").press("Enter")
        expect(page.locator("#announcements")).to_contain_text("Ann changed their result")
        expect(phone.asked).to_have_count(2)
        gm.tap("Take back")
        expect(phone.page.get_by_role("button", name="Benny: reroll")).to_be_visible()
        expect(gm.field("Note")).to_have_value("The crow knew her name.")
        expect(side).to_be_hidden()
        sheet = table.stored().sheet(ann)
        assert (sheet["bennies"], sheet["conditions"]) == (3, ["phobia"])
