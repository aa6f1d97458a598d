"""The Backlash: what a failed Sanity check makes a character do, and what it leaves behind."""

from dataclasses import dataclass, field

from witsend.base.errors import Refused
from witsend.dice import D100, Loss
from witsend.engine.book import Book
from witsend.engine.clock import MINUTE
from witsend.engine.conditions import afflict
from witsend.engine.mind import Condition
from witsend.engine.play import Play
from witsend.engine.tables import Row
from witsend.systems.palladium.effects import effect_of
from witsend.systems.palladium.insanity import prolonged_insanity
from witsend.systems.palladium.mind import Investigator, Waking

AT_MOST = "at most"


@dataclass(frozen=True)
class Reaction:
    """A Backlash as rolled. To the odds, two differ only in whether they bring an insanity."""

    row: Row = field(compare=False)
    seconds: int | None = field(compare=False)
    unhinges: bool


def loss_of(condition: Condition) -> str:
    """The loss of the check behind a Backlash. One added by hand has none."""
    try:
        return str(Loss.parse(condition.tag.partition("@")[2]))
    except Refused:
        return ""


def open_length(book: Book) -> int:
    """How long a Backlash with no stated length can last."""
    return book.numbers["open_backlash"] * MINUTE


def suffer_backlash(mind: Investigator, play: Play, loss: str) -> None:
    """Roll one, beside any that are running."""
    reaction = play.chain(_react)
    row = reaction.row
    afflict(
        mind,
        play,
        "backlash",
        "Backlash:",
        row,
        left=reaction.seconds or open_length(play.book),
        until="" if reaction.seconds else AT_MOST,
        scene=row.effect != "blindness",
        tag=f"{row.effect}@{loss}",
    )
    play.outcome(row.name, held=False)
    if reaction.unhinges:
        prolonged_insanity(mind, play, "This does not count toward a Permanent Insanity.")


def _react(play: Play) -> Reaction:
    row = play.pick("backlash", "backlash", alike=lambda row: row.effect == "regress")
    label = f"{row.name}: how long"
    seconds = play.duration("backlash_duration", row.duration, label) if row.duration else None
    if row.effect != "regress":
        return Reaction(row, seconds, unhinges=False)
    play.say(f"{row.name} can leave a deeper mark.")
    chance = play.book.numbers["regress"]
    unhinges = play.roll("regress", D100, "Lasting harm", lambda roll: roll <= chance) <= chance
    play.say(
        f"On {chance} or less it brings a Prolonged Insanity: it does{'' if unhinges else ' not'}.",
        "bad" if unhinges else "good",
    )
    return Reaction(row, seconds, unhinges)


def adopt(mind: Investigator, backlash: Condition, book: Book) -> None:
    """Give a Backlash that was added by hand the limits that any other has."""
    limit = {} if backlash.left else {"left": open_length(book), "until": AT_MOST}
    mind.amend(backlash, tag="by_hand", scene=True, **limit)


def aftermath(mind: Investigator, backlash: Condition, play: Play) -> None:
    """Follow up on a Backlash that has just ended."""
    effect, ran_out = effect_of(backlash), backlash.left == 0
    if effect == "scream":
        _after_effect(mind, backlash, play, "strained_voice")
    elif effect == "dying" and ran_out:
        _after_effect(mind, backlash, play, "near_death")
    elif effect == "faint" and ran_out and (loss := loss_of(backlash)):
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
