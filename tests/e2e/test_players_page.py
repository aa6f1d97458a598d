"""A player's page and the TV: how they follow a character, and what a player does from theirs."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import NARROW, at_the_table
from support.campaigns import dread, ids, mixed
from support.drawing import draw, drawing, sent_to
from support.games import campaign_for
from support.live import live_table
from support.looking import assert_accessible
from witsend import Campaign
from witsend.campaign.live import seating
from witsend.site.paths import read_tree

TV = {"width": 1920, "height": 1080}
LOOK = """() => {
    const [red, green, blue] = getComputedStyle(document.querySelector('.page'))
        .backgroundColor.match(/[\\d.]+/g).map(Number)
    const top = (name) => document.querySelector(name).getBoundingClientRect().top
    return {
        light: red + green + blue,
        wax: top('#you .holder') - top('#you .wick'),
        flame: document.querySelector('#you .fire').getBoundingClientRect().height,
    }
}"""
OFF_SCREEN = """() => {
    const { scrollWidth, scrollHeight } = document.documentElement
    const stage = document.querySelector('.now').getBoundingClientRect()
    const cut = (name, top, bottom) => [...document.querySelectorAll(name)].filter((one) => {
        const box = one.getBoundingClientRect()
        return box.top < top || box.bottom > bottom || box.left < 0 || box.right > innerWidth
    })
    const found = [
        ...cut('article > *', stage.bottom, innerHeight),
        ...cut('.stage > *, .round, .join-code', stage.top, stage.bottom),
    ].map((one) => one.outerHTML.slice(0, 80))
    return scrollWidth > innerWidth || scrollHeight > innerHeight ? [...found, 'scrolls'] : found
}"""


def falling():
    """All of their Sanity Points, half of them, and one."""
    campaign = Campaign("Tuesday", seed=1)
    who = campaign.add("palladium", name="June", me=20, level=1)
    full = campaign.view(who)["you"]["meters"][0]["value"]
    yield campaign, who
    for loss in (full // 2, full - full // 2 - 1):
        campaign.act(who, "take", amount=loss)
        yield campaign, who


def rising():
    """A game of the GM's own, whose meter counts up."""
    campaign = campaign_for("rising_stress", "Tuesday", seed=1)
    who = campaign.add("rising_stress", name="June", nerve=30)
    meter = campaign.view(who)["you"]["meters"][0]
    yield campaign, who
    for value in (meter["of"] * 6 // 10, meter["of"] - 1):
        now = campaign.view(who)["you"]["meters"][0]["value"]
        campaign.act(who, "take", amount=value - now)
        yield campaign, who


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_candle_burns_down_and_the_page_darkens_with_or_without_numbers(
    browser, site_url, theme
):
    with drawing(browser, site_url, NARROW, color_scheme=theme, reduced_motion="reduce") as page:
        for descent, hidden in [(falling, False), (falling, True), (rising, False)]:
            looks = []
            for campaign, who in descent():
                campaign.set_prefs(hide_numbers=hidden)
                looks.append(draw(page, sent_to(campaign, who)).evaluate(LOOK))
                assert bool(re.search(r"\d", page.inner_text("#you"))) != hidden
                assert_accessible(page)
            for name in ("light", "wax", "flame"):
                full, half, last = (look[name] for look in looks)
                assert full > half > last, (descent, hidden, name)
        moving = (
            "document.getAnimations().filter((one) => one.timeline === document.timeline).length"
        )
        assert page.evaluate(moving) == 0
        page.emulate_media(reduced_motion="no-preference")
        assert page.evaluate(moving) > 0


def test_keys_stay_put_between_two_dice_and_the_next_roll_says_how_they_went(browser, site_url):
    campaign = Campaign("Tuesday", seed=1)
    who = campaign.add("savage", name="Lorna", spirit=8, smarts=6)
    campaign.begin("check", {who: {"source": "Ghoul", "modifier": -8}}, ask="all")
    places = "keys => keys.map((key) => JSON.stringify(key.getBoundingClientRect()))"
    with drawing(browser, site_url, reduced_motion="reduce") as page:
        keys = draw(page, sent_to(campaign, who)).locator(".keys button")
        before = keys.evaluate_all(places)
        assert len(before) == 8 + 6 + 2

        def tap(face):
            question = page.locator(".seat-question").first
            question.get_by_role("button", name=face, exact=True).press("Enter")
            waiting = keys.evaluate_all(places)
            campaign.answer(*page.evaluate("outbox.map(Object.values)")[0])
            draw(page, sent_to(campaign, who))
            return waiting, keys.evaluate_all(places)

        assert tap("8") == (before, before)  # an ace
        assert tap("1") == (before, before)
        tap("3")
        failed = re.compile(r"1d8 shows 9.*1d6 shows 3.*You failed.*You needed 11 or more")
        expect(page.locator("#under-way .trial")).to_have_text(failed)
        tap("Keep the roll")
        expect(page.locator("#under-way .trial")).to_have_text(failed)
        expect(page.locator(".seat-question")).to_contain_text("Roll 1d20")


def test_ten_characters_with_any_number_of_conditions_fit_a_tv(browser, site_url):
    campaign = mixed()
    with drawing(browser, site_url, TV, reduced_motion="reduce") as page:
        for more in (1, 4):
            for _ in range(more):
                campaign.add("traveller", name="Professor Bartholomew Winterbottom " * 3, end=8)
            for _ in range(4):
                dread(campaign, "The drowned choir of the Salt Parish " * 3)
            for who in ids(campaign):
                for one in campaign.state.character(who).mind.conditions:
                    name = f"A very long name for a condition, number {one.id}"
                    campaign.act(who, "amend_condition", condition=one.id, name=name)
            sent = sent_to(dread(campaign, "The drowned choir " * 6), None)
            sent["view"] |= {"round": 12, "paused": True}
            sent["view"]["latest"]["line"] = "The rope comes up wet. " * 40
            sent["code"] = {"size": 3, "path": "M1 1h1v1H1z"}
            assert draw(page, sent).evaluate(OFF_SCREEN) == []
        expect(page.locator("article")).to_have_count(10)
        expect(page.locator("article", has_text="Cleo")).to_contain_text(
            re.compile(r"and \d+ more")
        )
        expect(page.locator("button, summary, input")).to_have_count(0)
        assert_accessible(page)


def test_a_player_does_what_is_theirs_to_do(browser, site):
    campaign = Campaign("Tuesday", seed=1)
    who, other = (campaign.add("savage", name=name, spirit=8, smarts=6) for name in ("Ann", "Bo"))
    rolls = {"fear": 2, "fear_wild": 2, "fright": 10}
    campaign.act(who, "check", source="Ghoul", modifier=-4, rolls=rolls)
    seating.open_table(campaign)
    with live_table(browser, read_tree(site)) as table:
        gm, told = table.open(campaign).gm, table.gm.page.locator("#announcements")
        ann, bo = table.seat(who), table.seat(other)

        bo.press("Pause")
        expect(told).to_contain_text("Someone needs the scene to stop.")
        expect(told).not_to_contain_text("Bo")
        ann.shows("Paused", "#paused")
        gm.tap("Carry on")
        expect(ann.page.locator("#paused")).to_have_count(0)

        bo.gm.page.locator("#themes summary").click()
        bo.press("Leave out Self-harm").shows("Self-harmLeft out", "#themes")
        expect(told).to_contain_text("A player has switched off a theme: Self-harm.")
        assert table.stored().state.house.themes_off == ("self_harm",)
        gm.tap("OK")

        expect(ann.page.locator(".choose .pick")).to_have_count(3)
        ann.page.get_by_label("Or write your own").fill("<b>Wet rope</b>")
        ann.press("Choose").shows("Minor phobia: <b>Wet rope</b>", "#conditions")
        expect(told).to_contain_text("Ann chose a form for Minor phobia: “<b>Wet rope</b>”.")
        expect(gm.tap("Change it").main).to_contain_text("Name a madness")
        gm.tap("OK")

        gm.go(f"/players/whisper/{who}").fill("What only they", "It knows you.").tap("Whisper")
        ann.shows("It knows you.", "#spoken").page.get_by_label("Answer the GM").fill("I run.")
        ann.press("Send").shows("You answered: I run.")
        expect(told).to_contain_text("Ann answers: “I run.”")
        assert_accessible(gm.page, ann.page)
        gm.go(f"/players/whisper/{who}").tap("Withdraw")
        expect(ann.page.locator("body")).not_to_contain_text("It knows you.")

        # Notes are never sent, and outlast a reload and a new link.
        ann.page.locator("#notes summary").click()
        ann.page.locator("#own-notes").fill("The verger lies.")
        assert "verger" not in table.stored().export()
        gm.go(f"/players/seat/{who}").tap("Revoke this seat").tap("Revoke the link")
        ann.says("Seat revoked").join(table.link(who)).says("Live").shows("Fear", "#rules")
        expect(ann.page.locator("#own-notes")).to_have_value("The verger lies.")


def test_the_gms_own_device_draws_a_sheet_and_the_player_screen_with_no_signal(browser, site_url):
    campaign = dread(mixed(), "Ghoul")
    with at_the_table(browser, site_url, NARROW, service_workers="allow") as gm:
        gm.open().page.wait_for_selector("html[data-offline-ready]", state="attached")
        gm.load(campaign).reload().page.context.set_offline(True)
        gm.go(f"/player/sheet/{ids(campaign)[2]}")
        expect(gm.page.locator(".printed")).to_contain_text(re.compile("51 of 63.*Trauma.*Ghoul"))
        assert_accessible(gm.page)
        gm.go("/player").tap("Show the player screen")
        expect(gm.page.locator("article .candle")).to_have_count(5)
        assert_accessible(gm.page)
