"""The Backlash: what a failed Sanity check makes a character do, and what it leaves behind."""

from dataclasses import dataclass, field
from typing import NamedTuple

from witsend.base.errors import Refused
from witsend.dice import D100, Loss, or_more
from witsend.engine.book import Book
from witsend.engine.clock import MINUTE
from witsend.engine.conditions import afflict
from witsend.engine.mind import Condition
from witsend.engine.play import Play, Roll
from witsend.engine.tables import Row
from witsend.systems.palladium.effects import effect_of
from witsend.systems.palladium.insanity import prolonged_insanity
from witsend.systems.palladium.mind import Investigator, Waking

OUTLAST_SCENE = ("blindness", "heart")  # the effects of Backlashes that outlast a scene
AT_MOST = "at most"
UNTIL_SHAKEN = "at most, until someone steps in"


class Stakes(NamedTuple):
    """What a Backlash remembers of its check, for the rolls that can follow it."""

    loss: str
    listed: bool = False  # it was one of the listed situations

    def tag(self, effect: str) -> str:
        """A Backlash's tag, such as `faint@1/1d6` or `scream@0/1@list`."""
        return f"{effect}@{self.loss}{'@list' if self.listed else ''}"


@dataclass(frozen=True)
class Reaction:
    """A Backlash as rolled. To the odds, two differ only in whether they bring an insanity."""

    row: Row = field(compare=False)
    seconds: int | None = field(compare=False)
    unhinges: bool


def stakes_of(backlash: Condition) -> Stakes:
    """The stakes of the check behind a Backlash. One added by hand has no loss."""
    loss, _, listed = backlash.tag.partition("@")[2].partition("@")
    try:
        return Stakes(str(Loss.parse(loss)), bool(listed))
    except Refused:
        return Stakes("", bool(listed))


def open_length(book: Book) -> int:
    """How long a Backlash with no stated length can last."""
    return book.numbers["open_backlash"] * MINUTE


def suffer_backlash(
    mind: Investigator, play: Play, stakes: Stakes, *, waking: bool = False
) -> None:
    """Roll a Backlash, and add it to any that are running. On waking, it is another faint."""
    reaction = play.chain(_react, stakes.listed, waking, later=_what_lasts)
    row = reaction.row
    open_end = UNTIL_SHAKEN if row.effect == "scream" else AT_MOST
    afflict(
        mind,
        play,
        "backlash",
        "Backlash:",
        row,
        left=reaction.seconds or open_length(play.book),
        until="" if reaction.seconds else open_end,
        scene=row.effect not in OUTLAST_SCENE,
        tag=stakes.tag(row.effect),
    )
    play.outcome(row.name, held=False)
    if reaction.unhinges:
        prolonged_insanity(mind, play, "This does not count toward a Permanent Insanity.")


def _what_lasts(reaction: Reaction) -> object:
    row = reaction.row
    return (row.id, reaction.seconds) if row.effect in OUTLAST_SCENE else reaction.unhinges


def _react(play: Play, listed: bool, waking: bool) -> Reaction:
    faints = [row for row in play.book.rows("backlash").values() if row.effect == "faint"]
    if waking and faints:
        row = faints[0]
    else:
        row = play.pick("backlash", "backlash", alike=lambda row: row.effect == "regress")
    seconds = None
    if row.duration and not (listed and row.effect == "scream"):
        seconds = play.duration("backlash_duration", row.duration, f"{row.name}: how long")
    if row.effect != "regress":
        return Reaction(row, seconds, unhinges=False)
    play.say(f"{row.name} can leave a deeper mark.")
    chance = play.book.numbers["regress"]
    unhinges = not play.test(Roll("regress", D100, "Avoiding lasting harm"), or_more(chance + 1))
    play.say(
        f"On {chance} or less it brings a Prolonged Insanity: it does{'' if unhinges else ' not'}.",
        "bad" if unhinges else "good",
    )
    return Reaction(row, seconds, unhinges)


def aftermath(mind: Investigator, backlash: Condition, play: Play) -> None:
    """Follow up on a Backlash that has just ended."""
    effect = effect_of(backlash)
    # Aid, or the GM's correction, is an action on the Backlash itself. Time and scenes are not.
    attended = play.concerned is not None and play.concerned.id == backlash.id
    if effect == "scream":
        _after_effect(mind, backlash, play, "strained_voice")
    elif effect in ("heart", "dying") and not attended:
        _after_effect(mind, backlash, play, "near_death")
    elif effect == "faint" and backlash.left == 0 and (loss := stakes_of(backlash).loss):
        waking = Waking(id=mind.next_id(), cause=backlash.cause, secret=backlash.secret, loss=loss)
        mind.wakings += (waking,)
        play.say("If the horror is still there as they wake, they check again.")


def _after_effect(mind: Investigator, backlash: Condition, play: Play, which: str) -> None:
    row = play.book.rows("after_effects")[which]
    left = after_effect_length(play, row) if row.duration else None
    added = afflict(mind, play, "after_effect", "In its wake:", row, left=left, tag=which)
    mind.amend(added, cause=backlash.cause, secret=backlash.secret)


def after_effect_length(play: Play, row: Row) -> int:
    """Roll how long a row of the table `after_effects` lasts."""
    return play.duration("after_effect_duration", row.duration or "", f"{row.name}: how long")
