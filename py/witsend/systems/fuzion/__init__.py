"""Fuzion: Temporary Insanity gathers through a game session, and hardens at its end."""

from collections.abc import Iterable, Mapping

from witsend.engine.book import Book
from witsend.engine.contract import Meter, Suggestions, System
from witsend.engine.mind import Condition
from witsend.engine.moods import Ladder
from witsend.engine.play import Play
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
    """The Fuzion rules, as a `System`."""

    inputs = Stats
    mind = Fuzion
    tracked = ("will_now", "temporary", "permanent", "stress")
    options = Options
    actions = {"check": Check, "derange": Derange, "relieve": Relieve, "implant": Implant}
    questions = frozenset({"check", "critical", "waiver"})
    check_rolls = frozenset({"check", "critical"})
    gravest = ("irrevocably_insane", "unhinged", "derangement")
    lasting = frozenset({"derangement", "irrevocably_insane"})
    rolled_on = {"derangement": "derangements"}
    settles_by_session = True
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
        """A new character, unharmed except by starting cyberware."""
        mind = Fuzion(**dict(inputs), will_now=inputs.will)
        fit_starting(mind, play)
        return mind

    def sheet(self, mind: Fuzion, book: Book) -> dict[str, object]:
        """The limits, and what ending the game session would bring."""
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

    def moods(self, mind: Fuzion, book: Book) -> Ladder:
        """The moods, by whichever pool is nearest to its limit."""
        return {
            "Lost to madness": mind.has("irrevocably_insane"),
            "Breaking": broken(mind, book) or doomed(mind, book),
            "Coming apart": mind.permanent * 2 >= sanity(mind, book),
            "On edge": mind.temporary or mind.stress,
            "Worn": mind.permanent or mind.conditions,
        }

    def loss(self, before: Fuzion, after: Fuzion, book: Book) -> int:
        """The margin of failure, whichever pool took it."""
        return max(0, after.temporary + after.stress - before.temporary - before.stress)

    def risks(self, before: Fuzion, after: Fuzion, book: Book) -> Iterable[str]:
        """What ending the game session would now bring, as a check itself leaves no condition."""
        if before.temporary <= breaking_point(after, book) < after.temporary:
            yield "Past the Breaking Point"
        if doomed(after, book) and not doomed(before, book):
            yield "Facing irrevocable insanity"

    def stops_acting(self, condition: Condition, book: Book) -> bool:
        """Irrevocable insanity takes a character out of their player's hands."""
        return condition.kind == "irrevocably_insane"

    def owed(self, mind: Fuzion, book: Book) -> str:
        """A Derangement is owed once the character is past the Breaking Point."""
        return "Owes a Derangement" if broken(mind, book) else ""

    def suggestions(self, condition: Condition, book: Book) -> Suggestions | None:
        """Suggest details for Unhinged, and for a Derangement whose row leaves them open."""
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

    def maximums(self, mind: Fuzion, book: Book) -> Mapping[str, int]:
        """WILL's full value is the one that it has when not suppressed."""
        return {"will_now": mind.will}

    def edited(self, before: Fuzion, mind: Fuzion, given: set[str], play: Play) -> None:
        """Let a raised pool owe a Derangement again. Before play, correct cyberware's cost."""
        mind.deranged &= mind.temporary <= before.temporary
        if not mind.in_play and (mind.permanent, mind.stress) == (before.permanent, before.stress):
            fit_starting(mind, play, before)

    def end_session(self, mind: Fuzion, play: Play) -> None:
        """Convert Temporary Insanity into Permanent Insanity and Stress."""
        close(mind, play)

    def autopilot(self, mind: Fuzion, play: Play) -> None:
        """Take the Derangement that is owed."""
        take_costliest(mind, play)


SYSTEM = FuzionSystem()
