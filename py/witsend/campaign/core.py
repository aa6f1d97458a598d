"""The one owner of a campaign's state. Every change to it goes through `keep`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any

from witsend.base.errors import Refused
from witsend.campaign.events.playing import Played
from witsend.campaign.journal.entry import ENTRY_FORMAT, Entry, EntryKind, Part
from witsend.campaign.journal.history import History
from witsend.campaign.journal.parts import journal_part
from witsend.campaign.prefs import Prefs
from witsend.campaign.saves.line import Line, new_run
from witsend.campaign.secrets.concealing import with_secrets_applied
from witsend.campaign.state import State
from witsend.engine.book import Book
from witsend.engine.contract import system_of
from witsend.engine.house import House
from witsend.engine.mind import Mind
from witsend.engine.narrator import Narrator

_ONLY_IF_CHANGED: tuple[EntryKind, ...] = ("correction", "party", "prep")


class CampaignCore:
    """Holds the state, the prefs and the journal. `witsend.Campaign` adds the features."""

    def __init__(
        self,
        state: State,
        prefs: Prefs,
        history: History,
        seed: int | None,
        line: Line | None = None,
    ) -> None:
        self._state, self._prefs, self.history = state, prefs, history
        self.random = Random(seed)
        self._books: dict[str, Book] = {}
        self._line, self._run, self._counted = line or Line.new(), new_run(), self._progress()

    @property
    def state(self) -> State:
        """Everything that undo takes back."""
        return self._state

    @property
    def prefs(self) -> Prefs:
        """Everything that undo leaves alone."""
        return self._prefs

    @property
    def line(self) -> Line:
        """The campaign's identity and line of history. Changes since the last read count as one."""
        if (progress := self._progress()) != self._counted:
            self._line, self._counted = self._line.stepped(self._run), progress
        return self._line

    def _progress(self) -> object:
        """A value that changes with each event, undo and redo, and with hiding the numbers."""
        records = [record.name for record in self.history.recent]
        hidden = {seat.who for seat in self._prefs.live.seats if seat.hide_numbers}
        return self._state, records, self.history.undone, self._prefs.hide_numbers, hidden

    def set_prefs(self, **changes: object) -> None:
        """Change some prefs, such as `dice="check"` or `hide_numbers=True`. It makes no entry."""
        self._prefs = self._prefs.revised(**changes)

    def keep(self, played: Played, prefs: Mapping[str, object] | None = None) -> Entry:
        """Make a change, as one entry and one undo, with any change of prefs that goes with it.

        A correction that changes nothing is not kept, so it leaves redo alone.
        """
        before = self._state
        entry = played.entry.but(format=ENTRY_FORMAT, shift=played.state.shift)
        changed = self._prefs.but(**{"finished": None, **(prefs or {})})
        state = with_secrets_applied(played.state, before)
        if changed.pending and (
            self._prefs.reopened or _what_rules_read(state) != _what_rules_read(before)
        ):
            self.require_idle()
        if entry.kind in _ONLY_IF_CHANGED and state == before:
            self._prefs = changed.but(finished=self._prefs.finished)
            return entry
        self.history.record(entry, before, state)
        self._state, self._prefs = state, changed
        return entry

    def commit(
        self,
        state: State,
        kind: EntryKind,
        title: str,
        parts: Sequence[Part] = (),
        **recorded: Any,
    ) -> Entry:
        """Keep a change that needs no dice. `recorded` has any further fields of its entry."""
        entry = Entry(
            kind=kind,
            title=title,
            session=state.session,
            clock=state.clock,
            parts=tuple(parts),
            **recorded,
        )
        return self.keep(Played(state, entry))

    def undo(self) -> Entry:
        """Take back the last event, and return it."""
        self.require_idle()
        self._state, entry = self.history.undo(self._state)
        standing = (one for one in self._prefs.announcements if one.entry <= len(self.history))
        self._prefs = self._prefs.but(finished=None, announcements=tuple(standing))
        return entry

    def redo(self) -> Entry:
        """Bring back the event last undone, and return it."""
        self.require_idle()
        self._state, entry = self.history.redo(self._state)
        return entry

    def retract(self) -> None:
        """Undo the last event and forget it, because it is about to be played again."""
        self.require_idle()
        self._state, _ = self.history.undo(self._state)
        self._prefs = self._prefs.but(finished=None)
        self.history.drop_undone()

    def set_house(self, house: House, title: str, state: State | None = None) -> Entry:
        """Play by other house rules from now on. Every sheet is brought in line with them."""
        state = state or self._state
        books = {game: house.book(game) for game in {one.system for one in state.characters}}
        settled, parts = [], []
        for character in state.characters:
            mind = character.mind.draft()
            play = self.narrator(books[character.system])
            system_of(play.book).settle(mind, play)
            if mind != character.mind:
                settled.append(character.but(mind=mind))
                parts.append(journal_part(state, character, mind, play))
        return self.commit(state.replacing(*settled).but(house=house), "prep", title, parts)

    def book(self, system_id: str) -> Book:
        """A system's tables and options, with this campaign's house rules."""
        book, house = self._books.get(system_id), self._state.house
        if book is None or (book.house is not house and book.house != house):
            book = self._books[system_id] = house.book(system_id)
        book.house = house  # undo makes a new but equal house; adopt it to compare only once
        return book

    def narrator(self, book: Book) -> Narrator:
        """A `Play` for rules that run outside an event, as when a character is made."""
        return Narrator(book, f"{self.random.getrandbits(64):x}", now=self._state.clock)

    @contextmanager
    def event_seed(self) -> Iterator[str]:
        """The seed of a new event's dice. If the event is refused, the next gets the same one."""
        dice, begun = self.random.getstate(), self._prefs.events_begun
        try:
            yield f"{begun}-{self.random.getrandbits(96):x}"
        except Refused:
            self.random.setstate(dice)
            raise
        self._prefs = self._prefs.but(events_begun=(begun + 1) % 10**9)

    def new_id(self) -> str:
        """An id that stays distinct when its owner moves to another campaign."""
        taken = self._state.model_dump_json()  # a reloaded campaign may repeat its seed
        while (fresh := f"c{self.random.getrandbits(36):09x}") in taken:
            pass
        return fresh

    def require_idle(self) -> None:
        """Refuse while an event waits for an answer: its dice were for the campaign as it is."""
        if self._prefs.pending:
            raise Refused("A check is half done. Finish it or cancel it first.")


def _what_rules_read(state: State) -> object:
    """All that a half-done event depends on. Notes, names and preparation may change meanwhile."""
    minds = [(one.id, one.retired, _without_words(one.mind)) for one in state.characters]
    return state.clock, state.now, state.session, state.house, minds


def _without_words(mind: Mind) -> Mind:
    bare = mind.draft()
    bare.conditions = tuple(one.but(note="", detail=None) for one in mind.conditions)
    bare.habits = tuple(one.but(secret=False) for one in mind.habits)
    bare.replace_marks(lambda mark: mark.but(secret=False))
    return bare
