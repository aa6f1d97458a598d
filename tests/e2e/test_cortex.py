"""Cortex Classic on a phone, from one dreadful check back to health."""

from playwright.sync_api import expect

from support.sheets import open_sheet
from witsend import Campaign


def test_a_character_collapses_is_sedated_and_is_nursed_back(gm):
    gm.new_campaign("Route 9", "Cortex Classic").fill("Name", "John")
    gm.fill("Willpower", "d6").fill("Intelligence", "d10").tap("Add")
    gm.go("/check").tick("Heroic").real_dice().tap("Roll").roll("check", "1 1")
    gm.tap("Both").tap("Mad").tap("Trusts no one").tap("Catatonic")
    assert "17 damage is 9 Stress and 8 Trauma" in gm.text
    gm.go("").reload()
    for words in ("−1 of 16", "Catatonic", "Mad", "Trusts no one"):
        expect(gm.card("John")).to_contain_text(words)

    open_sheet(gm, "John").tap("Sedative").tick("d8").fill("Hours it lasts", 1).tap("Apply")
    gm.roll("sedative_stress", 4).roll("sedative_trauma", 2)
    assert "Catatonic ends" in gm.text
    open_sheet(gm, "John")
    assert "4 Stress and 2 Trauma return when the sedative wears off" in gm.text
    assert "Second Wind" not in gm.main.get_by_role("button").all_inner_texts()
    gm.go("/clock").tap("An hour")
    expect(gm.go("").card("John").locator("summary")).to_contain_text("Catatonic")

    open_sheet(gm, "John").tap("Intervention").tick("Shared faith").tap("Apply")
    expect(gm.field("Helper's dice")).to_have_attribute("aria-invalid", "true")
    gm.fill("Helper's dice", "d8+d6").fill("Helper's difficulty", "Hard (11)").tap("Apply")
    gm.roll("intervention", 11).roll("second_wind", 3)
    assert "takes off 3 Stress and 3 Trauma" in gm.text
    open_sheet(gm, "John").tap("Second Wind").roll("second_wind", 2)
    assert "sheds 2 Stress, leaving 4" in gm.text

    gm.go("/clock").fill("Care", "Resting").tap("A week")
    assert "Peace sheds 4 Stress" in gm.text
    assert "Unbroken rest heals 5 Trauma" in gm.text
    gm.go("")
    for words in ("16 of 16", "until the GM clears it", "Trusts no one"):
        expect(gm.card("John")).to_contain_text(words)


def test_the_desensitized_roll_only_for_a_brutal_case_with_all_its_rare_rulings(gm):
    campaign = Campaign("Route 9")
    wren = campaign.add("cortex", name="Wren", willpower=8, intelligence=4)
    for _ in range(2):
        campaign.act(wren, "check", difficulty="easy", source="Murder", rolls={"check": 12})
    gm.load(campaign).go("/check").tick("Average").fill("Name of the horror", "murder")
    expect(gm.main).to_contain_text("Desensitized: no check")

    gm.tick("Unusually brutal").tap("Modifiers").fill("Bonus to the roll", 1)
    gm.tick("Other").fill("Other difficulty", 20).tick("Easy")
    expect(gm.main).to_contain_text("Cannot fail")
    gm.tick("Other").fill("Other difficulty", 14).tap("Unusual damage").fill("Damage modifier", 2)
    gm.fill("Damage falls as", "All Trauma").fill("Extra Stress", "d4").fill("Extra Trauma", "1")
    expect(gm.main).to_contain_text("Needs 11 on 2d8")
    gm.tap("Decide the worst in advance").fill("At 0 Mental Health", "Mad")
    gm.fill("On an Extraordinary Failure", "A new Complication").fill("Which Complication", "Mute")
    gm.real_dice().tap("Roll").roll("check", 3).roll("extra_stress", 4).go("")
    for words in ("Stress 4", "Trauma 11", "Mad", "Mute"):
        expect(gm.card("Wren")).to_contain_text(words)


def test_one_speech_reaches_the_group_from_the_party_screen(gm):
    campaign = Campaign("Route 9")
    for name in ("Wren", "Mags"):
        who = campaign.add("cortex", name=name, willpower=8, intelligence=4)
        campaign.act(who, "edit", stress=1, trauma=1)
    gm.load(campaign).go("").tap("Intervention").tick("Rousing words").tick("Succeeded")
    gm.tap("Apply").go("")
    for name in ("Wren", "Mags"):
        expect(gm.card(name)).to_contain_text("12 of 12")
