"""The journal: paged, filtered and searched, with recaps, CSV and text for a chat."""

from collections.abc import Iterator
from itertools import islice
from urllib.parse import urlencode

from witsend.campaign.journal.entry import Entry
from witsend.campaign.journal.search import search
from witsend.players import recaps
from witsend.players.building.sessions import Telling
from witsend.players.models import Recap
from witsend.players.spreadsheet import journal_csv
from witsend.web.files import offer
from witsend.web.visit import File, Routes, Screen, Visit

routes = Routes()
SHOWN = 25
_FILTERS = ("find", "who", "session")


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None


def _matching(visit: Visit, before: int | None = None) -> Iterator[tuple[int, Entry]]:
    find, who, session = (visit.form.value(field).strip() for field in _FILTERS)
    return search(visit.campaign, find, who=who, session=_number(session), before=before)


@routes.get("~/journal")
def journal(visit: Visit) -> Screen:
    state, form = visit.campaign.state, visit.form.fill(visit.query)
    filters = {field: form.value(field).strip() for field in _FILTERS}
    before = _number(visit.query.get("before", ""))
    matching = _matching(visit, before)
    found = list(islice(matching, SHOWN + 1))
    filters = {field: value for field, value in filters.items() if value}
    page = filters if before is None else {**filters, "before": before}
    values = {
        "found": found[:SHOWN],
        "filters": filters,
        "older": urlencode({**filters, "before": found[SHOWN - 1][0]}) if found[SHOWN:] else "",
        "newest": None if before is None else urlencode(filters),
        "way_back": urlencode({**page, "from": "journal"}),
        "people": {"": "Everyone"} | {one.id: one.name for one in state.characters},
        "sessions": {"": "All"}
        | {str(n): f"Session {n}" for n in range(state.session, 0, -1)[:999]},
    }
    return Screen("journal.html", "Journal", values)


def _recap(visit: Visit, session: str) -> Recap:
    telling = Telling(visit.campaign, secrets=visit.form.ticked("secrets"))
    return telling.recap(_number(session) or 0)


@routes.get("~/journal/recap/*")
def recap(visit: Visit, session: str) -> Screen:
    told = _recap(visit, session)
    values = {"recap": told, "wording": recaps, "for_players": not visit.form.ticked("secrets")}
    return Screen("recap.html", recaps.title(told), values)


@routes.post("~/journal/recap/*")
def copy_recap(visit: Visit, session: str) -> File:
    told = _recap(visit, session)
    return offer(visit, recaps.title(told), "md", recaps.recap_markdown(told))


@routes.post("~/journal/csv")
def export_csv(visit: Visit) -> File:
    secrets = visit.form.ticked("secrets")
    telling = Telling(visit.campaign, secrets=secrets)
    filtered = any(visit.form.value(field).strip() for field in _FILTERS)
    entries = [entry for _, entry in _matching(visit)][::-1] if filtered else None
    text = journal_csv(telling.events(entries), secrets=secrets)
    return offer(visit, f"{telling.campaign_name} journal", "csv", text)


@routes.post("~/journal/chat/*")
def copy_for_chat(visit: Visit, number: str) -> File:
    return File("result.txt", "text/plain", visit.campaign.chat_text(_number(number) or 0), "copy")
