"""Fuzion on a phone, from the first implant to irrevocable insanity."""

import re

from playwright.sync_api import expect

from support.sheets import open_sheet
from witsend import Campaign


def test_a_character_goes_from_starting_cyberware_to_irrevocable_insanity(gm):
    gm.new_campaign("Night City", "Fuzion").fill("Name", "John").fill("WILL", 6)
    gm.tap("Skills, cyberware").fill("PRE", 5).fill("Starting Humanity Loss", 25).tap("Add")
    expect(gm.card("John")).to_contain_text("Permanent Insanity 6 of 60")
    open_sheet(gm, "John").tap("Derangement").fill("Derangement", "Talisman (2)").tap("Apply")
    assert "It buys off 2 of 6 Permanent Insanity" in gm.text

    gm.go("/more/settings").tick("Acting Crazy").tap("Save")
    gm.go("/check").tick("Finding a body").tick("The body is badly torn")
    gm.fill("Whose body", "Someone dear to them (+15)")
    expect(gm.main).to_contain_text("Difficulty 25, needs 19 on 3d6")
    gm.real_dice("check").tap("Roll").roll("check", 3).roll("critical", 7)
    assert "That is 23 Temporary Insanity" in gm.text

    gm.go("/session").tap("End the session")
    expect(gm.page.locator("#refusal")).to_contain_text("Pick a Derangement")
    gm.fill("Derangement", "One of my own").fill("Name", "Counts the dead").fill("Cost", 24)
    gm.tap("End the session")
    expect(gm.field("Cost")).to_have_attribute("aria-invalid", "true")
    gm.fill("Cost", 6)
    expect(gm.main).to_contain_text("17 Temporary Insanity ÷ 2")
    gm.tap("End the session")
    assert "so 5 is now 4" in gm.text
    gm.tap("New cyberware").fill("Humanity Loss", 12).fill("Less counselling", 2).tap("Apply")

    open_sheet(gm, "John").tap("Relief from Stress").fill("Stress to shed", 3).tap("Apply")
    assert "They shed 3 Stress, leaving 5" in gm.text
    open_sheet(gm, "John").tap("Correct the numbers").fill("WILL now", 1).tap("Save")
    assert "Permanent Insanity would be 17, against a Sanity of 10" in gm.text
    gm.go("/session").tick("Waive it").tap("End the session")
    assert "The GM spares them" in gm.text
    gm.go("/session").tap("End the session").tap("Irrevocably insane")
    gm.go("").reload()
    for words in ("Irrevocably insane", "Counts the dead", "Talisman", "17 of 10"):
        expect(gm.card("John")).to_contain_text(words)


def test_two_who_owe_a_derangement_each_get_their_pick_with_one_confirmation(gm):
    campaign = Campaign("Night City")
    for name in ("Juno", "Kit"):
        campaign.act(campaign.add("fuzion", name=name, will=6), "edit", temporary=15)
    gm.load(campaign).go("/session").fill("Derangement", "Hollowed out (6)", gm.card("Juno"))
    gm.tap("End the session").fill("Derangement", "Voices (12)", gm.card("Kit"))
    gm.tap("End the session").go("")
    expect(gm.card("Juno")).to_contain_text("Hollowed out")
    expect(gm.card("Kit")).to_contain_text("Voices")
    gm.tap("Undo")
    expect(gm.page.locator("#party")).not_to_contain_text(re.compile("Hollowed out|Voices"))


def test_the_difficulty_follows_the_situation_and_each_characters_modifiers(gm):
    campaign = Campaign("Night City", {"fuzion": {"empathy": True, "dice": "1d10"}})
    juno = campaign.add("fuzion", name="Juno", will=6, intelligence=7, tactics=4, empathy=3)
    kit = campaign.add("fuzion", name="Kit", will=5, resist_torture=2)
    gm.load(campaign).go("/check")
    juno, kit = (gm.page.locator(f"#modifiers-{who}") for who in (juno, kit))
    numbers = gm.page.locator("#numbers")

    def faces(*difficulties):
        for witness, difficulty in zip((juno, kit), difficulties, strict=True):
            expect(witness).to_contain_text(f"Difficulty {difficulty},")

    gm.fill("Difficulty", 12).tap("Modifiers")
    faces(12, 12)
    gm.tick("Raked by automatic", numbers).tick("Caught in a trap")
    faces(16, 20)
    gm.tick("INT, if trained", juno)
    faces(13, 20)
    gm.tick("Taking a life, eye to eye", numbers).tick("Can justify it", juno)
    faces(16, 20)
    assert "Caught in a trap" not in gm.text
    gm.tick("Torture: the self taken apart", numbers).tick("Can reason it through", juno, on=False)
    gm.fill("Captor's skill", 5).fill("Harder by", 10)
    faces(55, 53)
    gm.tick("Taking a wound", numbers).tick("No stranger to wounds", kit)
    faces(15, 10)
    gm.tick("A glimpse of the impossible", numbers).fill(
        "What is present", "A god from beyond the stars (+15)"
    )
    gm.tick("Had a hand in it", juno)
    faces(30, 25)
    gm.tick("Finding a body", numbers).fill("Whose body", "Someone they liked (+10)")
    gm.fill("Whose body, to them", "A stranger", kit)
    faces(15, 5)

    gm.tick("Stress").real_dice().tap("Roll").roll("check", 4).roll("check", 4)
    expect(gm.row("Juno")).to_contain_text("Stressed")
    expect(gm.row("Kit")).to_contain_text("Holds steady")
    expect(gm.go("").card("Juno")).to_contain_text(re.compile(r"Stress\s*5"))
