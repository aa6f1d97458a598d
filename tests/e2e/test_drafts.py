"""What the GM has typed or chosen stays until it is sent: through a reload and other screens."""

from playwright.sync_api import expect

from witsend import Campaign

SCENARIO = "Imp, 0/1d2\nWight, 1/1d6"


def away_and_back(gm):
    address = gm.address
    return gm.tap("Journal").reload().visit(address)


def test_every_form_keeps_its_draft_until_it_is_sent_or_discarded(gm):
    campaign = Campaign("Night")
    for name in ("Ann", "Bo"):
        campaign.add("traveller", name=name, end=8)
    campaign.save_horror("Ghoul", {"traveller": {"loss": "1/1d6"}})
    banner = gm.load(campaign).page.locator("#draft")

    gm.tap("Write a note").fill("Note", "The door is open.").reload()
    expect(gm.field("Note")).to_have_value("The door is open.")
    expect(banner).to_be_visible()
    gm.go("/note?from=journal").tap("Save the note")
    assert "The door is open." in gm.text
    expect(gm.go("/note").field("Note")).to_have_value("")
    expect(banner).to_be_hidden()

    # The horror's numbers follow its chip, and a change to them outlasts that.
    gm.go("/check").tap("Ghoul").tick("Bo", on=False).fill("Loss", "2/3").real_dice("check")
    away_and_back(gm).tap("Roll").tap("Cancel check").reload()
    expect(gm.field("Name of the horror")).to_have_value("Ghoul")
    gm.tap("Roll").roll("check", 1)
    assert "Ann" in gm.text
    assert "Bo" not in gm.main.locator(".story").inner_text()
    assert "56 → 54" in gm.text
    expect(gm.go("/check").field("Name of the horror")).to_have_value("")

    gm.fill("Name of the horror", "Rats")
    away_and_back(gm).tap("Start again").reload()
    expect(gm.field("Name of the horror")).to_have_value("")

    # A draft belongs to the scenario that it corrects.
    def paste(text):
        gm.go("/scenario").main.locator("textarea").fill(text)
        gm.main.locator("form .primary").first.click()
        return gm.ready()

    away_and_back(paste(SCENARIO).fill("Name of horror 1", "Cellar imp"))
    expect(gm.field("Name of horror 1")).to_have_value("Cellar imp")
    expect(paste("Hound, 1/1d8").field("Name of horror 1")).to_have_value("Hound")
