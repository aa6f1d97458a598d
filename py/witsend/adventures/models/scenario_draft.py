"""A pasted scenario while the GM looks it over. It is kept in the prefs, to outlast a reload."""

from pydantic import Field

from witsend.adventures.models.horror import Horror
from witsend.base.model import Frozen
from witsend.base.typed import Label, Text

MOST_DRAFTED = 200


class DraftHorror(Horror):
    """A horror that was found in the text."""

    sentence: Text = ""
    chosen: bool = True


class ScenarioDraft(Frozen):
    """All that saving will make."""

    name: Label = Field("", title="Name of the adventure")
    horrors: tuple[DraftHorror, ...] = Field((), max_length=MOST_DRAFTED)
    as_adventure: bool = True
    secret: bool = True  # a scenario's names for its horrors are spoilers
