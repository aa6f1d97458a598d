"""Fuzion: Temporary Insanity gathers through a game session, and hardens at its end."""

from collections.abc import Iterable

from witsend.dice import Loss
from witsend.engine.book import Book
from witsend.engine.contract import Meter, Suggestions, System
from witsend.engine.mind import Condition
from witsend.engine.play import Play
from witsend.systems.fuzion import conversion
from witsend.systems.fuzion.check import Check
from witsend.systems.fuzion.cyberware import Implant, fit_starting
from witsend.systems.fuzion.derangements import Derange, take_costliest
from witsend.systems.fuzion.mind import (
    Fuzion,
    Options,
    Stats,
    adjusted_sanity,
    breaking_point,
    broken,
    converted,
    doomed,
    presence,
    sanity,
)
from witsend.systems.fuzion.session import Relieve, close, come_round, ease
from witsend.systems.fuzion.shocks import remember, take_insanity

# By a Derangement's effect, which its condition keeps as a tag.
_SUGGESTIONS: dict[str, Suggestions] = {
    "fear": "fears",
    "compulsion": "compulsions",
    "delusion": "delusions",
    "trauma": "traumas",
}


class FuzionSystem(System[Fuzion]):
    """Ties the rules in this package to the contract."""

    inputs = Stats
    mind = Fuzion
    tracked = ("will_now", "temporary", "permanent", "stress")
    options = Options
    actions = {"check": Check, "derange": Derange, "relieve": Relieve, "implant": Implant}
    questions = frozenset({"check", "critical", "waiver"})
    check_rolls = frozenset({"check", "critical"})
    gravest = ("irrevocably_insane", "unhinged", "derangement")
    lasting = frozenset({"derangement", "irrevocably_insane"})
    player_facts = {"will_now": "WILL", "breaking_point": "Breaking Point", "stress": "Stress"}
    loss_unit = "Insanity or Stress"
    assumptions = (
        "Anyone past the Breaking Point takes the costliest Derangement that they can afford.",
        "Irrevocable insanity is never waived, and Stress from a check is never relieved.",
    )
    sample_party = {
        "Juno Halloran": {"will": 6, "intelligence": 6, "presence": 5, "tactics": 4},
        "Static": {"will": 4, "intelligence": 9, "presence": 4, "humanity_loss": 25},
        "Father Amaro": {"will": 8, "intelligence": 6, "presence": 7, "empathy": 8},
        "Kit Sorrel": {"will": 5, "intelligence": 7, "presence": 8, "empathy": 6},
    }
    sample_horrors = {
        "The choir in the server vault": {"situation": "dark_rite", "entity": "supernatural"},
        "Ambush on the overpass": {"situation": "heavy_fire", "modifiers": ["ambushed"]},
    }

    def create(self, inputs: Stats, play: Play) -> Fuzion:
        """Whole, but for starting cyberware."""
        mind = Fuzion(**dict(inputs), will_now=inputs.will)
        fit_starting(mind, play)
        return mind

    def sheet(self, mind: Fuzion, book: Book) -> dict[str, object]:
        """The limits, and what the end of the game session holds."""
        return {
            "sanity": sanity(mind, book),
            "adjusted_sanity": adjusted_sanity(mind, book),
            "breaking_point": breaking_point(mind, book),
            "presence": presence(mind, book),
            "owes_derangement": broken(mind, book),
            "hardening": converted(mind.temporary, book),
            "doomed": doomed(mind, book),
        }

    def meters(self, mind: Fuzion, book: Book) -> tuple[Meter, ...]:
        """Permanent Insanity against adjusted Sanity, then Temporary against the Breaking Point."""
        limit, breaks = adjusted_sanity(mind, book), breaking_point(mind, book)
        return (
            Meter(
                "Permanent Insanity",
                mind.permanent,
                max(limit, mind.permanent, 1),
                marks=((limit, "Irrevocably insane"),),
                limit=limit,
                rising=True,
            ),
            Meter(
                "Temporary Insanity",
                mind.temporary,
                max(breaks, mind.temporary, 1),
                marks=((breaks, "Breaking Point"),),
                limit=breaks,
                rising=True,
            ),
        )

    def from_loss(self, loss: Loss, book: Book) -> dict[str, object]:
        """By the table `conversion`."""
        return conversion.from_loss(loss, book)

    def to_loss(self, check: Check, book: Book) -> Loss:
        """The other way round."""
        return conversion.to_loss(check, book)

    def level(self, mind: Fuzion, book: Book) -> int:
        """Permanent Insanity."""
        return mind.permanent

    def mood(self, mind: Fuzion, book: Book) -> str:
        """By whichever pool presses hardest."""
        if mind.has("irrevocably_insane"):
            return "Lost to madness"
        if broken(mind, book) or doomed(mind, book):
            return "Breaking"
        if mind.permanent * 2 >= sanity(mind, book):
            return "Coming apart"
        if mind.temporary or mind.stress:
            return "On edge"
        return "Worn" if mind.permanent or mind.conditions else "Steady"

    def loss(self, before: Fuzion, after: Fuzion, book: Book) -> int:
        """The margin of failure, whichever pool took it."""
        return max(0, after.temporary + after.stress - before.temporary - before.stress)

    def risks(self, before: Fuzion, after: Fuzion, book: Book) -> Iterable[str]:
        """A check leaves no condition. It sets up what the end of the game session brings."""
        if before.temporary <= breaking_point(after, book) < after.temporary:
            yield "Past the Breaking Point"
        if doomed(after, book) and not doomed(before, book):
            yield "Facing irrevocable insanity"

    def stops_acting(self, condition: Condition, book: Book) -> bool:
        """The irrevocably insane are out of their player's hands."""
        return condition.kind == "irrevocably_insane"

    def suggestions(self, condition: Condition, book: Book) -> Suggestions | None:
        """For Unhinged, and for a Derangement whose row leaves the particulars open."""
        return "delusions" if condition.kind == "unhinged" else _SUGGESTIONS.get(condition.tag)

    def give(self, mind: Fuzion, points: int, play: Play) -> None:
        """Shed Temporary Insanity, then Stress. Permanent Insanity stays."""
        ease(mind, points, play)

    def take(self, mind: Fuzion, points: int, play: Play) -> None:
        """Add Temporary Insanity, as a failed check does."""
        if points:
            remember(mind, play, points)
            play.outcome(take_insanity(mind, play, points))

    def settle(self, mind: Fuzion, play: Play) -> None:
        """Keep converted Stress within Stress, and end what a suppressed WILL brought on."""
        mind.converted_stress = min(mind.converted_stress, mind.stress)
        come_round(mind, play)

    def edited(self, before: Fuzion, mind: Fuzion, given: set[str], play: Play) -> None:
        """An unsuppressed WILL follows its full value, and before play so does cyberware."""
        if "will_now" not in given and before.will_now == before.will:
            mind.will_now = mind.will
        if not mind.in_play and (mind.permanent, mind.stress) == (before.permanent, before.stress):
            fit_starting(mind, play, before)

    def end_session(self, mind: Fuzion, play: Play) -> None:
        """Temporary Insanity hardens."""
        close(mind, play)

    def autopilot(self, mind: Fuzion, play: Play) -> None:
        """Take the Derangement that is owed."""
        take_costliest(mind, play)


SYSTEM = FuzionSystem()
