"""The pictures in the README and the guide, from a seeded evening of play."""

from playwright.sync_api import sync_playwright

from support.browser import LAPTOP, PHONE, at_the_table
from support.campaigns import ids, party
from tools.chromium import QUIET_FLAGS, find_chromium
from witsend.site.bundle import site_files
from witsend.site.server import serving


def evening():
    campaign = party(name="The Drifting Hulk")
    captain, teodor, doc, rhee = everyone = ids(campaign)
    campaign.act_together("check", {who: {"situation": "corpse"} for who in everyone})
    campaign.advance(hours=5)
    rolls = {captain: {"check": 41}, teodor: {"check": 93, "loss": 3}}
    rolls |= {doc: {"check": 88, "loss": 9}, rhee: {"check": 12}}
    horror = {"loss": "1/1d10", "source": "The thing in the hold"}
    campaign.act_together("check", dict.fromkeys(everyone, horror), rolls)
    return campaign


def take(folder):
    with sync_playwright() as playwright, serving(site_files(), "/wits-end/") as server:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_FLAGS)
        with at_the_table(browser, server.url, PHONE, color_scheme="dark") as gm:
            shoot(gm.open().load(evening()).go(""), folder / "party.png")
            shoot(gm.go("/entry/7"), folder / "result.png")
        with at_the_table(browser, server.url, LAPTOP, color_scheme="light") as gm:
            gm.open().load(evening()).go("/check").tick("A corpse gets up")
            gm.page.wait_for_selector("[data-odds=fresh] >> nth=3")
            shoot(gm, folder / "odds.png")


def shoot(gm, path):
    gm.page.screenshot(path=path, animations="disabled")
