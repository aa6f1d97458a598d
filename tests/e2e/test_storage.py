"""What a phone does to a campaign, and what is left afterwards."""

import json
import time

import pytest
from playwright.sync_api import expect

from support.browser import GM, at_the_table
from support.campaigns import bulky, dread, mixed, party, rounds
from witsend import Campaign
from witsend.storage.backups import read_backup, write_rescue

# After `allowed` more writes to campaigns, every write fails, as if the tab had died there.
FAIL_AFTER = """allowed => {
    window.allowed = allowed
    if (window.failing) return
    window.failing = true
    for (const name of ['setItem', 'removeItem']) {
        const real = Storage.prototype[name]
        Storage.prototype[name] = function (key, value) {
            if (key.startsWith('witsend:') && window.allowed-- <= 0) throw new Error('cut off')
            return real.call(this, key, value)
        }
    }
}"""
FILL = """() => {
    localStorage.removeItem('witsend-page:screen')
    for (let size = 1 << 22, n = 0; size; ) {
        try { localStorage.setItem(`neighbour${n++}`, 'x'.repeat(size)) } catch { size >>= 1 }
    }
}"""
HOLD_NEXT_REQUEST = """() => {
    const serve = onmessage
    self.held = new Promise((resolve) => onmessage = (request) => {
        onmessage = serve
        self.release = () => serve(request)
        resolve()
    })
}"""
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) Version/18.3 Safari/604.1"


def keys(gm):
    stored = gm.page.evaluate("({ ...localStorage })")
    return {key: value for key, value in stored.items() if key.startswith("witsend:")}


def stored(gm):
    """The campaigns that a new tab would open."""
    return read_backup(write_rescue(keys(gm))).campaigns


def shows_time(gm, time):
    expect(gm.page.locator(".case small")).to_have_text(f"Session 1 · Day 1, {time}")


def banner(gm, name):
    return gm.page.locator(f"#{name}")


def second_tab(gm):
    other = GM(gm.page.context.new_page(), gm.url)
    return other.open(gm.address)


@pytest.mark.slow
def test_a_failure_at_each_write_leaves_the_state_before_or_after(gm):
    gm.import_backup(party())
    seen = []
    for allowed in range(4):  # a record, the head's copy, the head, then removals
        gm.tap("Next round").tap("Undo")
        (before,) = stored(gm)
        gm.page.evaluate(FAIL_AFTER, allowed)
        gm.tap("Time").tap("An hour")
        expect(banner(gm, "unsaved")).to_be_visible()
        (found,) = stored(gm)
        assert found.state.name == "Tuesday"  # not a salvaged copy
        seen.append(
            (found.state.clock - before.state.clock, len(found.history) - len(before.history))
        )
        gm.page.evaluate(FAIL_AFTER, 10**6)
        gm.tap("Try saving again")
        expect(banner(gm, "unsaved")).to_be_hidden()
    assert seen == [(0, 0), (0, 0), (0, 0), (3600, 1)]
    shows_time(gm.reload(), "04:00")


def test_full_storage_keeps_the_last_save_and_play_goes_on_through_a_crash(gm):
    gm.import_backup(party()).kept()
    before = keys(gm)
    gm.page.evaluate(FILL)
    gm.tap("Next round")
    expect(banner(gm, "unsaved")).to_contain_text("storage is full")
    gm.page.workers[0].evaluate("setTimeout(() => { throw new Error('crash') })")
    gm.tap("Next round")
    shows_time(gm, "00:00:30")
    assert keys(gm) == before
    assert Campaign.load(gm.download("Export", banner(gm, "unsaved"))).state.clock == 30
    gm.page.evaluate("localStorage.removeItem('neighbour0')")
    gm.ready().tap("Next round")
    expect(banner(gm, "unsaved")).to_be_hidden()
    assert stored(gm)[0].state.clock == 45


@pytest.mark.slow
def test_an_import_that_takes_minutes_is_not_cut_short(gm):
    gm.visit("/backup/import").fill("Or paste its text", party().export()).tap("Preview")
    worker = gm.page.workers[0]
    worker.evaluate(HOLD_NEXT_REQUEST)
    gm.page.clock.install()
    gm.page.get_by_role("button", name="Import", exact=True).click()
    worker.evaluate("held")
    gm.page.clock.fast_forward("02:00")
    worker.evaluate("release()")
    assert gm.ready().address.startswith("/c/")
    assert [one.state.name for one in stored(gm)] == ["Tuesday"]


