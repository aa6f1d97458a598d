"""A GM's own game: from the first visit to a check, in the editor, and through a link."""

from playwright.sync_api import expect

from support.browser import LAPTOP, at_the_table


def test_a_first_visit_reaches_a_percentile_checks_result_in_eight_taps(gm):
    gm.tap("Start a campaign").fill("Campaign name", "Friday").tick("Percentile sanity")
    gm.tap("Start the campaign").fill("Name", "Ann").fill("Power", 60).tap("Add")
    # Whatever the dice say, this costs 2 or 3.
    gm.tap("Horror check").fill("Loss", "2/3").tap("Roll")
    assert gm.taps <= 8
    expect(gm.main).to_contain_text("Ann")
    assert "60 → 58" in gm.text or "60 → 57" in gm.text


def test_a_game_is_written_changed_in_play_and_sent_to_another_browser(browser, site_url):
    with at_the_table(browser, site_url, LAPTOP) as gm:
        gm.open().new_campaign("Friday", "Write your own")
        box, odds = gm.field("The game’s text"), gm.page.locator("#trial-odds")
        box.fill("game Coin\nmeter Nerve: starts at 6, falls from 6 to 0\n")
        # Each new line is indented by itself.
        box.press_sequentially("check:\ntest Flip: 1d10 needs 5 or less\nif not passed:\n")
        box.press_sequentially("take 2 from Nerv")
        expect(gm.page.locator("#reading")).to_contain_text("Line 6:")
        gm.reload().tap("Line 6")
        gm.page.keyboard.type("e")
        expect(odds).to_contain_text("Holds 50%")
        expect(odds).to_contain_text("Horrors until they break about")
        gm.tick("Examples").tap("Insert: Stat").tick("Try it")
        expect(gm.card("Coin")).to_contain_text("Grit")
        gm.tap("Play these rules").fill("Name", "Ann").tap("Add")

        gm.tap("More").tap("Your own rules").tap("Edit the text")
        box.fill(box.input_value().replace("5 or less", "2 or less").replace("r Nerve", "r Calm"))
        gm.ready().tap("Rename Nerve to Calm everywhere")
        expect(odds).to_contain_text("Holds 50% 20%")
        gm.tap("Review the change").tap("Keep editing").tap("Review the change")
        assert "Nerve is now called Calm, and is 6." in gm.text
        gm.tap("Change the rules").go("/games").tap("Publish").fill("Credit to", "R. Vale")
        expect(gm.page.get_by_role("img", name="QR code")).to_be_visible()
        link = gm.page.get_by_role("link", name="See what it opens").get_attribute("href")

    with at_the_table(browser, site_url) as other:
        other.open(link[1:])
        assert "By R. Vale." in other.text
        expect(other.page.locator("#trial-odds")).to_contain_text("Holds 20%")
        other.tap("Start a campaign with these rules").fill("Campaign name", "Monday")
        other.tap("Start the campaign").fill("Name", "Bo").tap("Add")
        other.tap("Horror check").real_dice("check").tap("Roll").roll("flip", 3)
        assert "6 → 4" in other.text
