"""Events that stop for real dice and decisions, one question at a time."""

from typing import TYPE_CHECKING

from witsend.base.errors import Refused
from witsend.campaign.events import Waiting, play_out
from witsend.campaign.journal.entry import Entry
from witsend.campaign.prefs import Pending
from witsend.engine.narrator import Kind

if TYPE_CHECKING:
    from witsend.api import Campaign


def begin(campaign: "Campaign", pending: Pending) -> Entry | Waiting:
    """Start an event. It happens at once if no one needs to be asked anything."""
    campaign.require_idle()
    return _carry_on(campaign, pending)


def question(campaign: "Campaign") -> Entry | Waiting:
    """What the half-done event waits for. It finishes if it no longer waits for anything."""
    return _carry_on(campaign, _pending(campaign))


def answer(campaign: "Campaign", who: str, name: str, given: str) -> Entry | Waiting:
    """Answer the question that was asked, and go on."""
    waiting = question(campaign)
    if isinstance(waiting, Entry) or (waiting.character.id, waiting.question.name) != (who, name):
        return waiting  # an answer to a question that is no longer open
    pending = _pending(campaign)
    theirs = pending.answers.get(who, {})
    answers = {**pending.answers, who: {**theirs, name: [*theirs.get(name, []), given]}}
    return _carry_on(campaign, pending.but(answers=answers))


def roll_the_rest(campaign: "Campaign") -> Entry | Waiting:
    """Let the app roll, up to the next decision or the end."""
    return _carry_on(campaign, _pending(campaign), app_rolls=True)


def cancel(campaign: "Campaign") -> None:
    """Drop the half-done event. It has changed nothing."""
    campaign.prefs = campaign.prefs.but(pending=None)


def _pending(campaign: "Campaign") -> Pending:
    if campaign.prefs.pending is None:
        raise Refused("No check is waiting for dice.")
    return campaign.prefs.pending


def _carry_on(
    campaign: "Campaign", pending: Pending, *, app_rolls: bool = False
) -> Entry | Waiting:
    asks: dict[str, set[Kind]] = {}
    for character in campaign.state.characters:
        asks[character.id] = {"decision"}
        if pending.event.kind == "act" and not app_rolls:
            if campaign.prefs.rolls_real_dice(character.id):
                asks[character.id] |= {"roll", "pick"}
            elif pending.picking:
                asks[character.id].add("pick")
    result = play_out(
        pending.event, campaign.state, campaign.book, campaign.random, pending.answers, asks
    )
    if isinstance(result, Waiting):
        campaign.prefs = campaign.prefs.but(pending=pending.but(answers=result.answers))
        return result
    prefs = campaign.prefs.but(pending=None)
    campaign.history.record(result.entry, campaign.state, result.state)
    campaign.state = result.state
    campaign.prefs = prefs.remembering(pending.horror) if pending.horror else prefs
    return result.entry