@pytest.mark.slow
def test_blocked_storage_still_plays_and_exports(browser, site_url):
    with at_the_table(browser, site_url) as gm:
        gm.page.add_init_script(
            "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied') } })"
        )
        gm.open().tap("Try a sample party").tap("Next round")
        expect(banner(gm, "unsaved")).to_contain_text("not letting the app store")
        *_, before, last = Campaign.load(gm.download("Export")).journal
        assert (last.title, last.clock - before.clock) == ("1 round passes", 15)


@pytest.mark.slow
def test_a_corrupt_key_costs_only_what_it_held(gm):
    sound = gm.import_backup(party(name="Sound")).address
    gm.import_backup(dread(party(name="Hurt"), "Ghoul"))
    head = f"witsend:c:{gm.address.split('/')[2]}"
    cut = keys(gm)[head].partition("Rhee")[0]
    gm.page.evaluate("([key, value]) => localStorage.setItem(key, value)", [head, cut])
    assert "Nothing is lost" in gm.reload().text
    assert json.loads(gm.download("Download the raw data"))["keys"][head] == cut
    assert "Rhee" in gm.tap("Play on with a copy").text
    assert "Rhee" in gm.visit(sound).text
    assert keys(gm)[head] == cut


def test_two_tabs_never_overwrite_each_other(gm):
    other = second_tab(gm.import_backup(party()))
    other.tap("Next round")
    shows_time(gm, "00:00:15")  # it has caught up by itself

    gm.tap("Doc Okonjo").tap("Full sheet").tap("Name, player and notes").fill("GM’s notes", "Mine")
    other.tap("Next round")
    assert "changed in another tab" in gm.tap("Save").text
    assert "Mine" in gm.tap("Save").text
    assert stored(gm)[0].state.clock == 30

    gm.page.evaluate(FAIL_AFTER, 0)
    gm.tap("Time").tap("An hour")
    other.ready().tap("Next round")
    expect(banner(gm, "overtaken")).to_be_visible()
    gm.page.evaluate(FAIL_AFTER, 10**6)
    assert Campaign.load(gm.download("Export", banner(gm, "overtaken"))).state.clock == 3630
    assert stored(gm)[0].state.clock == 45
    shows_time(gm.ready().tap("Drop these changes"), "00:00:45")


# Taps at a moment that both tabs are told, and keeps any refusal that the tab then shows.
TAP_AT = """moment => {
    const named = (button) => button.textContent.includes('Next round')
    const button = [...document.querySelectorAll('button')].find(named)
    window.outcome = new Promise((resolve) => {
        const answered = ({ detail }) => {
            if (!detail.refused && !Object.keys(detail.writes).length) return
            removeEventListener('answered', answered)
            resolve(detail.refused ? 'refused' : 'stored')
        }
        addEventListener('answered', answered)
    })
    setTimeout(() => button.form.requestSubmit(button), moment - Date.now())
}"""
# Holds Python's answer to a tap until that moment, so that both tabs store at the same instant.
ANSWER_AT = """
    const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, 'onmessage')
    Object.defineProperty(Worker.prototype, 'onmessage', { set(handler) {
        set.call(this, (event) => {
            while (Date.now() < window.answerAt) {}
            handler(event)
        })
    } })"""


@pytest.mark.slow
def test_of_two_tabs_tapped_at_the_same_instant_one_is_stored_and_the_other_says_so(
    browser, site_url
):
    with at_the_table(browser, site_url) as gm:
        gm.page.context.add_init_script(ANSWER_AT)
        tabs = [gm, second_tab(gm.open().import_backup(party()).tap("Next round"))]
        for taps in range(2, 6):
            moment = time.time() * 1000 + 250
            for tab in tabs:
                tab.page.evaluate("moment => { window.answerAt = moment + 250 }", moment)
                tab.page.evaluate(TAP_AT, moment)
            assert sorted(tab.page.evaluate("outcome") for tab in tabs) == ["refused", "stored"]
            for tab in tabs:
                tab.ready().go("")
                shows_time(tab, f"00:0{taps // 4}:{taps % 4 * 15:02}".removesuffix(":00"))
        (found,) = stored(gm)
        assert (found.state.clock, len(found.history)) == (5 * 15, len(party().history) + 5)


