"""Getting Sanity Points back: to 1 once no Backlash is running, then hour by hour."""

from witsend.dice import D20
from witsend.engine.book import Book
from witsend.engine.clock import HOUR
from witsend.engine.play import Play, itself
from witsend.engine.recovery import Recovery
from witsend.systems.palladium.mind import Investigator, base, highest_pass, me_bonus


def come_round(mind: Investigator, play: Play) -> None:
    """With no Backlash running, spent Sanity Points return to 1."""
    if mind.points < 1 and not mind.has("backlash"):
        mind.points = 1
        play.say("The worst is over: Sanity Points return to 1.", "good")


def hourly(mind: Investigator, book: Book) -> Recovery:
    """Each full hour since the last loss, a passed check restores 1 + the M.E. bonus."""
    brings = "A recovery check" if mind.points < base(mind, book) else ""
    return Recovery("calm", HOUR, _recover, brings)


def _recover(mind: Investigator, hours: int, play: Play) -> None:
    full, gain = base(mind, play.book), play.book.numbers["recovery"] + me_bonus(mind, play.book)
    # A house rule can make the checks worthless, and a forecast need not then roll years of them.
    if 0 < mind.points < full and (gain or play.narrating):
        mind.points = play.chain(_hourly_checks, hours, mind.points, full, gain, later=itself)


def _hourly_checks(play: Play, hours: int, before: int, full: int, gain: int) -> int:
    """The Sanity Points after so many hours."""
    points, needed = before, highest_pass(before, play.book)
    rolls = passes = 0
    while rolls < hours and 0 < points < full:
        rolls += 1
        if play.roll("recovery", D20, "An hour's recovery") <= needed:
            passes += 1
            points = min(full, points + gain)
            needed = highest_pass(points, play.book)
    play.tally(
        "Hourly recovery checks passed: {passes} of {rolls}. Sanity Points restored: {points}.",
        passes=passes,
        rolls=rolls,
        points=points - before,
    )
    return points
