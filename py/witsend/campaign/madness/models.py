"""A past scar, and the beginning that it is matched with."""

from datetime import date
from typing import NamedTuple

from witsend.campaign.journal.entry import ConditionChange, with_detail
from witsend.campaign.story.timestamps import day_of


class When(NamedTuple):
    """A moment of the story."""

    clock: int
    session: int
    shift: int = 0  # of the story's date at the time

    def day(self, first_day: date | None) -> str:
        """`Day 3`, or `14 March 1926` by the story's date."""
        return day_of(self.clock, first_day, self.shift)


class Scar(NamedTuple):
    """A lasting condition that has ended."""

    condition: ConditionChange  # as it was when it ended
    began: When | None  # unless the journal does not say
    ended: When
    cause_unknown: bool = False  # the journal does not say, so it may be a secret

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
