"""Taking Temporary Insanity, and keeping the horrors that a Derangement is put down to."""

from operator import attrgetter
from typing import Unpack

from witsend.base.typed import folded
from witsend.engine.conditions import Details, afflict
from witsend.engine.play import Play
from witsend.engine.tables import Row
from witsend.systems.fuzion.mind import (
    MOST_SHOCKS,
    Fuzion,
    Shock,
    add_temporary,
    breaking_point,
    broken,
)


def take_insanity(mind: Fuzion, play: Play, points: int) -> str:
    """Add to Temporary Insanity, and say in a few words what it came to."""
    add_temporary(mind, points)
    owed = broken(mind, play.book)
    if play.narrating:
        play.say(
            f"That is {points} Temporary Insanity, making {mind.temporary} "
            f"against a Breaking Point of {breaking_point(mind, play.book)}."
        )
        if owed:
            play.say("They must take a Derangement before the game session ends.", "bad")
    return "Past the Breaking Point" if owed else "Badly shaken"


def remember(mind: Fuzion, play: Play, points: int) -> None:
    """Keep this event's horror until the game session ends, if it is named or secret."""
    if not (play.narrating and (play.cause or play.secret)):
        return
    same = [one for one in mind.worst if folded(one.cause) == folded(play.cause)]
    if any(one.points >= points and one.secret >= play.secret for one in same):
        return
    shocks = [
        *mind.worst,
        Shock(id=mind.next_id(), cause=play.cause, secret=play.secret, points=points),
    ]
    if len(shocks) > MOST_SHOCKS:
        shocks.remove(min(shocks, key=attrgetter("secret", "points")))
    mind.worst = tuple(shocks)


def scar(
    mind: Fuzion,
    play: Play,
    kind: str,
    why: str,
    row: Row | None = None,
    **details: Unpack[Details],
) -> None:
    """Add a condition, and put it down to the horror that cost the most this game session.

    The GM's own words might describe any horror of the session, so a secret one comes first.
    """
    condition = afflict(mind, play, kind, why, row, **details)
    secrets = {folded(one.cause): one.cause for one in mind.worst if one.secret}
    if condition.printed and secrets:
        # With several, no cause is named: revealing one must not give away the others.
        cause = secrets.popitem()[1] if len(secrets) == 1 else ""
        mind.amend(condition, cause=cause, secret=True)
    elif harmful := [one for one in mind.worst if one.points]:
        worst = max(harmful, key=attrgetter("points"))
        mind.amend(condition, cause=worst.cause, secret=worst.secret or play.secret)