@pytest.mark.slow
def test_a_tab_that_missed_the_news_steps_back(browser, site_url):
    with at_the_table(browser, site_url) as gm:
        gm.page.add_init_script(
            "for (const deaf of ['storage', 'visibilitychange'])"
            " addEventListener(deaf, (event) => event.stopImmediatePropagation(), true)"
        )
        second_tab(gm.open().import_backup(party())).tap("Next round")
        gm.until("Object.values(localStorage).join().includes('\"clock\":15')")
        assert "changed in another tab" in gm.tap("Next round").text
        assert stored(gm)[0].state.clock == 15


@pytest.mark.parametrize("answered_between", [False, True])
def test_a_double_tap_is_one_action(gm, answered_between):
    box = gm.import_backup(party()).page.get_by_role("button", name="Next round").bounding_box()
    mouse, start = gm.page.context.new_cdp_session(gm.page), time.time()
    for count in (1, 2):
        # The clicks carry their own times, 0.15 s apart however busy the machine is.
        click = {"x": box["x"] + 9, "y": box["y"] + 9, "button": "left", "clickCount": count}
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "timestamp": start + 0.15 * (count - 1), **click}
            mouse.send("Input.dispatchMouseEvent", event)
        if answered_between:
            gm.ready()
    shows_time(gm.ready(), "00:00:15")


@pytest.mark.slow
def test_export_wipe_import_gives_equal_state_at_full_storage(gm):
    campaigns = [rounds(dread(mixed(name="A")), 200), bulky("B", 2_300_000)]
    for campaign in campaigns:
        upload(gm, campaign.export().encode())
    backup = gm.visit("/backup").download("Download all")
    expect(gm.page.locator("#toast")).to_contain_text("Download started.")
    gm.page.evaluate("localStorage.clear()")
    assert "Try a sample party" in gm.reload().visit("/").text
    upload(gm, backup)
    expect(banner(gm, "unsaved")).to_be_hidden()
    found = sorted(stored(gm), key=lambda one: one.state.name)
    for one in found:
        one.set_prefs(backed_up=None, backed_up_to=None)
    assert [one.export() for one in found] == [one.export() for one in campaigns]


def upload(gm, data):
    file = {"name": "backup.txt", "mimeType": "text/plain", "buffer": data}
    gm.visit("/backup/import").field("Backup file").set_input_files(file)
    gm.tap("Preview").tap("Import")


def test_the_share_sheet_and_a_browser_without_a_clipboard(browser, site_url):
    with at_the_table(browser, site_url, user_agent=IPHONE) as gm:
        gm.page.add_init_script("""
            navigator.canShare = () => true
            navigator.share = async ({ files }) => { window.shared = await files[0].text() }
            navigator.storage.persist = async () => { window.persisted = true }
            Object.defineProperty(navigator, 'clipboard', { value: undefined })
            navigator.standalone = false""")
        expect(banner(gm.open(), "safari")).to_contain_text("Add to Home Screen")
        gm.tap("Understood").import_backup(party()).go("/backup").tap("Share")
        expect(gm.page.locator("#toast")).to_contain_text("Shared.")
        assert gm.page.evaluate("persisted")
        assert Campaign.load(gm.page.evaluate("shared")).state == party().state
        text = gm.ready().tap("Copy as text").page.locator("#copy-text")
        expect(text).to_be_visible()
        assert Campaign.load(text.input_value()).state == party().state


def test_an_installed_ios_app_shares_every_file_and_a_refused_file_is_cleared(browser, site_url):
    with at_the_table(browser, site_url, user_agent=IPHONE) as gm:
        gm.page.add_init_script("""
            navigator.standalone = true
            delete window.showSaveFilePicker
            navigator.canShare = () => true
            navigator.share = async ({ files }) => { window.shared = await files[0].text() }""")
        file = {"name": "notes.txt", "mimeType": "text/plain", "buffer": b"Not a backup"}
        gm.open("/backup/import").field("Backup file").set_input_files(file)
        assert "cannot be read" in gm.tap("Preview").text
        gm.fill("Or paste its text", party().export()).tap("Preview").tap("Import").go("/backup")
        expect(gm.main.get_by_role("button")).to_have_text(["Share", "Copy as text"])
        gm.page.evaluate("document.querySelector('[data-do=rescue]').click()")
        gm.until("window.shared")
        assert read_backup(gm.page.evaluate("shared")).campaigns[0].state == party().state
