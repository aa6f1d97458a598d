"""Losing Sanity Points, and the three kinds of insanity that can follow."""

from witsend.base.words import counted, figure
from witsend.dice import Dice
from witsend.engine.conditions import afflict
from witsend.engine.play import Play, all_alike
from witsend.engine.tables import Row
from witsend.systems.palladium.mind import MOST, Investigator, breakdowns_borne

AFTER_BACKLASH = "once the Backlash ends"
LENGTH_ROLLS = {"temporary_insanity": "temporary_hours", "prolonged_insanity": "prolonged_weeks"}


def lose(mind: Investigator, points: int) -> None:
    """Lose points, and restart the hour of recovery."""
    if points:
        mind.points = max(-MOST, mind.points - points)
        mind.calm = 0


def lose_for_good(mind: Investigator, points: int) -> None:
    """Lower the base."""
    mind.lost_for_good = min(MOST, mind.lost_for_good + points)


def cross_thresholds(mind: Investigator, play: Play, before: int, lost: int) -> None:
    """Add each insanity whose threshold this one loss has crossed."""
    if before > 0 >= mind.points:
        temporary_insanity(mind, play, "Their Sanity Points are gone.")
    elif lost * 2 >= mind.me:
        temporary_insanity(mind, play, f"Shock: {lost} at once is half of M.E. {mind.me} or more.")
    if before >= -mind.me > mind.points:
        _break_down(mind, play)


def worst_loss(mind: Investigator, dice: Dice) -> int:
    """A loss that crosses every threshold, so that a larger one only costs more points."""
    if mind.points - dice.most < -MOST:
        return dice.most + 1  # points stop at their floor, so each loss must be followed
    return max(0, mind.points) + mind.me + 1


def temporary_insanity(mind: Investigator, play: Play, why: str) -> None:
    """Add a Temporary Insanity. Its hours start only when every Backlash has ended."""
    row, seconds = play.chain(_roll_temporary, later=all_alike)
    waiting = mind.has("backlash")
    afflict(
        mind,
        play,
        "temporary_insanity",
        f"{why} Temporary Insanity:",
        row,
        left=seconds,
        waiting=waiting,
        until=AFTER_BACKLASH if waiting else "",
    )


def take_hold(mind: Investigator, play: Play) -> None:
    """With no Backlash running, start the hours of any insanity that waits."""
    for condition in mind.conditions:
        if condition.waiting and not mind.has("backlash"):
            mind.amend(condition, waiting=False, until="")
            play.say(f"{play.name_of(condition)} takes hold.", "bad")


def prolonged_insanity(mind: Investigator, play: Play, why: str) -> None:
    """Add a Prolonged Insanity, which lasts weeks and costs a point for good."""
    row, seconds = play.chain(_roll_prolonged, later=all_alike)
    tag = row.effect or "rolled"  # one with no tag may have been added by hand
    afflict(
        mind, play, "prolonged_insanity", f"{why} Prolonged Insanity:", row, left=seconds, tag=tag
    )
    lower_base(mind, play)


def _break_down(mind: Investigator, play: Play) -> None:
    why = f"Sanity Points fall below {figure(-mind.me)}, their M.E. in the negative."
    if mind.breakdowns < breakdowns_borne(mind, play.book):
        mind.breakdowns += 1
        prolonged_insanity(mind, play, why)
        return
    earlier = counted(mind.breakdowns, "Prolonged Insanity", "Prolonged Insanities")
    afflict(mind, play, "permanent_insanity", f"{why} After {earlier}, this one stays:")
    lower_base(mind, play)


def lower_base(mind: Investigator, play: Play) -> None:
    """Take the point that a Prolonged or Permanent Insanity costs for good."""
    if points := play.book.numbers["lost_for_good"]:
        lose_for_good(mind, points)
        if play.narrating:
            play.say(f"Their base loses {counted(points, 'point')} for good.", "bad")


def _roll_temporary(play: Play) -> tuple[Row, int]:
    row = play.pick("temporary", "temporary", alike=all_alike)
    if row.effect == "psychosis":
        play.say(f"{row.name}: a second table gives its form.")
        row = play.pick("psychosis", "psychosis", alike=all_alike)
    return row, roll_length(play, "temporary_insanity")


def _roll_prolonged(play: Play) -> tuple[Row, int]:
    row = play.pick("prolonged", "prolonged", alike=all_alike)
    return row, roll_length(play, "prolonged_insanity")


def roll_length(play: Play, kind: str) -> int:
    """Roll how long an insanity of this kind lasts, in seconds."""
    row = play.book.rows("conditions")[kind]
    return play.duration(LENGTH_ROLLS[kind], row.duration or "", f"{row.name}: how long")
