"""Each measure yields rows of (what, figure, limit, unit)."""

import gzip
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from support.browser import GM, PHONE
from tools.benchmark import parties
from tools.benchmark.baseline import baseline_files
from tools.chromium import QUIET_FLAGS, find_chromium
from witsend import read_horrors
from witsend.engine.games import GAMES
from witsend.site.live_assets import needs_a_relay
from witsend.site.server import serving
from witsend.storage.campaigns import CampaignStorage
from witsend.storage.store import BUDGET, Store

STOPWATCH = Path(__file__).with_name("stopwatch.js")
ROLL = "#check .dock button"
# Put before the worker's code, to keep hold of Python's memory.
HEAP_PROBE = b"""{ const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = async (response, imports) => {
  const made = await instantiateStreaming(response, imports);
  self.heap ??= imports?.env?.memory ?? made.instance.exports.memory;
  return made;
}; }"""


class Bench:
    def __init__(self, playwright, files):
        self.playwright, self.files = playwright, files

    @contextmanager
    def visitor(self, files=None):
        """A profile on disk, as a real one is: only that keeps compiled WebAssembly."""
        with (
            TemporaryDirectory() as profile,
            serving(files or self.files, "/wits-end/") as server,
            self.playwright.chromium.launch_persistent_context(
                profile, executable_path=find_chromium(), args=QUIET_FLAGS, viewport=PHONE
            ) as context,
        ):
            context.add_init_script(path=STOPWATCH)
            gm = GM(context.pages[0], server.url).open()
            if files is None:
                gm.page.wait_for_selector("html[data-offline-ready]", state="attached")
            yield gm


def bring(gm, campaign):
    file = {"name": "a.json", "mimeType": "application/json", "buffer": campaign.export().encode()}
    gm.visit("/backup/import").field("Backup file").set_input_files(file)
    return gm.tap("Preview").tap("Import").kept()


def returned(gm):
    gm.page.wait_for_timeout(700)
    gm.page.reload()
    return gm.ready()


def settled(gm):
    """After a visit that is long enough for the browser to optimize and keep the WebAssembly."""
    for _ in range(2):
        returned(gm).page.wait_for_timeout(4_000)
    return gm


def return_visit(bench):
    starts, ready, visible = [], [], []
    baseline = baseline_files()
    for _ in range(3):  # it is chance which of the machine code a profile keeps
        with bench.visitor(baseline) as empty, bench.visitor() as gm:
            settled(empty)
            settled(bring(gm, parties.veteran(10_000)))
            for _ in range(5):  # by turns, so that both meet the same machine
                starts.append(returned(empty).page.evaluate("ready"))
                ready.append(returned(gm).page.evaluate("ready"))
                visible.append(gm.page.evaluate("visible"))
    start, ready, visible = map(median, (starts, ready, visible))
    yield "Baseline: start", start, None, "ms"
    yield f"Return visit: last screen visible ({visible:.0f} ms)", visible / start, 0.05, "×"
    yield f"Return visit: ready, 10,000 entries ({ready:,.0f} ms)", ready / start, 0.25, "×"


def size(bench):
    def gzipped(files):
        return sum(len(gzip.compress(content, 6)) for content in files)

    welcome = ("index.html", "app.css", "main.js", "display.woff2")
    first = (content for name, content in bench.files.items() if name.endswith(welcome))
    yield "Baseline: all files, gzipped", gzipped(baseline_files().values()) / 1e6, None, "MB"
    fetched = (content for name, content in bench.files.items() if not needs_a_relay(name))
    yield "First visit: all files, gzipped", gzipped(fetched) / 1e6, 7.0, "MB"
    yield "First visit: until the welcome is readable", gzipped(first) / 1e3, 100, "KB"


