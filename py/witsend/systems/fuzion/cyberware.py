"""What implants cost the mind, before play and between game sessions."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from witsend.base.typed import Whole
from witsend.engine.book import Book
from witsend.engine.contract import Action
from witsend.engine.play import Play
from witsend.systems.fuzion.mind import (
    MOST_POINTS,
    Fuzion,
    Points,
    add_temporary,
    breaking_point,
    converted,
    plus,
)


def _starting(mind: Fuzion, book: Book) -> tuple[int, int]:
    """The Permanent Insanity and Stress that starting cyberware brings."""
    points = converted(mind.humanity_loss // book.numbers["starting_cyberware"], book)
    return points, points if mind.recent_implants else 0


def fit_starting(mind: Fuzion, play: Play, before: Fuzion | None = None) -> None:
    """Charge for starting cyberware, less what was charged `before` a correction."""
    permanent, stress = _starting(mind, play.book)
    paid = _starting(before, play.book) if before else (0, 0)
    if (permanent, stress) == paid:
        return
    mind.permanent = plus(mind.permanent, permanent - paid[0])
    mind.stress = plus(mind.stress, stress - paid[1])
    mind.converted_stress = stress
    play.say(
        f"Starting cyberware: {mind.humanity_loss} Humanity Loss "
        f"÷ {play.book.numbers['starting_cyberware']}, then ÷ {play.book.options.dial} "
        f"(the Insanity Dial), is {permanent} Permanent Insanity"
        + (", and as much Stress for the first game session." if stress else ".")
    )


class Implant(Action):
    """New cyberware between game sessions."""

    title: ClassVar[str] = "New cyberware"
    moment: ClassVar[Literal["closed"]] = "closed"
    humanity_loss: Annotated[Whole, Field(ge=1, le=MOST_POINTS)] = Field(title="Humanity Loss")
    counselling: Points = 0

    def apply(self, mind: Fuzion, play: Play) -> None:
        """Humanity Loss becomes Temporary Insanity, one for one."""
        points = max(0, self.humanity_loss - self.counselling)
        add_temporary(mind, points)
        eased = f", less {self.counselling} for counselling," if self.counselling else ""
        play.say(
            f"{self.humanity_loss} Humanity Loss{eased} is {points} Temporary Insanity, making "
            f"{mind.temporary} against a Breaking Point of {breaking_point(mind, play.book)}.",
            "bad" if points else "good",
        )
        play.outcome("Less human" if points else "Takes it well")
