"""One thing that a player did from their phone, shown to the GM until they dismiss it."""

from typing import Any

from witsend.base.model import Frozen
from witsend.base.typed import Id, Label, Text
from witsend.engine.mind import Count


class Announcement(Frozen):
    """Something that a player did. Its `kind` decides its buttons, and how it is taken back."""

    id: Id
    kind: Id
    text: Text
    who: Id | None = None  # the character, unless the player is not to be named
    urgent: bool = False  # it is listed first, and stands out
    seed: Label = ""  # of the event that the player began or changed
    entry: Count = 0  # the number of the journal entry that it led to, once there is one
    about: dict[str, Any] = {}  # whatever else its kind needs, as JSON
