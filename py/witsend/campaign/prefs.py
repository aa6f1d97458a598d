"""How the GM likes to run a campaign, and any check left half done. Undo leaves these alone."""

from typing import Annotated

from pydantic import Field

from witsend.base.model import Frozen
from witsend.base.typed import Id
from witsend.campaign.events import Event
from witsend.campaign.horror import Horror

MOST_RECENT = 6
Moment = Annotated[int, Field(ge=0, le=10**11)]  # real time, in seconds since 1970


class Pending(Frozen):
    """An event that waits for an answer, with every answer so far."""

    event: Event
    picking: bool = False  # the GM wants to pick table rows, even with the app's dice
    horror: Horror | None = None  # to list as recent once it has happened
    answers: dict[str, dict[str, list[str]]] = {}


class Prefs(Frozen):
    """One campaign's settings."""

    real_dice: bool = False
    own_dice: dict[Id, bool] = {}  # characters who differ from the campaign's switch
    show_odds: bool = True
    recent: tuple[Horror, ...] = Field((), max_length=MOST_RECENT)
    pending: Pending | None = None
    backed_up: Moment | None = None

    def rolls_real_dice(self, who: str) -> bool:
        """Whether this character's dice are thrown at the table."""
        return self.own_dice.get(who, self.real_dice)

    def remembering(self, horror: Horror) -> "Prefs":
        """With this horror first among the recent ones."""
        others = [
            old
            for old in self.recent
            if old.name != horror.name or (not old.name and old.checks != horror.checks)
        ]
        return self.but(recent=(horror, *others)[:MOST_RECENT])
