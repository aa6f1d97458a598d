"""Each player's view of a campaign as it is now, and the taps that a view offers."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from hashlib import sha256
from itertools import islice

from witsend.base.errors import Refused
from witsend.campaign.core import CampaignCore
from witsend.campaign.events.playing import Event
from witsend.campaign.journal.entry import Entry
from witsend.campaign.madness.scars import past_scars
from witsend.campaign.pending import answering
from witsend.campaign.pending.roll_sheet import Question, RollSheet, RollSheetRow
from witsend.campaign.state import Character, State
from witsend.engine.contract import Offer, system_of
from witsend.engine.narrator import FOR_ME
from witsend.players.building.events import PlayerJournal
from witsend.players.building.lately import Lately, lately
from witsend.players.building.questions import (
    check_view,
    open_label,
    question_view,
    thrown_views,
    without_consequences,
)
from witsend.players.building.sheets import (
    as_seen_by_others,
    character_view,
    scar_view,
    worst_first,
)
from witsend.players.building.wording import without_target
from witsend.players.models import (
    CharacterView,
    CheckView,
    EventView,
    OfferView,
    Outcome,
    QuestionView,
    ScarView,
    ThrownView,
    View,
)

PAUSE = "pause"  # the kind of announcement
_MOST_PAST = 8
_MOST_SCARS = 12


class Views:
    """The views of one moment. They share their parts, so treat them as read-only.

    >>> views = Views(campaign)
    >>> views.of(eddie)["you"]["name"], views.of(None)["you"]
    ('Eddie', None)
    """

    def __init__(self, campaign: CampaignCore, *, numbers: bool | None = None) -> None:
        self._campaign, self._untold = campaign, campaign.prefs.holds(campaign.prefs.pending)
        self._state = self._state_so_far()
        self._numbers = not campaign.prefs.hide_numbers if numbers is None else numbers
        self._journal = PlayerJournal(self._state, numbers=self._numbers, as_you=True)
        self._words = self._journal.words

    def of(self, who: str | None) -> View:
        """The view of a character's player, or of the table. A hidden NPC has only the table's."""
        state = self._state
        character = None if who is None else state.character(who)
        if character and character.hidden:
            character = who = None
        past = self._past(who)
        rows = self._roll_sheet.rows if self._roll_sheet else {}
        row = rows.get(who or "")
        if row and self._untold:
            row = without_consequences(row, self._campaign.book(row.character.system))
        return {
            "campaign": self._words.campaign_name(),
            "session": state.session,
            "time": state.moment(),
            "round": state.round,
            "numbers": self._numbers,
            "paused": is_paused(self._campaign),
            "you": self._own(character) if character else None,
            "party": [one for one in self._others if one["id"] != who],
            "check": self._check_for(who),
            "questions": self._asked(row.questions if row else ()),
            "thrown": self._thrown(row) if row else [],
            "changeable": self._asked(row.defaulted.values() if row else ()),
            "latest": past[0] if past else None,
            "past": past[1:],
        }

    def offers(self, character: Character) -> dict[str, Offer]:
        """What a character's player may tap, by key."""
        if character.npc or character.retired:
            return {}
        book = self._campaign.book(character.system)
        offers = [one for one in system_of(book).offers(character.mind, book) if one.players]
        if not offers:
            return {}
        # Only what the player can see goes into a key, so a secret event does not change it.
        taken = self._campaign.prefs.offers_taken.get(character.id, 0)
        now = (character.id, taken, self._state.session, self._state.clock)
        past = [(event["title"], event["outcomes"]) for event in self._past(character.id)]
        moment_key = repr((now, past))
        return {
            sha256(f"{moment_key}{offer!r}".encode(errors="replace")).hexdigest()[:16]: offer
            for offer in offers
        }

    def _state_so_far(self) -> State:
        """The state with an open check's finished rows applied, so sheets match its outcomes."""
        pending = self._campaign.prefs.pending
        told = pending and pending.event.kind == "act" and not pending.event.secret
        if told and self._roll_sheet:
            return answering.state_so_far(
                self._campaign, self._roll_sheet, effects=not self._untold
            )
        return self._campaign.state

    def _own(self, character: Character) -> CharacterView:
        book = self._campaign.book(character.system)
        sheet = self._party.get(character.id) or self._sheet_of(character)
        sheet = {**sheet, "scars": self._scars(character)}
        offered: dict[int | None, list[OfferView]] = {}
        for key, offer in self.offers(character).items():
            label = open_label(offer.label, character, book, self._words) or "Roll"
            label = label if self._numbers else without_target(label)
            view: OfferView = {"key": key, "label": label, "due": offer.due}
            offered.setdefault(offer.condition, []).append(view)
        if not offered:
            return sheet
        pairs = zip(sheet["conditions"], worst_first(character, book), strict=True)
        return {
            **sheet,
            "conditions": [{**view, "offers": offered.get(one.id, [])} for view, one in pairs],
            "offers": offered.get(None, []),
        }

    def _sheet_of(self, character: Character) -> CharacterView:
        book = self._campaign.book(character.system)
        return character_view(character, book, self._words, numbers=self._numbers)

    def _scars(self, character: Character) -> list[ScarView]:
        return [
            scar_view(scar, character.system, self._words, self._state.first_day)
            for scar in past_scars(self._campaign, character.id, _MOST_SCARS)
        ]

    @cached_property
    def _party(self) -> dict[str, CharacterView]:
        party = sorted(
            (one for one in self._state.party if not one.hidden), key=lambda one: one.npc
        )
        return {one.id: self._sheet_of(one) for one in party}

    @cached_property
    def _others(self) -> list[CharacterView]:
        return [as_seen_by_others(one) for one in self._party.values()]

    @cached_property
    def _lately(self) -> Lately:
        return lately(self._campaign.history, self._journal)

    def _past(self, who: str | None) -> list[EventView]:
        events = _theirs(self._lately.whole, who) if who else map(_brief, self._lately.for_table)
        return list(islice(events, _MOST_PAST + 1))

    @cached_property
    def _roll_sheet(self) -> RollSheet | None:
        """The open roll sheet, or the finished one if a player could still change a decision."""
        finished = self._campaign.prefs.finished
        if self._campaign.prefs.pending or finished is None:
            return answering.open_roll_sheet(self._campaign)
        for character in self._campaign.state.characters:
            theirs = system_of(self._campaign.book(character.system)).player_decisions
            answers = finished.answers.get(character.id)
            if answers and any(a.name in theirs and a.value == FOR_ME for a in answers.given):
                return answering.finished_roll_sheet(self._campaign)
        return None

    @cached_property
    def _check(self) -> CheckView | None:
        if self._campaign.prefs.pending and self._roll_sheet:
            return check_view(self._roll_sheet, self._journal, untold=self._untold)
        return None

    def _check_for(self, who: str | None) -> CheckView | None:
        check = self._check
        if check is None:
            return None
        if who is None:
            return {**check, "outcomes": _without_steps(check["outcomes"])}
        return {**check, "outcomes": [one for one in check["outcomes"] if one["who"] == who]}

    def _thrown(self, row: RollSheetRow) -> list[ThrownView]:
        return thrown_views(row, self._campaign.book(row.character.system), self._words)

    def _asked(self, questions: Iterable[Question]) -> list[QuestionView]:
        views = []
        for question in questions:
            if question.audience == "player":
                one = self._state.character(question.who)
                book = self._campaign.book(one.system)
                views.append(question_view(question, one, book, self._words, numbers=self._numbers))
        return views


