"""Getting used to a horror: which checks count as meetings, and what earlier ones soften."""

from witsend.dice import Loss
from witsend.engine.clock import MINUTE
from witsend.engine.conditions import habituate
from witsend.engine.mind import Habit
from witsend.engine.play import Play
from witsend.systems.traveller.mind import Traveller


def is_worse(loss: Loss, habit: Habit | None) -> bool:
    """Whether a failure can cost more than in any earlier meeting with the source."""
    return habit is not None and habit.worst is not None and loss.failed.most > habit.worst


def count_meeting(mind: Traveller, play: Play, loss: Loss, earlier: int) -> None:
    """Count a check that `earlier` meetings soften, unless the last of them is still going on."""
    old = mind.habit(play.cause) if earlier else None
    going_on = old.meeting_left if old else 0
    worst = max(0, loss.failed.most, (old and old.worst) or 0)
    left = going_on or play.book.numbers["meeting_length"] * MINUTE
    habituate(mind, play, earlier if going_on else earlier + 1)
    *others, habit = mind.habits  # it has just been put last
    mind.habits = (*others, habit.but(worst=worst, meeting_left=left))


def run_down_meetings(mind: Traveller, seconds: int) -> None:
    """Let time pass for the meetings that are going on."""
    mind.habits = tuple(
        [
            habit.but(meeting_left=max(0, left - seconds))
            if (left := habit.meeting_left)
            else habit
            for habit in mind.habits
        ]
    )


def end_meetings(mind: Traveller) -> None:
    """Make the next check against any source a new meeting."""
    run_down_meetings(mind, max([0, *[habit.meeting_left for habit in mind.habits]]))