def time_check(gm, witnesses):
    gm.go("/check?horror=horror")
    gm.page.wait_for_selector(f"[data-odds=fresh] >> nth={witnesses - 1}")
    gm.page.wait_for_timeout(150)
    (took,) = gm.page.evaluate("timeTap", [ROLL, [".results > li", witnesses]])
    gm.ready().tap("Undo").page.wait_for_timeout(150)
    return took


def _first_check(gm):
    """After a new start, and three seconds on the party screen."""
    returned(gm.go("").kept()).page.wait_for_timeout(3_000)
    return time_check(gm, 6)


def group_check(bench):
    crowd = parties.with_horror(
        parties.party("palladium", 60), {"palladium": {"horror_factor": 16}}
    )
    campaigns = (parties.veteran(100), parties.veteran(10_000), crowd)
    with bench.visitor() as one, bench.visitor() as two, bench.visitor() as three:
        tables = [
            (returned(settled(bring(gm, campaign))), len(campaign.state.party))
            for gm, campaign in zip((one, two, three), campaigns, strict=True)
        ]
        turns = [[time_check(*table) for table in tables] for _ in range(25)]
        firsts = [_first_check(gm) for gm in (one, two) * 4]
    short, long, sixty = map(median, zip(*turns, strict=True))
    yield "Group check of six, 100 entries", short, 25, "ms"
    yield "The first such check after starting", median(firsts), 40, "ms"
    yield f"The same at 10,000 entries ({long:.0f} ms)", long / short, 1.2, "×"
    yield f"The same for 60 characters ({sixty:.0f} ms)", sixty / short, 10, "×"


def answer(bench):
    campaign = parties.with_horror(parties.party("savage", 8), {"savage": {"severity": "mundane"}})
    campaign.set_prefs(dice="check")
    key = '.roll-row:has(.row-head :checked) [data-question] .faces [value="3"]'
    times = []
    with bench.visitor() as gm:
        returned(bring(gm, campaign))
        for _ in range(3):
            gm.go("/check?horror=horror").tap("Roll")
            for answered in range(1, 8):  # the last row is left, so that the sheet stays
                gm.page.wait_for_timeout(150)
                times += gm.page.evaluate("timeTap", [key, [".last-answer", answered]])
                gm.ready().roll("fear_wild", 2)
            gm.tap("Cancel")
    yield "An answer on a roll sheet of eight", median(times), 30, "ms"


def year(bench):
    with bench.visitor() as gm:
        for game, title in GAMES.items():
            bring(gm, parties.shaken(game))
            times = []
            for _ in range(5):
                gm.go("/clock").fill("Or any length", 365).fill("Counted in", "days")
                done = ["#main-entry, #main-party"]
                times += gm.page.evaluate("timeTap", ["main form button[hidden]", done])
                gm.ready().tap("Undo")
            yield f"A year for six: {title}", median(times), 500, "ms"


def heap(bench):
    files = {
        name: HEAP_PROBE + content if name.endswith("/worker.js") else content
        for name, content in bench.files.items()
        if name != "sw.js"
    }
    play = """async () => {
        for (let n = 0; n < 125; n++) {
            await timeTap(['.dock a', ['#main-check']])
            await timeTap(['.horror-chips input', ['.horror-chips [checked]']])
            await timeTap(['#check .dock button', ['#main-entry']])
            for (const action of ['round', 'scene']) await post(`[action$="/${action}"] button`)
            await timeTap(['.tabs a:nth-child(3)', ['#main-clock']])
            await post('[name=_span][value="A week"]')
        }
        function post(button) {
            document.querySelector(button).click()
            return painted(() => !document.querySelector('[data-busy]'))
        }
    }"""
    with bench.visitor(files) as gm:
        returned(bring(gm, parties.veteran(10_000)))
        sizes = []
        for _ in range(3):  # 500 actions each
            gm.page.evaluate(play)
            sizes.append(gm.page.workers[-1].evaluate("heap.buffer.byteLength") / 1e6)
    yield "WebAssembly heap after 1,000 actions", sizes[1], 64, "MB"
    yield "Its growth from 500 to 1,500 actions", sizes[2] - sizes[0], 0, "MB"


