"""Importing a backup: each campaign in it is added, updates our copy, or is reconciled with it."""

from typing import NamedTuple

from witsend.api import Campaign
from witsend.base.errors import Refused
from witsend.base.typed import folded
from witsend.campaign.journal.entry import Entry
from witsend.campaign.saves.comparing import events_since
from witsend.campaign.saves.since_backup import note_backup
from witsend.sharing.newcomers import newcomers
from witsend.sharing.preparation import is_preparation, preparation_of
from witsend.storage import arrivals
from witsend.storage.arrivals import Arrival
from witsend.storage.backups import BackupContents, Importable, read_backup
from witsend.storage.campaigns import StoredCampaign
from witsend.web.files import blaming_the_upload, uploaded
from witsend.web.forms import Form
from witsend.web.previews import still_open
from witsend.web.screens.backup.shared import routes
from witsend.web.screens.packs.lines import PackLine, pack_line
from witsend.web.visit import Go, Screen, Visit


class Since(NamedTuple):
    """What one copy has that the other lacks, newest first."""

    play: list[Entry]
    preparation: list[Entry]

    @classmethod
    def of(cls, campaign: Campaign, other: Campaign) -> "Since":
        """List what `campaign` has that `other` lacks."""
        since = cls([], [])
        for event in reversed(events_since(campaign, other)):
            (since.preparation if is_preparation(event) else since.play).append(event.entry)
        return since


class Card:
    """One campaign in the preview, and what its part of the form says to do with it."""

    def __init__(self, found: Importable, arrival: Arrival, form: Form) -> None:
        self.found, self.arrival, self.form = found, arrival, form
        self.action = ""  # "add", "update", or whose play stands: "here" or "there"
        self.lines: list[PackLine] = []
        self.concealed: list[str] = []
        self.loses_check = False
        if arrival.here is None:
            self.action = "add" if form.ticked("take", not found.deleted) else ""
            return
        here, there = arrival.here.campaign, arrival.campaign
        self.here, self.there = Since.of(here, there), Since.of(there, here)
        if arrival.relation == "parted":
            one_played = bool(self.here.play) != bool(self.there.play)
            default = ("here" if self.here.play else "there") if one_played else ""
            chosen = form.value("stands", default if self.here.play or self.there.play else "here")
            self.action = chosen if chosen in ("here", "there", "add") else ""
        elif form.ticked("copy"):
            self.action = "add"
        elif arrival.is_update and form.ticked("take", not found.deleted):
            self.action = "update"
        standing, other = (here, there) if self.action == "here" else (there, here)
        self.loses_check = self.action not in ("", "add") and arrivals.loses_check(other, standing)
        if self.action in ("here", "there"):
            self._offer(standing, other)

    def _offer(self, standing: Campaign, other: Campaign) -> None:
        """List the other side's preparation, its newcomers, and what only it keeps secret."""
        _, items, clashes = preparation_of(other, standing)
        for item in items:
            line = pack_line(item, standing.state.house, replacing=item.key not in clashes)
            both = item.key in clashes and not item.losses
            notes = ["Both copies have changed it."] * both + line.notes
            self.lines.append(line._replace(notes=notes))
        ours = {folded(one.name) for one in standing.state.characters}
        for key, one in newcomers(other, standing).items():
            notes = ["The other side has a character of this name."] * (folded(one.name) in ours)
            about = "NPC" if one.npc else "Character"
            self.lines.append(PackLine(key, "added", one.name, about, notes, not notes, one.hidden))
        names, secrets = other.state.secrets.names, standing.state.secrets
        known = {horror.name for horror in standing.state.horrors}
        self.concealed = [name for name in names if name in known and not secrets.covers(name)]

    def store(self, visit: Visit, *, from_file: bool) -> StoredCampaign:
        """Do what the form says."""
        storage, now, arrival = visit.app.storage, visit.request.now, self.arrival
        if self.action in ("here", "there"):
            ticks = self.form.at(self.action)
            keys = {line.key for line in self.lines if ticks.ticked(line.key, line.ticked)}
            return arrivals.reconcile(storage, arrival, keys, now, ours=self.action == "here")
        if from_file:  # so the file is an up-to-date backup
            note_backup(arrival.campaign, now)
        if self.action == "update":
            return arrivals.update(storage, arrival, now)
        word = "imported" if self.found.losses is None else "recovered"
        return arrivals.add(storage, arrival, word)


def _cards(visit: Visit, contents: BackupContents) -> list[Card]:
    """A card for each campaign. A recovered one may lack entries, so it can only be added."""
    cards: list[Card] = []
    paired = arrivals.arrivals(visit.app.storage, contents.campaigns)
    for found, arrival in zip(contents.importable, paired, strict=True):
        whole = found.losses is None
        form = visit.fields(str(len(cards)))
        cards.append(Card(found, arrival if whole else Arrival(found.campaign), form))
    return cards


def _compared_with(cards: list[Card]) -> str:
    """The points that our copies had reached when the preview was drawn."""
    return " ".join(card.arrival.here.campaign.line.point for card in cards if card.arrival.here)


@routes.get("/backup/import")
def import_form(visit: Visit) -> Screen:
    return Screen("backup/import.html", "Import a backup")


@routes.post("/backup/import")
def read(visit: Visit) -> Go:
    with blaming_the_upload(visit):
        visit.app.previews.backup = read_backup(uploaded(visit))
    return Go("/backup/preview")


@routes.get("/backup/preview")
def preview(visit: Visit) -> Screen | Go:
    if (contents := visit.app.previews.backup) is None:
        return Go("/backup/import")
    cards = _cards(visit, contents)
    taken = {one.name.casefold() for one in visit.app.storage.summaries() if not one.deleted}
    values = {"contents": contents, "cards": cards, "taken": taken, "at": _compared_with(cards)}
    title = "Import these?" if cards[1:] else "Import this?"
    return Screen("backup/preview.html", title, values, about=id(contents))


@routes.post("/backup/preview")
def confirm(visit: Visit) -> Go:
    contents = still_open(visit.app.previews.backup)
    cards = _cards(visit, contents)
    if visit.form.value("at") != _compared_with(cards):
        raise Refused("The copy here has changed meanwhile, so nothing was done. Look again.")
    if any(card.arrival.relation == "parted" and not card.action for card in cards):
        raise Refused("Choose whose play stands.")
    if not (chosen := [card for card in cards if card.action]):
        raise Refused("Tick at least one campaign.")
    visit.app.close()  # it may be the one that is replaced
    stored = [card.store(visit, from_file=contents.from_file) for card in chosen]
    visit.app.previews.backup = None
    replaced = any(card.action != "add" for card in chosen)
    said = "Updated. The copy that it replaces is under All campaigns." if replaced else "Imported."
    return Go(f"/c/{stored[0].id}" if len(stored) == 1 else "/", said)
