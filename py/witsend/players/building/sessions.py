"""A whole game session, or the whole journal, for players or for the GM."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile

from witsend.base.errors import Refused
from witsend.base.words import listed
from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.entry import CharacterSummary, ConditionChange, Entry, with_detail
from witsend.campaign.journal.parts import summary_of
from witsend.campaign.madness.details import with_current_details
from witsend.players.building.events import Keeps, PlayerJournal
from witsend.players.building.wording import contained
from witsend.players.models import EventView, Move, Recap, Standing
from witsend.players.recaps import NAMELESS, what_happened

_IN_THE_STORY = ("horror", "adjusted", "joins", "retires", "returns")  # and shared notes


class Telling:
    """Tells a campaign's journal. With `secrets` nothing is left out, and they are marked."""

    def __init__(self, campaign: CampaignCore, *, secrets: bool = False) -> None:
        self._campaign, self._secrets = campaign, secrets
        self._numbers = secrets or not campaign.prefs.hide_numbers
        self._journal = PlayerJournal(campaign.state, numbers=self._numbers)
        words = self._journal.words
        self.campaign_name = contained(campaign.state.name) if secrets else words.campaign_name()

    def event(self, entry: Entry, keeps: Keeps | None = None) -> EventView | None:
        """One entry, unless its reader gets nothing of it."""
        tell = self._journal.whole if self._secrets else self._journal.event
        return tell(entry, keeps)

    def numbered(self, number: int) -> EventView:
        """The entry of this number, counted from 1."""
        entry = self._campaign.history.numbered(number)
        event = self.event(with_current_details(entry, self._campaign.state))
        if event is None:
            raise Refused("Players get nothing of that entry, so there is nothing to copy.")
        return event

    def events(self, entries: Iterable[Entry] | None = None) -> Iterator[EventView]:
        """These entries, or else the whole journal, oldest first."""
        events = map(self.event, self._campaign.history if entries is None else entries)
        return (event for event in events if event and event["what"] != "note_deleted")

    def recap(self, session: int) -> Recap:
        """What one game session did to each character, and its horrors in order."""
        campaign, state = self._campaign, self._campaign.state
        if type(session) is not int or not 1 <= session <= state.session:
            raise Refused("There is no such game session.", "session")
        newest = (entry for _, entry in campaign.history.newest())
        since = list(takewhile(lambda entry: entry.session >= session, newest))[::-1]
        during = [entry for entry in since if entry.session == session]
        later = since[len(during) :]
        everyone = [summary_of(state, one, campaign.book(one.system)) for one in state.characters]
        deleted = _deleted(since, {one.who for one in everyone})
        for one in reversed(deleted):
            everyone.insert(one.place, one)
        self._journal = PlayerJournal(state, numbers=self._numbers, deleted=deleted)
        told = [event for entry in during if (event := self._recapped(entry))]
        took_part = {one["who"] for event in told for one in event["outcomes"]}
        cast = [
            one
            for one in sorted(everyone, key=lambda one: one.npc)
            if (self._secrets or not one.hidden)
            and (one.who in took_part or _was_in_party(one, during, later))
        ]
        return {
            "campaign": self.campaign_name,
            "session": session,
            "over": session < state.session,
            "standings": [self._standing(one, told, during, later) for one in cast],
            "events": list(_story(told)),
        }

    def _recapped(self, entry: Entry) -> EventView | None:
        """An entry as a recap has it: dated by its day, and with only the lasting conditions."""
        journal = self._journal
        event = self.event(entry, lambda part, change: journal.lasts(part.who, change))
        if event is None or event["kind"] == "prep":
            return None
        if entry.what == "horror":
            name = listed(entry.causes) if self._secrets else ""
            event["title"] = contained(name or journal.horror_name(entry)) or NAMELESS
        return {**event, "time": self._campaign.state.day(entry)}

    def _standing(
        self,
        character: CharacterSummary,
        told: Sequence[EventView],
        during: Sequence[Entry],
        later: Sequence[Entry],
    ) -> Standing:
        """A character at the session's end, worked back from now to include secret checks."""
        who, words = character.who, self._journal.words
        end = _before(who, later, character.meters)
        start = _before(who, during, end)
        scores: list[Move] = [
            {"meter": meter, "before": start[meter], "after": end[meter]} for meter in end
        ]
        own = [(event, one) for event in told for one in event["outcomes"] if one["who"] == who]
        return {
            "who": who,
            "name": contained(character.name if self._secrets else words.character_name(character)),
            "scores": scores if self._numbers else [],
            "happened": what_happened(own),
            "conditions": [
                contained(with_detail(one.name, one.detail))
                if self._secrets
                else self._journal.condition_name(who, one)
                for one in _conditions_before(character, later)
                if self._journal.lasts(who, one)
            ],
        }


