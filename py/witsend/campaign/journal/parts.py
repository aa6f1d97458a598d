"""Writing one character's part of a journal entry, from their mind before and after."""

from witsend.campaign.journal.entry import ConditionChange, Part
from witsend.campaign.state import Character, State
from witsend.engine.mind import Condition, Mark, Mind
from witsend.engine.narrator import Narrator
from witsend.engine.registry import system_of


def journal_part(state: State, character: Character, mind: Mind, play: Narrator) -> Part:
    """The journal's account of how a character came to have this mind."""
    system, book, before = system_of(play.book), play.book, character.mind
    meters = zip(system.meters(before, book), system.meters(mind, book), strict=True)
    (label, first, last), *others = ((new.label, old.value, new.value) for old, new in meters)
    went, came = _differing(before, mind), _differing(mind, before)
    gained = [new for key, new in came.items() if key not in went and isinstance(new, Condition)]
    ended = [old for key, old in went.items() if key not in came and isinstance(old, Condition)]
    gained.sort(key=lambda condition: system.rank(condition, book))
    touched = [*went.values(), *came.values(), *filter(None, [play.concerned])]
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
        steps=play.steps,
        conditions=(
            *(_change(state, new, ended=False) for new in gained),
            *(_change(state, old, ended=True) for old in ended),
        ),
        causes=tuple({mark.cause: None for mark in touched if mark.cause not in ("", play.cause)}),
        secret_cause=any(_secret_by_itself(state, mark) for mark in touched),
    )


def _differing(mind: Mind, other: Mind) -> dict[int, Mark]:
    """The marks of one mind that the other lacks or has changed, by id."""
    theirs = {mark.id: mark for mark in other.marks()}
    return {
        mark.id: mark
        for mark in mind.marks()
        if (same := theirs.get(mark.id)) is not mark and same != mark
    }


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
    )
