"""Setting up a forecast of an adventure's steps, for the party as it is now."""

from functools import partial
from random import Random

from witsend.adventures.playing import prepare
from witsend.campaign.adventure import AdventureStep
from witsend.campaign.core import CampaignCore
from witsend.campaign.events import Event, run_rules
from witsend.engine.contract import Action
from witsend.engine.mind import Mind
from witsend.engine.play import Play
from witsend.engine.registry import system_of
from witsend.odds.forecast import CharacterForecast, ForecastStep


def forecasts(
    campaign: CampaignCore, steps: list[AdventureStep], seed: int = 0
) -> dict[str, CharacterForecast]:
    """By character, a forecast of these steps that is yet to be played."""
    prepared = [prepare(campaign, step) for step in steps]
    state = campaign.state
    return {
        one.id: CharacterForecast(
            one.mind,
            campaign.book(one.system),
            [_forecast_step(event, actions.get(one.id)) for event, actions in prepared],
            Random(f"{seed} {one.id}"),  # their own dice, whoever else comes or goes
            state.clock,
        )
        for one in state.party
    }


def _forecast_step(event: Event, action: Action | None) -> ForecastStep:
    if event.kind == "act":
        return (
            ForecastStep(partial(run_rules, event, action), horror=True)
            if action
            else ForecastStep()
        )
    if event.kind == "session":
        return ForecastStep(partial(_unattended, event))
    return ForecastStep(partial(run_rules, event, action))


def _unattended(event: Event, mind: Mind, play: Play) -> None:
    system_of(play.book).autopilot(mind, play)
    run_rules(event, None, mind, play)
