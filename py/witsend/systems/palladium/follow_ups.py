"""What a running Backlash or insanity can call for next. Each is one tap, and none loops."""

from collections.abc import Callable
from typing import ClassVar

from witsend.base.errors import Refused
from witsend.base.typed import Name
from witsend.base.words import signed
from witsend.dice import D20, Dice, or_more
from witsend.engine.action_bases import OnCondition
from witsend.engine.book import Book
from witsend.engine.conditions import find, lasts, lift
from witsend.engine.contract import Action, Offer
from witsend.engine.mind import Condition
from witsend.engine.play import Play, Roll
from witsend.engine.tables import Row
from witsend.systems.palladium.backlash import (
    UNTIL_SHAKEN,
    Stakes,
    after_effect_length,
    open_length,
    stakes_of,
    suffer_backlash,
)
from witsend.systems.palladium.check import sanity_check
from witsend.systems.palladium.effects import effect_of
from witsend.systems.palladium.insanity import temporary_insanity
from witsend.systems.palladium.mind import MOST, Investigator, me_bonus

PLAYERS_STEPS = frozenset(
    {"breathe", "calm_down", "stay_standing", "stay_conscious", "face_phobia"}
)


def follow_ups(condition: Condition, book: Book) -> list[Row]:
    """The rows of the table `follow_ups` that a condition offers now."""
    effect = effect_of(condition)
    if effect == "faint" and not stakes_of(condition).loss:
        return []
    rows = [row for row in book.rows("follow_ups").values() if row.effect == effect]
    open_ended = condition.until or condition.timed_by_hand
    return [row for row in rows if not (row.id == "scream_on" and open_ended)]


def offer(mind: Investigator, condition: Condition, step: Row, book: Book) -> Offer:
    """A follow-up as a button. A heart attack's roll is due each round, the others' only once."""
    once = step.id in ("breathe", "stay_standing") and not condition.status
    bonus = me_bonus(mind, book) if step.id == "face_phobia" else 0
    return Offer(
        f"{step.name} ({max(1, step.value - bonus)}+)" if step.value else step.name,
        "follow_up",
        {"condition": condition.id, "step": step.id},
        condition.id,
        players=step.id in PLAYERS_STEPS,
        due=(once or step.id == "stay_conscious") and condition.id not in mind.rolled,
    )


class FollowUp(OnCondition):
    """Play one of a condition's follow-ups."""

    title: ClassVar[str] = "Follow-up"
    step: Name

    def apply(self, mind: Investigator, play: Play) -> None:
        """Play the follow-up. One with no rule of its own simply ends the condition."""
        condition, step = self.concerns(mind), play.book.row("follow_ups", self.step, "step")
        if step not in follow_ups(condition, play.book):
            raise Refused(f"“{step.name}” does not follow from {condition.name}.", "step")
        play.outcome(step.name)
        if step.value and condition.id not in mind.rolled:
            mind.rolled += (condition.id,)
        _RULES.get(step.id, _end)(mind, condition, step, play)


class Wake(Action):
    """Check again after a faint has run out, because the horror is still there."""

    title: ClassVar[str] = "Waking to the horror"

    def apply(self, mind: Investigator, play: Play) -> None:
        """Repeat the check, with the cause, the secrecy and the loss of the first."""
        if not mind.wakings:
            raise Refused("They have not just woken from a faint.")
        waking, mind.wakings = mind.wakings[0], mind.wakings[1:]
        play.cause = waking.cause
        play.secret |= waking.secret
        sanity_check(mind, play, Stakes(waking.loss), waking=True)


def _end(mind: Investigator, condition: Condition, step: Row, play: Play) -> None:
    lift(mind, play, [condition])


def _wake(mind: Investigator, faint: Condition, step: Row, play: Play) -> None:
    lift(mind, play, [faint])
    sanity_check(mind, play, stakes_of(faint), waking=True)


def _stopped(mind: Investigator, flight: Condition, step: Row, play: Play) -> None:
    # Its combat penalties last the whole period, so it stays beside the new Backlash.
    mind.amend(flight, tag="stopped", status="stopped")
    suffer_backlash(mind, play, stakes_of(flight))


def _roll_again(mind: Investigator, backlash: Condition, step: Row, play: Play) -> None:
    # Add the new Backlash first, or spent points would return to 1 between the two.
    suffer_backlash(mind, play, stakes_of(backlash))
    lift(mind, play, [backlash])


def _scream_on(mind: Investigator, scream: Condition, step: Row, play: Play) -> None:
    mind.amend(scream, left=open_length(play.book), until=UNTIL_SHAKEN)
    play.say("The screaming goes on until someone shakes them out of it.")


