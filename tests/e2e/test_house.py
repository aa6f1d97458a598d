"""House tables in the browser: editing, veils, imports and exports."""

import json
from pathlib import Path

from playwright.sync_api import expect

from support.browser import NARROW, at_the_table
from witsend import Campaign

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
AUDIT = """async () => {
    const { violations } = await axe.run({ rules: { 'target-size': { enabled: true } } })
    const wide = document.documentElement.scrollWidth > innerWidth
    return [...violations.map(({ id }) => id), ...(wide ? ['scrolls sideways'] : [])]
}"""


def party(system, **inputs):
    campaign = Campaign("Tuesday")
    campaign.add(system, name="Eddie", **inputs)
    return campaign


def test_a_check_and_its_odds_follow_an_edited_table(gm):
    gm.load(party("traveller", psi=11, end=8, primary="psi"))
    odds = gm.main.locator("[data-full-odds=fresh]")
    gm.go("/check").tick("First sight of a revolting alien").tap("Odds")
    expect(odds).to_contain_text("Average loss 0.5")  # 1d3, failing 23 times in 100

    gm.go("/more").tap("House tables").tap("Shocking situations").tap("Edit")
    gm.tap("First sight of a revolting alien").fill("Name", "A slimy envoy").fill("Loss", "3/")
    gm.tap("Save")
    expect(gm.field("Loss")).to_be_focused()
    gm.fill("Loss", "3/3").tap("Save").reload()

    gm.go("/check").tick("A slimy envoy").tap("Odds")
    expect(odds).to_contain_text("Average loss 3")
    assert "77 → 74" in gm.tap("Roll").text


def test_a_vetoed_theme_is_never_rolled_or_shown(gm):
    gm.load(party("palladium", me=12))
    assert "Dependence" in gm.go("/house/palladium/prolonged").text
    gm.go("/house").tap("Lines and veils").tick("Addiction").tap("Save")
    gm.tap("Prolonged Insanity").fill("Your own roll", 90).tap("Roll 1d100")
    assert "Roll again" in gm.text
    gm.fill("Your own roll", 3).tap("Roll 1d100")
    expect(gm.main.locator("#rolled")).to_contain_text("Constant dread")
    for path in ("/house/palladium/prolonged", "/rules/palladium"):
        assert "Dependence" not in gm.go(path).main.text_content()


def test_a_long_table_is_pasted_mended_and_round_trips_as_a_roll_table(browser, site_url):
    pasted = "Omens\n" + "\n".join(f"{n}. Omen {n}: <b>{'W' * 40}</b>" for n in range(1, 101))
    with at_the_table(browser, site_url, NARROW) as gm:
        gm.open().load(party("savage", spirit=6, smarts=6))
        gm.page.evaluate(AXE.read_text(encoding="utf-8"))
        gm.go("/house").tap("Import a table").fill("Paste the table", pasted).tap("Preview")
        gm.tap("Omen 80").fill("Range", "80-81")
        expect(gm.main.locator("#gaps")).to_contain_text("overlaps “Omen 81”")
        expect(gm.main.locator("#gaps")).to_be_in_viewport()
        assert gm.page.evaluate(AUDIT) == []
        gm.field("Range").press("Enter")
        gm.ready().tap("Omen 81").tap("Remove this row").tap("Save")

        rows = gm.main.locator(".table-rows").inner_text()
        exported = gm.tick("Foundry RollTable").download("Download")
        assert json.loads(exported)["results"][79]["range"] == [80, 81]
        file = {"name": "omens.json", "mimeType": "application/json", "buffer": exported}
        gm.go("/house/savage/permanent_psychosis").tap("Put another in its place")
        gm.field("Or choose a file").set_input_files(file)
        gm.tap("Preview").tap("Save")
        assert gm.address.endswith("/savage/permanent_psychosis")
        assert gm.main.locator(".table-rows").inner_text() == rows


def test_a_windows_file_is_confirmed_reloaded_and_rolled_as_a_d66(gm):
    gm.load(party("savage", spirit=6, smarts=6)).go("/house/import?into=savage/fright")
    text = "| D66 | Result |\n|---|---|\n| 11–36 | **Shaken**: can’t move |\n| 41–66 | Hums |"
    file = {"name": "fright.md", "mimeType": "text/plain", "buffer": text.encode("cp1252")}
    gm.field("Or choose a file").set_input_files(file)
    gm.tap("Preview").tap("How it was read")
    expect(gm.main.locator(".line-uses")).to_contain_text("Row 11–36")
    gm.page.evaluate(AXE.read_text(encoding="utf-8"))
    assert gm.page.evaluate(AUDIT) == []
    gm.tap("Confirm the guesses").tap("Hums").fill("Name", "Whistles").reload()
    expect(gm.field("Name")).to_have_value("Whistles")
    gm.tap("Save").fill("Your own roll", "3 5").tap("Roll d66")
    expect(gm.main.locator("#rolled")).to_contain_text("can’t move")
    assert "Leaves them Shaken" in gm.text
