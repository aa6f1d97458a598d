"""The live table's measures, against the relay that `serve` starts."""

import gzip
from contextlib import ExitStack, contextmanager
from statistics import median
from urllib.parse import urlsplit

from support.browser import GM, PHONE
from tools.benchmark import parties
from tools.benchmark.bench import STOPWATCH, bring
from tools.chromium import QUIET_FLAGS, find_chromium
from witsend.site.relay import running_relay
from witsend.site.server import serving

# Pages differ in their time origins, so these give the time since 1970.
_WATCH = """(selector) => {
    window.seen = painted(() => document.querySelector(selector))
        .then((time) => performance.timeOrigin + time)
}"""
_ROLL = """async (awaited) => {
    const start = performance.timeOrigin + performance.now()
    const [took] = await timeTap(['#check .dock button', [awaited]])
    return [start, took]
}"""


@contextmanager
def _table(bench, size, dice=None):
    """A GM with 100 entries or so behind them. With `dice`, the table is open."""
    campaign = parties.party("palladium", size)
    ids = [character.id for character in campaign.state.characters]
    for _ in range(40):
        campaign.act_together("check", {who: {"horror_factor": 10} for who in ids})
        campaign.advance(days=2)
    parties.with_horror(campaign, {"palladium": {"horror_factor": 16}})
    with (
        running_relay() as relay,
        serving(bench.files, "/wits-end/") as server,
        bench.profile() as context,
    ):
        server.relay_port = relay.port
        gm = GM(context.pages[0], server.url).open()
        gm.page.wait_for_selector("html[data-offline-ready]", state="attached")
        bring(gm, campaign)
        if dice:
            gm.go("/players").tick(dice).tap("Open the table")
            gm.page.wait_for_selector("[data-shows-phones=hosting]")
        yield gm, ids


def _join(gm, who, page):
    page.goto(gm.go(f"/players/seat/{who}").field("The link").input_value())
    page.wait_for_selector("#status.on")
    return page


def _roll(gm, awaited, phones=(), shown=""):
    """When the GM tapped Roll, and how long their own screen took."""
    gm.go("/check?horror=horror").page.wait_for_timeout(700)  # for the odds, and the last views
    for phone in phones:
        phone.evaluate(_WATCH, shown)
    return gm.page.evaluate(_ROLL, awaited)


def players_page(bench):
    with (
        _table(bench, 6, "Nothing") as (gm, ids),
        bench.visitor(bench.baseline_files) as empty,
        bench.profile() as context,
    ):
        context.add_init_script("window.sheet = painted(() => document.querySelector('#you'))")
        fetched = set()
        context.on("request", lambda request: fetched.add(urlsplit(request.url).path))
        phone = _join(gm, ids[0], context.pages[0])
        bench.settle(empty)
        visits = []
        for _ in bench.repeats(7):  # by turns, so that both meet the same machine
            bench.time_baseline(empty)
            phone.reload()
            visits.append(phone.evaluate("sheet"))
            phone.wait_for_selector("#status.on")
    files = [bench.files[path.removeprefix("/wits-end/")] for path in fetched]
    assert not any(content.startswith(b"\0asm") for content in files)
    size = sum(len(gzip.compress(content, 6)) for content in files)
    yield "The player's page: all files, gzipped, with no WebAssembly", size / 1e3, 200, "KB"
    start, visit = bench.baseline, median(visits)
    yield f"Its return visit, to the last view ({visit:.0f} ms)", visit / start, 0.05, "×"


def six_phones(bench):
    with _table(bench, 6, "The check") as (gm, ids), ExitStack() as stack:
        browser = stack.enter_context(
            bench.playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_FLAGS)
        )
        phones = []
        for who in ids:
            # Without a graphics card, six flames would take most of a processor from the GM.
            context = browser.new_context(viewport=PHONE, reduced_motion="reduce")
            context.add_init_script(path=STOPWATCH)
            phones.append(_join(gm, who, context.new_page()))
        times = []
        for _ in bench.repeats(15):
            start, _ = _roll(gm, "#main-ask", phones, ".seat-question")
            gm.page.wait_for_timeout(300)  # the driver's own calls would slow the phones
            times.append(max(phone.evaluate("seen") for phone in phones) - start)
            gm.ready().tap("Cancel")
            for phone in phones:
                phone.wait_for_selector(".seat-question", state="detached")
    yield "GM's tap to the last of six phones painted", median(times), 150, "ms"


def twelve_seats(bench):
    def check(gm):
        _, took = _roll(gm, "#main-entry")
        gm.ready().tap("Undo").page.wait_for_timeout(300)
        return took

    with _table(bench, 12) as (closed, _), _table(bench, 12, "Nothing") as (hosting, _):
        turns = [(check(closed), check(hosting)) for _ in bench.repeats(15)]
    without, seated = map(median, zip(*turns, strict=True))
    what = f"GM's tap to paint with twelve seats, against a closed table ({seated:.0f} ms)"
    yield what, seated / without, 1.2, "×"
