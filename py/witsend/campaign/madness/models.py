"""A past scar, and the beginning that it is matched with."""

from datetime import date
from typing import NamedTuple

from witsend.campaign.journal.entry import ConditionChange, with_detail
from witsend.engine.clock import DAY, story_date, written_date


class When(NamedTuple):
    """A moment of the story."""

    clock: int
    session: int

    def day(self, first_day: date | None) -> str:
        """`Day 3`, or `14 March 1926` by the story's date."""
        today = story_date(self.clock, first_day)
        return written_date(today) if today else f"Day {self.clock // DAY + 1:,}"


class Scar(NamedTuple):
    """A lasting condition that has ended."""

    condition: ConditionChange  # as it was when it ended
    began: When | None  # unless the journal does not say
    ended: When
    cause_unknown: bool = False  # save format 1 did not record it, so it may be a secret

    @property
    def name(self) -> str:
        """The GM's name for it, with what it was."""
        return with_detail(self.condition.name, self.condition.detail)

    def dates(self, first_day: date | None) -> str:
        """`Day 1 to Day 64, sessions 1 to 3`."""
        began, ended = self.began or self.ended, self.ended
        days = " to ".join(dict.fromkeys((began.day(first_day), ended.day(first_day))))
        sessions = f"session {ended.session}"
        if began.session != ended.session:
            sessions = f"sessions {began.session} to {ended.session}"
        return f"{'' if self.began else 'Until '}{days}, {sessions}"


class Onset(NamedTuple):
    """The beginning of a condition that is still on the sheet."""

    condition: ConditionChange
    when: When | None
    by_hand: bool
