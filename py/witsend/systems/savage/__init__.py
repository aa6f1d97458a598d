"""Savage Worlds: the Trauma System, in which a mind takes damage as a body does."""

from collections.abc import Iterable

from witsend.base.errors import Refused
from witsend.dice import Loss
from witsend.engine.book import Book
from witsend.engine.conditions import lift, sync_threshold
from witsend.engine.contract import Meter, Offer, System
from witsend.engine.mind import Condition
from witsend.engine.play import Play
from witsend.systems.savage import conversion
from witsend.systems.savage.awards import Bennies, Humanity
from witsend.systems.savage.check import Attack, Check
from witsend.systems.savage.mind import TRAIT_DICE, Options, Survivor, Traits, full_sanity, sanity
from witsend.systems.savage.recovery import Recover, Revive, Treat, heal
from witsend.systems.savage.traits import spirit_modifiers

_TRAIT_ROLLS = ("fear", "attack", "soak", "insanity", "psychosis", "recover", "healing")


class SavageSystem(System[Survivor]):
    """Ties the rules in this package to the contract."""

    inputs = Traits
    mind = Survivor
    tracked = ("trauma", "sanity_lost", "session_bennies", "marked")
    options = Options
    actions = {
        "check": Check,
        "attack": Attack,
        "recover": Recover,
        "revive": Revive,
        "treat": Treat,
        "humanity": Humanity,
        "bennies": Bennies,
    }
    questions = frozenset(
        {*_TRAIT_ROLLS, *(f"{name}_wild" for name in _TRAIT_ROLLS)}
        | {"fright", "damage", "severity_damage", "raise_damage", "benny", "hours"}
        | {"temporary_psychosis", "permanent_psychosis"}
    )
    check_rolls = frozenset(
        {f"{name}{die}" for name in ("fear", "recover", "soak") for die in ("", "_wild")}
    )
    player_decisions = frozenset({"benny"})
    lasting = frozenset({"phobia", "psychosis", "lost"})
    rolls_tables = True
    loss_unit = "Trauma"
    assumptions = (
        "No Benny is spent to soak Trauma, unless the check says so.",
        "A Shaken character stays Shaken until the scene ends.",
    )
    sample_party = {
        "Deputy Lorna Pike": {"spirit": 8, "smarts": 6},
        "Father Anselm Oake": {"spirit": 10, "smarts": 6, "humanity": 5},
        "Dr. Mina Castellane": {"spirit": 6, "smarts": 10},
        "Dutch": {"spirit": 4, "smarts": 8, "humanity": 2},
    }
    sample_horrors = {
        "The horde at the fence": {"severity": "moderate", "modifier": -2},
        "A friend, risen": {"severity": "extreme", "modifier": -4},
    }

    def create(self, inputs: Traits, play: Play) -> Survivor:
        """Every game session starts with the Bennies that the first one does."""
        return Survivor(**dict(inputs), session_bennies=inputs.bennies)

    def sheet(self, mind: Survivor, book: Book) -> dict[str, object]:
        """Sanity, and what every Spirit roll takes."""
        return {
            "sanity": sanity(mind, book),
            "full_sanity": full_sanity(mind, book),
            "spirit_modifier": sum(number for number, _ in spirit_modifiers(mind, book)),
            "spirit_die": TRAIT_DICE[mind.spirit],
            "smarts_die": TRAIT_DICE[mind.smarts],
        }

    def meters(self, mind: Survivor, book: Book) -> tuple[Meter, ...]:
        """Trauma, level by level."""
        limit = book.numbers["most_trauma"]
        marks = ((limit, "Brink of insanity"),)
        return (Meter("Trauma", mind.trauma, limit, marks=marks, rising=True, pips=True),)

    def from_loss(self, loss: Loss, book: Book) -> dict[str, object]:
        """By the table `conversion`."""
        return conversion.from_loss(loss, book)

    def to_loss(self, check: Check, book: Book) -> Loss:
        """The other way round."""
        return conversion.to_loss(check, book)

    def level(self, mind: Survivor, book: Book) -> int:
        """Trauma."""
        return mind.trauma

    def mood(self, mind: Survivor, book: Book) -> str:
        """By the worst that ails them."""
        if mind.has("lost"):
            return "Lost to madness"
        if mind.trauma >= book.numbers["most_trauma"]:
            return "On the brink"
        if mind.trauma or mind.has("psychosis") or mind.has("incapacitated"):
            return "Haunted"
        return "Rattled" if mind.has("shaken") else "Steady"

    def loss(self, before: Survivor, after: Survivor, book: Book) -> int:
        """The Trauma that landed."""
        return max(0, after.trauma - before.trauma)

    def risks(self, before: Survivor, after: Survivor, book: Book) -> Iterable[str]:
        """Everything new, passing or not."""
        return _consequences(before, after, book, _gained(before, after))

    def scars(self, before: Survivor, after: Survivor, book: Book) -> Iterable[str]:
        """A psychosis that fades with the scene is no scar."""
        lasting = [c for c in _gained(before, after) if c.kind in self.lasting and not c.scene]
        return _consequences(before, after, book, lasting)

    def offers(self, mind: Survivor, book: Book) -> Iterable[Offer]:
        """The ways out of being Shaken or incapacitated."""
        for shaken in mind.of_kind("shaken")[:1]:
            yield Offer("Roll to recover", "recover", {}, shaken.id)
            if mind.bennies:
                yield Offer("Spend a Benny", "recover", {"benny": True}, shaken.id)
        for down in mind.of_kind("incapacitated"):
            yield Offer("Mark as healed", "revive", {"condition": down.id}, down.id)

    def settle(self, mind: Survivor, play: Play) -> None:
        """Some psychoses leave with the last Trauma, and at Sanity 0 the character is lost."""
        mind.trauma = min(mind.trauma, play.book.numbers["most_trauma"])
        if not mind.trauma:
            mind.healing_for = 0
            # One that the GM has made endless keeps its tag, but has no `until`.
            lift(mind, play, [c for c in mind.conditions if c.tag == "trauma" and c.until])
        sync_threshold(mind, play, "lost", "Sanity is gone:", holds=not sanity(mind, play.book))

    def edited(self, before: Survivor, mind: Survivor, given: set[str], play: Play) -> None:
        """Trauma keeps to its limit, and the journal shows what became of Sanity."""
        if mind.trauma > (limit := play.book.numbers["most_trauma"]):
            raise Refused(f"Trauma: the most is {limit}.", "trauma")
        if (now := sanity(mind, play.book)) != (old := sanity(before, play.book)):
            play.say(f"With Spirit {TRAIT_DICE[mind.spirit]}, Sanity goes from {old} to {now}.")

    def elapse(self, mind: Survivor, seconds: int, play: Play) -> None:
        """Trauma heals with time."""
        heal(mind, seconds, play)

    def end_scene(self, mind: Survivor, play: Play) -> None:
        """Shaken ends, even if it was added by hand."""
        lift(mind, play, mind.of_kind("shaken"))

    def end_session(self, mind: Survivor, play: Play) -> None:
        """Bennies are neither saved nor owed."""
        if mind.bennies != mind.session_bennies:
            play.say(f"Bennies reset from {mind.bennies} to {mind.session_bennies}.")
            mind.bennies = mind.session_bennies


def _gained(before: Survivor, after: Survivor) -> list[Condition]:
    return [condition for condition in after.conditions if condition.id > before.serial]


def _consequences(
    before: Survivor, after: Survivor, book: Book, gained: list[Condition]
) -> Iterable[str]:
    kinds = book.rows("conditions")
    names = ["Trauma"] if after.trauma > before.trauma else []
    names += [kinds[condition.kind].name for condition in gained]
    names += ["Permanent psychosis" for condition in gained if condition.tag == "permanent"]
    names += ["Sanity lost for good"] if after.sanity_lost > before.sanity_lost else []
    return dict.fromkeys(names)


SYSTEM = SavageSystem()
