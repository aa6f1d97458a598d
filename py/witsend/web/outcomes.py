"""Starting an event from a screen, and where to go when it stops."""

from witsend.campaign.events import Event
from witsend.campaign.journal.entry import Entry
from witsend.campaign.pending import answering
from witsend.players.recaps import gist
from witsend.web.visit import Go, Visit


def start(visit: Visit, event: Event) -> Entry | None:
    """Begin an event that may stop for dice or a decision."""
    return answering.begin(visit.campaign, event)


def show(visit: Visit, result: Entry | None) -> Go:
    """The next question, or the result."""
    if result is None:
        return visit.go("/ask")
    if result.kind == "session":
        return visit.go("/session/ended")
    return visit.go(f"/entry/{len(visit.campaign.history)}")


def spoken(entry: Entry) -> str:
    """An entry in a few sentences, for a screen reader or a passing message."""
    lines = [f"{part.name}: {line}" for part in entry.parts if (line := gist(part))]
    return " ".join(f"{line.rstrip('.')}." for line in (entry.title, *lines))
