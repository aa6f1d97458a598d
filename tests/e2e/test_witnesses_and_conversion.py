"""A Blackout added by hand, who then sees the horror, and what kind of horror it is."""

from playwright.sync_api import expect

from witsend import Campaign


def test_the_unconscious_sit_out_a_corpse_and_an_automatic_loss(gm):
    campaign = Campaign("Tuesday")
    ann = campaign.add("palladium", name="Ann", me=13)
    campaign.add("palladium", name="Bo", me=13)
    gm.load(campaign).go(f"/character/{ann}/condition").fill("Which one", "Blackout")
    gm.tap("Add")
    expect(gm.main).to_contain_text("Roll how long (1d4 rounds)")

    gm.go("/check").fill("Name of the horror", "A corpse").fill("Loss", "0/1d2").tap("All")
    expect(gm.page.locator(f"#witness-{ann}")).to_contain_text("Unconscious")
    expect(gm.page.locator("#numbers .briefs")).to_contain_text("HF 5")
    gm.tick("It is a creature", on=False).real_dice("check").tap("Roll")
    expect(gm.row("Bo")).to_contain_text("Roll 13 or less")
    expect(gm.row("Ann")).to_have_count(0)
    gm.roll("check", 13)

    gm.go("/check").fill("Name of the horror", "The ledger").fill("Loss", "1/1")
    expect(gm.page.locator("#numbers .briefs")).to_contain_text("1, automatic")
    expect(gm.tap("Roll").main).to_contain_text("14 → 13")


def test_a_house_option_is_turned_on_beside_the_figures_and_the_form_stays(gm):
    campaign = Campaign("Tuesday")
    campaign.add("savage", name="Ann", spirit=6, smarts=6)
    bo = campaign.add("fuzion", name="Bo", will=6)
    campaign.act(bo, "take", amount=13)
    gm.load(campaign).go("")
    expect(gm.card("Bo").locator("summary")).to_contain_text("Owes a Derangement")
    gm.go("/horrors/new").fill("Name", "The god").fill("Loss, as a scenario", "1d10/1d100")
    gm.tick("Set its numbers myself", gm.page.locator("#game-fuzion"))
    gm.tap("Turn on “Severity lowers the target”")
    expect(gm.main).not_to_contain_text("hits less often")
    expect(gm.reload().field("Name")).to_have_value("The god")
    expect(gm.tap("Save").main).to_contain_text("1d10/1d100 · Fuzion: Difficulty 40 (set by hand)")
