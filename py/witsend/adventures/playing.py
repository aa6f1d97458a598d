"""An adventure's steps as events, for the party as it is now."""

from typing import NamedTuple

from witsend.adventures import planning
from witsend.adventures.conversion import checks_for, name_of
from witsend.adventures.models.adventure import Adventure, AdventureStep
from witsend.adventures.models.horror import Horror
from witsend.base.errors import Refused
from witsend.base.typed import Given
from witsend.campaign.core import CampaignCore
from witsend.campaign.events.playing import Event, read_actions
from witsend.campaign.journal.entry import Entry
from witsend.campaign.party.witnesses import unconscious_ids
from witsend.campaign.pending import answering
from witsend.campaign.state import Character, State
from witsend.engine.contract import Action
from witsend.engine.running import read_check


class PreparedStep(NamedTuple):
    """A step that is ready to play."""

    event: Event
    actions: dict[str, Action]  # by character


class PlannedCheck(NamedTuple):
    """What the check form starts from when a step opens it."""

    horror: Horror
    witnesses: tuple[str, ...] | None  # None if all whom it names are away or gone
    own: dict[str, Given]  # by character
    secret: bool  # a secret check


def witnesses(state: State, step: AdventureStep) -> list[Character]:
    """Those who are planned to meet a horror, leaving out any who are away or gone."""
    return [one for one in state.present if step.who is None or one.id in step.who]


def prepare(campaign: CampaignCore, step: AdventureStep) -> PreparedStep:
    """The event that a step is, or a refusal that says what it lacks.

    It has the unconscious too, since they may have come round by the time that it is played.
    """
    event = _check(campaign, step) if step.kind == "horror" else _interlude(campaign.state, step)
    return PreparedStep(event, read_actions(event, campaign.state.party, campaign.book))


def problem(campaign: CampaignCore, step: AdventureStep) -> str:
    """Why a step cannot be played as things stand, if it cannot."""
    try:
        prepare(campaign, step)
    except Refused as refused:
        return str(refused)
    return ""


def play(campaign: CampaignCore, adventure: Adventure, step: AdventureStep) -> Entry | None:
    """Play any step as planned, leaving out the unconscious. It is one entry, and one undo."""
    event = prepare(campaign, step).event.but(adventure=adventure.id, step=step.id)
    if step.kind == "horror":
        out = unconscious_ids(campaign.state)
        event = event.but(
            parts={who: given for who, given in event.parts.items() if who not in out}
        )
        if not event.parts:
            raise Refused("Everyone who would meet this horror is unconscious.")
    return answering.begin(campaign, event, waits=False)


def planned_check(campaign: CampaignCore, adventure_id: str, step_id: str) -> PlannedCheck:
    """A horror's step, for a GM who chooses its witnesses now."""
    for step in planning.find(campaign, adventure_id).steps:
        if step.id == step_id and step.kind == "horror":
            planned = tuple(one.id for one in witnesses(campaign.state, step))
            horror = step.horror(campaign.state.horrors)
            return PlannedCheck(horror, planned or None, step.own, step.secret)
    raise Refused("That step is not in this adventure.")


def _interlude(state: State, step: AdventureStep) -> Event:
    if step.kind != "rest":
        return Event.parse({"kind": step.kind})
    if not step.seconds:
        raise Refused("This rest needs a length.", "amount")
    care = {one.id: step.own[one.id] for one in state.party if step.own.get(one.id)}
    return Event(kind="time", seconds=step.seconds, action="care", parts=care, ends_scene=True)


def _check(campaign: CampaignCore, step: AdventureStep) -> Event:
    if not (cast := witnesses(campaign.state, step)):
        raise Refused("No one in the party meets this horror.")
    horror, games = step.horror(campaign.state.horrors), dict.fromkeys(one.system for one in cast)
    checks = checks_for(campaign, horror, games)
    if missing := [game for game in games if game not in checks]:
        titles = campaign.state.house.titles
        for game in horror.checks.keys() & titles:
            read_check(campaign.book(game), horror.checks[game])  # says why it cannot be converted
        raise Refused(f"This horror has no numbers for {titles[missing[0]]}, and no loss.", "loss")
    # A secret check would take a listed situation's name for a typed one, and conceal it.
    source = {"source": horror.name if step.secret else name_of(campaign, horror)}
    parts = {one.id: checks[one.system] | step.own.get(one.id, {}) | source for one in cast}
    event = Event(kind="act", action="check", parts=parts, secret=step.secret)
    return event.but(public_name=horror.public_name or None, line=horror.line or None)
