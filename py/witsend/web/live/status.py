"""What the page has said of the live table's connection. None of it is stored."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from witsend.campaign.live.model import LiveTable

if TYPE_CHECKING:
    from witsend.players.joining import Wish

Link = Literal["connecting", "connected", "lost", "refused", "blocked", "otherTab"]
# "behind": players have seen play that this copy lacks. "elsewhere": another device has the table.
Role = Literal["waiting", "hosting", "behind", "elsewhere"]

_TROUBLE = {
    "lost": "The relay cannot be reached, so the phones are not being updated. They will catch up.",
    "refused": "The relay refuses this user and password. Close the table to change them.",
    "blocked": "The relay will not pass on this table’s messages. Close the table to change it.",
}


class Asker(NamedTuple):
    """A phone that waits for the GM to let it in."""

    id: str
    number: int  # also on their phone
    name: str  # of the character
    wish: "Wish"
    inputs: Sequence[str]  # of a new character, in words


class Connections(NamedTuple):
    """Who is in touch with one campaign's table. A seat is named by its character, or None."""

    campaign: str = ""
    link: Link = "connecting"  # to the relay
    role: Role = "waiting"
    address: str = ""  # of the site for phones, where that is not the GM's own
    # Each phone's version: -1 if it is older than this app's, 1 if newer.
    phones: Mapping[str | None, Sequence[int]] = {}
    ahead: Collection[str | None] = ()  # seats whose phones have seen play that this copy lacks
    strangers: bool = False  # a phone has come with a link that this copy does not have
    join_link: str = ""
    askers: Sequence[Asker] = ()

    @property
    def trouble(self) -> str:
        """Why the relay is out of reach, if it is."""
        return _TROUBLE.get(self.link, "")

    @property
    def needing_the_gm(self) -> object:
        """What players/notice.html shows on every screen."""
        return self.role == "behind", self.role == "elsewhere", set(self.ahead), len(self.askers)

    def is_there(self, who: str | None) -> bool:
        """Whether a phone on this seat is being kept up to date."""
        return self.role == "hosting" and 0 in self.phones.get(who, ()) and who not in self.ahead

    def presence(self, table: LiveTable) -> dict[str | None, bool]:
        """At an open table, whether each character who has a phone is there."""
        return {one.who: self.is_there(one.who) for one in table.seats if table.open and one.used}


class LiveStatus:
    """The live table, between requests."""

    def __init__(self) -> None:
        self.site_relay = ""
        self.connections = Connections()
        self.latest_elsewhere = 0  # when another copy last sent players anything, in ms
        self.verdicts: dict[str, dict[str, Any]] = {}  # the GM's, by asker, until they are sent
        self._answered = ("", range(0))  # a campaign, and revisions that differ only by answers

    def of(self, campaign_id: str) -> Connections:
        """Who is in touch with a campaign's table."""
        return self.connections if self.connections.campaign == campaign_id else Connections()

    def note_answers(self, campaign_id: str, before: int, after: int) -> None:
        """Record that answers from phones alone took a campaign from one revision to another."""
        known, revisions = self._answered
        goes_on = known == campaign_id and revisions.stop == before
        self._answered = (campaign_id, range(revisions.start if goes_on else before, after))

    def only_answers_since(self, campaign_id: str, shown: str, revision: int) -> bool:
        """Whether a screen drawn at the revision `shown` lacks nothing but answers from phones."""
        known, revisions = self._answered
        up_to_date = known == campaign_id and revisions.stop == revision
        return up_to_date and shown in map(str, revisions)
