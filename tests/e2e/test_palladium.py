"""Beyond the Supernatural, played on a phone."""

from playwright.sync_api import expect

from support.playing import Solo

GAME = "Beyond the Supernatural"


def bring_in(gm, sam):
    """Carry on in the browser with real dice, from the party screen."""
    gm.load(sam.campaign).go("/more/settings").real_dice().tap("Save")
    return gm.go("")


def sheet(gm):
    return gm.go("").tap("Sam").tap("Full sheet")


def rolls(gm, **shown):
    for name, total in shown.items():
        gm.roll(name, total)


def shows(gm, *phrases):
    for phrase in phrases:
        expect(gm.main).to_contain_text(phrase)


def test_a_gm_makes_a_party_runs_a_check_reads_why_and_finds_it_all_after_a_reload(gm):
    gm.new_campaign("Tuesday", GAME).fill("Name", "Miriam").fill("Level", 3)
    gm.tick("Paramedic").tick("Lore of magic").tick("Lore of vampires").tap("Add, then another")
    shows(gm, "M.E.: this is needed.")
    gm.fill("M.E.", 18).tap("Add, then another")
    gm.fill("Name", "June").fill("M.E.", 10).tap("Override the M.E. bonus").fill("M.E. bonus", 1)
    gm.tap("Add")
    shows(gm, "22 of 22", "12 of 12")

    gm.tap("Horror check").tick("16").fill("Name of the horror", "Ghoul").real_dice()
    shows(gm, "1/2d4", "Horror 13+", "Horror 16+")
    gm.tap("Roll").roll("horror", 13, "Miriam")
    rolls(gm, horror=15, check=12, loss="2 3", backlash=70, backlash_duration=4)
    rolls(gm, temporary=91, temporary_hours=20)
    story = ["Stands firm", "+3 for Lore", "needing 11 or less", "Rigid terror (6 rounds)", "Shock"]
    shows(gm, *story)

    shows(gm.reload(), *story)
    shows(
        gm.go(""),
        "22 of 22",
        "7 of 12",
        "Initiative lost",
        "Loss of words",
        "20 hours once the Backlash ends",
    )


def test_a_listed_horror_is_one_tap_and_any_other_can_be_typed(gm):
    bring_in(gm, Solo("palladium", me=12)).tap("Horror check").tap("Roll")
    shows(gm, "Pick a Horror Factor or a situation")
    gm.tick("12").tick("Forced to kill someone dear").tap("Roll").roll("check", 2)
    shows(gm, "13 → 10")

    gm.tap("Horror check").tick("Type the numbers").fill("Horror Factor", 21).tap("Modifiers")
    gm.fill("Bonus against the Horror Factor", 2).tap("Roll").roll("horror", 19)
    shows(gm, "needing 19 or more", "Stands firm")

    gm.tap("Horror check").tick("Type the numbers").fill("Or a loss", "3/1").tap("Modifiers")
    gm.tick("Faces it willingly").tap("Roll").roll("check", 2)
    shows(gm, "10 → 7", "no cap")


def test_follow_ups_are_buttons_on_their_condition(gm):
    sam = Solo("palladium", me=12)
    for backlash in ("faint", "heart"):
        rolled = {"check": 20, "backlash": backlash, "backlash_duration": 1}
        sam.act("check", loss="1/2", rolls=rolled)
    bring_in(gm, sam).tap("Sam").tap("Exerts: lose P.E.").roll("pe_loss", 5)
    shows(gm.go(""), "P.E. −5")
    rolls(gm.tap("Stay conscious (16+)"), save=15, after_effect_duration=8)
    shows(gm.go(""), "unconscious", "8 rounds to get aid")
    gm.tap("Sam").tap("Aid comes in time").go("").tap("Next round").go("")
    expect(gm.card("Sam").locator(".conditions")).to_have_count(0)
    gm.tap("Wakes to it: check again").roll("check", 8)
    shows(gm, "9 → 8")


def test_spells_options_and_corrections_are_on_the_page(gm):
    bring_in(gm, Solo("palladium", me=14, level=5))
    gm.go("/more/settings").tick("Ties pass").tick("Every spell costs").tap("Save")
    sheet(gm).tap("Cast a spell").fill("Spell level", 3).tap("Apply")
    shows(gm, "19 → 18")
    sheet(gm).tap("Learn a spell").fill("Spell level", 7).tap("Apply")
    shows(sheet(gm), "16 of 17", "16 or less")
    gm.tap("Correct the numbers").fill("Sanity Points", "−3").fill("Points lost for good", 1)
    gm.fill("Prolonged Insanities so far", 1).tap("Save")
    shows(gm, "−3 of 18", "The next fall below −14 brings a Permanent Insanity.")


def test_therapy_runs_as_the_clock_passes(gm):
    sam = Solo("palladium", me=12)
    sam.act("add_condition", kind="permanent_insanity")
    sheet(bring_in(gm, sam)).tap("Therapy").fill("To diagnose", 60).fill("To treat", 90)
    rolls(gm.fill("Cooperation", 10).tap("Apply"), diagnosis=70, visits=2)
    shows(sheet(gm), "2 visits a week", "needing 98 or less", "managed")
    gm.go("/clock").fill("Or any length", 1).fill("Counted in", "months").tap("Advance")
    shows(gm, "Months of treatment: 1.")
    sheet(gm).tap("End therapy").tap("Apply")
    expect(sheet(gm).main.locator(".conditions")).not_to_contain_text("managed")


def test_a_prolonged_insanity_added_by_hand_offers_its_length_and_its_point(gm):
    sam = Solo("palladium", me=12)
    sam.act("add_condition", kind="prolonged_insanity")
    sheet(bring_in(gm, sam)).tap("Roll how long (3d6 weeks)").roll("prolonged_weeks", 9)
    sheet(gm).tap("Take its lost point")
    shows(sheet(gm), "9 weeks", "12 of 12")
