"""The Fear check, the fright of failing it, and the Sanity attack that a 1 brings."""

from operator import attrgetter
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from witsend.base.typed import AnyCase, Whole, folded
from witsend.base.words import signed
from witsend.engine.book import Book
from witsend.engine.conditions import afflict
from witsend.engine.contract import HorrorCheck
from witsend.engine.play import Play
from witsend.systems.savage.attack import Victim, sanity_attack
from witsend.systems.savage.harm import shake, suffer
from witsend.systems.savage.mind import MOST_MARKS, TRAIT_DICE, Survivor, sanity
from witsend.systems.savage.traits import TraitRoll, roll_trait, spirit_roll

Modifier = Annotated[Whole, Field(ge=-20, le=20)]


class Horror(HorrorCheck):
    """Whatever can end in a Sanity attack."""

    severity: Annotated[Literal["mundane", "moderate", "extreme"], AnyCase] = "mundane"
    soak: bool | None = None  # left out, the GM is asked once the Trauma is known

    def brief(self, book: Book) -> str:
        """The severity."""
        return book.rows("severity")[self.severity].name

    def _attack(self, mind: Survivor, play: Play, *, was_shaken: bool) -> str:
        victim = Victim(
            spirit=mind.spirit,
            smarts=mind.smarts,
            wild_card=mind.wild_card,
            humanity=mind.humanity,
            sanity=sanity(mind, play.book),
            room=max(0, play.book.numbers["most_trauma"] - mind.trauma),
            shaken=was_shaken,
            bennies=mind.bennies,
            soak=self.soak,
        )
        return suffer(mind, play, play.chain(sanity_attack, victim, self.severity))


class Check(Horror):
    """A Spirit roll to keep it together."""

    title: ClassVar[str] = "Fear check"
    modifier: Modifier = Field(0, title="Fear modifier")
    bonus: Modifier = Field(0, title="Own modifier")  # an Edge or a phobia: it leaves fright alone

    def brief(self, book: Book) -> str:
        """Such as `Extreme, Fear −2`."""
        fear = f", Fear {signed(self.modifier)}" if self.modifier else ""
        return super().brief(book) + fear

    def needs(self, mind: Survivor, book: Book) -> str:
        """What the dice must show, for the form."""
        if mind.has("lost"):
            return "Lost: no check"
        roll = self._roll(mind, book)
        return f"Spirit {TRAIT_DICE[mind.spirit]}, needs {max(2, roll.target - roll.modifier)}"

    def apply(self, mind: Survivor, play: Play) -> None:
        """Fear, then fright on a failure, then an attack on a 1."""
        if _already_lost(mind, play):
            return
        was_shaken = mind.has("shaken")
        _bring_up_phobias(mind, play)
        passed, natural_one = play.chain(_fear, self._roll(mind, play.book))
        headline = "Keeps it together" if passed else _fright(mind, play, max(0, -self.modifier))
        if natural_one:
            play.say("A 1 on the Spirit die is an attack on their Sanity.", "bad")
            if harm := self._attack(mind, play, was_shaken=was_shaken):
                headline = harm if passed else f"{headline}, then {harm.lower()}"
        play.outcome(headline, held=passed)

    def _roll(self, mind: Survivor, book: Book) -> TraitRoll:
        others = ((self.modifier, "the horror"), (self.bonus, "their own modifier"))
        return spirit_roll("fear", "Fear check", mind, book, others)


class Attack(Horror):
    """The attack alone, which the GM calls for after a 1 on any other Spirit test."""

    title: ClassVar[str] = "Sanity attack"

    @classmethod
    def available(cls, mind: Survivor, book: Book) -> bool:
        """While there is a mind to attack."""
        return not mind.has("lost")

    def apply(self, mind: Survivor, play: Play) -> None:
        """No Fear check, and no fright."""
        if not _already_lost(mind, play):
            harm = self._attack(mind, play, was_shaken=mind.has("shaken"))
            play.outcome(harm or "Unharmed", held=not (harm and mind.has("shaken")))


def _already_lost(mind: Survivor, play: Play) -> bool:
    """Not a refusal, which would stop the rest of the party's checks."""
    if lost := mind.has("lost"):
        play.say("Their mind is already lost: there is nothing left to test.")
        play.outcome("Beyond fear")
    return lost


def _bring_up_phobias(mind: Survivor, play: Play) -> None:
    if not (play.narrating and play.cause):
        return
    for phobia in mind.of_kind("phobia"):
        if folded(phobia.cause) == folded(play.cause):
            text = f"{phobia.name}, left by this same horror, flares up. {phobia.effect}"
            play.say(text.strip(), "secret" if phobia.secret else "")


def _fear(play: Play, roll: TraitRoll) -> tuple[bool, bool]:
    """Whether it passed, and whether the Spirit die showed a 1."""
    result = roll_trait(play, roll)
    return result.successes > 0, result.natural_one


def _fright(mind: Survivor, play: Play, penalty: int) -> str:
    row = play.pick("fright", "fright", penalty, attrgetter("effect"))
    why = f"Fright, at +{penalty} for the horror:" if penalty else "Fright:"
    if row.effect in ("phobia", "incapacitated"):
        afflict(mind, play, row.effect, why, row)
        return row.name
    if play.narrating:
        play.say(f"{why} {row.name}. {row.text}".strip(), "bad" if row.effect else "")
    if row.effect == "marked":
        mind.marked = min(MOST_MARKS, mind.marked + 1)
    if row.effect in ("shaken", "marked"):
        shake(mind, play)
    return row.name
