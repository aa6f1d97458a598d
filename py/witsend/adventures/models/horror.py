"""A horror as it is stored: its name, and what its check takes in each game."""

from typing import NamedTuple

from pydantic import Field

from witsend.base.model import Frozen
from witsend.base.typed import Given, Id, Label, Name, Notes, Text, Whispered
from witsend.dice import LossFormula

MOST_HORRORS = 500
MOST_PREPARED = 10


class PreparedWhisper(NamedTuple):
    """A line that the GM can send from the result of a check."""

    text: Whispered
    to: Label = ""  # a character's id. With none, it is for whoever fails.


class Horror(Frozen):
    """A creature or event, with what its check takes in each system."""

    name: Label = ""
    checks: dict[Id, Given] = {}  # by system; checked when used, so start-up loads no extra rules
    loss: LossFormula | None = None  # as a scenario writes it: converted for games not in `checks`
    creature: bool = True  # and not a sight or an event, which a game may convert differently
    tag: Label = ""  # such as Violence: it is picked in any game whose check has that choice
    secret: bool = False  # of a recent one: it was met in a secret check
    public_name: Label = Field("", title="Public name")  # players get it while its name is secret
    line: Text = Field("", title="Line to read out")


class SavedHorror(Horror):
    """A horror that the GM has prepared."""

    id: Id
    name: Name
    notes: Notes = ""
    whispers: tuple[PreparedWhisper, ...] = Field((), max_length=MOST_PREPARED)

    def as_met(self) -> "SavedHorror":
        """The horror for a check, which has no public name once its own is known."""
        return self if self.secret else self.but(public_name="")
