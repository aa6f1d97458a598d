"""One character: their page, their system's actions, and corrections by hand."""

from witsend.base.errors import Refused
from witsend.base.words import figure
from witsend.campaign.events.playing import Event
from witsend.campaign.journal.entry import Entry
from witsend.campaign.madness.scars import past_scars
from witsend.campaign.party.cast import Role
from witsend.campaign.party.standing import Standing
from witsend.campaign.state import Character
from witsend.engine.conditions import find
from witsend.engine.contract import system_of
from witsend.engine.corrections import CORRECTIONS, editable
from witsend.web.charts.score_history import score_history
from witsend.web.forms import Form
from witsend.web.screens.character.role_form import name_warning, read_dice, read_role
from witsend.web.screens.common.outcomes import show, spoken, start
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()
CHARTED = 120  # events, unless the GM asks for all
SCARS = 12  # likewise
LISTED = 20  # conditions, and habits, likewise


def _screen(visit: Visit, who: str, template: str, title: str, **values: object) -> Screen:
    character = visit.campaign.state.character(who)
    values |= {"character": character, "book": visit.campaign.book(character.system)}
    return Screen(f"character/{template}.html", title or character.name, values)


def _actions(visit: Visit, character: Character) -> dict[str, str]:
    """The titles of the actions that have a form, and make sense now."""
    book = visit.campaign.book(character.system)
    return {
        name: action.title
        for name, action in system_of(book).actions.items()
        if name not in ("check", *system_of(book).offered_only)
        and action.available(character.mind, book)
    }


@routes.get("~/character/*")
def page(visit: Visit, who: str) -> Screen:
    character = visit.campaign.state.character(who)
    standing = Standing.of(character, visit.campaign.book(character.system))
    most = None if "all" in visit.query else CHARTED
    chart = score_history(visit.campaign.history, who, standing.meters[0], most)
    scars = past_scars(visit.campaign, who, None if "scars" in visit.query else SCARS + 1)
    shown = scars if "scars" in visit.query else scars[:SCARS]
    values: dict[str, object] = {
        "standing": standing,
        "chart": chart,
        "actions": _actions(visit, character),
    }
    values["listed_most"] = None if "lists" in visit.query else LISTED
    return _screen(visit, who, "page", "", scars=shown, more_scars=shown != scars, **values)


@routes.get("~/character/*/do/*")
def action_form(visit: Visit, who: str, action: str) -> Screen:
    from witsend.engine.reference import reference

    character = visit.campaign.state.character(who)
    actions, book = _actions(visit, character), visit.campaign.book(character.system)
    if action not in actions:
        raise Refused("That cannot be done now.")
    horrors = (*visit.campaign.prefs.recent, *visit.campaign.state.horrors)
    visit.form.at(who).at(action).fill({"_known": [horror.name for horror in horrors]})
    # An action with no fields has nothing else to show what it will do.
    topics = () if system_of(book).actions[action].model_fields else reference(book).rules
    explained = [topic for topic in topics if topic.title == actions[action]]
    return _screen(visit, who, "action", actions[action], action=action, explained=explained)


@routes.post("~/character/*/do/*")
def act(visit: Visit, who: str, action: str) -> Go:
    given = visit.fields(f"{who}.{action}").data()
    event = Event(kind="act", action=action, parts={who: given}, secret=visit.form.ticked("secret"))
    result = start(visit, event)
    if isinstance(result, Entry) and visit.form.has("_stay"):
        return visit.stay(spoken(result))
    if isinstance(result, Entry) and action in CORRECTIONS:
        return _corrected(visit, who, result)
    return show(visit, result)


def _corrected(visit: Visit, who: str, entry: Entry) -> Go:
    part = entry.parts[0]
    moves = [f"{meter}: {figure(old)} → {figure(new)}." for meter, old, new in part.moves]
    news = " ".join([*moves, *(step.text for step in part.steps)])
    return visit.go(f"/character/{who}", news or "Nothing changed.")


def _as_shown(visit: Visit, character: Character) -> dict[str, object]:
    fields = editable(visit.campaign.book(character.system))
    return {field: getattr(character.mind, field) for field in fields}


