"""The Fear check, the fright of failing it, and the Sanity attack that a 1 brings."""

from operator import attrgetter
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from witsend.base.typed import AnyCase, Whole
from witsend.base.words import signed
from witsend.engine.book import Book
from witsend.engine.conditions import afflict
from witsend.engine.contract import HorrorCheck
from witsend.engine.play import Play, itself
from witsend.engine.tables import Row
from witsend.systems.savage import phobias
from witsend.systems.savage.attack import Victim, sanity_attack
from witsend.systems.savage.fear import roll_fear
from witsend.systems.savage.harm import shake, suffer
from witsend.systems.savage.heart_attack import HEART_ATTACK
from witsend.systems.savage.mind import MOST_MARKS, TRAIT_DICE, Survivor, out_of_play
from witsend.systems.savage.phobias import Phobia
from witsend.systems.savage.traits import TraitRoll, spirit_roll

Modifier = Annotated[Whole, Field(ge=-20, le=20)]
# The kind of condition that a Fright row gives, by its effect.
_KINDS = {"phobia": "phobia", phobias.MAJOR: "phobia", HEART_ATTACK: "incapacitated"}


class Horror(HorrorCheck):
    """The base of the actions that can end in a Sanity attack."""

    severity: Annotated[Literal["mundane", "moderate", "extreme"], AnyCase] = "mundane"
    soak: bool | None = None  # left out, the player is asked once the Trauma is known

    def brief(self, book: Book) -> str:
        """The severity."""
        return book.rows("severity")[self.severity].name

    def _attack(self, mind: Survivor, play: Play, *, was_shaken: bool) -> str:
        victim = Victim.of(mind, play.book, shaken=was_shaken, soak=self.soak)
        return suffer(mind, play, play.chain(sanity_attack, victim, self.severity, later=itself))


class Check(Horror):
    """A Spirit roll to keep it together."""

    title: ClassVar[str] = "Fear check"
    modifier: Modifier = Field(0, title="Fear modifier")
    bonus: Modifier = Field(0, title="Own modifier")  # such as an Edge; it does not apply to fright
    phobia: Phobia | None = None  # left out, the worst that this same horror caused

    def brief(self, book: Book) -> str:
        """Such as `Extreme, Fear −2`."""
        fear = f", Fear {signed(self.modifier)}" if self.modifier else ""
        return super().brief(book) + fear

    def distance(self, row: Row, book: Book) -> int:
        """A step of severity counts for two points of Fear modifier, as it does in an attack."""
        steps = list(book.rows("severity"))
        apart = abs(steps.index(row.effect or "mundane") - steps.index(self.severity))
        return 2 * apart + abs((row.value or 0) - self.modifier)

    def needs(self, mind: Survivor, book: Book) -> str:
        """What the dice must show, for the form."""
        if out_of_play(mind):
            return "No check"
        roll = self._roll(mind, book)
        phobia = f", with a phobia at {signed(n)}" if (n := self._phobia(mind, book)[0]) else ""
        needed = max(2, roll.target - roll.modifier)
        return f"Spirit {TRAIT_DICE[mind.spirit]}, needs {needed}{phobia}"

    def apply(self, mind: Survivor, play: Play) -> None:
        """Fear and any rerolls, then fright on a failure, then an attack on a 1."""
        if passed_over(mind, play):
            return
        was_shaken = mind.has("shaken")
        if play.narrating and self.phobia is None:
            _bring_up_phobia(mind, play)
        fear = play.chain(roll_fear, self._roll(mind, play.book), mind.bennies)
        mind.bennies -= fear.bennies_spent
        penalty = max(0, -self.modifier)
        headline = "Keeps it together" if fear.passed else _fright(mind, play, penalty)
        if fear.natural_one:
            play.say("A 1 on the Spirit die is an attack on their Sanity.", "bad")
            if harm := self._attack(mind, play, was_shaken=was_shaken):
                headline = harm if fear.passed else f"{headline}, then {harm.lower()}"
        play.outcome(headline, held=fear.passed)

    def _roll(self, mind: Survivor, book: Book) -> TraitRoll:
        others = ((self.modifier, "the horror"), (self.bonus, "their own modifier"))
        return spirit_roll("fear", "Fear check", mind, book, (*others, self._phobia(mind, book)))

    def _phobia(self, mind: Survivor, book: Book) -> tuple[int, str]:
        """A phobia's penalty and its reason, which must not tie a secret cause to this horror."""
        if self.phobia is not None:
            return phobias.penalty(self.phobia, book), "a phobia"
        if phobia := phobias.worst_left_by(self.source, mind, book):
            why = "the circumstances" if phobia.secret else "a phobia"
            return phobias.penalty(phobias.grade(phobia, book), book), why
        return 0, ""


class Attack(Horror):
    """The attack alone, which the GM calls for after a 1 on any other Spirit test."""

    title: ClassVar[str] = "Sanity attack"

    @classmethod
    def available(cls, mind: Survivor, book: Book) -> bool:
        """Offered unless they are lost or dead."""
        return not out_of_play(mind)

    def apply(self, mind: Survivor, play: Play) -> None:
        """Roll the attack, with no Fear check and no fright."""
        if not passed_over(mind, play):
            harm = self._attack(mind, play, was_shaken=mind.has("shaken"))
            play.outcome(harm or "Unharmed", held=not (harm and mind.has("shaken")))


def passed_over(mind: Survivor, play: Play) -> bool:
    """Skip a lost or dead character, and say so. A refusal would stop the whole party's check."""
    if gone := out_of_play(mind):
        state = "They are dead" if mind.has("dead") else "Their mind is already lost"
        play.say(f"{state}: there is nothing left to test.")
        play.outcome("Beyond fear")
    return gone


def _bring_up_phobia(mind: Survivor, play: Play) -> None:
    if phobia := phobias.worst_left_by(play.cause, mind, play.book):
        text = f"{play.name_of(phobia)}, left by this same horror, flares up. {phobia.effect}"
        play.say(text.strip(), "secret" if phobia.secret else "")


def _fright(mind: Survivor, play: Play, penalty: int) -> str:
    row = play.pick("fright", "fright", penalty, attrgetter("effect"))
    why = f"Fright, at +{penalty} for the horror:" if penalty else "Fright:"
    if row.effect in _KINDS:
        afflict(mind, play, _KINDS[row.effect], why, row)
        return row.name
    if play.narrating:
        play.say(f"{why} {row.name}. {row.text}".strip(), "bad" if row.effect else "")
    if row.effect == "marked":
        mind.marked = min(MOST_MARKS, mind.marked + 1)
    if row.effect in ("shaken", "marked"):
        shake(mind, play, row.name if row.effect == "shaken" else "")
    return row.name
