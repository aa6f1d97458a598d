"""The journal: paged, filtered and searched, with recaps and CSV."""

from collections.abc import Iterator
from itertools import islice
from urllib.parse import urlencode

from witsend.base.errors import Refused
from witsend.campaign.journal.entry import Entry
from witsend.players.recaps import journal_csv, recap_markdown, shared
from witsend.web.files import offer
from witsend.web.visit import File, Routes, Screen, Visit

routes = Routes()
SHOWN = 25


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None


@routes.get("~/journal")
def journal(visit: Visit) -> Screen:
    form = visit.form.fill(visit.query)
    filters = {field: form.value(field).strip() for field in ("find", "who", "session")}
    found = list(
        islice(_matching(visit, _number(visit.query.get("before", "")), **filters), SHOWN + 1)
    )
    filters = {field: value for field, value in filters.items() if value}
    older = urlencode({**filters, "before": found[SHOWN - 1][0]}) if len(found) > SHOWN else ""
    newest = urlencode(filters) if "before" in visit.query else None
    values = {"found": found[:SHOWN], "older": older, "newest": newest, "filtered": bool(filters)}
    state = visit.campaign.state
    choices = {
        "people": {"": "Everyone"} | {one.id: one.name for one in state.characters},
        "sessions": {"": "All"}
        | {str(n): f"Session {n}" for n in range(state.session, 0, -1)[:999]},
    }
    return Screen("journal.html", "Journal", values | choices)


def _matching(
    visit: Visit, before: int | None, find: str, who: str, session: str
) -> Iterator[tuple[int, Entry]]:
    words = find.casefold().split()
    mentions = [*words, who] if who else words
    for number, entry in visit.campaign.history.newest(
        before, session=_number(session), mentions=mentions
    ):
        theirs = tuple(part for part in entry.parts if part.who == who)
        if who and not theirs:
            continue
        shown = entry.but(parts=theirs) if who else entry
        text = shown.words().casefold() if words else ""
        if all(word in text for word in words):
            yield number, shown


def _recap(visit: Visit, session: str) -> tuple[str, list[Entry]]:
    state, number = visit.campaign.state, _number(session)
    if number is None or not 1 <= number <= state.session:
        raise Refused("There is no such game session.")
    entries = [entry for _, entry in visit.campaign.history.newest(session=number)][::-1]
    story = [
        entry
        for entry in shared(entries, secrets=visit.form.ticked("secrets"))
        if entry.kind != "prep" and (entry.parts or entry.kind != "time")
    ]
    return f"{state.name}, session {number}", story


@routes.get("~/journal/recap/*")
def recap(visit: Visit, session: str) -> Screen:
    title, entries = _recap(visit, session)
    return Screen("recap.html", title, {"entries": entries, "session": int(session)})


@routes.post("~/journal/recap/*")
def copy_recap(visit: Visit, session: str) -> File:
    title, entries = _recap(visit, session)
    return offer(visit, title, "md", recap_markdown(title, entries))


@routes.post("~/journal/csv")
def export_csv(visit: Visit) -> File:
    entries = shared(visit.campaign.history, secrets=visit.form.ticked("secrets"))
    return offer(visit, f"{visit.campaign.state.name} journal", "csv", journal_csv(entries))
