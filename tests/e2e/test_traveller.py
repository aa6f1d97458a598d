"""Traveller, played on a phone."""

from playwright.sync_api import expect

from support.playing import Solo


def test_a_gm_makes_a_party_runs_a_check_reads_why_and_finds_it_all_after_a_reload(gm):
    gm.new_campaign("Tuesday", "Traveller").fill("Name", "Eddie").fill("END", 8)
    gm.main.get_by_role("radio", name="PSI").check()
    gm.ready().tap("Add, then another")
    expect(gm.main).to_contain_text("PSI is untested")
    gm.fill("PSI", "B").tap("Add, then another")
    gm.fill("Name", "John").fill("END", 7).tap("Override the maximum")
    gm.fill("Species maximum", 60).tap("Add")
    gm.tap("Eddie").tap("Full sheet").tap("Correct the numbers").fill("PSI now", 5).tap("Save")

    gm.go("").tap("Horror check").tick("A violent death").real_dice()
    expect(gm.main).to_contain_text("Needs 54 or less")
    gm.tap("Roll").roll("check", 54, "Eddie").roll("check", 61, "John").roll("loss", 4, "John")
    story = gm.main.text_content()
    for words in ("less 30% for spent PSI", "77 → 76", "60 → 56", "over 5% of 60"):
        assert words in story

    assert gm.reload().main.text_content() == story
    expect(gm.go("").card("John")).to_contain_text("Trauma")
    gm.tap("John").tap("Full sheet")
    expect(gm.main.get_by_role("row", name="A violent death")).to_contain_text("4")


def test_phobias_fresh_horrors_and_unmoved_characters_are_on_the_page(gm):
    def meet():
        gm.go("/check").fill("Loss", "1/1d6").fill("Name of the horror", "Ghoul")
        return gm.real_dice().tap("Modifiers")

    sam = Solo("traveller", end=10)
    sam.act("habituate", source="Ghoul", count=3)
    gm.load(sam.campaign)
    expect(meet().main).to_contain_text("Used to it: no check")
    gm.tick("−20%").tap("Roll").roll("check", 57).roll("loss", 2)
    expect(gm.main).to_contain_text("needing 56 or less")
    meet().tick("Fresh again").tap("Roll").roll("check", 5)
    expect(gm.main).to_contain_text("68 → 67")
    gm.tap("Sam").tap("Unmoved by a horror").fill("Name of the horror", "Ghoul").tap("Apply")
    expect(meet().tap("Roll").main).to_contain_text("leaves them unmoved")


def test_a_trauma_is_suppressed_then_treated_and_care_heals_all_but_a_lasting_scar(gm):
    sam = Solo("traveller", end=10)
    sam.act("check", loss="1/4", source="Hulk", rolls={"check": 100})
    gm.load(sam.campaign).go("/more/settings").tick("Lasting scars").tap("Save")
    expect(gm.go("").tap("Sam").tap("Suppress").card("Sam")).to_contain_text("suppressed")
    expect(gm.tap("Stop suppressing").card("Sam")).not_to_contain_text("suppressed")

    gm.tap("Full sheet").tap("Rest and treatment").fill("Care", "Treatment").fill("Tech Level", 9)
    expect(gm.tap("Apply").main).to_contain_text("Treatment at TL 9: 1d3 Sanity a month")
    gm.go("/clock").fill("Or any length", 6).fill("Counted in", "months")
    expect(gm.tap("Advance").main).to_contain_text("66 → 69")
    gm.go(f"/character/{sam.id}")
    expect(gm.main).to_contain_text("1 never heals")
    expect(gm.tap("Treatment ends it").main).to_contain_text("Recovers from a trauma")
