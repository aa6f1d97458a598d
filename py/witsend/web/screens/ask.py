"""A half-done event: real dice, a table to pick from, or a decision."""

from witsend.base.errors import Refused
from witsend.campaign import asking
from witsend.campaign.events import Waiting
from witsend.campaign.journal.compressed import Damaged
from witsend.engine.narrator import FOR_ME
from witsend.web.outcomes import show
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()


@routes.get("~/ask")
def ask(visit: Visit) -> Screen | Go:
    if not visit.campaign.prefs.pending:
        return visit.go()
    try:
        waiting = asking.question(visit.campaign)
    except Damaged:
        raise
    except Refused as refused:
        asking.cancel(visit.campaign)
        return visit.go("", f"That check could not go on, and changed nothing. {refused}")
    if not isinstance(waiting, Waiting):
        return show(visit, waiting)
    question = waiting.question
    values = {"waiting": waiting, "question": question, "for_me": FOR_ME}
    return Screen(
        "ask.html", question.prompt, values, say=f"{waiting.character.name}: {question.prompt}"
    )


@routes.post("~/ask/answer/*/*")
def answer(visit: Visit, who: str, name: str) -> Go:
    try:
        return show(visit, asking.answer(visit.campaign, who, name, visit.form.value("given")))
    except Refused as refused:
        refused.fields = {"given": str(refused)}
        raise


@routes.post("~/ask/rest")
def roll_the_rest(visit: Visit) -> Go:
    return show(visit, asking.roll_the_rest(visit.campaign))


@routes.post("~/ask/cancel")
def cancel(visit: Visit) -> Go:
    asking.cancel(visit.campaign)
    return visit.go("", "Cancelled. Nothing was changed.")
