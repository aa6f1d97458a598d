"""Ending a game session: what it will do, what it needs first, and what to do afterwards."""

from typing import NamedTuple

from witsend.api import Campaign
from witsend.base.errors import Refused
from witsend.campaign.events import Event, PreparedEvent
from witsend.campaign.state import Character
from witsend.engine.contract import Action
from witsend.engine.registry import system_of
from witsend.web.outcomes import show, spoken, start
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()
_END = Event(kind="session")


class Closing(NamedTuple):
    """What the end of the session holds for one character."""

    character: Character
    lines: list[str]
    blocked: bool


@routes.get("~/session")
def walk_through(visit: Visit) -> Screen:
    campaign = visit.campaign
    closings = [_closing(campaign, character) for character in campaign.state.party]
    values = {"closings": closings, "actions": _actions(campaign, "closing")}
    return Screen("session.html", f"End session {campaign.state.session}", values)


@routes.post("~/session")
def end(visit: Visit) -> Go:
    return show(visit, start(visit, _END))


@routes.get("~/session/ended")
def ended(visit: Visit) -> Screen | Go:
    campaign = visit.campaign
    closed = campaign.state.session - 1
    last = next(campaign.history.newest(session=closed), None) if closed else None
    if last is None:
        return visit.go("/session")
    values = {"entry": last[1], "actions": _actions(campaign, "closed")}
    return Screen("ended.html", f"Session {closed} is over", values, say=spoken(last[1]))


def _closing(campaign: Campaign, character: Character) -> Closing:
    """The rules' own account, from a run that is thrown away."""
    alone = PreparedEvent(_END, campaign.state, campaign.book, "")
    try:
        turn = alone.turn(character, {}, lambda prompt: prompt.kind == "decision")
    except Refused as refused:
        return Closing(character, [str(refused).removeprefix(f"{character.name}: ")], blocked=True)
    lines = [step.text for step in turn.play.steps]
    lines += [f"You will be asked: {prompt.label}" for prompt in turn.waits_for]
    return Closing(character, lines, blocked=False)


def _actions(campaign: Campaign, moment: str) -> dict[str, dict[str, type[Action]]]:
    return {
        character.id: {
            name: action
            for name, action in system_of(campaign.book(character.system)).actions.items()
            if action.moment == moment
            and action.available(character.mind, campaign.book(character.system))
        }
        for character in campaign.state.party
    }
