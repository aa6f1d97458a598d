"""How long a tap takes while a forecast runs, and after a long campaign that was really played."""

from statistics import median

from tools.benchmark import parties
from tools.benchmark.bench import bring, returned
from tools.benchmark.measures import time_check
from witsend.adventures import planning
from witsend.adventures.models.adventure import AdventureStep
from witsend.engine.clock import LONGEST_SPAN
from witsend.engine.games import GAMES

# A tap at a random moment of a slice. It is timed only if the forecast is still running.
_CANCEL = """async (wait) => {
    await new Promise((resume) => setTimeout(resume, wait))
    if (document.querySelector('[data-done]')) return []
    return timeTap(['#forecast-leave', ["a[href$='/forecast']"]])
}"""


def _centuries(game):
    """Fifty steps of the worst horror and a century's rest, in therapy where the game has that."""
    campaign = parties.shaken(game)
    if game == "palladium":
        for character in campaign.state.characters:
            campaign.act(character.id, "therapy", diagnose=70, treat=70)
    horror = AdventureStep(kind="horror", name="The horror", checks={game: parties.WORST[game]})
    century = AdventureStep(kind="rest", seconds=LONGEST_SPAN)
    adventure = planning.create(campaign, "Centuries")
    for step in [horror, century] * 25:
        adventure = planning.add_step(campaign, adventure, step)
    return campaign, adventure.id


def forecast_tap(bench):
    with bench.visitor() as gm:
        for game, title in GAMES.items():
            campaign, adventure = _centuries(game)
            bring(gm, campaign)
            times = []
            for turn in bench.repeats(9):
                gm.go(f"/adventures/{adventure}/forecast").page.wait_for_selector("#forecast-bar")
                times += gm.page.evaluate(_CANCEL, 50 + 83 * turn)
                gm.go("")
            yield f"Slowest tap during a forecast of centuries: {title}", max(times), 100, "ms"


def history_tap(bench):
    horror = {"palladium": {"horror_factor": 16}}
    campaigns = [parties.with_horror(parties.played(n), horror) for n in (500, 5_000)]
    with bench.visitor() as one, bench.visitor() as two:
        tables = [returned(bring(gm, it)) for gm, it in zip((one, two), campaigns, strict=True)]
        checks = [[time_check(gm, 6) for gm in tables] for _ in bench.repeats(15)]
        sheets = [[_first_sheet(gm) for gm in tables] for _ in bench.repeats(5)]
    for what, turns in (("Group check of six", checks), ("First sheet after starting", sheets)):
        short, long = map(median, zip(*turns, strict=True))
        yield f"{what}, 500 played entries", short, None, "ms"
        yield f"The same at 5,000 played entries ({long:.0f} ms)", long / short, 1.5, "×"


def _first_sheet(gm):
    returned(gm.go("").kept())
    (took,) = gm.page.evaluate("timeTap", [".person a[href*='/character/']", [".score-history"]])
    return took
