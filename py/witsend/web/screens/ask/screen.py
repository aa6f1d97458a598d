"""The roll sheet: a half-done event, with a row for each character's dice and decisions."""

from witsend.base.errors import Refused
from witsend.base.words import listed
from witsend.campaign.journal.parts import gist
from witsend.campaign.pending import answering
from witsend.campaign.pending.asides import since_play
from witsend.campaign.pending.roll_sheet import RollSheet
from witsend.engine.narrator import FOR_ME
from witsend.web.screens.ask.rows import RollRow, answer_text, next_row, roll_rows
from witsend.web.screens.common.outcomes import show
from witsend.web.screens.party.side import with_party_beside
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()

TITLE = "Roll sheet"
CANCELLED = "Cancelled. Nothing was changed."


@routes.get("~/ask")
def roll_sheet(visit: Visit) -> Screen | Go:
    if visit.campaign.prefs.pending is None:
        return _result(visit)
    roll_sheet = answering.open_roll_sheet(visit.campaign)
    if roll_sheet is None:
        return Screen("ask_refused.html", TITLE)
    rows = roll_rows(roll_sheet)
    waiting = [row.character.name for row in rows.values() if row.waits]
    say = f"Waiting for {listed(waiting)}." if waiting else " ".join(map(_news, rows.values()))
    return _screen(visit, roll_sheet, rows, visit.form.value("_row") or next_row(rows), say)


@routes.post("~/ask")
def answer_or_take_back(visit: Visit) -> Screen | Go:
    """Take an answer, or take one back, at the roll sheet's own address to redraw in place."""
    campaign, form = visit.campaign, visit.form
    before = answering.open_roll_sheet(campaign) or answering.finished_roll_sheet(campaign)
    if before is None:
        return _result(visit)
    who = _take_back(visit, before) if form.has("_back") else _answer(visit, before)
    roll_sheet = answering.open_roll_sheet(campaign)
    if roll_sheet is None:
        return _result(visit)
    form.fall_back_on(visit.request.others)
    rows = roll_rows(roll_sheet)
    chosen = form.value("_row")
    other = chosen if chosen != who and chosen in rows and rows[chosen].pads else next_row(rows)
    if who is None:
        return _screen(visit, roll_sheet, rows, other, "That was already answered.")
    row = rows[who]
    # After a roll, move on to the next player, even if this one must roll again.
    rolled = form.has("_question") and any(one.prompt.dice for one in before.rows[who].questions)
    stays = row.pads and (row.half_thrown or not rolled)
    return _screen(visit, roll_sheet, rows, who if stays else other, _news(row))


@routes.post("~/ask/rest")
def roll_the_rest(visit: Visit) -> Go:
    if visit.campaign.prefs.pending:
        visit.campaign.roll_the_rest()
    return _result(visit)


@routes.post("~/ask/tell")
def tell(visit: Visit) -> Go:
    if not visit.campaign.prefs.pending:
        return _result(visit)
    entry = visit.campaign.tell()
    return _result(visit) if visit.campaign.prefs.finished else show(visit, entry)


@routes.post("~/ask/cancel")
def cancel(visit: Visit) -> Go:
    campaign, pending = visit.campaign, visit.campaign.prefs.pending
    if pending is None:
        return _result(visit)
    reopened = campaign.prefs.reopened
    campaign.cancel()
    if reopened:
        return _result(visit)._replace(message="Cancelled. The result stands as it was.")
    if pending.horror:
        from witsend.web.screens.check.form import back_to_form

        return back_to_form(visit, pending, CANCELLED)
    return visit.go("", CANCELLED)


def _answer(visit: Visit, roll_sheet: RollSheet) -> str | None:
    """Give the form's answer, and return whose it is, unless its question is no longer open."""
    wanted = visit.form.value("_question")
    question = next(
        (one for one in (*roll_sheet.questions, *roll_sheet.defaulted) if one.id == wanted), None
    )
    if question is None:
        return None
    field = f"typed-{question.id}"
    try:
        visit.campaign.answer(question.id, visit.form.value("given") or visit.form.value(field))
    except Refused as refused:
        refused.fields = {field: str(refused)}
        visit.form.fill({"_row": question.who})
        raise
    return question.who


def _take_back(visit: Visit, roll_sheet: RollSheet) -> str | None:
    """Take the form's answer back, and return whose it was, unless it is already gone."""
    for who, row in roll_sheet.rows.items():
        for answer in row.answered:
            if answer.id == visit.form.value("_back"):
                visit.campaign.take_back(who, answer.place)
                return who
    return None


def _result(visit: Visit) -> Go:
    campaign = visit.campaign
    if campaign.prefs.pending:
        return visit.go("/ask")
    if campaign.prefs.finished and (asides := since_play(campaign.history)):
        return visit.go(f"/entry/{len(campaign.history) - asides}")
    return show(visit, campaign.history.last) if campaign.prefs.finished else visit.go()


def _news(row: RollRow) -> str:
    """What has become of a row, for a screen reader."""
    if not row.waits:
        return f"{row.character.name}: {gist(row.part) or 'Done.'}"
    lines = [step.text for step in row.part.steps[-1:] if not row.half_thrown]
    lines += [decision.prompt.label for decision in row.decisions]
    lines += [f"Roll {pad.dice.thrown}." for pad in row.pads if pad.question]
    return f"{row.character.name}: {' '.join(lines)}"


def _screen(
    visit: Visit, roll_sheet: RollSheet, rows: dict[str, RollRow], opened: str, say: str
) -> Screen:
    secrets, event = visit.campaign.state.secrets, roll_sheet.event
    values = {
        "heading": event.title,
        "is_check": event.event.action == "check",
        "secret_check": event.event.secret,
        "secret": event.event.secret or any(map(secrets.covers, event.causes)),
        "picking": roll_sheet.pending.picking,
        "rows": [
            row for row in rows.values() if event.event.kind == "act" or row.waits or row.answers
        ],
        "opened": opened
        or (next(iter(rows)) if len(rows) == 1 and not roll_sheet.questions else ""),
        "reopened": visit.campaign.prefs.reopened,
        "held": visit.campaign.prefs.holds(roll_sheet.pending),
        "for_me": FOR_ME,
        "answer_text": answer_text,
    }
    return Screen("ask.html", TITLE, values, with_party_beside(visit), say)
