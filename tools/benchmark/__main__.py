"""Prints a Markdown table of the usual measures, or of those that are named."""

import argparse

from playwright.sync_api import sync_playwright

from tools.benchmark import floors, live_table, measures, own_games, taps
from tools.benchmark.bench import Bench
from tools.benchmark.patches import patches
from witsend.site.bundle import site_files

USUAL = (
    *(measures.return_visit, measures.size, measures.group_check, measures.odds),
    own_games.starter_odds,
)
BY_NAME = (
    *(floors.start_floor, floors.check_floor),
    *(own_games.starter_check, own_games.editor_redraw),
    *(measures.first_check, measures.larger_checks, measures.answer),
    *(measures.year, measures.heap, measures.forecast, measures.scenario, measures.storage),
    *(taps.forecast_tap, taps.history_tap),
    *(live_table.players_page, live_table.six_phones, live_table.twelve_seats, patches),
)


def shown(figure, unit):
    decimals = {"×": 2, "MB": 2}.get(unit, 0)
    return f"{figure:,.{decimals}f} {unit}"


def row(bench, what, figure, limit, unit):
    if limit is None:
        return f"| {what} | {shown(figure, unit)} | | |"
    target = shown(limit, unit)
    if unit == "ms":
        limit = bench.scaled(limit)
        target += f", scaled to {shown(limit, unit)}"
    verdict = "met" if figure <= limit else "**missed**"
    return f"| {what} | {shown(figure, unit)} | {target} | {verdict} |"


known = {measure.__name__: measure for measure in (*USUAL, *BY_NAME)}
parser = argparse.ArgumentParser(prog="build.py bench", description=__doc__)
parser.add_argument("measures", nargs="*", help=f"any of: {', '.join(known)}")
parser.add_argument("--once", action="store_true", help="no repeats: only shows that they work")
given = parser.parse_args()
if not set(given.measures) <= set(known):
    parser.error(f"The measures are: {', '.join(known)}.")
with sync_playwright() as playwright, Bench(playwright, site_files(), given.once) as bench:
    print("| Measure | Result | Target | |\n| --- | --- | --- | --- |")
    for measure in [known[name] for name in given.measures] or USUAL:
        for result in list(measure(bench)):  # so that no baseline is measured in the midst of one
            print(row(bench, *result), flush=True)