FRESH_ODDS = ["[data-full-odds=fresh]", 6]


def time_odds(gm, *, soak=False):
    times = []
    for _ in range(5):  # each from a new start, so that nothing is remembered
        returned(gm.go("").kept()).go("/check?horror=mild")
        gm.page.wait_for_selector("[data-odds=fresh] >> nth=5")
        times.append(gm.page.evaluate(_TIME_ODDS, [soak, FRESH_ODDS]))
    return median(times)


def odds(bench):
    first_uses = []
    with bench.visitor() as gm:
        cases = [(game, title, parties.WORST[game]) for game, title in GAMES.items()]
        cases.append(("cortex", "Cortex Classic, with two extra d12s of damage", parties.WEAPON))
        for game, title, given in cases:
            worst = dict(given)
            soak = worst.pop("soak", False)
            bring(gm, parties.with_horror(parties.party(game), {game: worst}))
            yield f"Odds for six, worst case: {title}", time_odds(gm, soak=soak), 150, "ms"
        for _ in range(3):
            returned(gm.go("").kept())
            aim = "(link) => link.setAttribute('href', `${link.hash}?horror=mild`)"
            gm.page.locator(".dock a").evaluate(aim)
            first_uses += gm.page.evaluate("timeTap", [".dock a", FRESH_ODDS])
    yield "The first odds after starting, with the form", median(first_uses), None, "ms"


_TIME_ODDS = """async ([soak, [fresh, count]]) => {
    const start = performance.now()
    const all = (selector) => [...document.querySelectorAll(selector)]
    const before = all(fresh).map((panel) => panel.textContent)
    if (soak) {
        all('[name$=".soak"][value=true], [name$=".severity"][value=extreme]')
            .forEach((input) => { input.checked = true })
        all('[name$=".severity"]')[0].dispatchEvent(new Event('input', { bubbles: true }))
    } else document.querySelector('#horror-horror').click()
    const changed = () => all(fresh).filter((panel, n) => panel.textContent !== before[n])
    return (await painted(() => changed().length === count)) - start
}"""


def forecast(bench):
    with bench.visitor() as gm:
        for game, title in GAMES.items():
            campaign, adventure = parties.adventurers(game)
            bring(gm, campaign)
            times = []
            for _ in range(3):
                gm.go(f"/adventures/{adventure}")
                awaited = (["#forecast-results svg"], ["[data-done]"])
                times.append(gm.page.evaluate("timeTap", ["a[href$='/forecast']", *awaited]))
            first, last = map(median, zip(*times, strict=True))
            yield f"Forecast, first results: {title}", first, 1_000, "ms"
            yield f"Forecast, 2,000 plays: {title}", last, 2_000, "ms"


def scenario(_bench):
    page = (Path(__file__).parents[2] / "tests/adventures/lighthouse.txt").read_text("utf-8")
    # Each copy is worded a little differently, so that no name comes from a cache.
    book = "\n".join(page.replace(" the ", f" the {n} ") for n in range(1_000))[:1_000_000]
    start = perf_counter()
    found = read_horrors(book)
    what = f"A megabyte of scenario with {len(found):,} losses, in CPython"
    yield what, (perf_counter() - start) * 1_000, 2_000, "ms"


def storage(_bench):
    for witnesses, who in ((1, "one character"), (6, "all six")):
        storage = CampaignStorage(Store({}))
        storage.add(parties.veteran(10_000, witnesses))
        used = storage.store.used()
        what = f"10,000 entries, checks by {who}: {BUDGET // used} such campaigns fit"
        yield what, used / 1_000, BUDGET / 10_000, "thousand characters"


MEASURES = (return_visit, size, group_check, answer, year, heap, odds, forecast, scenario, storage)
