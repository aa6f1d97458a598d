"""An adventure's steps as events, for the party as it is now: to play, or to forecast."""

from functools import partial
from random import Random
from typing import NamedTuple

from witsend.campaign import asking
from witsend.campaign.adventure import Adventure, Stage
from witsend.campaign.api import Campaign
from witsend.campaign.entry import Entry
from witsend.campaign.events import Event, Waiting, read_actions, run_rules
from witsend.campaign.prefs import Pending
from witsend.campaign.state import Character, State
from witsend.errors import Refused
from witsend.odds.forecast import Beat, Fate
from witsend.systems.contract import Action
from witsend.systems.mind import Mind
from witsend.systems.play import Play
from witsend.systems.registry import GAMES


class Staged(NamedTuple):
    """A step that is ready to play."""

    event: Event
    actions: dict[str, Action]  # by character


def witnesses(state: State, step: Stage) -> list[Character]:
    """Those who meet a horror, leaving out any since retired or deleted."""
    return [one for one in state.party if step.who is None or one.id in step.who]


def stage(campaign: Campaign, step: Stage) -> Staged:
    """The event that a step is, or a refusal that says what it lacks."""
    event = _event(campaign.state, step.current(campaign.state))
    return Staged(event, read_actions(event, campaign.state.party, campaign.book))


def problem(campaign: Campaign, step: Stage) -> str:
    """Why a step cannot be played as things stand, if it cannot."""
    try:
        stage(campaign, step)
    except Refused as refused:
        return str(refused)
    return ""


def play_next(campaign: Campaign, adventure: Adventure) -> Entry | Waiting:
    """Play the next step and move the adventure on: one entry, and one undo."""
    if adventure.next is None:
        raise Refused("That adventure has no steps left.")
    event = stage(campaign, adventure.next).event.but(adventure=adventure.id)
    return asking.begin(campaign, Pending(event=event))


def fates(campaign: Campaign, steps: list[Stage], seed: int = 0) -> dict[str, Fate]:
    """By character, a forecast of these steps that is yet to be played."""
    staged = [stage(campaign, step) for step in steps]
    state = campaign.state
    return {
        one.id: Fate(
            one.mind,
            campaign.book(one.system),
            [_beat(event, actions.get(one.id)) for event, actions in staged],
            Random(f"{seed} {one.id}"),  # their own dice, whoever else comes or goes
            state.clock,
        )
        for one in state.party
    }


def _event(state: State, step: Stage) -> Event:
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


def _beat(event: Event, action: Action | None) -> Beat:
    if event.kind == "act":
        return Beat(partial(run_rules, event, action), horror=True) if action else Beat()
    if event.kind == "session":
        return Beat(partial(_unattended, event))
    return Beat(partial(run_rules, event, action))


def _unattended(event: Event, mind: Mind, play: Play) -> None:
    play.book.system.autopilot(mind, play)
    run_rules(event, None, mind, play)
