"""A GM at the built site, in a real browser."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from support.web import Tab
from witsend import Campaign
from witsend.web.sample.party import sample_party

PHONE = {"width": 390, "height": 844}
NARROW = {"width": 320, "height": 640}
LAPTOP = {"width": 1280, "height": 800}
PATIENCE = 60_000
STORE = """(items) => {
    Object.assign(localStorage, items)
    dispatchEvent(new StorageEvent('storage'))
}"""

expect.set_options(timeout=20_000)


class GM:
    """Each step waits until the app has answered it."""

    def __init__(self, page, url):
        self.page, self.url, self.taps, self.errors = page, url, 0, []
        self.requested = []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", self._note_error)
        page.on("console", self._note_refusal)

    def _note_error(self, error):
        self.errors.append(error)

    def _note_refusal(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def check_requests(self):
        """No request may leave the site."""
        origin = self.url.rsplit("/", 2)[0]
        assert all(address.removeprefix("blob:").startswith(origin) for address in self.requested)

    def open(self, address=""):
        self.page.goto(self.url + (f"#{address}" if address else ""))
        return self.ready()

    def reload(self):
        self.page.reload()
        return self.ready()

    def ready(self):
        self.page.wait_for_selector("html[data-ready]:not([data-busy])", state="attached")
        return self

    def until(self, script):
        """Playwright's own wait evaluates text in the page, which its policy forbids."""
        for _ in range(PATIENCE // 50):
            if self.page.evaluate(script):
                return self
            self.page.wait_for_timeout(50)
        raise AssertionError(f"Never true: {script}")

    def kept(self):
        """Until the page has put this screen by for the next visit."""
        return self.until(f"localStorage['witsend-page:screen']?.includes('\"{self.address}\"')")

    def go(self, path):
        """To one of the open campaign's screens, such as "/journal"."""
        base = "/".join(self.address.split("?")[0].split("/")[:3])
        return self.visit(base + path)

    def visit(self, address):
        self.page.evaluate(
            "to => { history.pushState(null, '', to); dispatchEvent(new Event('hashchange')) }",
            f"#{address}",
        )
        return self.ready()

    @property
    def address(self):
        return self.page.evaluate("location.hash.slice(1)")

    @property
    def main(self):
        return self.page.locator("main")

    @property
    def text(self):
        return " ".join(self.main.inner_text().split())

    def tap(self, name, within=None):
        """A button, link, fold or horror's chip: by exactly this name, or else part of it."""
        scope = within or self.page
        for exact in (True, False):
            text = re.compile(rf"^\s*{re.escape(name)}\b".replace("/", r"\/")) if exact else name
            found = (
                scope.get_by_role("button", name=name, exact=exact)
                .or_(scope.get_by_role("link", name=name, exact=exact))
                .or_(scope.locator(".horror-chips .chip, summary").filter(has_text=text))
                .filter(visible=True)
            )
            if found.count():
                break
        found.first.click()
        self.taps += 1
        return self.ready()

    def field(self, label, within=None):
        scope = within or self.main
        controls = scope.locator("input, select, textarea")
        exact = scope.get_by_label(label, exact=True).and_(controls)
        return (exact if exact.count() else scope.get_by_label(label).and_(controls)).first

    def tick(self, label, within=None, on=True):
        """A checkbox or a radio button."""
        self._unfolded(self.field(label, within)).set_checked(on)
        self.taps += 1
        return self.ready()

    def fill(self, label, value, within=None):
        """A text box, or a drop-down by the words of its option."""
        field = self._unfolded(self.field(label, within))
        if field.evaluate("element => element.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(str(value))
        return self.ready()

    def _unfolded(self, field):
        """Opens any of the check form's own folds that hides a field. That is a tap."""
        fold = field.locator(
            "xpath=ancestor::details[last()][not(@open)][ancestor::*[@id='check']]"
        )
        if fold.count():
            fold.locator("> summary").click()
            self.taps += 1
        return field

    def card(self, name):
        return self.page.locator(".card").filter(has_text=name).first

    def sample(self, game):
        """A game's sample party and horrors, with no story played."""
        return self.load(sample_party(game))

    def new_campaign(self, name, game):
        """Ends on the form that adds a character."""
        self.visit("/home/new").fill("Campaign name", name).tick(game)
        return self.tap("Start the campaign")

    def load(self, campaign):
        """Open a campaign that was set up through the API, by putting it straight into storage."""
        tab = Tab.holding(Campaign.load(campaign.export()))
        self.visit("/").page.evaluate(STORE, tab.storage)
        return self.ready().visit(tab.url)

    def import_backup(self, campaign):
        self.visit("/backup/import").fill("Or paste its text", campaign.export())
        return self.tap("Preview").tap("Import")

    def real_dice(self, choice="all"):
        """On the check form or in the settings: players roll "all", the "check", or "none"."""
        self._unfolded(self.page.locator(f"#f-dice-{choice}")).check()
        self.taps += 1
        return self.ready()

    def check(self, horror, dice=None):
        """From the party screen or a result: a check on a recent or saved horror."""
        self.tap("Horror check").tap(horror)
        return (self.real_dice(dice) if dice else self).tap("Roll")

    def row(self, name):
        """A character's row on the roll sheet, or on a group's result."""
        named = self.page.locator(".row-head .name", has_text=name)
        return self.page.locator(".roll-row, .results > li").filter(has=named)

    def roll(self, name, shown, who=None):
        """Answer the roll of this name on the roll sheet: in the open row, or in that of `who`."""
        pads = (self.row(who) if who else self.page).locator(f'.pad[data-question="{name}"]')
        expect(pads.first).to_be_attached()
        if not pads.locator(".faces").filter(visible=True).count():
            pads.first.locator("xpath=ancestor::li").locator(".row-head").click()
            self.taps += 1
        pad = pads.filter(has=self.page.locator(".faces:visible")).first
        face = pad.locator(f'.faces [value="{shown}"]')
        if face.count():
            face.click()
            self.taps += 1
        else:
            pad.locator("[type=text]").fill(str(shown))
            pad.locator("[type=text]").press("Enter")
            self.taps += len(str(shown))
        return self.ready()

    def download(self, name, within=None):
        with self.page.expect_download() as download:
            self.tap(name, within)
        return download.value.path().read_bytes()


@contextmanager
def at_the_table(browser, url, viewport=PHONE, **options):
    """A fresh browser profile. No script may throw, and no request may leave the site."""
    context = browser.new_context(viewport=viewport, **{"service_workers": "block", **options})
    gm = GM(context.new_page(), url)
    context.on("request", lambda request: gm.requested.append(request.url))
    try:
        yield gm
    finally:
        context.close()
    assert not gm.errors
    gm.check_requests()
