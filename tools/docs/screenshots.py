"""The pictures in the README and the guide, from the sample and a seeded evening of play."""

from playwright.sync_api import sync_playwright

from support.browser import LAPTOP, PHONE, at_the_table
from support.drawing import draw, drawing, sent_to
from tools.chromium import QUIET_FLAGS, find_chromium
from witsend import Campaign
from witsend.site.bundle import site_files
from witsend.site.server import serving

TV = {"width": 1280, "height": 720}
STILL_AND_DARK = {"color_scheme": "dark", "reduced_motion": "reduce"}
CAST = {
    "Dr. Miriam Voss": {"me": 16, "level": 3},
    "Father Reyes": {"me": 14, "level": 4},
    "June Okafor": {"me": 11, "level": 2},
    "Silas Crane": {"me": 12, "level": 3},
    "Nell Harrow": {"me": 13, "level": 1},
    "Tom Ashby": {"me": 9, "level": 2},
    "Ines Duarte": {"me": 15, "level": 2},
}
# Each character's Horror Factor roll, and what follows from a miss.
ROLLS = (
    {"horror": 18},
    {"horror": 4, "check": 3, "loss": 1},
    {"horror": 7, "check": 19, "loss": 4, "backlash": "faint", "backlash_duration": 2},
    {"horror": 17},
    {"horror": 2, "check": 20, "loss": 5, "backlash": "scream"},
    {"horror": 9, "check": 16, "loss": 6, "backlash": "plead"},
    {"horror": 16},
)


def evening():
    campaign = Campaign("The Hollow Parish", seed=4)
    everyone = [campaign.add("palladium", name=name, **inputs) for name, inputs in CAST.items()]
    campaign.save_horror("The drowned choir", {"palladium": {"horror_factor": 12}})
    campaign.save_horror("The thing in the crypt", {"palladium": {"horror_factor": 14}})
    campaign.set_date("14 March 1926")
    campaign.advance(hours=21)
    campaign.set_prefs(dice="check")
    horror = {"horror_factor": 14, "source": "The thing in the crypt"}
    rolls = dict(zip(everyone, ROLLS, strict=True))
    campaign.act_together("check", dict.fromkeys(everyone, horror), rolls)
    return campaign


def slipping():
    """What one player's phone is sent, after two bad nights."""
    campaign = Campaign("The Hollow Parish", seed=4)
    who = campaign.add("palladium", name="June Okafor", **CAST["June Okafor"])
    line = "The rope comes up wet, and something has tied a new knot in it."
    campaign.save_horror("Something in the well", {"palladium": {"loss": "1/4"}}, line=line)
    campaign.set_date("14 March 1926")
    campaign.advance(hours=21)
    campaign.act(who, "take", amount=3)
    rolls = {"check": 17, "backlash": "plead"}
    campaign.act(who, "check", source="Something in the well", loss="1/4", rolls=rolls)
    return sent_to(campaign, who)


def take(folder):
    with sync_playwright() as playwright, serving(site_files(), "/wits-end/") as server:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_FLAGS)
        with at_the_table(browser, server.url, PHONE, color_scheme="dark") as gm:
            shoot(gm.open().load(evening()).go(""), folder / "party.png")
            shoot(gm.go(f"/entry/{len(evening().journal)}"), folder / "result.png")
            gm.tap("End scene").go("").check("The drowned choir")
            gm.roll("horror", 17).roll("horror", 14).roll("horror", 5)
            shoot(gm, folder / "rolls.png")
        with drawing(browser, server.url, **STILL_AND_DARK) as page:
            draw(page, slipping()).screenshot(path=folder / "phone.png")
        with drawing(browser, server.url, TV, **STILL_AND_DARK) as page:
            draw(page, sent_to(evening(), None)).screenshot(path=folder / "tv.png")
        with at_the_table(browser, server.url, LAPTOP, **STILL_AND_DARK) as gm:
            gm.open().tap("Try a sample party")
            gm.tap("Your own voice, calling", gm.page.locator(".beside")).tap("Player’s phone")
            gm.page.wait_for_selector("#sample-phone .candle")
            shoot(gm, folder / "sample.png")
        with at_the_table(browser, server.url, LAPTOP, color_scheme="light") as gm:
            gm.open().load(evening()).tap("End scene")  # so that everyone is conscious
            gm.go("/check").tap("The drowned choir")
            gm.page.wait_for_selector(f"[data-full-odds=fresh] >> nth={len(CAST) - 1}")
            shoot(gm, folder / "odds.png")


def shoot(gm, path):
    gm.page.evaluate("document.activeElement.blur(); toast.textContent = ''; scrollTo(0, 0)")
    gm.page.screenshot(path=path, animations="disabled")
