"""The party screen in a fight, measured, and the screens that it leads to."""

from pathlib import Path

from playwright.sync_api import expect

from support.browser import LAPTOP, NARROW
from support.campaigns import ids, party
from support.fights import fight, rout
from witsend.engine.mind import Detail

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
FAULTS = """async () => {
    const { violations } = await axe.run({
        rules: { 'target-size': { enabled: true } }, resultTypes: ['violations'] })
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`)
    if (document.documentElement.scrollWidth > innerWidth) found.push('scrolls sideways')
    for (const target of document.querySelectorAll('#party :is(summary, button, a)')) {
        const { width, height } = target.getBoundingClientRect()
        if (target.checkVisibility() && Math.min(width, height) < 44) found.push(target.outerHTML)
    }
    return found
}"""
IN_SIGHT = """selector => {
    const floor = document.querySelector('.dock a').getBoundingClientRect().top
    const boxes = [...document.querySelectorAll(selector)].map(one => one.getBoundingClientRect())
    return boxes.filter(box => box.height && box.top >= 0 && box.bottom <= floor).length
}"""
BROKEN_WORDS = """() => [...document.querySelectorAll('.person .name')].flatMap(({ firstChild }) =>
    [...firstChild.data.matchAll(/\\w+/g)].filter(({ 0: word, index }) => {
        const range = new Range()
        range.setStart(firstChild, index)
        range.setEnd(firstChild, index + word.length)
        return new Set([...range.getClientRects()].map(box => box.top)).size > 1
    }).map(String))"""


def test_a_fight_fits_the_screen_and_works_by_keyboard(gm):
    page, campaign = gm.page, fight(8)
    page.evaluate(AXE.read_text(encoding="utf-8"))
    gm.load(campaign).go("")
    assert [page.evaluate(IN_SIGHT, part) for part in (".person", "#round", "#undo")] == [8, 1, 1]
    expect(page.get_by_role("link", name="Horror check")).to_be_in_viewport(ratio=1)

    page.get_by_role("button", name="Next round").press("Enter")
    expect(page.locator("#spoken")).to_contain_text("Round 4. Cannot act: Dr. Miriam Voss")
    page.locator(f"#{ids(campaign)[5]}-row").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")  # Ada's roll to stay conscious
    expect(page.locator("#fight")).to_contain_text("No roll is due.")
    expect(page.locator("#toast")).to_contain_text("Ada Lindqvist")

    page.locator(f"#{ids(campaign)[2]}-row").press("Enter")
    gm.ready().tap("Next round").tap("Undo")
    expect(gm.card("June").get_by_text("Rooted to the spot")).to_be_visible()  # it stays open

    routed = rout()
    routed.save_scenario("Imp, 0/1d2", "The crypt")  # its next step takes a line
    gm.load(routed).go("")
    assert (page.evaluate(IN_SIGHT, ".person"), "8 must roll" in gm.text) == (8, True)
    taps, undo = gm.taps, page.locator("#undo button").bounding_box()
    assert "7 must roll" in gm.tap("Roll to recover").text
    assert gm.taps - taps == 1
    message, button = (page.locator(one).bounding_box() for one in ("#toast", "#play-next"))
    assert message["y"] + message["height"] < button["y"]
    gm.tap("Undo")
    assert page.locator("#undo button").bounding_box() == undo  # Redo has not taken its place

    campaign = fight()  # another campaign, as a changed copy of the first would not just open
    campaign.rename(ids(campaign)[5], "Ada Featherstonehaugh")
    gm.load(campaign).go("").tap("June Okafor").tap("Next round").tap("Undo")
    page.set_viewport_size(NARROW)
    assert page.evaluate(BROKEN_WORDS) == []
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        assert page.evaluate(FAULTS) == []

    page.set_viewport_size(LAPTOP)
    gm.load(fight(10)).go("")
    assert [page.evaluate(IN_SIGHT, part) for part in (".person", "#latest")] == [10, 1]


def test_a_gm_comes_back_rewards_the_party_and_prints_no_secret(gm):
    campaign = party()
    doc = ids(campaign)[2]  # Sanity 49
    campaign.act(doc, "check", loss="2/2", source="Zorgoth")
    campaign.act(doc, "add_condition", kind="trauma", name="Tentacles", source="Zorgoth")
    mind = campaign.state.character(doc).mind.draft()
    mind.amend(mind.conditions[-1], detail=Detail(name="Wet rope", cue="Keep your hands hidden."))
    named = campaign.state.replacing(campaign.state.character(doc).but(mind=mind))
    campaign.commit(named, "prep", "Named")
    campaign.conceal("Zorgoth")
    gm.load(campaign).go("").tap("Write a note").fill("Note", "The hatch is open.").tap("Save")
    gm.go("/clock").fill("Today is", "March 14, 1926").tap("Set the date").tap("End scene")

    fortnight_on = gm.page.evaluate("Date.now()") + 14 * 86_400_000 + 60_000
    gm.page.evaluate("now => { Date.now = () => now }", fortnight_on)
    gm.go("").tap("Previously")
    for words in ("Sanity 49 → 47", "The hatch is open.", "Wet rope", "Keep your hands hidden."):
        assert words in gm.text

    gm.page.emulate_media(media="print")
    for screen in ("/previously", "", f"/character/{doc}", f"/character/{doc}/condition/2"):
        gm.go(screen).page.evaluate("for (const d of document.all) d.open = true")
        printed = gm.page.title() + gm.page.locator("body").inner_text()
        assert not [word for word in ("Zorgoth", "Tentacles", "hatch") if word in printed]
    gm.page.emulate_media(media="screen")

    gm.go("").tap("Give or take").fill("Sanity regained", "+2 for laying it to rest")
    gm.tap("Give to 4 characters").go("")
    expect(gm.card("Doc Okonjo").locator(".score b")).to_have_text("49")
    gm.tap("Doc Okonjo").tap("Away tonight", gm.card("Doc Okonjo"))
    expect(gm.page.locator(".roster.away")).to_contain_text("Doc Okonjo")
    gm.go("/clock").fill("Care", "Rest").tap("End scene").go("")
    expect(gm.card("Captain")).to_contain_text("Rest")
