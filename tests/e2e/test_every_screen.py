"""Each kind of screen, with long and hostile names: accessible, and within 320 px."""

import re
from itertools import cycle
from pathlib import Path

import pytest

from support.browser import NARROW
from support.campaigns import HOSTILE, dread, ids, mixed
from support.crawl import screens
from support.games import TEXTS
from support.live import live_table
from support.looking import scan
from witsend import Campaign
from witsend.adventures.models.horror import SavedHorror
from witsend.campaign.house.games import add_game
from witsend.site.paths import read_tree

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
LONG = "W" * 60
COLOURS = {"runOnly": ["color-contrast", "link-in-text-block"]}
AUDIT = """async (options) => {
    for (const fold of document.querySelectorAll('details')) fold.open = true
    const { violations } = await axe.run({
        resultTypes: ['violations'], preload: false,
        ...(options ?? { rules: { 'target-size': { enabled: true } } }) })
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
    campaign.act(ids(campaign)[0], "edit", points=20)  # so that a roll of 20 fails
    return dread(dread(campaign, HOSTILE[0], secret=True), LONG)


def addresses(campaign):
    """One of each form. Each character's own page and actions differ, as their games do."""
    kinds = {}
    for tab in screens(campaign):
        path = tab.url.replace(tab.base, "~") if tab.url.startswith("/c/") else tab.url
        alike = re.sub(
            r"c[0-9a-f]{9}(?=/(details|condition|habit)|$(?<!character/c.{9}))", "", path
        )
        any_game = r"(?:(?<=rules)|(?<=^/games)|(?<=^/home/new))/.*|(?<=house/).*/"
        kinds.setdefault(re.sub(rf"{any_game}|\?.*", "", alike), path)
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


def built_in_screens(table):
    gm, campaign = table.gm, trying_campaign()
    yield gm
    base = gm.load(campaign).address
    for address in addresses(campaign):
        yield gm.visit(address.replace("~", base))
    yield from beyond_links(gm.visit(base), campaign)


def campaign_with_its_own_game():
    """Breaking point, with a long title and a long name for a stat."""
    campaign = Campaign(LONG, seed=1)
    text = TEXTS["breaking_point"].replace("game Breaking point", f"game {LONG}")
    add_game(campaign, text.replace("Third Bond", LONG[:30]), "breaking_point")
    for name in (LONG, HOSTILE[0]):
        campaign.add("breaking_point", name=name)
    campaign.note(" ".join(HOSTILE), shared=True)
    return dread(campaign, HOSTILE[4])


def own_game_screens(table):
    """What a GM's own game changes, and the screens that need a paste or a player's phone."""
    gm, campaign = table.gm, campaign_with_its_own_game()
    who = ids(campaign)[0]
    gm.load(campaign)
    for path in ("", f"/character/{who}", f"/character/{who}/edit", "/add", "/journal"):
        yield gm.go(path)
    yield gm.go("/check").real_dice().tick("Hold results").tap("Roll")  # refused
    yield gm.fill("Loss", "2/3").tap("Roll").roll("check", 1, LONG)  # a question for the player
    yield gm.tap("Roll the rest")
    yield gm.tap("Tell them")

    yield gm.go("/games")
    box = gm.tap("Edit the text").field("The game’s text")
    text = box.input_value()
    box.fill(f"{text}\n{HOSTILE[0]}\n{LONG}")
    yield gm.ready()
    box.fill(
        text.replace("Willpower", "Grit").replace(
            "counter Breaks", "stat Breaks: 0 to 9, usually 0"
        )
    )
    gm.ready().tick("Try it").page.wait_for_selector("#trial-odds :text('After')")
    yield gm
    yield gm.tick("In words")
    yield gm.tick("Examples")
    yield gm.tap("Review the change")
    yield gm.go("/games").tap("Publish")
    base = gm.address
    gm.tap("See what it opens").page.wait_for_selector("#trial-odds .compared")
    yield gm

    scenario = f"{LONG}s, 1/1d6\n\nSeeing {HOSTILE[0]} costs 1D6 SAN. Sanity is a thin thing."
    yield gm.visit(base).go("/scenario").fill("The scenario’s text", scenario).tap("Find the")

    gm.go("/players").tap("Open the table")
    phone = table.device().join(scan(table.connected().gm.page)).press(LONG)
    gm.page.wait_for_selector("#askers li")
    yield gm.ready()
    gm.tap("Let in")
    phone.says("Live").press("Pause")
    gm.go("").page.wait_for_selector("#announcements")
    yield gm.ready()
    yield gm.tap("Carry on").go(f"/players/seat/{who}")
    yield gm.go(f"/players/whisper/{who}")


@pytest.mark.parametrize(
    "walk", [pytest.param(built_in_screens, marks=pytest.mark.slow), own_game_screens]
)
def test_axe_finds_nothing_in_either_theme_and_nothing_scrolls_sideways(browser, site, walk):
    """Each screen gets every rule in one theme, and the rules about colour in the other."""
    faults, themes = [], cycle(["dark", "light"])
    with live_table(browser, read_tree(site), reduced_motion="reduce") as table:
        page = table.gm.open().page
        page.set_viewport_size(NARROW)
        page.emulate_media(color_scheme=(theme := next(themes)))
        page.evaluate(AXE.read_text(encoding="utf-8"))
        for gm in walk(table):
            faults += [(gm.address[:80], theme, fault) for fault in page.evaluate(AUDIT)]
            page.emulate_media(color_scheme=(theme := next(themes)))
            faults += [(gm.address[:80], theme, fault) for fault in page.evaluate(AUDIT, COLOURS)]
    assert faults == []
