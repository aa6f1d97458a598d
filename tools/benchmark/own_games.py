"""Measures of games that are written as text. Each yields rows of (what, figure, limit, unit)."""

from statistics import median

from tools.benchmark import parties
from tools.benchmark.bench import bring
from tools.benchmark.measures import time_check, time_odds
from witsend import Campaign, starter, starters

GRAVEST = "1d10/1d100"
# No two characters are alike, and those in a game of Stress already have some.
CHARACTERS = {
    "percentile": lambda n: ({"power": 45 + 7 * n, "intelligence": 80 - 5 * n}, {}),
    "breaking-point": lambda n: ({"power": 10 + n}, {}),
    "rising-stress": lambda n: ({"nerve": 25 + 4 * n}, {"stress": 10 + n}),
    "stress-dice": lambda n: ({}, {"stress": n}),
    "saving-throw": lambda n: ({"save_bonus": n}, {"strain": n % 3}),
}
# From a new stat being typed until it is on the sample card, beside fresh odds.
_TIME_EDIT = """async (number) => {
    const box = document.querySelector('#game-text'), name = `Extra ${'abcdefg'[number]}x`
    const start = performance.now()
    box.value += `\\nstat ${name}: 1 to 9, usually 5`
    box.dispatchEvent(new Event('input', { bubbles: true }))
    const drawn = () => document.querySelector('.trial .card').textContent.includes(name)
        && document.querySelector('#trial-odds > .compared')
    return (await painted(drawn)) - start
}"""


def party(starter_id, loss):
    campaign = Campaign(starter_id, seed=1)
    game = campaign.add_game(starter(starter_id).text)
    for n in range(6):
        inputs, edits = CHARACTERS[starter_id](n)
        campaign.act(campaign.add(game, name=f"Investigator {n + 1}", **inputs), "edit", **edits)
    return parties.with_horror(campaign, {game: campaign.convert(loss, game)})


def starter_odds(bench):
    # A starter that takes the loss itself has a path for each total. The others convert it.
    cases = [(one, "1d4/2d10" if "a loss\n" in one.text else GRAVEST, 150) for one in starters()]
    for one, loss, limit in [*cases, (starter("percentile"), GRAVEST, 400)]:
        took = time_odds(bench, party(one.id, loss))
        yield f"Odds for six at {loss}: {one.title}", took, limit, "ms"


def starter_check(bench):
    traveller = parties.with_horror(parties.party("traveller"), {"traveller": {"loss": "1/1d6"}})
    gm = bench.gm
    addresses = [bring(gm, one).address for one in (traveller, party("percentile", "1/1d6"))]
    turns = [[time_check(gm.visit(address), 6) for address in addresses] for _ in bench.repeats(13)]
    python, text = map(median, zip(*turns, strict=True))
    what = f"Group check of six in Percentile sanity ({text:.0f} ms), against Traveller"
    yield what, text / python, 1.2, "×"


def editor_redraw(bench):
    for one in starters():
        campaign = party(one.id, "1/1d6")
        gm = bring(bench.gm, campaign).go(f"/games/{campaign.state.systems[0]}/edit")
        times = [gm.page.evaluate(_TIME_EDIT, number) for number in bench.repeats(7)]
        yield f"An edit redraws, with its odds: {one.title}", median(times), 200, "ms"
