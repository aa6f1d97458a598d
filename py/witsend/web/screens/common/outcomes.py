"""Starting an event from a screen, and where to go when it stops."""

from witsend.campaign.events.playing import Event
from witsend.campaign.journal.entry import Entry
from witsend.campaign.journal.parts import gist
from witsend.campaign.pending import answering
from witsend.web.visit import Go, Visit


def start(visit: Visit, event: Event) -> Entry | None:
    """Begin an event that may stop for dice or a decision."""
    return answering.begin(visit.campaign, event, from_party=_on_party_screen(visit))


def show(visit: Visit, result: Entry | None) -> Go:
    """Go to the roll sheet or the result, but keep a small action on the party screen."""
    if result is None:
        return visit.go("/ask")
    if result.kind == "session":
        return visit.go("/session/ended")
    finished = visit.campaign.prefs.finished
    if (_on_party_screen(visit) or (finished and finished.from_party)) and _is_small(result):
        return visit.go("", _whole_story(result))
    return visit.go(f"/entry/{len(visit.campaign.history)}")


def spoken(entry: Entry) -> str:
    """An entry in a few sentences, for a screen reader or a passing message."""
    lines = [f"{part.name}: {line}" for part in entry.parts if (line := gist(part))]
    return " ".join(f"{line.rstrip('.')}." for line in (entry.title, *lines))


def _on_party_screen(visit: Visit) -> bool:
    return visit.request.page.partition("?")[0] == visit.base


def _is_small(entry: Entry) -> bool:
    """Whether a toast can tell all of it: one character, and nothing new to play."""
    if entry.kind != "action" or len(entry.parts) != 1:
        return False
    (part,) = entry.parts
    return not part.gained and part.held is None and len(part.steps) <= 3


def _whole_story(entry: Entry) -> str:
    (part,) = entry.parts
    opening = f"{part.name}: {(part.headline or entry.title).rstrip('.')}."
    return " ".join([opening, *(step.text for step in part.steps)])
