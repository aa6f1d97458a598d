"""Prints a Markdown table. Name some measures, such as `odds heap`, to run only those."""

import sys

from playwright.sync_api import sync_playwright

from tools.benchmark.live_table import LIVE_MEASURES
from tools.benchmark.measures import MEASURES, Bench
from tools.benchmark.own_games import OWN_GAME_MEASURES
from tools.benchmark.patches import patches
from tools.benchmark.taps import TAP_MEASURES
from witsend.site.bundle import site_files


def shown(figure, unit):
    decimals = {"×": 2, "MB": 1}.get(unit, 0)
    return f"{figure:,.{decimals}f} {unit}"


usual = {
    measure.__name__: measure
    for measure in (*MEASURES, *TAP_MEASURES, *OWN_GAME_MEASURES, *LIVE_MEASURES)
}
known = usual | {"patches": patches}
if not set(sys.argv[1:]) <= set(known):
    sys.exit(f"The measures are: {', '.join(known)}.")
with sync_playwright() as playwright:
    bench = Bench(playwright, site_files())
    print("| Measure | Result | Target | |\n| --- | --- | --- | --- |")
    for name in sys.argv[1:] or usual:
        for what, figure, limit, unit in known[name](bench):
            verdict = "met" if limit is not None and figure <= limit else "**missed**"
            target = " | " if limit is None else f"{shown(limit, unit)} | {verdict}"
            print(f"| {what} | {shown(figure, unit)} | {target} |", flush=True)
