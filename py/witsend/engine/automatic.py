"""A loss with equal halves, such as `1/1`. It is taken with no check, and no habituation."""

from collections.abc import Mapping

from pydantic import Field

from witsend.dice import Dice, Formula, Loss
from witsend.engine.book import Book
from witsend.engine.contract import Action, HorrorCheck, system_of
from witsend.engine.conversion import twice_average
from witsend.engine.mind import Mind
from witsend.engine.play import Play

FIELD = "automatic_loss"
ROLL = "loss"
_TABLE = "automatic"
_SCENARIO_POINTS = 4  # scenario points to one of a game's own, if it has no table and no losses


class AutomaticLoss(HorrorCheck):
    """Takes the place of any game's check, with an amount in that game's own unit."""

    automatic_loss: Formula = Field(title="Automatic loss")

    def brief(self, book: Book) -> str:
        """Such as `1d4, automatic`."""
        return f"{self.automatic_loss}, automatic"

    def stated_loss(self, book: Book) -> str:
        """The amount as a scenario would write it."""
        if _TABLE not in book.game.tables:
            return f"{self.automatic_loss}/{self.automatic_loss}"
        amount, rows = Dice.parse(self.automatic_loss), book.rows(_TABLE).values()
        return min(rows, key=lambda row: _apart(Dice.parse(row.dice or "0"), amount)).loss or "0"

    def apply(self, mind: Mind, play: Play) -> None:
        """Take the amount, as the game takes any loss outside a check."""
        points = max(0, play.roll(ROLL, Dice.parse(self.automatic_loss), "Automatic loss"))
        play.say(f"There is no check: the loss is {points}.")
        system_of(play.book).take(mind, points, play)


def check_or_automatic_loss(model: type[Action], given: Mapping[str, object], book: Book) -> Action:
    """Read the input as the game's check, or as an `AutomaticLoss` if it needs no roll."""
    if FIELD in given and FIELD not in model.model_fields:
        return AutomaticLoss.parse({"source": given.get("source", ""), FIELD: given[FIELD]})
    check = model.parse(given)
    assert isinstance(check, HorrorCheck)
    # A game that is written as text states no loss, so its own steps take whatever is typed.
    stated = (given.get("loss") or given.get("situation")) and check.stated_loss(book)
    if stated and is_automatic(loss := Loss.parse(str(stated))):
        return AutomaticLoss(source=check.cause(book), automatic_loss=str(loss.failed))
    return check


def is_automatic(loss: Loss) -> bool:
    """Whether a pass and a failure cost the same. `0/0` is still a check, which can be failed."""
    return loss.passed == loss.failed and loss.failed.most > 0


def automatic_amount(loss: Loss, book: Book) -> str:
    """What a scenario's automatic loss costs in a game."""
    if _TABLE in book.game.tables:
        rows = book.rows(_TABLE).values()
        nearest = min(rows, key=lambda row: _apart(Loss.parse(row.loss or "0").failed, loss.failed))
        return nearest.dice or "0"
    if str(loss) in system_of(book).from_loss(loss, book).values():
        return str(loss.failed)  # the game takes losses as they are written
    return str(max(1, twice_average(loss.failed) // (2 * _SCENARIO_POINTS)))


def _apart(one: Dice, other: Dice) -> int:
    return abs(twice_average(one) - twice_average(other))
