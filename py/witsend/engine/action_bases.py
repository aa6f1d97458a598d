"""The bases of actions on one condition, and on one source's habituation."""

from pydantic import Field

from witsend.base.errors import Refused
from witsend.base.typed import Name
from witsend.engine.book import Book
from witsend.engine.conditions import find
from witsend.engine.contract import Action, system_of
from witsend.engine.mind import Condition, Habit, Mind


class OnCondition(Action):
    """The base of any action on one condition, given by its id or its kind."""

    condition: int | Name

    def concerns(self, mind: Mind) -> Condition:
        """The condition itself."""
        return find(mind, self.condition)


class OnHabit(Action):
    """The base of any action on one source's habituation."""

    source: Name = Field(title="Name of the horror")

    def cause(self, book: Book) -> str:
        """The source itself."""
        if not system_of(book).habit_unit:
            raise Refused("No one grows used to a horror in this game.", "source")
        return self.source

    def concerns(self, mind: Mind) -> Habit | None:
        """The habit, if there is one yet."""
        return mind.habit(self.source)
