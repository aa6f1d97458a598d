"""Savage Worlds on a phone: the longest chain with real dice, and every other form."""

from playwright.sync_api import expect

from support.savage import BROKEN, FAILED, SHATTERED, survivor
from support.sheets import open_sheet

# Every question that follows a failed Fear check, with Spirit d8 and Humanity 4, at Fear −2.
UP_TO_THE_BENNY = {
    "fright": 12,  # 14: a minor phobia
    "attack": "8+5",  # 8 against 4: a raise
    "attack_wild": 3,
    "damage": "8+3",
    "severity_damage": "6+2+4",
    "raise_damage": 3,  # 26 against Sanity 6: 5 Trauma
}
AFTER_THE_BENNY = {
    "soak": 5,  # 4 Trauma
    "soak_wild": 2,
    "insanity": 5,
    "insanity_wild": 4,
    "psychosis": 3,
    "psychosis_wild": 2,
    "permanent_psychosis": 2,
}


def fact(gm, label):
    return gm.main.locator(f"dt:text-is('{label}') + dd")


def test_real_dice_lead_from_a_fear_check_to_a_permanent_psychosis(gm):
    gm.new_campaign("The farm", "Savage Worlds")
    gm.fill("Name", "Sam").fill("Spirit", "d8").tap("Add")
    gm.tap("Horror check").tick("Extreme").tap("Fear modifier: less").tap("Fear modifier: less")
    expect(gm.main).to_contain_text("Spirit d8, needs 5")
    gm.real_dice().tap("Roll").roll("fear", 1).roll("fear_wild", 2).tap("Benny: reroll")
    gm.roll("fear", 1).roll("fear_wild", 1).tap("Keep the roll")
    for name, shown in UP_TO_THE_BENNY.items():
        gm.roll(name, shown)
    gm.reload()
    expect(gm.main).to_contain_text("The hit is worth 5 Trauma")
    gm.tap("Benny: soak it")
    for name, shown in AFTER_THE_BENNY.items():
        gm.roll(name, shown)
    expect(gm.main).to_contain_text("Minor phobia, then permanent psychosis")

    card = gm.reload().go("").card("Sam")
    for words in ("3 of 3", "Minor phobia", "Shaken", "Paranoia", "for good"):
        expect(card).to_contain_text(words)
    expect(fact(gm, "Bennies")).to_have_text("1")
    open_sheet(gm, "Sam").tap("Roll to recover").roll("recover", 6).roll("recover_wild", 1)
    expect(gm.go("").card("Sam")).not_to_contain_text("Shaken")


def test_a_shattered_character_is_brought_back_from_their_page(gm):
    sam = survivor()
    sam.act("check", rolls=SHATTERED)
    open_sheet(gm.load(sam.campaign), "Sam").tap("Mark as healed")
    open_sheet(gm, "Sam").tap("Spend a Benny")
    open_sheet(gm, "Sam").tap("Treatment").tap("Trauma removed: more").tap("Apply")
    open_sheet(gm, "Sam").tap("Bennies").tap("Change: more").tap("Apply")
    open_sheet(gm, "Sam").tap("Humanity").tap("Apply")
    expect(gm.main).to_contain_text("Reason: this is needed")
    gm.fill("Reason", "Left the gate shut").tap("Apply")
    open_sheet(gm, "Sam")
    for words in ("1 of 3", "None, so far", "heal Trauma comes in 5 days"):
        expect(gm.main).to_contain_text(words)
    for label, value in {"Sanity": "5 of 6", "Bennies": "4", "Humanity": "3"}.items():
        expect(fact(gm, label)).to_have_text(value)

    gm.tap("Correct the numbers").fill("Spirit", "d12+2").fill("Sanity lost", 0).tap("Save")
    expect(fact(open_sheet(gm, "Sam"), "Sanity")).to_have_text("9")


def test_the_gm_calls_for_an_attack_with_the_house_option_and_the_benny_settled(gm):
    sam = survivor()
    sam.act("check", rolls=BROKEN | {"insanity": 7})
    gm.load(sam.campaign).go("/more/settings")
    gm.tick("Severity lowers the target").real_dice().tap("Save")
    open_sheet(gm, "Sam").tap("Sanity attack").tick("Moderate").tick("Yes").tap("Apply")
    gm.roll("attack", 3).roll("attack_wild", 1).roll("damage", 5).roll("severity_damage", 5)
    gm.roll("soak", 4).roll("soak_wild", 1)
    expect(fact(open_sheet(gm, "Sam"), "Bennies")).to_have_text("2")
    expect(gm.main).to_contain_text("None, so far")


def test_a_heart_attack_is_played_out_round_by_round(gm):
    sam = survivor()
    sam.act("check", rolls=FAILED | {"fright": "Heart attack"})
    gm.load(sam.campaign).go("").tap("Next round").go("").tap("Vigor failed").go("")
    expect(gm.card("Sam").locator("summary")).to_contain_text("Heart attack, dying")
    gm.go("/clock").tap("An hour").go("")
    expect(gm.card("Sam").locator("summary")).to_contain_text("Dead")
