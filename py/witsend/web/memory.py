"""What the worker keeps between requests: storage, the open campaign, previews and a job."""

from collections.abc import Iterator, Mapping, MutableMapping

from witsend.storage.campaigns import CampaignStorage, StoredCampaign
from witsend.storage.store import Store
from witsend.web.live.status import LiveStatus
from witsend.web.previews import Previews
from witsend.web.settings import Settings

Job = Iterator[Mapping[str, str]]  # each short slice of work yields HTML by element id


class Memory:
    """All that the worker keeps between requests."""

    def __init__(self, items: MutableMapping[str, str]) -> None:
        self.previews = Previews()
        self.live = LiveStatus()
        self.reset(items)

    def reset(self, items: MutableMapping[str, str]) -> None:
        """Start again from what is stored, as when another tab has changed it."""
        self.store = Store(items)
        self.storage = CampaignStorage(self.store)
        self.settings = Settings.read(self.store)
        self._stored: StoredCampaign | None = None
        self.job: Job | None = None

    def open(self, campaign_id: str) -> StoredCampaign:
        """A campaign. One stays open, and is saved after every request."""
        if self._stored is None or self._stored.id != campaign_id:
            self.save()
            self._stored = self.storage.open(campaign_id)
        return self._stored

    def open_table(self) -> str:
        """The id of the open campaign, if its live table is open."""
        stored = self._stored
        hosted = stored and stored.deleted is None and stored.campaign.prefs.live.open
        return stored.id if stored and hosted else ""

    def erase(self, campaign_id: str) -> None:
        """Remove a campaign for good."""
        self._stored = None
        self.storage.erase(campaign_id)

    def configure(self, **changes: object) -> None:
        """Change this browser's settings."""
        self.settings = self.settings.revised(**changes)
        self.settings.write(self.store)

    def note_play(self, now: int) -> None:
        """Record when the open campaign was last played, if play has just added to its journal."""
        stored = self._stored
        last = stored.campaign.history.last if stored and stored.has_new_entries() else None
        # Preparing between sessions is not play, so "Previously…" is still offered after it.
        if stored and last and last.kind in ("check", "action", "time", "session"):
            stored.campaign.set_prefs(last_played=now)

    def save(self) -> None:
        """Store whatever has changed in the open campaign."""
        if self._stored:
            self.storage.save(self._stored)

    def close(self) -> None:
        """Forget the open campaign, without saving it."""
        self._stored = None