def _breathe(mind: Investigator, panic: Condition, step: Row, play: Play) -> None:
    roll, blackout = _save(play, step), play.book.numbers["blackout"]
    if roll >= (step.value or 0):
        _show(mind, panic, play, "keeping going", "Keeps going")
    elif roll <= blackout:
        play.say(f"On {blackout} or less they pass out.", "bad")
        _go_down(mind, panic, play, "passed_out", "")
    else:
        row = play.book.rows("after_effects")["gasping"]
        speed = max(0, play.roll("speed", Dice.parse(row.dice or "0"), "Speed while gasping"))
        _show(mind, panic, play, f"gasping, speed {speed}", row.name)
        play.say(f"Speed falls to {speed}. {row.text}", "bad")


def _calm_down(mind: Investigator, panic: Condition, step: Row, play: Play) -> None:
    _show(mind, panic, play, "sitting calmly", step.name)
    play.say("While they sit and calm themselves, they need no roll.", "good")


def _horror_gone(mind: Investigator, frenzy: Condition, step: Row, play: Play) -> None:
    if frenzy.timed_by_hand:
        play.say("The horror is gone, but the length that was set by hand holds.")
        return
    left = play.duration("backlash_duration", step.duration or "", "How much longer it lasts")
    mind.amend(frenzy, left=left, until="")
    play.say(f"With the horror gone, it ends in {lasts(find(mind, frenzy.id))}.")


def _stay_standing(mind: Investigator, backlash: Condition, step: Row, play: Play) -> None:
    if _save(play, step) >= (step.value or 0):
        _show(mind, backlash, play, "standing", "Stays standing")
        play.say("They can stagger away at a tenth of their speed.")
    else:
        _show(mind, backlash, play, "on the ground", "Goes down")


def _stay_conscious(mind: Investigator, attack: Condition, step: Row, play: Play) -> None:
    if _save(play, step) >= (step.value or 0):
        play.outcome("Conscious for this round")
    else:
        _collapse(mind, attack, step, play)


def _exert(mind: Investigator, attack: Condition, step: Row, play: Play) -> None:
    lost = max(0, play.roll("pe_loss", Dice.parse(step.dice or "0"), "P.E. lost"))
    mind.pe_lost = min(MOST, mind.pe_lost + lost)
    _show(mind, attack, play, f"P.E. {signed(-mind.pe_lost)}", f"Loses {lost} P.E.")
    play.say(f"The effort costs {lost} P.E., {mind.pe_lost} in all. At 0 they collapse.", "bad")


def _collapse(mind: Investigator, attack: Condition, step: Row, play: Play) -> None:
    _go_down(mind, attack, play, "dying", "to get aid")


def _face_phobia(mind: Investigator, phobia: Condition, step: Row, play: Play) -> None:
    bonus = me_bonus(mind, play.book)
    dares = _save(play, step, bonus) + bonus >= (step.value or 0)
    play.outcome("Goes near it" if dares else "Will not go near it")
    play.say("Pass or fail, it costs no Sanity Points.")


def _parted(mind: Investigator, reliance: Condition, step: Row, play: Play) -> None:
    temporary_insanity(mind, play, "They are parted from what they cling to.")


def _save(play: Play, step: Row, bonus: int = 0) -> int:
    save, needed = Roll("save", D20, step.name), (step.value or 0) - bonus
    play.announce(save, target=or_more(needed), adds=bonus)
    roll = play.roll(*save)
    how = f" (with {signed(bonus)} for M.E.)" if bonus else ""
    verdict = "passed" if roll >= needed else "failed"
    play.say(
        f"{step.name}, needing {max(1, needed)} or more{how}: {verdict}.",
        "good" if roll >= needed else "bad",
    )
    return roll


def _show(mind: Investigator, condition: Condition, play: Play, status: str, outcome: str) -> None:
    mind.amend(condition, status=status)
    play.outcome(outcome)


def _go_down(mind: Investigator, backlash: Condition, play: Play, stage: str, until: str) -> None:
    row = play.book.rows("after_effects")[stage]
    if not backlash.timed_by_hand:
        mind.amend(backlash, left=after_effect_length(play, row), until=until)
    printed = backlash.printed and backlash.printed.but(effect=row.text)
    mind.amend(backlash, tag=stage, effect=row.text, printed=printed)
    _show(mind, backlash, play, "unconscious", row.name)
    length = lasts(find(mind, backlash.id)) or "until it is cleared"
    play.say(f"{row.name} ({length}). {row.text}", "bad")


_RULES: dict[str, Callable[[Investigator, Condition, Row, Play], None]] = {
    "wake": _wake,
    "stopped": _stopped,
    "scream_on": _scream_on,
    "attacked": _roll_again,
    "no_rage": _roll_again,
    "breathe": _breathe,
    "calm_down": _calm_down,
    "horror_gone": _horror_gone,
    "no_frenzy": _roll_again,
    "stay_standing": _stay_standing,
    "stay_conscious": _stay_conscious,
    "exert": _exert,
    "pe_gone": _collapse,
    "face_phobia": _face_phobia,
    "parted": _parted,
}
