"""Getting Sanity Points back: to 1 after the worst is over, then hour by hour."""

from witsend.dice import D20
from witsend.engine.clock import HOUR
from witsend.engine.play import Play
from witsend.systems.palladium.mind import Investigator, base, highest_pass, me_bonus


def come_round(mind: Investigator, play: Play) -> None:
    """With no Backlash running, spent Sanity Points return to 1."""
    if mind.points < 1 and not mind.has("backlash"):
        mind.points = 1
        play.say("The worst is over: Sanity Points return to 1.", "good")


def recover(mind: Investigator, seconds: int, play: Play) -> None:
    """Each full hour since the last loss, a passed check restores 1 + the M.E. bonus."""
    hours, mind.calm = divmod(mind.calm + seconds, HOUR)
    book = play.book
    points, full = mind.points, base(mind, book)
    gain = book.numbers["recovery"] + me_bonus(mind, book)
    rolls = passes = 0
    while rolls < hours and 0 < points < full:
        rolls += 1
        if play.roll("recovery", D20, "An hour's recovery") <= highest_pass(points, book):
            passes += 1
            points = min(full, points + gain)
    if rolls:
        play.tally(
            "Hourly recovery checks passed: {passes} of {rolls}. Sanity Points restored: {points}.",
            passes=passes,
            rolls=rolls,
            points=points - mind.points,
        )
        mind.points = points
