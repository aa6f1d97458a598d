"""What has been read and shown to the GM, and waits for them to confirm it."""

from typing import TYPE_CHECKING, NamedTuple, TypeVar

from witsend.base.errors import Refused

if TYPE_CHECKING:  # start-up loads none of these
    from witsend.sharing.handoff import Handoff
    from witsend.sharing.packs import Pack
    from witsend.storage.backups import BackupContents

Previewed = TypeVar("Previewed")


class Offer(NamedTuple):
    """A campaign that this device offers to another."""

    campaign_id: str
    code: str
    ends: int  # real time
    used: bool = False


class Previews:
    """One preview for each feature, so that opening one never closes another."""

    def __init__(self) -> None:
        self.backup: BackupContents | None = None
        self.offer: Offer | None = None
        self.pack: Pack | None = None
        self.handoff: Handoff | None = None
        self.link_refusal = ""  # why the hand-off link that was just opened could not be read
        self._held_link = ""

    @property
    def waiting(self) -> bool:
        """Whether an import waits to be confirmed. A new worker would not have it."""
        return any((self.backup, self.pack, self.handoff))

    def hold_link(self, url: str) -> str:
        """Keep a hand-off link that was opened under the player screen. Returns what to say."""
        if not (url.startswith("/handoff/") and url.removeprefix("/handoff/")[:1].isdigit()):
            return ""
        self._held_link = url
        return "That link will open when the GM leaves the player screen."

    def take_link(self) -> str:
        """The address of the link that was held, once."""
        url, self._held_link = self._held_link, ""
        return url


def still_open(preview: Previewed | None) -> Previewed:
    """The preview that is being confirmed, or a refusal if a reload has closed it."""
    if preview is None:
        raise Refused("That preview is no longer open. Choose the file or paste it again.")
    return preview
