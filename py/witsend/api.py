"""The campaign, as the app, the tests and other people's programs use it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Self

from witsend.base.errors import Refused
from witsend.campaign.events import Event, Played, journal_part, play_out
from witsend.campaign.journal.compressed import Compressed
from witsend.campaign.journal.entry import Entry, EntryKind, Part
from witsend.campaign.journal.history import History
from witsend.campaign.prefs import Prefs
from witsend.campaign.save import Save, read_document, read_saves, write_backup
from witsend.campaign.scripts import Rolls, read_scripts
from witsend.campaign.state import Character, State
from witsend.engine.book import Book
from witsend.engine.clock import seconds_in
from witsend.engine.games import GAMES
from witsend.engine.house import House
from witsend.engine.narrator import Narrator
from witsend.engine.registry import system, system_of
from witsend.engine.running import read_action, read_sheet

if TYPE_CHECKING:
    from witsend.odds.exact import Odds


class Campaign:
    """A party, its clock and its journal. Bad input raises `Refused` and changes nothing."""

    def __init__(
        self,
        name: str,
        options: Mapping[str, Mapping[str, object]] | None = None,
        seed: int | None = None,
    ) -> None:
        state = State.parse({"name": name, "house": House.parse({"options": options or {}})})
        self._open(state, Prefs(), History(), seed)

    def _open(self, state: State, prefs: Prefs, history: History, seed: int | None) -> None:
        self.state, self.prefs, self.history = state, prefs, history
        self.random = Random(seed)
        self._books: dict[str, Book] = {}

    def add(self, system_id: str, /, *, name: str = "Unnamed", **inputs: object) -> str:
        """Add a character, and return their id."""
        rules = system(system_id)
        self.state.require_room()
        self.require_idle()
        play = Narrator(self.book(system_id), self.random, now=self.state.clock)
        mind = rules.create(rules.inputs.parse(inputs), play)
        rules.settle(mind, play)
        unseated = Character.parse({"id": "new", "name": name, "system": system_id, "mind": mind})
        character = unseated.but(id=self.new_id())
        state = self.state.but(characters=(*self.state.characters, character))
        self.commit(
            state, "party", f"{character.name} joins", [journal_part(character, mind, play)]
        )
        return character.id

    def sheet(self, who: str) -> dict[str, Any]:
        """A character's numbers by name, and the kinds of their conditions."""
        character = self.state.character(who)
        return {"name": character.name, **read_sheet(character.mind, self.book(character.system))}

    def act(
        self,
        who: str,
        action: str,
        /,
        *,
        rolls: Rolls | None = None,
        secret: bool = False,
        **given: object,
    ) -> Entry:
        """Run one action for one character, and return its journal entry."""
        return self.act_together(
            action, {self.state.character(who).id: given}, rolls, secret=secret
        )

    def act_together(
        self,
        action: str,
        parts: Mapping[str, Mapping[str, object]],
        rolls: Rolls | None = None,
        *,
        secret: bool = False,
    ) -> Entry:
        """Run one action for several characters, given by id: one entry, and one undo."""
        event = Event.parse({"kind": "act", "action": action, "parts": parts, "secret": secret})
        return self._happen(event, rolls, [self.state.character(who) for who in event.parts])

    def odds(
        self,
        who: str,
        action: str,
        /,
        *,
        decisions: Mapping[str, str] | None = None,
        **given: object,
    ) -> "Odds":
        """The exact odds of `act`, changing nothing. Decisions left out take their default."""
        from witsend.odds.exact import OddsCalculation

        character = self.state.character(who)
        book = self.book(character.system)
        checked = read_action(book, action, given)
        return OddsCalculation(checked, character.mind, book, self.state.clock, decisions).finish()

    def advance(
        self,
        *,
        rolls: Rolls | None = None,
        care: Mapping[str, Mapping[str, object]] | None = None,
        **lengths: float | str,
    ) -> Entry:
        """Move the clock by `rounds`, `minutes`, `hours`, `days`, `weeks` and `months`.

        `care` first runs that action for the characters in it.
        """
        seconds = seconds_in(lengths)
        event = {"kind": "time", "seconds": seconds, "action": "care", "parts": care or {}}
        return self._happen(Event.parse(event), rolls, self.state.party)

    def end_scene(self, *, rolls: Rolls | None = None) -> Entry:
        """End whatever lasts a scene."""
        return self._happen(Event(kind="scene"), rolls, self.state.party)

    def end_session(self, *, rolls: Rolls | None = None) -> Entry:
        """End the game session."""
        return self._happen(Event(kind="session"), rolls, self.state.party)

    def undo(self) -> Entry:
        """Take back the last event, and return it."""
        self.require_idle()
        self.state, entry = self.history.undo(self.state)
        return entry

    def redo(self) -> Entry:
        """Bring back the event last undone, and return it."""
        self.require_idle()
        self.state, entry = self.history.redo(self.state)
        return entry

    @property
    def journal(self) -> list[Entry]:
        """Every entry, oldest first."""
        return list(self.history)

    def rename(self, who: str, name: str) -> Entry:
        """Give a character a new name. Past entries keep the old one."""
        old = self.state.character(who)
        new = old.revised(name=name)
        return self._revise(new, "party", f"{old.name} is now called {new.name}")

    def annotate(self, who: str, notes: str) -> Entry:
        """Set the GM's notes on a character."""
        new = self.state.character(who).revised(notes=notes)
        return self._revise(new, "prep", f"Notes on {new.name} changed")

    def retire(self, who: str, *, retired: bool = True) -> Entry:
        """Leave a character out of checks and of time, or bring them back."""
        new = self.state.character(who).revised(retired=retired)
        return self._revise(new, "party", f"{new.name} {'retires' if retired else 'returns'}")

    def delete(self, who: str) -> Entry:
        """Remove a character. Their entries stay in the journal."""
        gone = self.state.character(who)
        others = tuple(other for other in self.state.characters if other is not gone)
        return self.commit(self.state.but(characters=others), "party", f"{gone.name} is deleted")

    def set_options(self, system_id: str, /, **options: object) -> Entry:
        """Change some of a system's house options."""
        house = self.state.house
        chosen = system(system_id).options.parse({**house.options.get(system_id, {}), **options})
        house = house.revised(options={**house.options, system_id: dict(chosen)})
        return self.set_house(house, f"House options for {GAMES[system_id]} changed")

    def set_house(self, house: House, title: str, state: State | None = None) -> Entry:
        """Play by other house rules from now on. Every sheet is brought in line with them."""
        state = state or self.state
        books = {c.system: house.book(c.system) for c in state.characters}
        settled, parts = [], []
        for character in state.characters:
            book, mind = books[character.system], character.mind.draft()
            play = Narrator(book, self.random, now=state.clock)
            system_of(book).settle(mind, play)
            if mind != character.mind:
                settled.append(character.but(mind=mind))
                parts.append(journal_part(character, mind, play))
        return self.commit(state.replacing(*settled).but(house=house), "prep", title, parts)

    def export(self) -> str:
        """The whole campaign as a backup file's text."""
        return write_backup(self.save())

    @classmethod
    def load(cls, data: str | bytes, seed: int | None = None) -> Self:
        """The campaign in a backup file."""
        saves = read_saves(read_document(data))
        if len(saves) > 1:
            raise Refused(f"That backup holds {len(saves)} campaigns. Export the one you want.")
        return cls.restore(saves[0], seed)

    def save(self) -> Save:
        """The whole campaign, as the save format."""
        return Save(
            state=self.state,
            prefs=self.prefs,
            pages=tuple(page.packed() for page in self.history.pages),
            recent=tuple(record.packed() for record in self.history.recent),
            undone=self.history.undone,
        )

    @classmethod
    def restore(cls, save: Save, seed: int | None = None) -> Self:
        """A campaign from a save, every piece of which is checked."""
        pages, recent = (
            [Compressed.of(text) for text in part] for part in (save.pages, save.recent)
        )
        history = History(pages, recent, save.undone)
        history.verify()
        return cls.resume(save.state, save.prefs, history, seed)

    @classmethod
    def resume(cls, state: State, prefs: Prefs, history: History, seed: int | None = None) -> Self:
        """A campaign from its three parts."""
        campaign = cls.__new__(cls)
        campaign._open(state, prefs, history, seed)
        return campaign

    def book(self, system_id: str) -> Book:
        """A system's tables and options, with this campaign's house rules."""
        book = self._books.get(system_id)
        if book is None or (book.house is not self.state.house and book.house != self.state.house):
            book = self._books[system_id] = self.state.house.book(system_id)
        book.house = self.state.house  # undo makes an equal house anew: compare it only once
        return book

    def new_id(self) -> str:
        """An id that stays distinct when its owner moves to another campaign."""
        taken = self.state.model_dump_json()  # a reloaded campaign may repeat its seed
        while (fresh := f"c{self.random.getrandbits(36):09x}") in taken:
            pass
        return fresh

    def commit(
        self,
        state: State,
        kind: EntryKind,
        title: str,
        parts: Sequence[Part] = (),
        *,
        secret: bool = False,
    ) -> Entry:
        """Make a change that needs no rules: one entry, and one undo."""
        entry = Entry(
            kind=kind,
            title=title,
            session=state.session,
            clock=state.clock,
            secret=secret,
            parts=tuple(parts),
        )
        return self._keep(Played(state, entry))

    def require_idle(self) -> None:
        """Refuse while an event waits for an answer: its dice were for the campaign as it is."""
        if self.prefs.pending:
            raise Refused("A check is half done. Finish it or cancel it first.")

    def _revise(self, character: Character, kind: EntryKind, title: str) -> Entry:
        return self.commit(self.state.replacing(character), kind, title)

    def _happen(self, event: Event, rolls: Rolls | None, cast: Sequence[Character]) -> Entry:
        scripts, dice = read_scripts(rolls, cast), self.random.getstate()
        try:
            played = play_out(event, self.state, self.book, self.random, scripts, asks={})
            assert isinstance(played, Played)  # no one is asked anything
            return self._keep(played)
        except Refused:
            self.random.setstate(dice)
            raise

    def _keep(self, played: Played) -> Entry:
        self.require_idle()
        self.history.record(played.entry, self.state, played.state)
        self.state = played.state
        return played.entry
