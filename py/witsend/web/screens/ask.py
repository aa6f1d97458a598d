"""A half-done event: real dice, a table to pick from, or a decision."""

from witsend.base.errors import Refused
from witsend.campaign.pending import answering
from witsend.engine.narrator import FOR_ME
from witsend.web.outcomes import show
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()


@routes.get("~/ask")
def ask(visit: Visit) -> Screen | Go:
    sheet = answering.open_sheet(visit.campaign)
    if sheet is None:
        return visit.go()
    asked = sheet.questions[0]
    character, label = sheet.rows[asked.who].character, asked.prompt.label
    values = {"sheet": sheet, "asked": asked, "character": character, "for_me": FOR_ME}
    return Screen("ask.html", label, values, say=f"{character.name}: {label}")


@routes.post("~/ask/answer/*")
def answer(visit: Visit, question_id: str) -> Go:
    try:
        return show(visit, visit.campaign.answer(question_id, visit.form.value("given")))
    except Refused as refused:
        refused.fields = {"given": str(refused)}
        raise


@routes.post("~/ask/rest")
def roll_the_rest(visit: Visit) -> Go:
    return show(visit, visit.campaign.roll_the_rest())


@routes.post("~/ask/cancel")
def cancel(visit: Visit) -> Go:
    visit.campaign.cancel()
    return visit.go("", "Cancelled. Nothing was changed.")
