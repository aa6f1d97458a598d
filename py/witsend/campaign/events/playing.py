"""Playing one event out across the party, to a new state and its journal entry."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, Literal, NamedTuple

from pydantic import Field

from witsend.adventures.models.adventure import moved_on
from witsend.base.errors import Refused
from witsend.base.model import Frozen
from witsend.base.typed import Label, Text
from witsend.base.words import listed
from witsend.campaign.journal.entry import Entry, EntryKind, Part, What
from witsend.campaign.journal.parts import journal_part
from witsend.campaign.secrets.concealing import revealed
from witsend.campaign.state import Character, State
from witsend.dice import throw
from witsend.engine.book import Book
from witsend.engine.clock import LONGEST_IN_ROUNDS, LONGEST_SPAN, MINUTE, ROUND, span
from witsend.engine.contract import Action, HorrorCheck, SituationCheck, system_of
from witsend.engine.mind import Mind
from witsend.engine.narrator import FOR_ME, Answer, Narrator, Prompt, Unanswered
from witsend.engine.play import Play
from witsend.engine.running import (
    close_scene,
    close_session,
    closing_action,
    pass_time,
    perform,
    read_action,
    read_check,
)

Script = Mapping[str, Sequence[Answer]]  # by the name of the roll or decision
Books = Callable[[str], Book]


class Event(Frozen):
    """Something that happens, as data: with its answers, it can be played out again."""

    kind: Literal["act", "time", "scene", "session"]
    action: str = ""  # if empty at a session's end, each game's closing action
    # By character, the action's inputs. In an event that is not an "act", the action is run first.
    parts: dict[str, dict[str, Any]] = {}
    seconds: int = Field(0, ge=0, le=LONGEST_SPAN)
    secret: bool = False
    ends_scene: bool = False  # before anything else, as a planned rest does
    adventure: str = ""  # by id, the one that this is a step of
    step: str = ""  # by id
    # What players are told of its horror. With None, it is what the saved horror has.
    public_name: Label | None = Field(None, title="Public name")
    line: Text | None = Field(None, title="Line to read out")

    @property
    def conceals(self) -> bool:
        """Whether it makes its horror secret: a secret check does, and so does a public name."""
        return self.secret or bool(self.public_name)


class Turn(NamedTuple):
    """One character's part in an event, as far as its answers take it."""

    character: Character
    mind: Mind
    play: Narrator
    waits_for: Sequence[Prompt]  # empty once it has gone through


class Played(NamedTuple):
    """A finished event: its new state and its entry."""

    state: State
    entry: Entry


class PreparedEvent:
    """An event whose input has been checked for everyone, ready for its dice."""

    def __init__(self, event: Event, state: State, book: Books, seed: str) -> None:
        self.event, self.state, self.book, self.seed = event, state, book, seed
        self.cast = _cast(event, state, book)
        self.actions = read_actions(event, self.cast, book)
        rolls = (action.shared_roll() for action in self.actions.values())
        self.shared_roll = next(filter(None, rolls), None)  # made once, for all of them

    def turn(
        self, character: Character, script: Script, asks: Callable[[Prompt], bool] | None = None
    ) -> Turn:
        """Run the rules for one character, until they end or wait. Nothing given is changed."""
        event, mind = self.event, character.mind.draft()
        seed = f"{self.seed} {character.id}"
        play = Narrator(self.book(character.system), seed, now=self.state.now, secret=event.secret)
        play.asks = asks or play.asks
        play.script = self._with_shared_roll(script, play.asks)
        try:
            run_rules(event, self.actions.get(character.id), mind, play)
        except Unanswered as pause:
            return Turn(character, mind, play, pause.prompts)
        except Refused as refused:
            named = event.kind != "act" or len(self.cast) > 1
            raise _blamed(refused, character, named=named) from None
        return Turn(character, mind, play, ())

    def _with_shared_roll(self, script: Script, asks: Callable[[Prompt], bool]) -> Script:
        """Where a group's one roll is left to the app, everyone gets the same throw."""
        if roll := self.shared_roll:
            given = script.get(roll.name, ())
            if FOR_ME in given or not (given or asks(Prompt("roll", roll.name, roll.label))):
                thrown = throw(roll.dice, Random(f"{self.seed} {roll.name}"))
                return {**script, roll.name: [str(thrown)]}
        return script

    def part(self, turn: Turn, state: State | None = None) -> Part:
        """A turn as the journal tells it. One that still waits has only its story so far."""
        character = turn.character
        if turn.waits_for:
            return Part(who=character.id, name=character.name, steps=turn.play.steps)
        return journal_part(state or self.state, character, turn.mind, turn.play)

    def _after(self, turn: Turn) -> Character:
        """The character after a turn, with a lasting id on each new mark."""
        character, mind = turn.character, turn.mind
        if mind.serial > (last := character.mind.serial):
            random, mind = Random(f"{self.seed} {character.id} marks"), mind.draft()
            mind.replace_marks(
                lambda mark: mark.but(uid=random.randint(1, 10**9)) if mark.id > last else mark
            )
        return character.but(mind=mind)

    def finish(self, turns: Sequence[Turn]) -> Played:
        """The new state and the entry, once no turn waits."""
        event, state = self.event, self.state
        after = state.replacing(*map(self._after, turns)).but(
            clock=state.clock + event.seconds,
            session=state.session + (event.kind == "session"),
            round=_round_after(event, state),
            adventures=moved_on(state.adventures, event.adventure, event.kind, event.step),
        )
        if event.conceals:
            typed = (action.typed_cause() for action in self.actions.values())
            named = (name for name in typed if not self._is_listed_situation(name))
            after = after.but(secrets=after.secrets.concealing(*named))
        for turn in turns:
            after = _with_secrecy_changed(after, turn.play)
        parts = [self.part(turn, after) for turn in turns]
        entry = self.entry(turns, [p for p in parts if event.kind == "act" or p.steps or p.moves])
        return Played(after, entry)

    def entry(self, turns: Iterable[Turn], parts: Sequence[Part]) -> Entry:
        """The event's entry, with these parts. The turns need not be finished."""
        event, state, horrors = self.event, self.state, self.causes
        saved = state.saved_horror(*horrors)
        headings = (one.heading() for one in self.actions.values() if one.heading() != one.title)
        return Entry(
            kind=_entry_kind(event),
            title=self.title,
            session=state.session,
            clock=state.clock + event.seconds,
            what=self._what(),
            secret=event.secret,
            parts=tuple(parts),
            causes=tuple({one: None for one in (*horrors, *(t.play.cause for t in turns)) if one}),
            typed=tuple(dict.fromkeys(headings)),
            # The saved horror's own is not copied, so that a change to it reaches back in time.
            public_name=(event.public_name or "")
            if event.public_name != state.public_name(*horrors)
            else "",
            text=(saved.line if saved else "") if event.line is None else event.line,
        )

    def _what(self) -> What:
        from witsend.engine.adjust import ADJUSTMENTS

        if any(isinstance(action, HorrorCheck) for action in self.actions.values()):
            return "horror"
        if self.event.kind == "time" and self.event.seconds == ROUND:
            return "round"
        return "adjusted" if self.event.action in ADJUSTMENTS else ""

    def _is_listed_situation(self, name: str) -> bool:
        """Whether a name is a listed situation's. That is no secret, even as another's source."""
        books = map(self.book, self.state.systems)
        return any(
            issubclass(system_of(book).actions["check"], SituationCheck)
            and name in book.names("situations").values()
            for book in books
        )

    @property
    def causes(self) -> list[str]:
        """The horrors that a check is against."""
        causes = (
            action.cause(self.book(one.system))
            for one in self.cast
            if isinstance(action := self.actions.get(one.id), HorrorCheck)
        )
        return list(dict.fromkeys(filter(None, causes)))

    @property
    def title(self) -> str:
        """What the journal calls the event."""
        if self.event.kind == "time":
            length = span(self.event.seconds)
            return f"{length} {'passes' if length.split()[::2] == ['1'] else 'pass'}"
        if self.event.kind == "scene":
            return "The scene ends"
        if self.event.kind == "session":
            return f"Session {self.state.session} ends"
        titles = list({action.heading(): None for action in self.actions.values()})
        if self.event.action == "check" and titles[1:]:  # each game has its own name for it
            titles = [HorrorCheck.title]
        return listed(self.causes or titles)