@routes.get("~/character/*/edit")
def edit_form(visit: Visit, who: str) -> Screen:
    visit.form.fill(_as_shown(visit, visit.campaign.state.character(who)))
    return _screen(visit, who, "edit", "Correct the numbers")


@routes.post("~/character/*/edit")
def edit(visit: Visit, who: str) -> Go:
    """Set only the fields that were changed, so that the values derived from them can follow."""
    shown = Form().fill(_as_shown(visit, visit.campaign.state.character(who))).data(blanks=True)
    sent = visit.form.data(blanks=True)
    changed = {field: value for field, value in sent.items() if _differs(value, shown.get(field))}
    if not changed:
        return visit.go(f"/character/{who}", "Nothing changed.")
    return _corrected(visit, who, visit.campaign.act_together("edit", {who: changed}))


def _differs(sent: object, shown: object) -> bool:
    if isinstance(sent, list) and isinstance(shown, list):
        return set(sent) != set(shown)  # boxes are sent in the form's order
    return sent != shown


@routes.get("~/character/*/condition")
def new_condition_form(visit: Visit, who: str) -> Screen:
    return _screen(visit, who, "new_condition", "Add a condition")


@routes.get("~/character/*/condition/*")
def condition_form(visit: Visit, who: str, which: str) -> Screen:
    condition = find(visit.campaign.state.character(who).mind, which)
    screen = _screen(visit, who, "condition", "Change a condition", condition=condition)
    return screen._replace(about=condition.uid)  # after an undo, another can have its number


@routes.post("~/character/*/condition/*")
def amend_condition(visit: Visit, who: str, which: str) -> Go:
    old = find(visit.campaign.state.character(who).mind, which)
    shown = {"name": old.name, "effect": old.effect, "source": old.cause, "note": old.note}
    given = {field: value for field, value in visit.form.data().items() if field not in shown}
    given["condition"] = which
    for field, value in shown.items():
        # A browser changes line ends, and drops them from a one-line field.
        if (sent := visit.form.value(field, value)).split() != value.split():
            given[field] = sent
    return _corrected(visit, who, visit.campaign.act_together("amend_condition", {who: given}))


@routes.get("~/character/*/habit")
def habit_form(visit: Visit, who: str) -> Screen:
    habit = visit.campaign.state.character(who).mind.habit(visit.query.get("source", ""))
    return _screen(visit, who, "habit", "Grown used to", habit=habit)


@routes.get("~/character/*/details")
def details_form(visit: Visit, who: str) -> Screen:
    campaign, character = visit.campaign, visit.campaign.state.character(who)
    visit.form.fill({**dict(Role.of(character)), "dice": campaign.prefs.own_dice.get(who)})
    warning = name_warning(campaign, visit.form.value("name", character.name), who)
    return _screen(visit, who, "details", "Name, player and notes", name_warning=warning)


@routes.post("~/character/*/details")
def details(visit: Visit, who: str) -> Go:
    """Save a character's details. Everything is checked before anything is changed."""
    campaign, form = visit.campaign, visit.form
    old = campaign.state.character(who)
    new = old.revised(name=form.value("name"), notes=form.value("notes"))
    dice = read_dice(form)
    campaign.set_role(who, **read_role(form))
    campaign.rename(who, new.name)
    campaign.annotate(who, new.notes)
    campaign.set_dice(who, dice)
    return visit.go(f"/character/{who}", f"Saved. {name_warning(campaign, new.name, who)}".strip())


@routes.post("~/character/*/role")
def toggle_role(visit: Visit, who: str) -> Go:
    return visit.stay(f"{visit.campaign.set_role(who, **read_role(visit.form)).title}.")


@routes.post("~/character/*/retire")
def retire(visit: Visit, who: str) -> Go:
    retired = not visit.campaign.state.character(who).retired
    return visit.go("", f"{visit.campaign.retire(who, retired=retired).title}.")


@routes.post("~/character/*/delete")
def delete(visit: Visit, who: str) -> Go:
    return visit.go("", f"{visit.campaign.delete(who).title}. Undo brings them back.")
