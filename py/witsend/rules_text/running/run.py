"""What a game's steps share while they run for one character."""

from typing import Any

from witsend.base.errors import Refused
from witsend.engine.mind import Mind
from witsend.engine.play import Play
from witsend.engine.tables import Row
from witsend.rules_text.limits import MOST_STEPS
from witsend.rules_text.tree import Name


class Stuck(Exception):
    """A step cannot go on, as when it divides by 0. It becomes a refusal that names the line."""

    def on_line(self, line: int) -> Refused:
        """The refusal of the whole event."""
        return Refused(f"Line {line} of the game's rules {self}, so nothing was changed.")


class Run:
    """One check, action or other block, with all that it sets off."""

    def __init__(self, mind: Mind, play: Play) -> None:
        self.mind, self.play = mind, play
        self.scores: dict[str, int] = mind.__dict__
        self.own: dict[str, Any] = {}  # the running block's results, and the horror's fields
        self.row: Row | None = None  # the table's row whose steps are running
        self.depth = 0
        self.limit = play.work + MOST_STEPS
        self.worsening: tuple[Name, ...] = ()  # the meters whose `when` is running
        self.repeating: str | None = None  # in an `every`, how its running totals begin
        self.held: bool | None = None  # by the first test in the check's own steps
        self.met_in_secret = False  # so the game's words might give an earlier check away
        self.counted: dict[str, tuple[int, int]] = {}  # counters' moves that are yet to be told
        self.harmed = False
        self.told_result = ""  # the last named roll, such as "Cost: 4.", which a question repeats
        self.told_row = ""  # the name of the last row that was rolled or looked up
