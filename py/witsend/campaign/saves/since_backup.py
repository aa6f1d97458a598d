"""How much has happened in a campaign since its last backup."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from witsend.campaign.core import CampaignCore

_MANY_SESSIONS = 2
_MANY_EVENTS = 150


class SinceBackup(NamedTuple):
    """Finished game sessions and journal entries that no backup holds."""

    sessions: int
    events: int

    @classmethod
    def between(cls, backed_up_to: Sequence[int] | None, session: int, entries: int) -> Self:
        """From the session and the entries that the last backup had, to those of today."""
        session_then, entries_then = backed_up_to or (1, 0)
        return cls(max(0, session - session_then), max(0, entries - entries_then))

    @property
    def is_much(self) -> bool:
        """Whether it is enough to remind the GM unasked."""
        return self.sessions >= _MANY_SESSIONS or self.events >= _MANY_EVENTS


def since_backup(campaign: CampaignCore) -> SinceBackup:
    """What has happened since the last backup, or since the start if there is none."""
    now = campaign.state.session, len(campaign.history)
    return SinceBackup.between(campaign.prefs.backed_up_to, *now)


def note_backup(campaign: CampaignCore, now: int) -> None:
    """Record that a backup holds the campaign as it is now."""
    campaign.set_prefs(backed_up=now, backed_up_to=(campaign.state.session, len(campaign.history)))
