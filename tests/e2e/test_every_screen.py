"""Each kind of screen, with long and hostile names: accessible, and within 320 px."""

import re
from pathlib import Path

import pytest

from support.browser import NARROW, at_the_table
from support.campaigns import HOSTILE, dread, ids, mixed
from support.crawl import screens
from witsend.adventures.models.horror import SavedHorror

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
LONG = "W" * 60
AUDIT = """async () => {
    for (const fold of document.querySelectorAll('details')) fold.open = true
    const { violations } = await axe.run({
        rules: { 'target-size': { enabled: true } }, resultTypes: ['violations'], preload: false })
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`)
    if (document.documentElement.scrollWidth > innerWidth) found.push('scrolls sideways')
    if (document.querySelector('#app :is(img, script)')) found.push('text became markup')
    return found
}"""


def trying_campaign():
    campaign = mixed([LONG, *HOSTILE[:2], *HOSTILE[3:]], name=LONG)
    horror = SavedHorror(id="ghoul", name=LONG, checks={"traveller": {"loss": "1/1d6"}})
    campaign.commit(campaign.state.but(horrors=(horror,)), "prep", "Horrors")
    campaign.annotate(ids(campaign)[0], " ".join(HOSTILE))
    return dread(dread(campaign, HOSTILE[0], secret=True), LONG)


def addresses(campaign):
    """One of each form. Each character's own page and actions differ, as their games do."""
    kinds = {}
    for tab in screens(campaign):
        path = tab.url.replace(tab.base, "~") if tab.url.startswith("/c/") else tab.url
        alike = re.sub(
            r"c[0-9a-f]{9}(?=/(details|condition|habit)|$(?<!character/c.{9}))", "", path
        )
        kinds.setdefault(re.sub(r"(?<=rules)/.*|\?.*|(?<=house/).*/", "", alike), path)
    return list(kinds.values())


def beyond_links(gm, campaign):
    """Screens that only a form leads to."""
    who = ids(campaign)[0]
    yield gm.go(f"/check?who={who}").tap("Roll")  # refused
    yield gm.go(f"/check?who={who}").tick("Being possessed").real_dice().tap("Roll")
    yield gm.roll("check", 20)  # a table to roll on or pick from
    yield gm.tap("Roll the rest")
    yield gm.go("/session").tap("End the session")  # refused
    yield gm.fill("Derangement", "Talisman (2)").tap("End the session")
    home = gm.go("").address
    yield gm.visit("/transfer").fill("code", "K7QM-2XPD-94TH").tap("Receive")
    campaign.save_scenario(f"{LONG}s, 1/1d6", HOSTILE[0])  # and so the two copies part
    yield gm.visit("/backup/import").fill("Or paste", campaign.export()).tap("Preview")
    yield gm.tick("Keep both apart").tap("Import").go("/more").tap("Delete this campaign")
    gm.page.evaluate(
        "localStorage['witsend:c:bad'] = '{'; dispatchEvent(new StorageEvent('storage'))"
    )
    yield gm.ready().visit("/c/bad")
    gm.visit(home).go("/player").tap("Show the player screen").page.wait_for_selector(".candle")
    yield gm


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_axe_finds_nothing_and_nothing_scrolls_sideways(browser, site_url, theme):
    campaign, faults = trying_campaign(), {}
    with at_the_table(browser, site_url, NARROW, color_scheme=theme, reduced_motion="reduce") as gm:

        def audit():
            if found := gm.page.evaluate(AUDIT):
                faults[gm.address] = found

        gm.open().page.evaluate(AXE.read_text(encoding="utf-8"))
        audit()
        base = gm.load(campaign).address
        for address in addresses(campaign):
            gm.visit(address.replace("~", base))
            audit()
        for _ in beyond_links(gm.visit(base), campaign):
            audit()
    assert faults == {}
