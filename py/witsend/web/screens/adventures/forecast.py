"""The forecast of an adventure's unplayed steps, with its figures drawn as they come in."""

from collections.abc import Generator
from itertools import pairwise
from math import prod
from typing import NamedTuple

from witsend.adventures import forecasting, planning, playing
from witsend.adventures.models.adventure import AdventureStep
from witsend.api import Campaign
from witsend.base.errors import Refused
from witsend.campaign.state import Character
from witsend.engine.contract import Meter
from witsend.odds.forecast import CharacterForecast, Range, most_dangerous
from witsend.web.charts.chances import Band, band, mean, percent
from witsend.web.memory import Job
from witsend.web.rendering import macros
from witsend.web.slices import Slice
from witsend.web.visit import Screen, Visit

PLAYS = 2_000
FIRST_SHOWN = 50  # plays in the first batch; the rest are played together, which is far quicker

NumberedSteps = dict[int, AdventureStep]  # by their number in the adventure


class Outlook(NamedTuple):
    """One character's forecast, ready to draw."""

    character: Character
    charts: list[tuple[Meter, list[Range], Band]]
    scars: list[tuple[str, str, str]]  # name, chance and margin
    losses: list[str]  # on average, by step
    meets_horror: bool


def screen(visit: Visit, adventure_id: str) -> Screen:
    """Forecast the steps that are still to come, skipping any that cannot be played now."""
    campaign, adventure = visit.campaign, planning.find(visit.campaign, adventure_id)
    ahead = {index + 1: step for index, step in adventure.unplayed.items()}
    left_out = {n: why for n, step in ahead.items() if (why := playing.problem(campaign, step))}
    steps = {number: step for number, step in ahead.items() if number not in left_out}
    if not campaign.state.present:
        steps = {}
    if closing := bool(steps) and forecasting.session_left_open(campaign, list(steps.values())):
        steps[len(adventure.steps) + 1] = AdventureStep(kind="session")
    values = {"adventure": adventure, "steps": steps, "left_out": left_out, "plays": PLAYS}
    values["closing"] = closing
    job = _play(campaign, steps, f"#{visit.base}/adventures/{adventure.id}") if steps else None
    return Screen("adventures/forecast.html", "Forecast", values, job)


def _play(campaign: Campaign, steps: NumberedSteps, back: str) -> Job:
    draw = macros("adventures/results.html")
    forecasts = forecasting.forecasts(campaign, list(steps.values()))
    current = Slice()
    for played, goal in pairwise((0, FIRST_SHOWN, PLAYS) if PLAYS > FIRST_SHOWN else (0, PLAYS)):
        for finished, (who, forecast) in enumerate(forecasts.items()):
            try:
                for index in forecast.playing(goal - played):
                    if current.spent:
                        share = (finished + index / len(steps)) / len(forecasts)
                        done = played + int(share * (goal - played))
                        yield {"forecast-progress": draw.progress(done, PLAYS, back)}
                        current.restart()
            except Refused as refused:
                why = f"{campaign.state.character(who).name}: {refused}"
                yield {"forecast-progress": draw.stopped(why, back), "forecast-results": ""}
                return
        results = yield from _results(campaign, steps, forecasts, current)
        done_now = {"forecast-said": "The forecast is ready."} if goal == PLAYS else {}
        progress = draw.progress(goal, PLAYS, back)
        yield {"forecast-results": results, "forecast-progress": progress, **done_now}
        current.restart()


def _results(
    campaign: Campaign,
    steps: NumberedSteps,
    forecasts: dict[str, CharacterForecast],
    current: Slice,
) -> Generator[dict[str, str], None, str]:
    """The figures so far, drawn one character at a time so that a large party can pause."""
    draw, indexes = macros("adventures/results.html"), range(len(steps))
    index = most_dangerous(list(forecasts.values()), len(steps))
    worst = None if index is None else list(steps)[index]
    title = macros("adventures/parts.html").title
    titles = {number: title(campaign, step) for number, step in steps.items()}
    outlooks, cards = [], []
    for who, forecast in forecasts.items():
        if current.spent:
            yield {}
            current.restart()
        outlooks.append(_outlook(campaign.state.character(who), forecast, indexes))
        cards.append(draw.card(outlooks[-1], titles, worst))
    scarring = [
        percent(1 - prod(1 - forecast.scarred(index) for forecast in forecasts.values()))
        for index in indexes
    ]
    html: str = draw.results(campaign, titles, worst, scarring, outlooks, cards)
    return html


def _outlook(character: Character, forecast: CharacterForecast, indexes: range) -> Outlook:
    spreads = [(meter, forecast.ranges(index)) for index, meter in enumerate(forecast.meters)]
    return Outlook(
        character,
        [(meter, ranges, band(meter, ranges)) for meter, ranges in spreads],
        [
            (name, percent(chance), f"{margin * 100:.1f}")
            for name, (chance, margin) in forecast.scars().items()
        ],
        [mean(forecast.mean_loss(index)) for index in indexes],
        forecast.meets_horror,
    )
