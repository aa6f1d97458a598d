"""A whole game session, or the whole journal, for players or for the GM."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from witsend.base.errors import Refused
from witsend.base.words import listed
from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.entry import Entry, with_detail
from witsend.campaign.madness.details import with_current_details
from witsend.campaign.state import Character
from witsend.engine.clock import HOUR, span
from witsend.engine.contract import system_of
from witsend.players.building.events import PlayerJournal, is_arrival
from witsend.players.building.sheets import worst_first
from witsend.players.building.wording import contained, is_shown
from witsend.players.models import EventView, Move, Outcome, Recap, Standing
from witsend.players.recaps import summary

Told = tuple[Entry, EventView]


class Telling:
    """Tells a campaign's journal. With `secrets` nothing is left out, and they are marked."""

    def __init__(self, campaign: CampaignCore, *, secrets: bool = False) -> None:
        self._campaign, self._secrets = campaign, secrets
        self._numbers = secrets or not campaign.prefs.hide_numbers
        self._journal = PlayerJournal(campaign.state, numbers=self._numbers)
        words = self._journal.words
        self.campaign_name = contained(campaign.state.name) if secrets else words.campaign_name()

    def event(self, entry: Entry) -> EventView | None:
        """One entry, unless its reader gets nothing of it."""
        return self._journal.whole(entry) if self._secrets else self._journal.event(entry)

    def numbered(self, number: int) -> EventView:
        """The entry of this number, counted from 1."""
        history = self._campaign.history
        if type(number) is not int or not 1 <= number <= len(history):
            raise Refused("That entry is not in the journal.")
        _, entry = next(history.newest(number + 1))
        event = self.event(with_current_details(entry, self._campaign.state))
        if event is None:
            raise Refused("Players get nothing of that entry, so there is nothing to copy.")
        return event

    def events(self) -> Iterator[EventView]:
        """The whole journal, oldest first."""
        return filter(None, map(self.event, self._campaign.history))

    def recap(self, session: int) -> Recap:
        """One game session's story, and how everyone stood at its end."""
        state = self._campaign.state
        if type(session) is not int or not 1 <= session <= state.session:
            raise Refused("There is no such game session.", "session")
        newest = (entry for _, entry in self._campaign.history.newest())
        since = list(takewhile(lambda entry: entry.session >= session, newest))[::-1]
        during = [entry for entry in since if entry.session == session]
        later = since[len(during) :]
        told = [(one, event) for one in during if one.kind != "prep" and (event := self.event(one))]
        took_part = {one["who"] for _, event in told for one in event["outcomes"]}
        joined_later = {part.who for entry in later if is_arrival(entry) for part in entry.parts}
        cast = [
            one
            for one in sorted(state.characters, key=lambda one: one.npc)
            if (self._secrets or is_shown(one))
            and (one.id in took_part or not (one.retired or one.id in joined_later))
        ]
        earlier = self._campaign.history.newest(len(self._campaign.history) - len(since) + 1)
        return {
            "campaign": self.campaign_name,
            "session": session,
            "over": session < state.session,
            "events": list(_story(told, next((entry.clock for _, entry in earlier), 0))),
            "standings": [self._standing(one, during, later) for one in cast],
        }

    def _standing(
        self, character: Character, during: Sequence[Entry], later: Sequence[Entry]
    ) -> Standing:
        """Worked back from the sheet as it is now, so it has the effects of secret checks too."""
        book, words = self._campaign.book(character.system), self._journal.words
        now = {meter.label: meter.value for meter in system_of(book).meters(character.mind, book)}
        end = _before(character.id, later, now)
        start = _before(character.id, during, end)
        scores: list[Move] = [
            {"meter": meter, "before": start[meter], "after": end[meter]} for meter in now
        ]
        return {
            "who": character.id,
            "name": contained(character.name if self._secrets else words.character_name(character)),
            "scores": scores if self._numbers else [],
            "conditions": self._conditions(character, later),
        }

    def _conditions(self, character: Character, later: Sequence[Entry]) -> list[str]:
        journal, who, game = self._journal, character.id, character.system
        had: list[tuple[int, str, str]] = []  # id, the GM's name, and the reader's
        for one in worst_first(character, self._campaign.book(game)):
            name = one.name if self._secrets else journal.words.condition(one, game).name
            detail = one.detail if self._secrets else journal.words.detail(one.detail, game)
            had.append((one.id, one.name, with_detail(name, detail.name if detail else "")))
        for entry in reversed(later):
            parts = (part for part in entry.parts if part.who == who)
            for change in (change for part in parts for change in journal.changes(entry, part)):
                if change.ended:
                    name = with_detail(change.name, change.detail)
                    name = name if self._secrets else journal.condition_name(who, change)
                    had.append((change.id, change.name, name))
                    continue
                # An entry of save format 1 has a condition's name, but not its id.
                same = (
                    one
                    for one in had
                    if (change.id == one[0] if change.id and one[0] else change.name == one[1])
                )
                if gained := next(same, None):
                    had.remove(gained)
        return [contained(name) for _, _, name in had]


def _before(who: str, entries: Sequence[Entry], after: dict[str, int]) -> dict[str, int]:
    """A character's meters before these entries, given those after them."""
    values = dict(after)
    for entry in reversed(entries):
        for part in entry.parts:
            if part.who == who:
                values |= {meter: before for meter, before, _ in part.moves}
    return values


def _story(told: Sequence[Told], clock: int) -> Iterator[EventView]:
    """The events, with each run of arrivals or of passing time told as one."""
    for (arriving, kind), group in groupby(told, lambda one: (is_arrival(one[0]), one[0].kind)):
        entries, events = zip(*group, strict=True)
        if arriving:
            yield from _arrivals(events)
        elif kind == "time":
            yield from _passing_time(events, entries[-1].clock - clock)
        else:
            yield from (one for one in events if kind != "session" or one["outcomes"])
        clock = entries[-1].clock


def _arrivals(events: Sequence[EventView]) -> Iterator[EventView]:
    for _, group in groupby(events, lambda event: event.get("secret")):
        first, *others = group
        names = [event["outcomes"][0]["name"] for event in (first, *others)]
        yield {**first, "title": f"{listed(names)} {'join' if others else 'joins'}", "outcomes": []}


def _passing_time(events: Sequence[EventView], seconds: int) -> Iterator[EventView]:
    outcomes: dict[str, Outcome] = {}
    for outcome in (one for event in events for one in event["outcomes"]):
        who = outcome["who"]
        outcomes[who] = _joined(outcomes[who], outcome) if who in outcomes else outcome
    changed = [one for one in outcomes.values() if one["summary"]]
    if changed or seconds >= HOUR:
        length = span(seconds)
        passes = f"{length} {'passes' if length.split()[::2] == ['1'] else 'pass'}"
        event: EventView = {**events[-1], "outcomes": changed}
        if seconds:
            event["title"] = passes
        if any(one.get("secret") for one in events):
            event["secret"] = True
        yield event


def _joined(first: Outcome, second: Outcome) -> Outcome:
    moves = {move["meter"]: move for move in first["moves"]}
    for move in second["moves"]:
        moves[move["meter"]] = {**move, "before": moves.get(move["meter"], move)["before"]}
    moved = [move for move in moves.values() if move["before"] != move["after"]]
    gained, ended = first["gained"] + second["gained"], first["ended"] + second["ended"]
    return {
        **second,
        "moves": moved,
        "gained": gained,
        "ended": ended,
        "summary": summary(second["headline"], moved, gained, ended),
    }
