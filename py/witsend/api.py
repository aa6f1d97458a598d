"""The campaign, as the app, the tests and other people's programs use it."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING, Any, Self

from witsend.adventures.models.adventure import Adventure
from witsend.adventures.models.horror import SavedHorror
from witsend.base.errors import Refused
from witsend.campaign.core import CampaignCore
from witsend.campaign.events.playing import Event, PreparedEvent
from witsend.campaign.journal.entry import Entry
from witsend.campaign.journal.history import History
from witsend.campaign.journal.note_edits import as_edited
from witsend.campaign.live import seating
from witsend.campaign.party import cast
from witsend.campaign.pending import answering
from witsend.campaign.pending.model import Ask
from witsend.campaign.pending.roll_sheet import Question
from witsend.campaign.prefs import Prefs
from witsend.campaign.saves.opening import from_save, save_of
from witsend.campaign.saves.save import read_document, read_saves, write_backup
from witsend.campaign.state import Character, State
from witsend.engine.clock import seconds_in
from witsend.engine.house import House
from witsend.engine.mind import Detail
from witsend.engine.running import read_action, read_check, read_sheet

if TYPE_CHECKING:
    from witsend.campaign.events.scripts import Rolls
    from witsend.campaign.house.games import GameChange
    from witsend.campaign.madness.models import Scar
    from witsend.campaign.madness.suggesting import Madness
    from witsend.campaign.saves.comparing import Relation
    from witsend.odds.breaking import Breaking
    from witsend.odds.exact import Odds
    from witsend.players.models import View

Inputs = Mapping[str, Mapping[str, object]]  # by character or by game


class Campaign(CampaignCore):
    """A party, its clock and its journal. Bad input raises `Refused` and changes nothing.

    >>> campaign = Campaign("Tuesday", seed=1)
    >>> campaign.journal
    []
    """

    def __init__(
        self,
        name: str,
        options: Inputs | None = None,
        seed: int | None = None,
        *,
        themes_off: Iterable[str] = (),
    ) -> None:
        house = House.parse({"options": options or {}, "themes_off": themes_off})
        super().__init__(State.parse({"name": name, "house": house}), Prefs(), History(), seed)

    # The cast

    def add(self, system_id: str, /, *, name: str = "Unnamed", **inputs: object) -> str:
        """Add a character, and return their id. Every game also takes `player` and `npc`.

        >>> eddie = campaign.add("traveller", name="Eddie", psi=11, end=8, primary="psi")
        """
        return cast.add(self, system_id, name, inputs)

    def sheet(self, who: str) -> dict[str, Any]:
        """A character's numbers by name, and the kinds of their conditions.

        >>> campaign.sheet(eddie)["sanity"]
        77
        """
        character = self.state.character(who)
        return {"name": character.name, **read_sheet(character.mind, self.book(character.system))}

    def set_role(self, who: str, /, **changes: object) -> Entry:
        """Set any of `player`, `npc`, `shown` (an NPC, to players) and `away`.

        >>> campaign.set_role(eddie, player="Sam").title
        'Eddie is played by Sam'
        """
        return cast.set_role(self, who, changes)

    def set_dice(self, who: str, dice: Ask | None) -> None:
        """Set who rolls for one character: "none", "check" or "all". None follows the campaign.

        >>> campaign.set_dice(eddie, "none")
        """
        cast.set_dice(self, who, dice)

    def rename(self, who: str, name: str) -> Entry:
        """Give a character a new name. Past entries keep the old one.

        >>> rhee = campaign.add("traveller", end=7)
        >>> campaign.rename(rhee, "Rhee").title
        'Unnamed is now called Rhee'
        """
        return cast.rename(self, who, name)

    def annotate(self, who: str, notes: str) -> Entry:
        """Set the GM's notes on a character.

        >>> campaign.annotate(rhee, "Owes Eddie money.").title
        'Notes on Rhee changed'
        """
        return cast.annotate(self, who, notes)

    def retire(self, who: str, *, retired: bool = True) -> Entry:
        """Leave a character out of checks and of time, or bring them back.

        >>> campaign.retire(rhee).title
        'Rhee retires'
        """
        return cast.retire(self, who, retired=retired)

    def delete(self, who: str) -> Entry:
        """Remove a character. Their entries stay in the journal.

        >>> campaign.delete(rhee).title
        'Rhee is deleted'
        """
        return cast.delete(self, who)

    # Playing

    def act(
        self,
        who: str,
        action: str,
        /,
        *,
        rolls: "Rolls | None" = None,
        secret: bool = False,
        **given: object,
    ) -> Entry:
        """Run one action for one character, and return its journal entry.

        >>> campaign.act(eddie, "check", loss="1/1d6", rolls={"check": 80, "loss": 4}).kind
        'check'
        """
        return self.act_together(
            action, {self.state.character(who).id: given}, rolls, secret=secret
        )

    def act_together(
        self, action: str, parts: Inputs, rolls: "Rolls | None" = None, *, secret: bool = False
    ) -> Entry:
        """Run one action for several characters, given by id: one entry, and one undo.

        >>> campaign.act_together("check", {eddie: {"loss": "0/0", "source": "Rats"}}).title
        'Rats'
        """
        event = Event.parse({"kind": "act", "action": action, "parts": parts, "secret": secret})
        return self._play(event, rolls, [self.state.character(who) for who in event.parts])

    def odds(
        self,
        who: str,
        action: str,
        /,
        *,
        decisions: Mapping[str, str] | None = None,
        **given: object,
    ) -> "Odds":
        """The odds of `act`, changing nothing. Decisions left out take their default.

        >>> campaign.odds(eddie, "check", loss="0/1").held
        Fraction(73, 100)
        """
        from witsend.odds.exact import OddsCalculation

        character = self.state.character(who)
        book = self.book(character.system)
        checked = read_action(book, action, given)
        return OddsCalculation(checked, character.mind, book, self.state.clock, decisions).finish()

    def until_broken(self, who: str, /, **given: object) -> "Breaking":
        """How many such horrors, one a day, a character can meet before they break.

        >>> campaign.until_broken(eddie, loss="20/20").middle
        1
        """
        from witsend.odds.breaking import until_broken

        character = self.state.character(who)
        book = self.book(character.system)
        working = until_broken(read_check(book, given), character.mind, book)
        try:
            while True:
                next(working)
        except StopIteration as done:
            result: Breaking = done.value
            return result

    def advance(
        self, *, rolls: "Rolls | None" = None, care: Inputs | None = None, **lengths: float | str
    ) -> Entry:
        """Move the clock by `rounds`, `minutes`, `hours`, `days`, `weeks` and `months`.

        `care` first runs that action for the characters in it.

        >>> campaign.advance(hours=2).title
        '2 hours pass'
        """
        seconds = seconds_in(lengths)
        event = {"kind": "time", "seconds": seconds, "action": "care", "parts": care or {}}
        return self._play(Event.parse(event), rolls, self.state.party)

    def end_scene(self, *, rolls: "Rolls | None" = None, care: Inputs | None = None) -> Entry:
        """End whatever lasts a scene. `care` is as for `advance`.

        >>> campaign.end_scene(care={eddie: {"kind": "rest"}}).title
        'The scene ends'
        """
        event = {"kind": "scene", "action": "care", "parts": care or {}}
        return self._play(Event.parse(event), rolls, self.state.party)

    def end_session(self, *, rolls: "Rolls | None" = None, choices: Inputs | None = None) -> Entry:
        """End the game session. `choices` first settles, by character, what their game asks for.

        Where that is a Derangement: `choices={john: {"derangement": "voices"}}`.

        >>> campaign.end_session().title
        'Session 1 ends'
        """
        event = {"kind": "session", "parts": choices or {}}
        return self._play(Event.parse(event), rolls, self.state.party)

    def _play(self, event: Event, rolls: "Rolls | None", rolling: Sequence[Character]) -> Entry:
        from witsend.campaign.events.scripts import read_scripts

        scripts = read_scripts(rolls, rolling, self.state.house)
        with self.event_seed() as seed:
            ready = PreparedEvent(event, self.state, self.book, seed)
            played = ready.finish([ready.turn(one, scripts.get(one.id, {})) for one in ready.cast])
            if played.entry.kind != "correction":
                self.require_idle()
            return self.keep(played)

    # Real dice

    def begin(
        self, action: str, parts: Inputs, *, ask: Ask | None = None, secret: bool = False
    ) -> Entry | None:
        """Start `act_together` with real dice. It returns the entry only if nothing is asked.

        `ask` is "all", "check" or "none"; left out, it is each character's standing choice.

        >>> campaign.begin("check", {eddie: {"loss": "0/1d6"}}, ask="check")
        """
        event = Event.parse({"kind": "act", "action": action, "parts": parts, "secret": secret})
        return answering.begin(self, event, ask=ask)

    def questions(self) -> list[Question]:
        """Every open question, each with its `id`, `who`, `name`, `audience` and `prompt`.

        >>> [(question.name, question.audience) for question in campaign.questions()]
        [('check', 'player')]
        """
        sheet = answering.open_roll_sheet(self)
        return sheet.questions if sheet else []

    def answer(self, question_id: str, given: int | str | None) -> Entry | None:
        """Answer a question: None rolls it, or takes the default. The last returns the entry.

        An answer that comes twice, or late, changes nothing.

        >>> campaign.answer(campaign.questions()[0].id, 42).parts[0].held
        True
        """
        return answering.answer(self, question_id, given)

    def take_back(self, who: str, place: int | None = None) -> None:
        """Ask again for a character's last answer, or for the one at `place`, counted from 0.

        It reopens a finished check too, until anything else happens. That check's result stands
        until the new answers are all given.

        >>> campaign.take_back(eddie)
        """
        answering.take_back(self, who, place)

    def roll_the_rest(self) -> Entry | None:
        """Finish a half-done event with the app's dice, and each decision's default.

        It returns the entry, unless results are held.

        >>> campaign.roll_the_rest().title
        'Sanity check'
        """
        return answering.roll_the_rest(self)

    def tell(self) -> Entry:
        """Finish a check that `begin` has held back, as it does with the pref `hold_results`.

        >>> campaign.set_prefs(hold_results=True)
        >>> campaign.begin("check", {eddie: {"loss": "0/1", "source": "Moths"}})
        >>> campaign.tell().title
        'Moths'
        >>> campaign.set_prefs(hold_results=False)
        """
        return answering.tell(self)

    def cancel(self) -> None:
        """Drop a half-done event, which has changed nothing. A reopened one stands as it was.

        >>> campaign.cancel()
        """
        answering.cancel(self)

    # Madness

    def madnesses(self, entry: Entry | None = None) -> list["Madness"]:
        """Each condition whose form is the group's to say, or only those that an entry brought.

        Each has its `character`, its `condition` and three `suggestions`.

        >>> entry = campaign.act(eddie, "add_condition", kind="trauma")
        >>> [len(madness.suggestions) for madness in campaign.madnesses(entry)]
        [3]
        """
        from witsend.campaign.madness.suggesting import madnesses

        return madnesses(self, entry)

    def name_madness(
        self,
        who: str,
        condition: int | str,
        name: str | None,
        *,
        trigger: str | None = None,
        cue: str | None = None,
    ) -> Detail | None:
        """Say what a condition is, by its id or kind, in words that the player will read.

        A suggestion's name brings its trigger and cue, and None leaves the condition unnamed.
        If the last entry brought the condition, the name joins that entry and its undo.

        >>> campaign.name_madness(eddie, "trauma", "Quick to startle").trigger
        'A bang, or a touch that you did not see coming.'
        """
        from witsend.campaign.madness.naming import name_madness

        return name_madness(self, who, condition, name, trigger=trigger, cue=cue)

    def scars(self, who: str) -> list["Scar"]:
        """A character's lasting conditions that have ended, the latest first, secrets included.

        >>> _ = campaign.act(eddie, "add_condition", kind="insane", duration="1 hour")
        >>> _ = campaign.advance(hours=1)
        >>> campaign.scars(eddie)[0].name
        'Insane'
        """
        from witsend.campaign.madness.scars import past_scars

        return past_scars(self, who)

    # Horrors and secrets

    def save_horror(
        self,
        name: str,
        checks: Inputs,
        *,
        secret: bool = False,
        notes: str | None = None,
        public_name: str | None = None,
        line: str | None = None,
        whispers: Iterable[tuple[str, str]] | None = None,
    ) -> Entry:
        """Save a horror with what its check takes in each game, or update the one of that name.

        Players get its `public_name` while it is secret, and its `line` with each check. Each of
        its `whispers` is a text and a character's id, or "" for whoever fails.

        >>> campaign.save_horror("Ghoul", {"traveller": {"loss": "1/1d6"}}, secret=True).title
        'Ghoul is saved'
        """
        from witsend.adventures import horrors

        new = SavedHorror.parse({"id": "new", "name": name, "checks": checks, "secret": secret})
        old = horrors.named(self.state, new.name)
        new = (
            old.but(checks=old.checks | new.checks, secret=old.secret or new.secret)
            if old
            else new.but(id=self.new_id())
        )
        given = {"notes": notes, "public_name": public_name, "line": line, "whispers": whispers}
        changes = {field: value for field, value in given.items() if value is not None}
        return horrors.save_horror(self, new.revised(**changes))

    def convert(self, loss: str, system_id: str) -> dict[str, Any]:
        """What a game's check takes for a horror that a scenario writes as a loss.

        >>> campaign.convert("1/1D10", "traveller")
        {'loss': '1/1d10'}
        """
        from witsend.adventures import conversion

        return conversion.convert(self, loss, system_id)

    def save_scenario(self, text: str, name: str = "", *, secret: bool = True) -> Adventure:
        """Save every horror in a scenario's text, and an adventure of them, as one undo.

        >>> crypt = campaign.save_scenario("Imp, 0/1d2\\nWight, 1/1d6", "The crypt")
        >>> [step.name for step in crypt.steps]
        ['Imp', 'Wight']
        """
        from witsend.adventures import scenarios

        draft = scenarios.draft_of(self.state, text)
        draft = draft.revised(name=name or draft.name, secret=secret, as_adventure=True)
        scenarios.save_draft(self, draft)
        return self.state.adventures[-1]

    def play_step(
        self, adventure_id: str, number: int, witnesses: Iterable[str] | None = None
    ) -> Entry | None:
        """Play any step, counted from 1, as `begin` would. `witnesses` replaces those planned.

        >>> campaign.play_step(crypt.id, 2, [eddie]).title
        'Wight'
        """
        from witsend.adventures import planning, playing

        adventure = planning.find(self, adventure_id)
        step = adventure.steps[planning.step_index(adventure, number)]
        if witnesses is not None:
            step = step.but(who=tuple(self.state.character(who).id for who in witnesses))
        return playing.play(self, adventure, step)

    def conceal(self, name: str) -> Entry:
        """Keep any horror's name from players, in earlier entries too.

        >>> campaign.conceal("Rats").title
        'Rats is concealed'
        """
        from witsend.campaign.secrets.commands import conceal

        return conceal(self, name)

    def reveal(self, name: str) -> Entry:
        """Let players know a secret horror's name. A secret check itself stays out of their view.

        >>> campaign.reveal("Rats").title
        'Rats is revealed'
        """
        from witsend.campaign.secrets.commands import reveal

        return reveal(self, name)

    def show_anyway(self, text: str) -> Entry:
        """Give players a typed text that names a secret horror. The horror stays secret.

        >>> campaign.show_anyway("Something has scratched GHOUL on the door.").title
        'Held-back words are shown'
        """
        from witsend.campaign.secrets.commands import show_anyway

        return show_anyway(self, self.state.secrets.checksums(text))

    # For players

    def view(self, who: str | None = None, *, numbers: bool | None = None) -> "View":
        """All that a character's player may know, or the whole table, as plain JSON data.

        Without `numbers`, the campaign's setting `hide_numbers` decides.

        >>> campaign.view(eddie, numbers=False)["you"]["meters"]
        []
        """
        from copy import deepcopy

        from witsend.players.building.views import Views

        return deepcopy(Views(self, numbers=numbers).of(who))

    def take_offer(self, who: str, key: str) -> Entry | None:
        """Begin the offer that has this `key` in a player's view. A stale key is refused.

        >>> ned = campaign.add("cortex", name="Ned", willpower=8, intelligence=6)
        >>> hurt = campaign.act(ned, "edit", stress=3)
        >>> campaign.take_offer(ned, campaign.view(ned)["you"]["offers"][0]["key"]).title
        'Second Wind'
        """
        from witsend.players.building.views import take_offer

        return take_offer(self, who, key)

    def recap(self, session: int, *, secrets: bool = False) -> str:
        """What a game session did to each character, and its horrors, in Markdown.

        It is for players, unless it is asked for with `secrets`.

        >>> campaign.recap(1).splitlines()[0]
        '# Tuesday, session 1'
        """
        from witsend.players.building.sessions import Telling
        from witsend.players.recaps import recap_markdown

        return recap_markdown(Telling(self, secrets=secrets).recap(session))

    def journal_csv(self, *, secrets: bool = False) -> str:
        """The journal as CSV, for players or with `secrets`.

        >>> campaign.journal_csv().split(",")[1]
        'Game time'
        """
        from witsend.players.building.sessions import Telling
        from witsend.players.spreadsheet import journal_csv

        return journal_csv(Telling(self, secrets=secrets).events(), secrets=secrets)

    def chat_text(self, number: int) -> str:
        """The journal's entry of this number, counted from 1, as plain text for players.

        >>> campaign.chat_text(1)
        'Eddie joins'
        """
        from witsend.players.building.sessions import Telling
        from witsend.players.recaps import chat_text

        return chat_text(Telling(self).numbered(number))

    # The live table

    def open_table(self) -> None:
        """Open the live table, with a seat for each player's character and one for the table.

        Only the app connects to a relay: these calls change what the campaign stores.

        >>> campaign.open_table()
        """
        seating.open_table(self)

    def invite(self, who: str | None, site: str) -> str:
        """The link to a character's seat, or with None the table's, on the app at `site`.

        >>> campaign.invite(eddie, "https://example.org/wits-end/").partition("#")[0]
        'https://example.org/wits-end/play.html'
        """
        from witsend.players.seats import seat_link

        return seat_link(site, seating.invite(self, who), self.prefs.live.relay)

    def whisper(self, who: str, text: str) -> str:
        """Send a line to one player, and return its id.

        >>> whispered = campaign.whisper(eddie, "The portrait has your face.")
        """
        return seating.whisper(self, who, text).id

    def send_whispers(self, number: int) -> list[str]:
        """Send the whispers prepared on the horror of this entry, and return who got any.

        >>> campaign.send_whispers(len(campaign.journal))
        []
        """
        from witsend.adventures.whispers import send_whispers

        return send_whispers(self, self.history.numbered(number))

    def withdraw_whisper(self, who: str, whisper_id: str) -> None:
        """Take a whisper off a player's page.

        >>> campaign.withdraw_whisper(eddie, whispered)
        """
        seating.withdraw_whisper(self, who, whisper_id)

    def hide_numbers_from(self, who: str | None, *, hidden: bool = True) -> None:
        """Hide the numbers from one seat, even where the campaign shows them.

        >>> campaign.hide_numbers_from(eddie)
        """
        seating.hide_numbers(self, who, hidden=hidden)

    def revoke(self, who: str | None) -> None:
        """End a seat for good. Inviting again makes a new link.

        >>> campaign.revoke(eddie)
        """
        seating.revoke(self, who)

    def close_table(self) -> None:
        """Close the live table. Its links work again when it is next opened.

        >>> campaign.close_table()
        """
        seating.close_table(self)

    def set_relay(self, url: str | None, *, user: str = "", password: str = "") -> None:
        """Use an MQTT broker of the GM's own, or with None the site's. The table must be closed.

        >>> campaign.set_relay("wss://relay.example:8884/mqtt", user="gm", password="lantern")
        """
        own = None if url is None else {"url": url, "user": user, "password": password}
        seating.set_relay(self, own)

    # The journal

    @property
    def journal(self) -> list[Entry]:
        """Every entry, oldest first."""
        return [as_edited(entry, self.state.note_edits) for entry in self.history]

    def note(self, text: str, *, shared: bool = False) -> Entry:
        """Write a note in the journal. Players read it only if it is shared.

        >>> campaign.note("They left the cellar door open.").secret
        True
        """
        from witsend.campaign.story import notes

        return notes.write(self, text, shared=shared)

    def edit_note(
        self, number: int | str, text: str | None = None, *, shared: bool | None = None
    ) -> Entry:
        """Change the words of the note that is this entry, counted from 1, or who reads it.

        >>> number = len(campaign.journal)
        >>> campaign.edit_note(number, shared=True).title
        'A note is shared'
        """
        from witsend.campaign.story import notes

        return notes.edit(self, number, text, shared=shared)

    def delete_note(self, number: int | str) -> Entry:
        """Delete a note. An empty entry keeps its place, so that numbers stay the same.

        >>> campaign.delete_note(number).title
        'A note is deleted'
        """
        from witsend.campaign.story import notes

        return notes.delete(self, number)

    def set_date(self, today: date | str | None) -> Entry:
        """Set the story's date, and perhaps its time. With None, days are counted from 1 again.

        No time passes. Entries that already have a date keep it.

        >>> campaign.set_date("March 14, 1926").title
        'It is 14 March 1926'
        """
        from witsend.campaign.story import dates

        return dates.set_date(self, today)

    # A GM's own game

    def add_game(self, text: str) -> str:
        """Add a game that is written as text, and return its id, which `add` takes.

        A text with mistakes is refused with all of them, as `mistakes`.

        >>> from witsend import starter
        >>> game = campaign.add_game(starter("percentile").text)
        >>> ann = campaign.add(game, name="Ann", power=60)
        """
        from witsend.campaign.house import games

        return games.add_game(self, text)

    def game_text(self, game: str) -> str:
        """The text of one of the campaign's own games.

        >>> text = campaign.game_text(game)
        """
        return self.state.house.own_game(game).text

    def preview_game(
        self, game: str, text: str, *, renamed: Mapping[str, str] | None = None
    ) -> "GameChange":
        """What `set_game` would do to each character, changing nothing.

        >>> campaign.preview_game(game, text.replace("Sanity", "Reason")).effects[0].changes
        ['Sanity is now called Reason, and is 60.']
        """
        from witsend.campaign.house import games

        return games.changed_game(self.state, game, text, renamed)

    def set_game(
        self,
        game: str,
        text: str,
        *,
        renamed: Mapping[str, str] | None = None,
        confirmed: bool = False,
    ) -> Entry:
        """Change a game's text, as one undo. If anything would be lost, it needs `confirmed`.

        A new name in an old one's place is taken as a rename. `renamed` overrules that, with the
        new key for an old one, or "" to drop it.

        >>> campaign.set_game(game, text.replace("Shock: 5", "Shock: 6")).title
        'The rules of Percentile sanity change'
        """
        from witsend.campaign.house import games

        return games.set_game(self, game, text, renamed, confirmed=confirmed)

    def remove_game(self, game: str) -> Entry:
        """Remove one of the campaign's own games, which no character may be playing.

        >>> _ = campaign.delete(ann)
        >>> campaign.remove_game(game).title
        'The game Percentile sanity is removed'
        """
        from witsend.campaign.house import games

        return games.remove_game(self, game)

    # Settings and saving

    def set_options(self, system_id: str, /, **options: object) -> Entry:
        """Change some of a system's house options.

        >>> campaign.set_options("traveller", lasting_scars=True).title
        'House options for Traveller changed'
        """
        house = self.state.house
        game = house.game(system_id)
        chosen = game.rules.options.parse({**house.options.get(system_id, {}), **options})
        house = house.revised(options={**house.options, system_id: dict(chosen)})
        return self.set_house(house, f"House options for {game.title} changed")

    def set_name(self, name: str) -> Entry:
        """Give the campaign a new name.

        >>> campaign.set_name("Tuesday nights").title
        'The campaign is now called Tuesday nights'
        """
        state = self.state.revised(name=name)
        return self.commit(state, "prep", f"The campaign is now called {state.name}")

    def export(self) -> str:
        """The whole campaign as a backup file's text.

        >>> backup = campaign.export()
        """
        return write_backup(save_of(self))

    @classmethod
    def load(cls, data: str | bytes, seed: int | None = None) -> Self:
        """The campaign in a backup file.

        >>> Campaign.load(backup).state.name
        'Tuesday nights'
        """
        saves = read_saves(read_document(data))
        if len(saves) > 1:
            raise Refused(f"That backup holds {len(saves)} campaigns. Export the one you want.")
        return from_save(cls, saves[0], seed)

    def compare(self, other: "Campaign") -> "Relation":
        """How this copy stands to another: "same", "ahead", "behind", "parted" or "unrelated".

        "ahead" means that this one continues the other. Undo is a change like any other.

        >>> laptop = Campaign.load(backup)
        >>> _ = campaign.advance(hours=1)
        >>> campaign.compare(laptop), laptop.compare(campaign)
        ('ahead', 'behind')
        """
        from witsend.campaign.saves.comparing import compare

        return compare(self, other)

    def take_preparation(self, other: "Campaign") -> Entry | None:
        """Bring in what another copy has prepared since they parted, with its secrets and veils.

        It is one undo, or None if there is nothing to take. What both have changed stays ours.

        >>> _ = laptop.save_horror("Lantern eel", {"traveller": {"loss": "0/1d3"}})
        >>> campaign.take_preparation(laptop).title
        'Preparation is brought in from another copy'
        """
        from witsend.sharing.preparation import take_preparation

        return take_preparation(self, other)