def _brief(event: EventView) -> EventView:
    return {**event, "outcomes": _without_steps(event["outcomes"])}


def _without_steps(outcomes: list[Outcome]) -> list[Outcome]:
    """Outcomes without their steps, which only each character's own player gets."""
    return [{**one, "steps": []} for one in outcomes]


def _theirs(events: Iterable[EventView], who: str) -> Iterator[EventView]:
    for event in events:
        outcomes = [one for one in event["outcomes"] if one["who"] == who]
        if outcomes or event["text"]:
            yield {**event, "outcomes": outcomes}


def is_paused(campaign: CampaignCore) -> bool:
    """Whether a player has asked for a pause that the GM has not yet ended."""
    return any(one.kind == PAUSE for one in campaign.prefs.announcements)


def take_offer(campaign: CampaignCore, who: str, key: str) -> Entry | None:
    """Begin the offer that has this key in a player's view. It returns the entry if it is done."""
    character = campaign.state.character(who)
    # Keys differ with the numbers hidden, as they may be for one seat alone.
    offered = (Views(campaign, numbers=numbers).offers(character) for numbers in (True, False))
    offer = next((offers[key] for offers in offered if key in offers), None)
    if offer is None:
        raise Refused("That is no longer on offer.")
    if campaign.prefs.pending:
        raise Refused("The GM is in the middle of something. Try again in a moment.")
    event = Event(kind="act", action=offer.action, parts={who: dict(offer.given)})
    entry = answering.begin(campaign, event)
    taken = campaign.prefs.offers_taken
    taken = {one.id: taken[one.id] for one in campaign.state.characters if one.id in taken}
    campaign.set_prefs(offers_taken=taken | {who: taken.get(who, 0) + 1})
    return entry
