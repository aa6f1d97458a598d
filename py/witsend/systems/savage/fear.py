"""The dice of a Fear check, and the Bennies that reroll a failed one."""

from typing import NamedTuple

from witsend.base.words import counted
from witsend.engine.play import Play
from witsend.systems.savage.traits import TraitRoll, roll_trait

REROLL_CHOICES = {"no": "Keep the roll", "yes": "Benny: reroll"}


class Fear(NamedTuple):
    """The result of a Fear check, after any rerolls."""

    passed: bool
    natural_one: bool  # on the Spirit die
    bennies_spent: int = 0


def roll_fear(play: Play, roll: TraitRoll, bennies: int) -> Fear:
    """Roll, and roll again for each Benny that the player spends on a failure."""
    fear, spent = play.chain(_roll_once, roll), 0
    while not fear.passed and spent < bennies and _rerolls(play, fear, spent, bennies - spent):
        spent += 1
        fear = play.chain(_reroll, roll, fear)
    return fear._replace(bennies_spent=spent)


def _roll_once(play: Play, roll: TraitRoll) -> Fear:
    result = roll_trait(play, roll)
    return Fear(result.successes > 0, result.natural_one)


def _rerolls(play: Play, fear: Fear, spent: int, left: int) -> bool:
    prompt = plain = ""
    if play.narrating:
        stakes = ", with a 1 on the Spirit die" if fear.natural_one else ""
        prompt = f"Failed{stakes}. Reroll? {counted(left, 'Benny', 'Bennies')} left."
        risk = (
            ", and the Spirit die will bring an attack on your Sanity" if fear.natural_one else ""
        )
        plain = f"You failed{risk}. Spend a Benny to roll again, and keep the better roll?"
    name = "reroll_again" if spent else "reroll"
    if play.decide(name, prompt, REROLL_CHOICES, "no", plain) == "no":
        return False
    play.say(f"They spend a Benny to roll again, and have {left - 1 or 'none'} left.")
    return True


def _reroll(play: Play, roll: TraitRoll, failed: Fear) -> Fear:
    """The better roll: a success, or else a failure with no 1 on the Spirit die."""
    new = _roll_once(play, roll._replace(label=f"{roll.label}, rerolled"))
    if new.passed:
        return new
    if failed.natural_one and not new.natural_one:
        play.say("The reroll stands, so the 1 no longer counts.", "good")
        return new
    play.say("That is no better, so the earlier roll stands.")
    return failed
