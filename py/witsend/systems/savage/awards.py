"""What the GM gives and takes away: Humanity and Bennies."""

from typing import Annotated, ClassVar

from pydantic import Field

from witsend.base.errors import Refused
from witsend.base.typed import Name, Whole
from witsend.base.words import figure, signed
from witsend.engine.contract import Action
from witsend.engine.play import Play
from witsend.systems.savage.mind import MOST_BENNIES, MOST_HUMANITY, Survivor
from witsend.systems.savage.traits import spirit_modifiers

Change = Annotated[Whole, Field(ge=-99, le=99)]


class Humanity(Action):
    """Living by one's ethics raises Humanity, and neglecting them erodes it."""

    title: ClassVar[str] = "Humanity"
    change: Change
    reason: Name

    def apply(self, mind: Survivor, play: Play) -> None:
        """Change Humanity, and journal the reason."""
        old, (bonus, _) = mind.humanity, spirit_modifiers(mind, play.book)[0]
        mind.humanity = _changed("Humanity", old, self.change, -MOST_HUMANITY, MOST_HUMANITY)
        change = f"Humanity goes from {figure(old)} to {figure(mind.humanity)}"
        play.say(f"{change}: {play.quote(self.reason)}", "good" if self.change > 0 else "bad")
        if (now := spirit_modifiers(mind, play.book)[0][0]) != bonus:
            play.say(f"It now gives {signed(now) if now else 'nothing'} to Spirit rolls.")
        play.outcome("Humanity grows" if self.change > 0 else "Humanity erodes")


class Bennies(Action):
    """Award Bennies, or note those spent on something else."""

    title: ClassVar[str] = "Bennies"
    change: Change

    def apply(self, mind: Survivor, play: Play) -> None:
        """Change the number of Bennies, until the game session ends."""
        old = mind.bennies
        mind.bennies = _changed("Bennies", old, self.change, 0, MOST_BENNIES)
        play.say(f"Bennies go from {old} to {mind.bennies}.")


def _changed(what: str, old: int, change: int, least: int, most: int) -> int:
    if not change:
        raise Refused("Change: give a number above or below 0.", "change")
    if not least <= old + change <= most:
        stays = f"{what} must stay between {figure(least)} and {most}"
        raise Refused(f"Change: {stays}, and they have {figure(old)}.", "change")
    return old + change
