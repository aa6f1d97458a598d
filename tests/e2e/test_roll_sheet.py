"""A table that rolls at once: the taps that it takes, and what fits on a phone."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.browser import LAPTOP, NARROW, PHONE, at_the_table
from support.campaigns import ids
from support.games import system
from witsend import Campaign
from witsend.engine.games import GAMES

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
NAMES = ("Ada Quill", "Bram Oake", "Cleo Featherstone", "Dov", "Esme", "Finn", "Gita", "Hob")
AUDIT = """async () => {
    const { violations } = await axe.run({
        rules: { 'target-size': { enabled: true } }, resultTypes: ['violations'] })
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`)
    if (document.documentElement.scrollWidth > innerWidth) found.push('scrolls sideways')
    for (const target of document.querySelectorAll('main :is(button, summary, .chip, .row-head)')) {
        const { width, height } = target.getBoundingClientRect()
        if (target.checkVisibility() && Math.min(width, height) < 43.5) found.push(target.outerHTML)
    }
    return found
}"""


def table(size, games, horror, dice="check", **inputs):
    campaign = Campaign("Tuesday", seed=1)
    for n, name in enumerate(NAMES[:size]):
        game = games[n % len(games)]
        campaign.add(game, name=name, **(inputs or next(iter(system(game).sample_party.values()))))
    campaign.save_horror("Ghoul", {games[0]: horror})
    campaign.set_prefs(dice=dice)
    return campaign


def savages(size=5):
    return table(size, ["savage"], {"modifier": -1}, spirit=8, smarts=6)


@pytest.fixture(scope="module")
def phone(browser, site_url):
    with at_the_table(browser, site_url, has_touch=True, reduced_motion="reduce") as gm:
        gm.open().page.evaluate(AXE.read_text(encoding="utf-8"))
        yield gm


@pytest.fixture
def begin(phone):
    """Opens a campaign on its party screen, with no taps counted."""

    def at_the_party(campaign):
        phone.page.set_viewport_size(PHONE)
        phone.load(campaign).taps = 0
        return phone

    return at_the_party


def fits(gm):
    return gm.page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def stamps(gm):
    return gm.page.locator(".row-head .stamp").all_text_contents()


def test_five_savage_players_take_at_most_18_taps_on_one_screen(begin):
    gm = begin(savages()).check("Ghoul")
    for trait, wild in (([5], 2), ([8, 3], 1), ([2], 2), ([2], 3), ([3], 5)):
        assert gm.address.endswith("/ask")
        assert fits(gm)
        for shown in trait:
            gm.roll("fear", shown)
        gm.roll("fear_wild", wild)
    gm.tap("Keep the roll").tap("Keep the roll")
    assert stamps(gm) == ["Held", "Held", "Failed", "Failed", "Held"]
    assert "/entry/" in gm.address
    assert gm.taps == 3 + 11 + 2  # to the sheet, the dice with one ace, and two Bennies kept


def test_six_investigators_of_whom_four_fail_take_at_most_18_taps_on_one_screen(begin):
    gm = begin(table(6, ["palladium"], {"horror_factor": 14}, me=10)).check("Ghoul")
    for name, shown in [("horror", n) for n in (3, 18, 5, 7, 20, 9)] + [("check", 20)] * 4:
        assert gm.address.endswith("/ask")
        assert fits(gm)
        gm.roll(name, shown)
    assert stamps(gm) == ["Failed", "Held", "Failed", "Failed", "Held", "Failed"]
    assert gm.taps == 3 + 10


def test_the_same_two_of_seven_check_again_in_three_taps(begin):
    gm = begin(table(7, ["traveller"], {"loss": "1/1"}, "none", end=10))
    gm.tap("Horror check").tap("None").tick("Bram").tick("Gita").tick("Secret check").tap("Ghoul")
    assert "secret" in gm.tap("Roll").text
    gm.tap("Party").taps = 0
    gm.check("Ghoul")
    assert gm.page.locator(".results .name").all_inner_texts() == ["Bram Oake", "Gita"]
    assert gm.taps == 3
    gm.tap("Horror check").tap("All")
    expect(gm.page.locator(".witness-chips :checked")).to_have_count(7)


def test_recovering_from_shaken_is_one_tap_and_the_dice(begin):
    campaign = savages()
    campaign.act(ids(campaign)[3], "add_condition", kind="shaken")
    gm = begin(campaign)
    home = gm.address
    gm.tap("Roll to recover").roll("recover", 5).roll("recover_wild", 2)
    expect(gm.page.locator("#toast")).to_contain_text("Dov: Recovers.")
    assert (gm.address, gm.taps) == (home, 1 + 2)


def test_with_the_apps_dice_a_benny_is_a_button_on_the_result(begin):
    campaign = table(2, ["savage"], {"modifier": -20}, "none", spirit=4, smarts=6)
    gm = begin(campaign).check("Ghoul")
    assert (gm.taps, len(stamps(gm))) == (3, 2)
    for _ in range(10):  # aces can beat any modifier, and the browser's dice have no seed
        if stamps(gm) == ["Failed", "Failed"]:
            break
        gm.tap("Undo").check("Ghoul")
    assert stamps(gm) == ["Failed", "Failed"]
    gm.tap("Benny: reroll", gm.row("Bram"))
    assert ("2 Bennies left" in gm.row("Bram").inner_text()) == (stamps(gm)[1] == "Failed")
    assert "They spend a Benny to roll again, and have 2 left" in gm.card("Bram").inner_text()
    assert "3 Bennies left" in gm.row("Ada").inner_text()


def test_the_form_for_eight_of_every_game_fits_and_takes_three_taps(begin):
    campaign = table(8, ["traveller", *GAMES], {"loss": "1/1d6"}, "none")
    campaign.set_role(ids(campaign)[-1], npc=True)
    gm = begin(campaign).tap("Horror check").tap("Ghoul")
    expect(gm.page.locator(".witness-chips [data-odds=fresh]")).to_have_count(8)
    assert fits(gm)
    for pick in (lambda: gm.fill("Loss", "0/1d4"), lambda: gm.tap("Stumbling on a dead body")):
        gm.tap("Party").tap("Horror check")
        pick()
        assert fits(gm)
        assert len(stamps(gm.tap("Roll"))) == 8


def test_quick_taps_on_successive_rows_all_count_and_a_double_tap_counts_once(begin):
    gm = begin(savages()).check("Ghoul")
    # All in one go, so that each tap comes while the one before is still being answered.
    gm.page.evaluate(
        """() => {
          const rows = [...document.querySelectorAll('.roll-row')]
          for (const row of rows.slice(0, 2))
            for (const key of row.querySelectorAll('.faces [value="5"]')) key.click()
          rows[4].querySelector('.row-head input').click()
        }"""
    )
    assert stamps(gm.ready()) == ["Held", "Held"]
    expect(gm.row("Esme").locator(".pad").first).to_be_visible()

    gm.roll("fear", 5, "Cleo")
    key = gm.row("Cleo").locator('[data-question] .faces [value="2"]').bounding_box()
    at = {"clientX": key["x"] + 20, "clientY": key["y"] + 20, "bubbles": True, "cancelable": True}
    gm.page.evaluate(
        """async (at) => {
          const [first, second] = [1, 2].map((detail) => new MouseEvent('click', { ...at, detail }))
          const drawn = new Promise((done) => addEventListener('drawn', done, { once: true }))
          document.elementFromPoint(at.clientX, at.clientY).dispatchEvent(first)
          await drawn
          document.querySelector('li:has(:checked) .faces button').dispatchEvent(second)
        }""",
        at,
    )
    assert len(stamps(gm.ready())) == 3
    expect(gm.page.locator(".pad[data-question]")).to_have_count(4)


def test_by_keyboard_with_each_outcome_announced_and_typing_kept(begin):
    gm = begin(table(3, ["traveller"], {"loss": "0/2"}, end=10)).check("Ghoul")
    keys, focused = gm.page.keyboard, gm.page.locator(":focus")
    expect(focused).to_have_accessible_name("Ada Quill, Sanity check d100 needs 70 or less")
    keys.type("101\n")
    expect(focused).to_have_accessible_description(
        "Sanity check: 1d100 cannot show 101. It shows 1 to 100."
    )
    focused.fill("")
    keys.type("71\n")
    expect(gm.page.locator("#spoken")).to_contain_text("Ada Quill: Shocked. Sanity 70 → 68")
    keys.type("4")
    gm.page.locator(".row-head :checked").dispatch_event("input")  # drawn again, as for a phone
    expect(gm.ready().page.locator(":focus")).to_have_value("4")
    keys.press("Shift+Tab")
    keys.press("ArrowDown")
    gm.ready()
    keys.press("Enter")
    expect(focused).to_have_accessible_name("Cleo Featherstone, Sanity check d100 needs 70 or less")
    keys.type("100\n")
    expect(focused).to_have_accessible_name("Bram Oake, Sanity check d100 needs 70 or less")
    expect(focused).to_have_value("4")

    gm.tap("Take back the last answer for Ada").tap("0").tap("7")  # two digits need no Enter
    assert stamps(gm) == ["Held", "Failed"]


def test_axe_finds_nothing_and_every_target_is_large_enough(begin):
    campaign = table(5, ["savage", *GAMES], {"modifier": -20}, "all")
    campaign.conceal("Ghoul")
    gm, faults = begin(campaign), []

    def audit():
        for viewport, theme in ((NARROW, "dark"), (LAPTOP, "light")):
            gm.page.set_viewport_size(viewport)
            gm.page.emulate_media(color_scheme=theme)
            faults.extend(gm.page.evaluate(AUDIT))

    gm.tap("Horror check").tap("Ghoul").tap("Odds")
    expect(gm.page.locator("[data-odds=fresh]")).to_have_count(5)
    audit()
    gm.tap("Roll").roll("fear", 2).roll("fear_wild", 2).roll("check", 3)
    audit()
    gm.tap("Roll the rest")
    audit()
    assert faults == []