def _round_after(event: Event, state: State) -> int:
    """The round after an event. A few rounds start a fight. A scene's end or long wait ends it."""
    longest = LONGEST_IN_ROUNDS if state.round else MINUTE
    if event.kind == "time" and event.seconds < longest and not event.ends_scene:
        return max(1, state.round) + event.seconds // ROUND
    return 0 if event.kind in ("time", "scene") else state.round


def _with_secrecy_changed(state: State, play: Play) -> State:
    for name, secret in play.secrecy.items():
        state = (
            state.but(secrets=state.secrets.concealing(name)) if secret else revealed(state, name)
        )
    return state


def misses_session_end(character: Character, book: Books) -> bool:
    """Whether the end of a game session passes over a character."""
    return character.away and system_of(book(character.system)).settles_by_session


def _cast(event: Event, state: State, book: Books) -> list[Character]:
    cast = [state.character(who) for who in event.parts]
    if event.kind == "session":
        return [one for one in state.party if not misses_session_end(one, book)]
    if event.kind != "act":
        return state.party
    if not cast:
        raise Refused("Tick at least one character.")
    for character in cast:
        if character.retired and _entry_kind(event) != "correction":
            raise Refused(f"{character.name} is retired. Bring them back first.")
    return cast


def read_actions(event: Event, cast: list[Character], book: Books) -> dict[str, Action]:
    """Each character's action, by id. Everyone's input is checked before anyone rolls."""
    actions: dict[str, Action] = {}
    for character in cast:
        if character.id in event.parts:
            rules, given = book(character.system), event.parts[character.id]
            try:
                if event.action == "check":
                    actions[character.id] = read_check(rules, given)
                elif name := event.action or (event.kind == "session" and closing_action(rules)):
                    actions[character.id] = read_action(rules, name, given)
                else:
                    raise Refused(f"There is nothing to choose for {character.name}.")
            except Refused as refused:
                raise _blamed(refused, character, named=False) from None
    return actions


def _blamed(refused: Refused, character: Character, *, named: bool) -> Refused:
    blamed = Refused(f"{character.name}: {refused}" if named else str(refused))
    blamed.fields, blamed.who = refused.fields, character.id
    return blamed


def run_rules(event: Event, action: Action | None, mind: Mind, play: Play) -> None:
    """Run one character's part in an event."""
    if event.ends_scene:
        close_scene(mind, play)
    if action:
        perform(action, mind, play)
    if event.kind == "time":
        pass_time(mind, event.seconds, play)
    elif event.kind == "scene":
        close_scene(mind, play)
    elif event.kind == "session":
        close_session(mind, play)


def _entry_kind(event: Event) -> EntryKind:
    from witsend.engine.corrections import CORRECTIONS

    if event.kind != "act":
        return "session" if event.kind == "session" else "time"
    if event.action == "check":
        return "check"
    return "correction" if event.action in CORRECTIONS else "action"
