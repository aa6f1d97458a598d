"""A pasted scenario while the GM looks it over. It is kept in the prefs, to outlast a reload."""

from pydantic import Field

from witsend.adventures.models.horror import Horror
from witsend.base.model import Frozen
from witsend.base.typed import Label, Text
from witsend.dice import LossFormula
from witsend.engine.mind import Count

MOST_DRAFTED = 200


class DraftHorror(Horror):
    """A horror that was found in the text, or added to the list by hand."""

    sentence: Text = ""
    chosen: bool = True
    # Where the text gives no name: its first words, used if the GM gives none either.
    first_words: Label = ""
    previous: Text = ""  # the sentence before, whose words can also be tapped to name it
    readings: tuple[LossFormula, LossFormula] | None = None  # with a roll and without, if unclear
    place: Count = 0  # how far into the text it is, which orders the adventure


class ScenarioDraft(Frozen):
    """All that saving will make."""

    name: Label = Field("", title="Name of the adventure")
    horrors: tuple[DraftHorror, ...] = Field((), max_length=MOST_DRAFTED)
    # Sentences that mention Sanity and gave no loss, and how many more there were.
    unread: tuple[DraftHorror, ...] = Field((), max_length=MOST_DRAFTED)
    unlisted: Count = 0
    as_adventure: bool = True
    secret: bool = True  # a scenario's names for its horrors are spoilers
