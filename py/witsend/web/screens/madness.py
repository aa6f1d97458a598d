"""Saying what a madness is: all of the party's at once, or one in full."""

from witsend.base.errors import Refused
from witsend.campaign.journal.entry import with_detail
from witsend.campaign.madness.suggesting import available
from witsend.engine.conditions import find
from witsend.engine.contract import system_of
from witsend.engine.mind import Detail
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()


@routes.get("~/madness")
def everyone(visit: Visit) -> Screen:
    found = [one for one in visit.campaign.madnesses() if not one.character.retired]
    return Screen("madness/all.html", "Name a madness", {"madnesses": found})


@routes.get("~/madness/*/*")
def form(visit: Visit, who: str, which: str) -> Screen:
    campaign, character = visit.campaign, visit.campaign.state.character(who)
    condition = find(character.mind, which)
    theirs = (one for one in campaign.madnesses() if one.character.id == who)
    madness = next((one for one in theirs if one.condition.id == condition.id), None)
    rest = available(campaign, madness) if madness else []
    values = {
        "character": character,
        "condition": condition,
        "madness": madness,
        "others": [one for one in rest if madness and one not in madness.suggestions],
        "from_party": "party" in visit.query,
    }
    return Screen("madness/one.html", "Name a madness", values, about=condition.uid)


@routes.post("~/madness/*/*")
def name(visit: Visit, who: str, which: str) -> Go:
    """Name a madness by suggestion or typed words, or `_clear` it. Then stay, or go to `_then`."""
    campaign, form = visit.campaign, visit.fields(f"{who}.{which}")
    words = {field: form.value(field) for field in ("trigger", "cue") if form.has(field)}
    typed = None if form.has("_clear") else form.value("_pick") or form.value("name")
    character = campaign.state.character(who)
    condition = find(character.mind, which)
    book = campaign.book(character.system)
    if form.has("_pick") and not system_of(book).suggestions(condition, book):
        raise Refused("That check has been rolled again, with another result. Nothing was named.")
    if condition.detail is None:  # boxes that were left empty take a suggestion's words
        words = {field: text for field, text in words.items() if text.strip()}
    detail = campaign.name_madness(who, condition.id, typed, **words)
    news = f"{character.name}: {_news(visit, condition.name, detail)}"
    if then := visit.form.value("_then"):
        return visit.go("" if then == "party" else f"/character/{who}", news)
    return visit.stay(news)


def _news(visit: Visit, condition: str, detail: Detail | None) -> str:
    if detail is None:
        return f"{condition} is left for later."
    news = f"{with_detail(condition, detail.name)}."
    texts = (detail.name, detail.trigger, detail.cue)
    if visit.campaign.state.secrets_in(*texts):
        news += " Words that name a secret horror are kept from the player until you reveal it."
    return news
