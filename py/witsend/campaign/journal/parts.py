"""Writing one character's part of a journal entry, from their mind before and after."""

from witsend.base.words import figure, listed
from witsend.campaign.journal.entry import CharacterSummary, ConditionChange, Part
from witsend.campaign.state import Character, State
from witsend.engine.book import Book
from witsend.engine.contract import system_of
from witsend.engine.mind import Condition, Mark, Mind
from witsend.engine.narrator import Narrator


def journal_part(state: State, character: Character, mind: Mind, play: Narrator) -> Part:
    """The journal's account of how a character came to have this mind."""
    system, book, before = system_of(play.book), play.book, character.mind
    meters = zip(system.meters(before, book), system.meters(mind, book), strict=True)
    (label, first, last), *others = ((new.label, old.value, new.value) for old, new in meters)
    went, came = _differing(before, mind)
    gained = [new for key, new in came.items() if key not in went and isinstance(new, Condition)]
    ended = [old for key, old in went.items() if key not in came and isinstance(old, Condition)]
    gained.sort(key=lambda condition: system.rank(condition, book))
    touched = [*went.values(), *came.values(), *filter(None, [play.concerned]), *play.reworded]
    steps, habit = play.steps, before.habit(play.cause) if play.cause else None
    met_in_secret = bool(habit and habit.secret and not state.secrets.covers(habit.source))
    typed = (words for step in steps for words in step.typed)
    return Part(
        who=character.id,
        name=character.name,
        headline=play.headline,
        held=play.held,
        meter=label,
        before=first,
        after=last,
        also=tuple(move for move in others if move[1] != move[2]),
        gained=tuple(new.name for new in gained),
        steps=steps,
        conditions=(
            *(_change(state, new, ended=False) for new in gained),
            *(_change(state, old, ended=True) for old in ended),
        ),
        causes=tuple({mark.cause: None for mark in touched if mark.cause not in ("", play.cause)}),
        # A hidden NPC's name stays out of these steps, though the NPC is later renamed or deleted.
        secret_cause=any(_secret_by_itself(state, mark) for mark in touched)
        or state.names_hidden_npc(*typed),
        typed=play.typed_headline,
        private_steps=met_in_secret,
        hidden=character.hidden,
    )


def summary_of(state: State, character: Character, book: Book) -> CharacterSummary:
    """A character's meters and conditions, as the journal records such things."""
    system, mind = system_of(book), character.mind
    worst_first = sorted(mind.conditions, key=lambda one: (system.rank(one, book), -one.id))
    return CharacterSummary(
        who=character.id,
        name=character.name,
        game=character.system,
        place=state.characters.index(character),
        npc=character.npc,
        hidden=character.hidden,
        retired=character.retired,
        meters={meter.label: meter.value for meter in system.meters(mind, book)},
        conditions=tuple(_change(state, one, ended=False) for one in worst_first),
    )


def gist(part: Part) -> str:
    """One character's part in an event, in a line, for the GM."""
    pieces = [part.described(part.headline)] if part.headline else []
    pieces += [f"{meter} {figure(old)} → {figure(new)}" for meter, old, new in part.moves]
    if part.besides:
        pieces.append(listed(part.besides))
    if not (part.headline or part.gained):  # a correction, or time passing: the steps are the news
        pieces += [step.text for step in part.steps if step.tone != "secret"]
    return " ".join(f"{piece.rstrip('.')}." for piece in pieces)


def _differing(before: Mind, after: Mind) -> tuple[dict[int, Mark], dict[int, Mark]]:
    """For each mind, the marks that the other lacks or has changed, by id."""
    old = {mark.id: mark for mark in before.marks_besides(after)}
    new = {mark.id: mark for mark in after.marks_besides(before)}
    return (
        {key: mark for key, mark in old.items() if new.get(key) != mark},
        {key: mark for key, mark in new.items() if old.get(key) != mark},
    )


def _secret_by_itself(state: State, mark: Mark) -> bool:
    """Whether a mark is secret for some other reason than its horror, which can be revealed."""
    return mark.secret and not state.secrets.covers(mark.cause)


def _change(state: State, condition: Condition, *, ended: bool) -> ConditionChange:
    printed = condition.printed.name if condition.printed else condition.name
    return ConditionChange(
        id=condition.id,
        kind=condition.kind,
        name=condition.name,
        printed="" if printed == condition.name else printed,
        detail=condition.detail.name if condition.detail else "",
        cause=condition.cause,
        secret=_secret_by_itself(state, condition),
        ended=ended,
        scene=condition.scene,
        left=condition.left if ended else None,
    )
