"""A whole game night from one phone."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import LAPTOP, at_the_table
from support.campaigns import dread, party

CLIPBOARD = ["clipboard-read", "clipboard-write"]
CORPSE = "Stumbling on a dead body"


def sanities(gm):
    return [int(figure) for figure in gm.page.locator(".person .score b").all_inner_texts()]


class Keyboard:
    """Does with Tab, the arrows, Space and Enter what a finger does with a tap."""

    def __init__(self, gm):
        self.gm, self.keys = gm, gm.page.keyboard

    def _reach(self, words, key="Tab"):
        focused = """() => { const e = document.activeElement
            return e === document.body ? '' : (e.labels?.[0] ?? e).innerText }"""
        for _ in range(80):
            if self.gm.page.evaluate(focused).strip().startswith(words):
                return
            self.keys.press(key)
            self.gm.ready()
        pytest.fail(f"The keyboard cannot reach {words}.")

    def tap(self, name):
        self._reach(name)
        self.keys.press("Enter")
        self.gm.ready()

    def tick(self, label):
        chosen = "xpath=ancestor::fieldset[1]//input[@type='radio' and @checked]/.."
        self._reach(self.gm.field(label).locator(chosen).inner_text().strip())
        self._reach(label, "ArrowDown")

    def roll(self, name, shown):
        expect(self.gm.page.locator(".pad:focus-within")).to_have_attribute("data-question", name)
        self.keys.type(shown)
        self.keys.press("Enter")
        self.gm.ready()

    def fill(self, label, option):
        self._reach(label)
        self.keys.type(option)
        self.gm.ready()


class Thumb:
    def __init__(self, gm):
        self.gm, self.tap, self.tick, self.fill = gm, gm.tap, gm.tick, gm.fill

    def roll(self, name, shown):
        expect(self.gm.page.locator(".pad:visible")).to_have_attribute("data-question", name)
        for key in shown:
            self.gm.tap(key)


@pytest.mark.parametrize("hand", [Thumb, pytest.param(Keyboard, marks=pytest.mark.slow)])
def test_a_full_evening_for_four(browser, site_url, hand):
    with at_the_table(browser, site_url, permissions=CLIPBOARD) as gm:
        gm.open().sample("traveller")
        use = hand(gm)
        assert sanities(gm) == [63, 77, 49, 70]

        use.tap("Horror check")
        use.tick(CORPSE)
        use.tap("Dice")
        use.tick("Players roll everything")
        use.tap("Roll")
        use.roll("check", "00")
        gm.reload()
        for shown in ("07", "01", "70"):
            use.roll("check", shown)
        use.roll("loss", "3")
        expect(gm.page.locator("#spoken")).to_contain_text("Shocked. Sanity 63 → 60")
        assert gm.page.locator(".results > li").count() == 4

        use.tap("End scene")  # a mistake
        gm.reload()
        use.tap("Undo")
        assert sanities(gm) == [60, 77, 49, 70]

        use.tap("Time")
        use.fill("Care", "Rest")
        use.tap("A night")
        assert "8 hours pass" in gm.text
        expect(gm.page.locator(".case")).to_contain_text("Day 1, 08:00")

        use.tap("More")
        use.tap("End the session")
        use.tap("End the session")
        assert "never been backed up" in gm.text
        use.tap("Recap")
        use.tap("Copy as Markdown")
        expect(gm.page.locator("#toast")).to_have_text("Copied.")
        recap = gm.page.evaluate("navigator.clipboard.readText()")
        assert re.search(rf"\*\*{CORPSE}\*\*.*Captain Ilse Marrow\W+Shocked", recap, re.DOTALL)
        assert "scene" not in recap


def test_a_listed_or_recent_horror_takes_three_taps(gm):
    gm.sample("traveller")
    for pick in (gm.tick, gm.tap):
        gm.tap("Party").taps = 0
        gm.tap("Horror check")
        pick(CORPSE)
        gm.tap("Roll")
        assert (gm.taps, gm.page.locator(".story").count()) == (3, 4)


def test_back_forward_and_reload_work_and_a_laptop_shows_the_journal(browser, site_url):
    with at_the_table(browser, site_url, LAPTOP) as gm:
        gm.open().load(dread(party(), "Ghoul"))
        expect(gm.page.locator(".beside")).to_contain_text("Ghoul")
        gm.tap("Doc Okonjo").tap("Full sheet").tap("Their journal").fill(
            "Search the journal", "ghoul"
        ).tap("Search")
        assert gm.reload().page.locator(".entry").count() == 1
        gm.page.go_back()
        expect(gm.page.locator("h1")).to_have_text("Doc Okonjo")
        gm.page.go_forward()
        expect(gm.field("Search the journal")).to_have_value("ghoul")
        assert "Doc Okonjo,Shocked" in gm.tap("Export as CSV").download("Download CSV").decode()


def test_a_negative_number_needs_no_minus_key(gm):
    gm.sample("savage").tap("Horror check")
    gm.page.get_by_role("button", name="Fear modifier: less").dblclick()
    expect(gm.ready().field("Fear modifier")).to_have_value("-2")
