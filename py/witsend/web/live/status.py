"""What the page has said of the live table's connection. None of it is stored."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

Link = Literal["connecting", "connected", "lost", "refused", "elsewhere"]


class Connections(NamedTuple):
    """Who is in touch with one campaign's table."""

    campaign: str = ""
    link: Link = "connecting"  # to the relay; "elsewhere" while another tab hosts
    # By seat's topic, each phone's version: -1 if it is older than this app's, 1 if newer.
    phones: Mapping[str, Sequence[int]] = {}
    address: str = ""  # of the site for phones, where that is not the GM's own


class LiveStatus:
    """The live table, between requests."""

    def __init__(self) -> None:
        self.site_relay = ""
        self.connections = Connections()
        self._answered = ("", range(0))  # a campaign, and revisions that differ only by answers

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
