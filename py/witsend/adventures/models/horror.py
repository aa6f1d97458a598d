"""A horror as it is stored: its name, and what its check takes in each game."""

from pydantic import Field

from witsend.base.model import Frozen
from witsend.base.typed import Given, Id, Label, Name, Notes, Text
from witsend.dice import LossFormula

MOST_HORRORS = 500


class Horror(Frozen):
    """A creature or event, with what its check takes in each system."""

    name: Label = ""
    checks: dict[Id, Given] = {}  # by system; checked when used, so start-up loads no extra rules
    loss: LossFormula | None = None  # as a scenario writes it: converted for games not in `checks`
    creature: bool = True  # and not a sight or an event, which a game may convert differently
    tag: Label = ""  # such as Violence: it is picked in any game whose check has that choice
    secret: bool = False
    public_name: Label = Field("", title="Public name")  # players get it while its name is secret
    line: Text = Field("", title="Line to read out")


class SavedHorror(Horror):
    """A horror that the GM has prepared."""

    id: Id
    name: Name
    notes: Notes = ""
