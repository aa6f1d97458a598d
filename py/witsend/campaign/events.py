"""Playing one event out across the party, to a new state and its journal entry."""

from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random
from typing import Any, Literal, NamedTuple

from pydantic import Field

from witsend.base.errors import Refused
from witsend.base.model import Frozen
from witsend.base.words import listed
from witsend.campaign.adventure import moved_on
from witsend.campaign.journal.entry import Entry, EntryKind, Part
from witsend.campaign.state import Character, State
from witsend.engine.book import Book
from witsend.engine.clock import LONGEST_SPAN, span
from witsend.engine.contract import Action, HorrorCheck
from witsend.engine.corrections import CORRECTIONS
from witsend.engine.mind import Mind
from witsend.engine.narrator import Answer, Kind, Narrator, Question, Unanswered
from witsend.engine.play import Play
from witsend.engine.registry import system_of
from witsend.engine.running import (
    close_scene,
    close_session,
    pass_time,
    perform,
    read_action,
    read_check,
)

Scripts = Mapping[str, Mapping[str, Sequence[Answer]]]  # by character, then by question


class Event(Frozen):
    """Something that happens, as data: with its answers, it can be played out again."""

    kind: Literal["act", "time", "scene", "session"]
    action: str = ""
    # By character, what the action takes. When time passes, the action is a change of care.
    parts: dict[str, dict[str, Any]] = {}
    seconds: int = Field(0, ge=0, le=LONGEST_SPAN)
    secret: bool = False
    ends_scene: bool = False  # first, as a planned rest does
    adventure: str = ""  # by id, the one whose next step this is


class Waiting(NamedTuple):
    """An event that has stopped at a question."""

    title: str
    character: Character
    question: Question
    told: tuple[Part, ...]  # the story so far, ending with this character's
    answers: dict[str, dict[str, list[str]]]


class Played(NamedTuple):
    """An event that has gone through."""

    state: State
    entry: Entry


def play_out(
    event: Event,
    state: State,
    book: Callable[[str], Book],
    random: Random,
    scripts: Scripts,
    asks: Mapping[str, Collection[Kind]],
) -> Played | Waiting:
    """Run the rules for each character in turn. Nothing given is changed."""
    cast = _cast(event, state)
    actions = read_actions(event, cast, book)
    title = _title(event, state, [(actions[c.id], book(c.system)) for c in cast if c.id in actions])
    parts: list[Part] = []
    changed, answers, secret = [], {}, event.secret
    for character in cast:
        play = Narrator(book(character.system), random, now=state.clock, secret=event.secret)
        play.follow(scripts.get(character.id, {}))
        play.asks = asks.get(character.id, ())
        answers[character.id] = play.answers
        mind = character.mind.draft()
        try:
            run_rules(event, actions.get(character.id), mind, play)
        except Unanswered as pause:
            so_far = Part(who=character.id, name=character.name, steps=play.steps)
            return Waiting(title, character, pause.question, (*parts, so_far), answers)
        except Refused as refused:
            raise _blamed(refused, character, named=event.kind != "act" or len(cast) > 1) from None
        secret |= play.secret
        changed.append(character.but(mind=mind))
        part = journal_part(character, mind, play)
        if event.kind == "act" or part.steps or part.moves:
            parts.append(part)
    after = state.replacing(*changed).but(
        clock=state.clock + event.seconds,
        session=state.session + (event.kind == "session"),
        adventures=moved_on(state.adventures, event.adventure, event.kind),
    )
    entry = Entry(
        kind=_entry_kind(event),
        title=title,
        session=state.session,
        clock=after.clock,
        secret=secret,
        parts=tuple(parts),
    )
    return Played(after, entry)


def journal_part(character: Character, mind: Mind, play: Narrator) -> Part:
    """The journal's account of how a character came to have this mind."""
    system, book = system_of(play.book), play.book
    meters = zip(system.meters(character.mind, book), system.meters(mind, book), strict=True)
    (label, before, after), *others = ((new.label, old.value, new.value) for old, new in meters)
    return Part(
        who=character.id,
        name=character.name,
        headline=play.headline,
        held=play.held,
        meter=label,
        before=before,
        after=after,
        also=tuple(move for move in others if move[1] != move[2]),
        gained=tuple(new.name for new in mind.conditions if new.id > character.mind.serial),
        steps=play.steps,
    )


def _cast(event: Event, state: State) -> list[Character]:
    cast = [state.character(who) for who in event.parts]
    if event.kind != "act":
        return state.party
    if not cast:
        raise Refused("Tick at least one character.")
    for character in cast:
        if character.retired and event.action not in CORRECTIONS:
            raise Refused(f"{character.name} is retired. Bring them back first.")
    return cast


def read_actions(
    event: Event, cast: list[Character], book: Callable[[str], Book]
) -> dict[str, Action]:
    """Everyone's input is checked before anyone is asked for dice."""
    actions: dict[str, Action] = {}
    for character in cast:
        if character.id in event.parts:
            rules, given = book(character.system), event.parts[character.id]
            try:
                if event.action == "check":
                    actions[character.id] = read_check(rules, given)
                else:
                    actions[character.id] = read_action(rules, event.action, given)
            except Refused as refused:
                raise _blamed(refused, character, named=False) from None
    return actions


def _blamed(refused: Refused, character: Character, *, named: bool) -> Refused:
    blamed = Refused(f"{character.name}: {refused}" if named else str(refused))
    blamed.fields, blamed.who = refused.fields, character.id
    return blamed


def run_rules(event: Event, action: Action | None, mind: Mind, play: Play) -> None:
    """One character's part in an event."""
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


def _title(event: Event, state: State, actions: list[tuple[Action, Book]]) -> str:
    if event.kind == "time":
        length = span(event.seconds)
        return f"{length} {'passes' if length.split()[::2] == ['1'] else 'pass'}"
    if event.kind == "scene":
        return "The scene ends"
    if event.kind == "session":
        return f"Session {state.session} ends"
    causes = [action.cause(book) for action, book in actions if isinstance(action, HorrorCheck)]
    titles = {action.title for action, _ in actions}
    unnamed = titles.pop() if len(titles) == 1 else HorrorCheck.title
    return listed(dict.fromkeys(filter(None, causes))) or unnamed


def _entry_kind(event: Event) -> EntryKind:
    if event.kind != "act":
        return "session" if event.kind == "session" else "time"
    if event.action == "check":
        return "check"
    return "correction" if event.action in CORRECTIONS else "action"
