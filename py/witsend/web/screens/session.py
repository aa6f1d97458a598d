"""Ending a game session: one form that shows what will happen and takes what it needs."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from witsend.base.errors import Refused
from witsend.campaign.events.playing import Event, PreparedEvent, misses_session_end
from witsend.campaign.pending import answering
from witsend.campaign.saves.since_backup import since_backup
from witsend.campaign.state import Character
from witsend.engine.contract import system_of
from witsend.engine.narrator import Prompt
from witsend.engine.running import closing_action
from witsend.web.forms import Form
from witsend.web.screens.common.outcomes import show, spoken
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()


class Preview(NamedTuple):
    """The rules' own account of a character's part, from a run that is thrown away."""

    lines: list[str]
    decisions: list[tuple[str, Prompt]]  # each with the name of its field
    refusal: str = ""


class Closing(NamedTuple):
    """What the end of the session holds for one character, as the form stands."""

    character: Character
    action: str  # their game's closing action, if they can take it
    owed: str  # why they must take it, if they must
    given: dict[str, Any] | None  # what the action takes, if they are taking it
    preview: Preview


@routes.get("~/session")
def end_form(visit: Visit) -> Screen:
    state = visit.campaign.state
    visit.form.fill({f"_{key}": visit.query.get(key, "") for key in ("adventure", "step")})
    closings = [_closing(visit, character) for character in state.party]
    title = f"End session {state.session}"
    return Screen("session.html", title, {"closings": closings}, about=state.session)


@routes.post("~/session")
def end(visit: Visit) -> Go:
    """End the session with every pick on the form: one entry, and one undo."""
    campaign, form = visit.campaign, visit.form
    closings = [_closing(visit, character) for character in campaign.state.party]
    event = {
        "kind": "session",
        "parts": {one.character.id: one.given for one in closings if one.given is not None},
        "adventure": form.value("_adventure"),
        "step": form.value("_step"),
    }
    result = answering.begin(campaign, Event.parse(event))
    # A decision that was not made on the form stays open, for the GM to be asked.
    while result is None and (roll_sheet := answering.open_roll_sheet(campaign)):
        chosen = [(q, _choice(form.at(q.who), q.prompt)) for q in roll_sheet.questions]
        if not (ready := [(question.id, choice) for question, choice in chosen if choice]):
            break
        result = answering.answer(campaign, *ready[0])
    return show(visit, result)


@routes.get("~/session/ended")
def ended(visit: Visit) -> Screen | Go:
    campaign = visit.campaign
    closed = campaign.state.session - 1
    last = next(campaign.history.newest(session=closed), None) if closed else None
    if last is None:
        return visit.go("/session")
    actions = {}
    for one in campaign.state.party:
        book = campaign.book(one.system)
        actions[one.id] = {
            name: action
            for name, action in system_of(book).actions.items()
            if action.moment == "closed" and action.available(one.mind, book)
        }
    values = {"entry": last[1], "actions": actions}
    values |= {"unbacked": since_backup(campaign), "backup_file": visit.app.settings.backup_file}
    return Screen("ended.html", f"Session {closed} is over", values, say=spoken(last[1]))


def _closing(visit: Visit, character: Character) -> Closing:
    if misses_session_end(character, visit.campaign.book):
        return Closing(character, "", "", None, Preview(["Away, so nothing changes."], []))
    book, form = visit.campaign.book(character.system), visit.form.at(character.id)
    action, plain = closing_action(book), _preview(visit, character, None)
    if not (action and system_of(book).actions[action].available(character.mind, book)):
        return Closing(character, "", plain.refusal, None, plain)
    if not (plain.refusal or form.ticked("_taking")):
        return Closing(character, action, "", None, plain)
    given = visit.fields(f"{character.id}.{action}").data()
    return Closing(character, action, plain.refusal, given, _preview(visit, character, given))


def _preview(visit: Visit, character: Character, given: Mapping[str, Any] | None) -> Preview:
    """Run their part up to its first decision, if it has one."""
    campaign = visit.campaign
    event = Event(kind="session", parts={} if given is None else {character.id: dict(given)})
    try:
        prepared = PreparedEvent(event, campaign.state, campaign.book, "")
        turn = prepared.turn(character, {}, _is_decision)
    except Refused as refused:
        return Preview([], [], str(refused).removeprefix(f"{character.name}: "))
    lines = [step.text for step in turn.play.steps]
    for condition in turn.mind.conditions:  # the form already says how a pick plays
        lines = [line.removesuffix(condition.effect).rstrip() for line in lines]
    return Preview(lines, [(_field(prompt), prompt) for prompt in turn.waits_for])


def _is_decision(prompt: Prompt) -> bool:
    return prompt.kind == "decision"


def _field(prompt: Prompt) -> str:
    return f"_{prompt.name}{prompt.number}"


def _choice(form: Form, prompt: Prompt) -> str:
    """What a character's part of the form says to a decision, if it is one of its choices."""
    choice = form.value(_field(prompt))
    return choice if choice in prompt.choices else ""
