"""The two quick recoveries, each once a day: a Second Wind, and another's intervention."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from witsend.base.errors import Refused
from witsend.base.typed import AnyCase, Label, Name
from witsend.base.words import figure
from witsend.dice import Dice, Formula, or_more
from witsend.engine.book import Book
from witsend.engine.clock import DAY, span
from witsend.engine.contract import Action
from witsend.engine.play import Play, Roll
from witsend.systems.cortex.difficulty import Difficulty, described, target
from witsend.systems.cortex.mind import Cortex, faces, heal


class Recovery(Action):
    """The base of both: one roll of Willpower or Intelligence, by default the larger."""

    using: Annotated[Literal["willpower", "intelligence"], AnyCase] | None = None

    def _roll(self, mind: Cortex, play: Play) -> tuple[str, int]:
        larger = "willpower" if mind.willpower >= mind.intelligence else "intelligence"
        attribute = self.using or larger
        dice = Dice(faces(getattr(mind, attribute)))
        return mind.label(attribute), play.roll("second_wind", dice, "Second Wind")


def _until_midnight(play: Play) -> int:
    return DAY - play.now % DAY


def no_second_wind(mind: Cortex) -> str:
    """Why a Second Wind cannot be taken now, if it cannot."""
    if mind.npc:
        return "An NPC has no Second Wind, but can be helped by an intervention."
    if mind.has("catatonic"):
        return "The catatonic take no Second Wind, but can be helped by an intervention."
    if mind.has("sedated"):
        return "There is no Second Wind under a sedative."
    if mind.second_wind_in:
        return f"Today's Second Wind is spent. The next is in {span(mind.second_wind_in)}."
    return ""


def no_intervention(mind: Cortex) -> str:
    """Why no one can intervene now, if they cannot."""
    if mind.has("sedated"):
        return "No intervention reaches them under a sedative."
    if mind.intervention_in:
        return f"Today's intervention has been tried. The next is in {span(mind.intervention_in)}."
    return ""


class SecondWind(Recovery):
    """Shake off some Stress."""

    title: ClassVar[str] = "Second Wind"

    @classmethod
    def available(cls, mind: Cortex, book: Book) -> bool:
        """While it is allowed, and would help."""
        return mind.stress > 0 and not no_second_wind(mind)

    def apply(self, mind: Cortex, play: Play) -> None:
        """Roll, and take the result off Stress."""
        if reason := no_second_wind(mind):
            raise Refused(reason)
        mind.second_wind_in = _until_midnight(play)
        attribute, roll = self._roll(mind, play)
        shed, _ = heal(mind, roll, 0)
        play.say(f"{attribute} {roll} sheds {shed} Stress, leaving {mind.stress}.", "good")
        play.outcome("Catches their breath")


class Intervene(Recovery):
    """Another character ministers to, rallies or counsels this one, alone or in a group."""

    title: ClassVar[str] = "Intervention"
    for_group: ClassVar[bool] = True
    method: Name = "skill"
    helper: Label = ""
    dice: Formula | None = Field(None, title="Helper's dice")
    difficulty: Difficulty | None = None
    outcome: Annotated[Literal["success", "failure"], AnyCase] | None = None  # in place of a roll

    @classmethod
    def available(cls, mind: Cortex, book: Book) -> bool:
        """While it is allowed, and would help."""
        return mind.stress + mind.trauma > 0 and not no_intervention(mind)

    def apply(self, mind: Cortex, play: Play) -> None:
        """A success gives a free Second Wind, which comes off both tracks."""
        if reason := no_intervention(mind):
            raise Refused(reason)
        mind.intervention_in = _until_midnight(play)
        if not self._succeeds(play):
            play.outcome("Not reached")
            return
        attribute, roll = self._roll(mind, play)
        stress, trauma = heal(mind, roll, roll)
        play.say(f"{attribute} {roll} takes off {stress} Stress and {trauma} Trauma.", "good")
        play.outcome("Helped")

    def shared_roll(self) -> Roll | None:
        """The helper's: one speech succeeds or fails for all who hear it."""
        if self.outcome or self.dice is None:
            return None
        return Roll("intervention", Dice.parse(self.dice), "The helper's roll")

    def _succeeds(self, play: Play) -> bool:
        method = play.book.row("interventions", self.method, "method").name
        attempt = f"{method}, from {play.quote(self.helper)}" if self.helper else method
        if self.outcome:
            passed, how = self.outcome == "success", ""
        elif (helpers := self.shared_roll()) is None:
            raise Refused("Give the helper's dice, such as d8+d6, or the outcome.", "dice")
        elif self.difficulty is None:
            raise Refused("Give the helper's difficulty, or the outcome.", "difficulty")
        else:
            needed = target(self.difficulty, play.book)
            play.announce(helpers, target=or_more(needed - helpers.dice.plus))
            roll = play.roll(*helpers, lambda n: n >= needed)
            passed = roll >= needed
            how = f"{figure(roll)} against {described(self.difficulty, play.book)}, "
        play.say(
            f"{attempt}: {how}{'passed' if passed else 'failed'}.", "good" if passed else "bad"
        )
        return passed
