"""Savage Worlds: the Trauma System, in which a mind takes damage as a body does."""

from collections.abc import Iterable, Set

from witsend.base.errors import Refused
from witsend.base.typed import folded
from witsend.engine.book import Book
from witsend.engine.conditions import expire, sync_threshold
from witsend.engine.contract import Meter, Offer, Suggestions, System
from witsend.engine.mind import Condition
from witsend.engine.moods import Ladder
from witsend.engine.play import Play
from witsend.engine.recovery import Recovery
from witsend.engine.tables import Row
from witsend.systems.savage.attack import Victim, rationalize
from witsend.systems.savage.awards import Bennies, Humanity
from witsend.systems.savage.check import Attack, Check, passed_over
from witsend.systems.savage.harm import suffer
from witsend.systems.savage.heart_attack import Vigor, awaits_vigor, die_if_unaided
from witsend.systems.savage.mind import (
    TRAIT_DICE,
    Options,
    Survivor,
    Traits,
    full_sanity,
    out_of_play,
    sanity,
)
from witsend.systems.savage.recovery import Recover, Revive, Treat, healing
from witsend.systems.savage.traits import spirit_modifiers

_TRAIT_ROLLS = ("fear", "attack", "soak", "insanity", "psychosis", "recover", "healing")


class SavageSystem(System[Survivor]):
    """The Savage Worlds rules, as a `System`."""

    inputs = Traits
    mind = Survivor
    tracked = ("trauma", "sanity_lost", "session_bennies", "marked")
    options = Options
    actions = {
        "check": Check,
        "attack": Attack,
        "recover": Recover,
        "vigor": Vigor,
        "revive": Revive,
        "treat": Treat,
        "humanity": Humanity,
        "bennies": Bennies,
    }
    offered_only = ("recover", "vigor", "revive")
    questions = frozenset(
        {*_TRAIT_ROLLS, *(f"{name}_wild" for name in _TRAIT_ROLLS)}
        | {"fright", "damage", "severity_damage", "raise_damage", "benny", "hours"}
        | {"temporary_psychosis", "permanent_psychosis", "reroll", "reroll_again", "rounds"}
    )
    check_rolls = frozenset(
        {f"{name}{die}" for name in ("fear", "recover", "soak") for die in ("", "_wild")}
    )
    player_decisions = frozenset({"reroll", "reroll_again", "benny"})
    gravest = ("dead", "lost", "incapacitated", "psychosis", "phobia", "shaken")
    lasting = frozenset({"phobia", "psychosis", "lost", "dead"})
    rolls_tables = True
    player_facts = {"spirit_die": "Spirit", "sanity": "Sanity", "bennies": "Bennies"}
    loss_unit = "Trauma"
    conversion_note = (
        "severity_lowers_target",
        (
            "A worse loss brings more frights here, but barely more Trauma. That is the source’s"
            " rule: a more severe event hits less often."
        ),
    )
    assumptions = (
        "No Benny is spent on a reroll, nor to soak Trauma unless the check says so.",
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
        """A new character. Each game session starts with these Bennies; an Extra's are none."""
        bennies = inputs.bennies if inputs.wild_card or "bennies" in inputs.model_fields_set else 0
        return Survivor(**dict(inputs) | {"bennies": bennies}, session_bennies=bennies)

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
        marks = ((limit, "Insanity roll past this"),)
        return (Meter("Trauma", mind.trauma, limit, marks=marks, rising=True, pips=True),)

    def converted(self, row: Row, book: Book) -> dict[str, object]:
        """The row's number is the Fear modifier, and its effect is the severity."""
        return {"severity": row.effect or "mundane", "modifier": row.value}

    def moods(self, mind: Survivor, book: Book) -> Ladder:
        """The moods, by the worst condition or level of Trauma."""
        return {
            "Dead": mind.has("dead"),
            "Lost to madness": mind.has("lost"),
            "On the brink": mind.trauma >= book.numbers["most_trauma"],
            "Haunted": mind.trauma or mind.of_kind("psychosis", "incapacitated"),
        }

    def risks(self, before: Survivor, after: Survivor, book: Book) -> Iterable[str]:
        """Every new condition, whether it lasts or not."""
        return _consequences(before, after, book, _gained(before, after))

    def scars(self, before: Survivor, after: Survivor, book: Book) -> Iterable[str]:
        """New lasting conditions, without a psychosis that ends with the scene."""
        lasting = [c for c in _gained(before, after) if c.kind in self.lasting and not c.scene]
        return _consequences(before, after, book, lasting)

    def offers(self, mind: Survivor, book: Book) -> Iterable[Offer]:
        """The ways out of being Shaken or incapacitated."""
        if Recover.available(mind, book):
            shaken = mind.of_kind("shaken")[0].id
            due = not mind.tried_recovering
            yield Offer("Roll to recover", "recover", {}, shaken, players=True, due=due)
            if mind.bennies:
                yield Offer("Spend a Benny", "recover", {"benny": True}, shaken, players=True)
        for down in mind.of_kind("incapacitated"):
            which = {"condition": down.id}
            if awaits_vigor(down):
                yield Offer("Vigor passed", "vigor", which | {"passed": True}, down.id, due=True)
                yield Offer("Vigor failed", "vigor", which | {"passed": False}, down.id, due=True)
            yield Offer("Mark as healed", "revive", which, down.id)

    def stops_acting(self, condition: Condition, book: Book) -> bool:
        """Shaken counts as unable to act, as it leaves only free actions."""
        return condition.kind in ("shaken", "incapacitated", "lost", "dead")

    def unconscious(self, mind: Survivor) -> bool:
        """Whether they are incapacitated or dead."""
        return bool(mind.of_kind("incapacitated", "dead"))

    def lasts_the_scene(self, condition: Condition) -> bool:
        """Shaken lasts the scene, even if it was added by hand."""
        return condition.scene or condition.kind == "shaken"

    def suggestions(self, condition: Condition, book: Book) -> Suggestions | None:
        """Suggest fears for a phobia. A psychosis needs none, as its table says what it is."""
        return "fears" if condition.kind == "phobia" else None

    def recovery(self, mind: Survivor, book: Book) -> Recovery | None:
        """A roll to heal every few days."""
        return healing(mind, book)

    def give(self, mind: Survivor, points: int, play: Play) -> None:
        """Remove Trauma, as treatment does."""
        if out_of_play(mind):
            play.say("Nothing can reach them now.")
        elif eased := min(points, mind.trauma):
            mind.trauma -= eased
            play.say(f"That removes {eased} Trauma, leaving {mind.trauma}.", "good")
            play.outcome("Eased")
        elif points:
            play.say("They have no Trauma to remove.")

    def take(self, mind: Survivor, points: int, play: Play) -> None:
        """Inflict Trauma as an attack does: it shakes, can be soaked, and risks insanity."""
        if points and not passed_over(mind, play):
            victim = Victim.of(mind, play.book, shaken=mind.has("shaken"), soak=None)
            play.outcome(suffer(mind, play, play.chain(rationalize, victim, points)))

    def written(self, field: str, value: object) -> object:
        """A trait as its die."""
        if field in ("spirit", "smarts") and isinstance(value, int):
            return TRAIT_DICE[value]
        return value

    def settle(self, mind: Survivor, play: Play) -> None:
        """Some psychoses leave with the last Trauma, and at Sanity 0 the character is lost."""
        mind.trauma = min(mind.trauma, play.book.numbers["most_trauma"])
        mind.tried_recovering = mind.tried_recovering and mind.has("shaken")
        if not mind.trauma:
            mind.healing_for = 0
            # One that the GM has made endless keeps its tag, but has no `until`.
            expire(mind, play, [c for c in mind.conditions if c.tag == "trauma" and c.until])
        sync_threshold(mind, play, "lost", "Sanity is gone:", holds=not sanity(mind, play.book))

    def edited(self, before: Survivor, mind: Survivor, given: set[str], play: Play) -> None:
        """Keep Trauma to its limit, and let Sanity follow Spirit for all but the lost."""
        if mind.trauma > (limit := play.book.numbers["most_trauma"]):
            raise Refused(f"Trauma: the most is {limit}.", "trauma")
        old, now = sanity(before, play.book), sanity(mind, play.book)
        if now and not old and mind.has("lost") and mind.sanity_lost == before.sanity_lost:
            mind.sanity_lost += now
            play.say("There is no way back for the lost: Sanity stays at 0.")
        elif now != old:
            play.say(f"Sanity goes from {old} to {now}.")

    def ended(self, mind: Survivor, condition: Condition, play: Play) -> None:
        """A heart attack kills when its rounds run out."""
        die_if_unaided(mind, condition, play)

    def elapse(self, mind: Survivor, seconds: int, play: Play) -> None:
        """Trauma heals with time, and each round brings a new roll to recover."""
        mind.tried_recovering = False
        super().elapse(mind, seconds, play)

    def end_session(self, mind: Survivor, play: Play) -> None:
        """Reset Bennies to the number that a game session starts with."""
        if mind.bennies != mind.session_bennies:
            play.say(f"Bennies reset from {mind.bennies} to {mind.session_bennies}.")
            mind.bennies = mind.session_bennies

    def simplify(self, mind: Survivor, coming: Set[str], book: Book) -> None:
        """Drop what no later roll reads: psychoses, marks, and phobias of past horrors."""
        super().simplify(mind, coming, book)
        mind.marked = 0
        mind.conditions = tuple(
            [
                one
                for one in mind.conditions
                if one.kind != "psychosis" and (one.kind != "phobia" or folded(one.cause) in coming)
            ]
        )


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
