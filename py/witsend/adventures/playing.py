"""An adventure's steps as events, for the party as it is now: to play, or to forecast."""

from functools import partial
from random import Random
from typing import NamedTuple

from witsend.base.errors import Refused
from witsend.campaign.adventure import Adventure, AdventureStep
from witsend.campaign.core import CampaignCore
from witsend.campaign.events import Event, read_actions, run_rules
from witsend.campaign.journal.entry import Entry
from witsend.campaign.pending import answering
from witsend.campaign.state import Character, State
from witsend.engine.contract import Action
from witsend.engine.games import GAMES
from witsend.engine.mind import Mind
from witsend.engine.play import Play
from witsend.engine.registry import system_of
from witsend.odds.forecast import CharacterForecast, ForecastStep


class PreparedStep(NamedTuple):
    """A step that is ready to play."""

    event: Event
    actions: dict[str, Action]  # by character


def witnesses(state: State, step: AdventureStep) -> list[Character]:
    """Those who meet a horror, leaving out any since retired or deleted."""
    return [one for one in state.party if step.who is None or one.id in step.who]


def prepare(campaign: CampaignCore, step: AdventureStep) -> PreparedStep:
    """The event that a step is, or a refusal that says what it lacks."""
    event = _event(campaign.state, step.current(campaign.state.horrors))
    return PreparedStep(event, read_actions(event, campaign.state.party, campaign.book))


def problem(campaign: CampaignCore, step: AdventureStep) -> str:
    """Why a step cannot be played as things stand, if it cannot."""
    try:
        prepare(campaign, step)
    except Refused as refused:
        return str(refused)
    return ""


def play_next(campaign: CampaignCore, adventure: Adventure) -> Entry | None:
    """Play the next step and move the adventure on: one entry, and one undo."""
    if adventure.next is None:
        raise Refused("That adventure has no steps left.")
    event = prepare(campaign, adventure.next).event.but(adventure=adventure.id)
    return answering.begin(campaign, event, waits=False)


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


def _event(state: State, step: AdventureStep) -> Event:
    if step.kind == "rest":
        if not step.seconds:
            raise Refused("This rest needs a length.", "amount")
        care = {one.id: step.own[one.id] for one in state.party if step.own.get(one.id)}
        return Event(kind="time", seconds=step.seconds, action="care", parts=care, ends_scene=True)
    if step.kind != "horror":
        return Event(kind=step.kind)
    if not (cast := witnesses(state, step)):
        raise Refused("No one in the party meets this horror.")
    for one in cast:
        if one.system not in step.checks:
            raise Refused(f"This horror has no numbers for {GAMES[one.system]}.")
    parts = {
        one.id: {**step.checks[one.system], **step.own.get(one.id, {}), "source": step.name}
        for one in cast
    }
    return Event(kind="act", action="check", parts=parts, secret=step.secret)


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
