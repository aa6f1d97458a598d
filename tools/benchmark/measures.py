"""Each measure yields rows of (what, figure, limit, unit)."""

import gzip
from pathlib import Path
from statistics import median
from time import perf_counter

from tools.benchmark import parties
from tools.benchmark.bench import bring, returned
from witsend import read_horrors
from witsend.engine.games import GAMES
from witsend.site.live_assets import needs_a_relay
from witsend.storage.campaigns import CampaignStorage
from witsend.storage.store import BUDGET, Store

ROLL = "#check .dock button"
# Put before the worker's code, to keep hold of Python's memory.
HEAP_PROBE = b"""{ const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = async (response, imports) => {
  const made = await instantiateStreaming(response, imports);
  self.heap ??= imports?.env?.memory ?? made.instance.exports.memory;
  return made;
}; }"""


def time_returns(bench, campaign=None):
    """The medians, in ms, of the baseline's start, and of the app's until ready and visible."""
    ready, visible = [], []
    for _ in bench.repeats(2):  # it is chance which of the machine code a profile keeps
        with bench.visitor(bench.baseline_files) as empty, bench.visitor() as gm:
            bench.settle(empty, bring(gm, campaign) if campaign else gm)
            for _ in bench.repeats(3):  # by turns, so that both meet the same machine
                bench.time_baseline(empty)
                ready.append(returned(gm).page.evaluate("ready"))
                visible.append(gm.page.evaluate("visible"))
    return median(bench.baseline_starts[-len(ready) :]), median(ready), median(visible)


def return_visit(bench):
    start, ready, visible = time_returns(bench, parties.veteran(10_000))
    yield "Baseline: start", start, None, "ms"
    yield f"Return visit: last screen visible ({visible:.0f} ms)", visible / start, 0.05, "×"
    yield f"Return visit: ready, 10,000 entries ({ready:,.0f} ms)", ready / start, 0.28, "×"


def size(bench):
    def gzipped(files):
        return sum(len(gzip.compress(content, 6)) for content in files)

    welcome = ("index.html", "app.css", "main.js", "display.woff2")
    first = (content for name, content in bench.files.items() if name.endswith(welcome))
    yield "Baseline: all files, gzipped", gzipped(bench.baseline_files.values()) / 1e6, None, "MB"
    fetched = (content for name, content in bench.files.items() if not needs_a_relay(name))
    yield "First visit: all files, gzipped", gzipped(fetched) / 1e6, 7.1, "MB"
    yield "First visit: until the welcome is readable", gzipped(first) / 1e3, 100, "KB"


def time_check(gm, witnesses):
    gm.go("/check?horror=horror")
    gm.page.wait_for_selector(f"[data-odds=fresh] >> nth={witnesses - 1}")
    gm.page.wait_for_timeout(150)
    (took,) = gm.page.evaluate("timeTap", [ROLL, [".results > li", witnesses]])
    gm.ready().tap("Undo").page.wait_for_timeout(150)
    return took


def group_check(bench):
    gm = bring(bench.gm, parties.veteran(100))
    took = median(time_check(gm, 6) for _ in bench.repeats(15))
    yield "Group check of six, 100 entries", took, 25, "ms"


def first_check(bench):
    """After a new start, and three seconds on the party screen."""
    gm, times = bring(bench.gm, parties.veteran(100)), []
    for _ in bench.repeats(7):
        returned(gm.go("").kept()).page.wait_for_timeout(3_000)
        times.append(time_check(gm, 6))
    yield "The first group check of six after starting", median(times), 40, "ms"


def larger_checks(bench):
    crowd = parties.with_horror(
        parties.party("palladium", 60), {"palladium": {"horror_factor": 16}}
    )
    campaigns = (parties.veteran(100), parties.veteran(10_000), crowd)
    with bench.visitor() as one, bench.visitor() as two, bench.visitor() as three:
        tables = [
            (bring(gm, campaign), len(campaign.state.party))
            for gm, campaign in zip((one, two, three), campaigns, strict=True)
        ]
        bench.settle(one, two, three)
        turns = [[time_check(*table) for table in tables] for _ in bench.repeats(25)]
    short, long, sixty = map(median, zip(*turns, strict=True))
    yield f"Group check at 10,000 entries ({long:.0f} ms), against 100", long / short, 1.2, "×"
    yield f"Group check of 60 characters ({sixty:.0f} ms), against six", sixty / short, 10, "×"


def answer(bench):
    campaign = parties.with_horror(parties.party("savage", 8), {"savage": {"severity": "mundane"}})
    campaign.set_prefs(dice="check")
    key = '.roll-row:has(.row-head :checked) [data-question] .faces [value="3"]'
    times = []
    with bench.visitor() as gm:
        returned(bring(gm, campaign))
        for _ in bench.repeats(3):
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
            for _ in bench.repeats(5):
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
    play = """async (turns) => {
        for (let n = 0; n < turns; n++) {
            await timeTap(['.dock a', ['#main-check']])
            await timeTap(['.horror-chips input', ['.horror-chips [checked]']])
            await timeTap(['#check .dock button', ['#main-entry .controls']])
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
            gm.page.evaluate(play, len(bench.repeats(125)))
            sizes.append(gm.page.workers[-1].evaluate("heap.buffer.byteLength") / 1e6)
    yield "WebAssembly heap after 1,000 actions", sizes[1], 64, "MB"
    yield "Its growth from 500 to 1,500 actions", sizes[2] - sizes[0], 0, "MB"


FRESH_ODDS = ["[data-full-odds=fresh]", 6]


def time_odds(bench, campaign, *, soak=False):
    gm, times = bring(bench.gm, campaign), []
    for _ in bench.repeats(3):  # each from a new start, so that nothing is remembered
        # The last try's draft would open the form on the worst horror.
        gm.go("").kept().page.evaluate("localStorage.removeItem('witsend-page:drafts')")
        gm.reload().go("/check?horror=mild")
        gm.page.wait_for_selector("[data-odds=fresh] >> nth=5")
        times.append(gm.page.evaluate(_TIME_ODDS, [soak, FRESH_ODDS]))
    return median(times)


def odds(bench):
    cases = [(game, title, parties.WORST[game]) for game, title in GAMES.items()]
    cases.append(("cortex", "Cortex Classic, with two extra d12s of damage", parties.WEAPON))
    for game, title, given in cases:
        worst = dict(given)
        soak = worst.pop("soak", False)
        took = time_odds(bench, parties.with_horror(parties.party(game), {game: worst}), soak=soak)
        yield f"Odds for six, worst case: {title}", took, 150, "ms"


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
            for _ in bench.repeats(3):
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