def _story(told: Sequence[EventView]) -> Iterator[EventView]:
    """The horrors, notes, arrivals and departures. Those who arrive together are told as one."""
    story = (one for one in told if one["kind"] == "note" or one["what"] in _IN_THE_STORY)
    for (what, _), group in groupby(story, lambda one: (one["what"], one.get("secret"))):
        events = list(group)
        yield from [_arrivals(events)] if what == "joins" else events


def _arrivals(events: Sequence[EventView]) -> EventView:
    names = [event["outcomes"][0]["name"] for event in events]
    title = f"{listed(names)} {'join' if names[1:] else 'joins'}"
    return {**events[0], "title": title, "outcomes": []}


def _deleted(entries: Sequence[Entry], living: set[str]) -> list[CharacterSummary]:
    """Those in these entries who are deleted, in that order.

    If the journal has no summary of one, it is pieced together from their parts in the entries.
    """
    gone: dict[str, CharacterSummary] = {}
    for entry in entries:
        for part in entry.parts:
            if part.who and part.who not in living:
                old = gone.get(part.who) or CharacterSummary(who=part.who, name="", game="")
                meters = {part.meter: part.after} | {meter: new for meter, _, new in part.also}
                conditions = list(old.conditions)
                for change in part.conditions:
                    _apply(conditions, change, adds=not change.ended)
                gone[part.who] = old.but(
                    name=part.name,
                    hidden=part.hidden,
                    meters=old.meters | meters,
                    conditions=tuple(conditions),
                )
        if entry.deleted and entry.deleted.who not in living:
            gone.pop(entry.deleted.who, None)
            gone[entry.deleted.who] = entry.deleted
    return list(gone.values())


def _was_in_party(one: CharacterSummary, during: Sequence[Entry], later: Sequence[Entry]) -> bool:
    """Whether a character was in the party at a session's end, given the entries since."""
    if any(entry.what == "deleted" and entry.about == one.who for entry in during):
        return False
    for entry in later:
        if entry.what == "joins" and entry.parts[0].who == one.who:
            return False
        if entry.what in ("retires", "returns") and entry.about == one.who:
            return entry.what == "retires"
    return not one.retired


def _before(who: str, entries: Sequence[Entry], after: dict[str, int]) -> dict[str, int]:
    """A character's meters before these entries, given those after them."""
    values = dict(after)
    for entry in reversed(entries):
        for part in entry.parts:
            if part.who == who:
                values |= {meter: before for meter, before, _ in part.moves if meter in values}
    return values


def _conditions_before(one: CharacterSummary, entries: Sequence[Entry]) -> list[ConditionChange]:
    """A character's conditions before these entries."""
    conditions = list(one.conditions)
    for entry in reversed(entries):
        for part in entry.parts:
            for change in part.conditions[::-1] if part.who == one.who else ():
                _apply(conditions, change, adds=change.ended)
    return conditions


def _apply(conditions: list[ConditionChange], change: ConditionChange, *, adds: bool) -> None:
    """Add a condition to a list, or remove it: by its id, or by its name if either has none."""
    if adds:
        conditions.append(change)
        return
    for one in conditions:
        if one.id == change.id if one.id and change.id else one.name == change.name:
            conditions.remove(one)
            return
