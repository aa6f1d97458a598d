"""How each character stands now: their score, what ails them, and what is due."""

from collections.abc import Iterable
from typing import NamedTuple

from witsend.campaign.core import CampaignCore
from witsend.campaign.state import Character
from witsend.engine.book import Book
from witsend.engine.clock import LONGEST_IN_ROUNDS
from witsend.engine.contract import Meter, Offer, system_of
from witsend.engine.mind import Condition

MOST_FOLLOWED_UP = 5  # conditions. The full sheet has the offers on any others.


class Standing(NamedTuple):
    """One character at a glance."""

    character: Character
    book: Book
    meters: tuple[Meter, ...]
    mood: str
    conditions: list[Condition]  # the most pressing first
    helpless: bool  # the first condition keeps them from acting
    offers: dict[int | None, list[Offer]]  # by condition, or under None, on the character
    due: list[Offer]  # the rolls that they owe this round

    @classmethod
    def of(cls, character: Character, book: Book) -> "Standing":
        """Work it out from a character's sheet."""
        rules, mind = system_of(book), character.mind
        offers = _by_condition(rules.offers(mind, book))
        due = [offer for on_one in offers.values() for offer in on_one if offer.due]
        pressing = {offer.condition for offer in due}
        conditions = sorted(
            mind.conditions,
            key=lambda condition: (
                not rules.stops_acting(condition, book),
                condition.id not in pressing,
                condition.waiting,
                rules.rank(condition, book),
                -condition.id,
            ),
        )
        helpless = bool(conditions) and rules.stops_acting(conditions[0], book)
        meters, mood = rules.meters(mind, book), rules.mood(mind, book)
        owed = [] if character.away else due
        return cls(character, book, meters, mood, conditions, helpless, offers, owed)

    def not_due(self, condition: int | None = None) -> list[Offer]:
        """The offers on a condition or on the character, except those that are due."""
        return [one for one in self.offers.get(condition, ()) if self.character.away or not one.due]

    @property
    def counts_rounds(self) -> bool:
        """Whether the next round matters to them."""
        return bool(self.due) or any(map(in_rounds, self.conditions))


class Fight(NamedTuple):
    """Who cannot act and who must roll, in the round that is under way."""

    round: int  # 0 until the GM passes one
    helpless: list[Character]
    must_roll: list[Character]


def _by_condition(offers: Iterable[Offer]) -> dict[int | None, list[Offer]]:
    grouped: dict[int | None, list[Offer]] = {}
    for offer in offers:
        grouped.setdefault(offer.condition, []).append(offer)
    return grouped


def follow_ups(character: Character, book: Book) -> list[tuple[str, list[Offer]]]:
    """A result's offers: on the latest passing conditions, by name, then on the character."""
    rules, mind = system_of(book), character.mind
    passing = [one for one in mind.conditions if one.kind not in rules.lasting]
    offers = _by_condition(rules.offers(mind, book))
    named = [(one.name, offers[one.id]) for one in passing if one.id in offers]
    return [*named[-MOST_FOLLOWED_UP:], ("", offers.get(None, []))]


def in_rounds(condition: Condition) -> bool:
    """Whether a condition's time is running, and short enough to count in rounds."""
    return not condition.waiting and 0 < (condition.left or 0) < LONGEST_IN_ROUNDS


def standings(campaign: CampaignCore) -> list[Standing]:
    """Everyone who is not retired, in the party's order."""
    return [Standing.of(one, campaign.book(one.system)) for one in campaign.state.party]


def current_fight(round_number: int, party: Iterable[Standing]) -> Fight | None:
    """The fight, if there is one, or if the next round would matter to anyone."""
    present = [one for one in party if not one.character.away]
    if not (round_number or any(one.counts_rounds for one in present)):
        return None
    return Fight(
        round_number,
        [one.character for one in present if one.helpless],
        [one.character for one in present if one.due],
    )
