"""The dice of a Sanity attack: the attack roll, damage, and the Benny that may soak it."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from witsend.base.words import counted, figure, listed
from witsend.dice import Dice
from witsend.engine.book import Book
from witsend.engine.play import Play, Roll
from witsend.systems.savage.mind import LARGEST_DIE, Survivor, sanity
from witsend.systems.savage.traits import TraitRoll, acing, roll_trait

# The odds lump together damage that only a longer soak could bring back within the limit:
# such damage and such a soak come together less than once in a million checks.
LONGEST_SOAK = 10
BENNY_CHOICES = {"spend": "Benny: soak it", "keep": "Take the Trauma"}


class Victim(NamedTuple):
    """The numbers that an attack reads. The character is both attacker and victim."""

    spirit: int
    smarts: int
    wild_card: bool
    humanity: int
    sanity: int
    room: int  # how much more Trauma they can bear
    shaken: bool  # before this check began
    bennies: int
    soak: bool | None  # None asks the player

    @staticmethod
    def of(mind: Survivor, book: Book, *, shaken: bool, soak: bool | None) -> "Victim":
        """A character as an attack finds them."""
        return Victim(
            spirit=mind.spirit,
            smarts=mind.smarts,
            wild_card=mind.wild_card,
            humanity=mind.humanity,
            sanity=sanity(mind, book),
            room=max(0, book.numbers["most_trauma"] - mind.trauma),
            shaken=shaken,
            bennies=mind.bennies,
            soak=soak,
        )


class Harm(NamedTuple):
    """What comes of an attack."""

    shaken: bool = False
    trauma: int = 0  # at most one more than there is room for
    benny_spent: bool = False


def sanity_attack(play: Play, victim: Victim, severity: str) -> Harm:
    """From the attack roll to the Trauma that lands."""
    shaken, trauma = play.chain(_wound, victim, severity)
    return rationalize(play, victim, trauma) if trauma else Harm(shaken)


def rationalize(play: Play, victim: Victim, trauma: int) -> Harm:
    """The harm of new Trauma, after any Benny that is spent to soak it."""
    if not _spends_benny(play, victim, trauma):
        return Harm(shaken=True, trauma=min(trauma, victim.room + 1))
    left = play.chain(_soak, victim.smarts, victim.wild_card, trauma, victim.room)
    return Harm(shaken=left > 0, trauma=left, benny_spent=True)


def _wound(play: Play, victim: Victim, severity: str) -> tuple[bool, int]:
    """Whether the attack shakes them, and its Trauma before any soak."""
    successes = play.chain(_hit, victim.spirit, victim.wild_card, victim.humanity, severity)
    if not successes:
        return False, 0
    may_soak = victim.bennies > 0 and victim.soak is not False
    most = victim.room + 1 + (LONGEST_SOAK if may_soak else 0)
    damage = _damage(play, victim, severity, most, raised=successes > 1)
    return damage >= victim.sanity, _trauma(play, victim, damage)


def _hit(play: Play, spirit: int, wild_card: bool, humanity: int, severity: str) -> int:
    """0 for a miss, 1 for a hit, 2 for a hit with a raise."""
    row = play.book.rows("severity")[severity]
    penalty, lowers = row.value or 0, play.book.options.severity_lowers_target
    modifiers = (
        (0 if lowers else -penalty, "severity"),
        (-play.book.numbers["humanity_armor"] if humanity > 0 else 0, "positive Humanity"),
    )
    target, defence = humanity, f"Humanity {figure(humanity)}"
    if lowers and penalty:
        target -= penalty
        defence = f"{figure(target)} ({defence}, less {penalty} for severity)"
    roll = TraitRoll("attack", "Sanity attack", spirit, wild_card, target, modifiers, defence)
    return min(2, roll_trait(play, roll, most=2).successes)


def _damage(play: Play, victim: Victim, severity: str, most: int, *, raised: bool) -> int:
    """The Spirit die, the severity's dice, and one more for a raise. All of them ace."""
    extra = Dice.parse(play.book.rows("severity")[severity].dice or "0")
    spirit = acing(victim.spirit)._replace(plus=max(0, victim.spirit - LARGEST_DIE))
    bonus, step = acing(play.book.numbers["raise_die"]), play.book.numbers["damage_step"]
    rolls = [Roll("damage", spirit, "Sanity damage"), *_severity_rolls(extra)]
    rolls += [Roll("raise_damage", bonus, "Damage for the raise")] if raised else []

    def alike(total: int) -> int:
        return max(-1, min(most, (max(0, total) - victim.sanity) // step))

    damage = max(0, play.roll_sum(rolls, alike))
    if play.narrating:
        parts = [f"{spirit} for Spirit"]
        parts += [f"{extra} for severity"] if extra.sides or extra.plus else []
        parts += [f"{bonus} for the raise"] if raised else []
        play.say(f"The attack hits for {damage} damage ({listed(parts)}).")
    return damage


@lru_cache(maxsize=16)
def _severity_rolls(dice: Dice) -> tuple[Roll, ...]:
    """Split the severity's dice by size, as each aces on its own face. A d1 never aces."""
    pools = [Dice((size,) * count, acing=size > 1) for size, count in Counter(dice.sides).items()]
    pools += [Dice((), dice.plus)] if dice.plus else []
    return tuple(Roll("severity_damage", pool, "Damage for severity") for pool in pools)


def _trauma(play: Play, victim: Victim, damage: int) -> int:
    """One Trauma for each full 4 above Sanity, or one for being Shaken twice."""
    over, step = damage - victim.sanity, play.book.numbers["damage_step"]
    trauma = 0 if over < 0 else over // step or int(victim.shaken)
    if not play.narrating:
        return trauma
    against = f"That is {over} over Sanity {victim.sanity}"
    against = against if over else f"That equals Sanity {victim.sanity}"
    if over < 0:
        play.say(f"That is under Sanity {victim.sanity}: no harm done.", "good")
    elif over >= step:
        play.say(f"{against}, which makes {trauma} Trauma: one for each full {step}.", "bad")
    elif trauma:
        play.say(f"{against}, and they were already Shaken: 1 Trauma.", "bad")
    else:
        play.say(f"{against}: enough to shake them, but no Trauma.", "bad")
    return trauma


def _spends_benny(play: Play, victim: Victim, trauma: int) -> bool:
    if not victim.bennies:
        play.say("No Benny is left to rationalize it.")
        return False
    if victim.soak is not None:
        return victim.soak
    prompt = plain = ""
    if play.narrating:
        stakes = ", more than they can bear" if trauma > victim.room else ""
        left = counted(victim.bennies, "Benny", "Bennies")
        prompt = f"The hit is worth {trauma} Trauma{stakes}. Soak it with Smarts? {left} left."
        plain = "The hit will leave Trauma. Spend a Benny on a Smarts roll to soak it?"
    return play.decide("benny", prompt, BENNY_CHOICES, "keep", plain) == "spend"


def _soak(play: Play, smarts: int, wild_card: bool, trauma: int, room: int) -> int:
    """The Trauma left after a Smarts roll, of which a success and each raise remove one."""
    roll = TraitRoll("soak", "Smarts roll to soak", smarts, wild_card, play.book.numbers["target"])
    successes = roll_trait(play, roll, least=trauma - room - 1, most=trauma).successes
    left = max(0, trauma - successes)
    if play.narrating:
        soaked = f"{trauma - left or 'none'} of the {trauma} Trauma" if left else "all of it"
        play.say(f"The Benny rationalizes away {soaked}.", "good" if successes else "bad")
    return min(left, room + 1)
