"""One action for several characters of one game, such as a speech to them all."""

from witsend.base.errors import Refused
from witsend.campaign.events.playing import Event
from witsend.campaign.state import Character
from witsend.engine.contract import Action, system_of
from witsend.web.screens.common.outcomes import show, start
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()


@routes.get("~/group/*/*")
def group_form(visit: Visit, game: str, name: str) -> Screen:
    action, book = _action(visit, game, name), visit.campaign.book(game)
    here = _here(visit, game)
    able = [one for one in here if action.available(one.mind, book)]
    if not able:
        raise Refused("That cannot be done for anyone now.")
    unable = [one for one in here if one not in able]
    values = {"book": book, "action": name, "able": able, "unable": unable}
    return Screen("group.html", action.title, values)


@routes.post("~/group/*/*")
def act(visit: Visit, game: str, name: str) -> Go:
    """Run the action for everyone who is ticked: one entry, and one undo."""
    _action(visit, game, name)
    given, form = visit.fields(name).data(), visit.form
    parts = {one.id: given for one in _here(visit, game) if form.at(one.id).ticked("_in")}
    event = Event(kind="act", action=name, parts=parts, secret=form.ticked("secret"))
    return show(visit, start(visit, event))


def _action(visit: Visit, game: str, name: str) -> type[Action]:
    played = game in visit.campaign.state.systems
    action = system_of(visit.campaign.book(game)).actions.get(name) if played else None
    if action is None or not action.for_group:
        raise Refused("There is no such page.")
    return action


def _here(visit: Visit, game: str) -> list[Character]:
    return [one for one in visit.campaign.state.present if one.system == game]
