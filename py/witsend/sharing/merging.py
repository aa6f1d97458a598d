"""Updating a character from a hand-off, while keeping what the hand-off could not carry."""

from witsend.base.errors import Refused
from witsend.base.typed import folded
from witsend.campaign.state import Character, State
from witsend.engine.check_records import check_records
from witsend.engine.mind import Habit, Mark, Mind
from witsend.players.building.handoffs import for_handoff
from witsend.players.building.wording import NO_CHARACTER_NAME
from witsend.sharing.format_1 import is_shortened


def merged(state: State, old: Character, sent: Character) -> tuple[Character, int]:
    """The sender's sheet with the receiver's notes and secrets, and how many notes had to move."""
    public = for_handoff(state, old).mind
    shown = {_identity(seen): seen for seen in public.marks()}
    unmatched = {_identity(own): (own, shown.get(_identity(own), own)) for own in old.mind.marks()}

    def restored(mark: Mark) -> Mark:
        same = unmatched.pop(_identity(mark), None)
        return _restored(mark, *same) if same else mark

    mind = sent.mind.draft()
    _keep_check_records(mind, old.mind, withheld=unmatched.keys() - shown.keys())
    mind.replace_marks(restored)
    mind.habits = _habits(mind, [own for own in old.mind.habits if own not in public.habits])
    mind.serial = max(mind.serial, old.mind.serial)
    moved = [_as_a_note(own) for own, _ in unmatched.values() if own.note]
    try:
        kept = old.revised(notes="\n\n".join(filter(None, [old.notes, *moved])))
    except Refused:
        raise Refused(
            f"Your notes on {old.name}’s ended conditions will not fit among their own notes."
            " Shorten some, then try again."
        ) from None
    withheld = old.npc and sent.name == NO_CHARACTER_NAME  # the sender never had their name
    return kept.but(name=old.name if withheld else sent.name, mind=mind), len(moved)


def _keep_check_records(mind: Mind, own: Mind, withheld: set[tuple[object, ...]]) -> None:
    """Put back the records of checks that the sender was never given."""
    missing = withheld - set(map(_identity, mind.marks()))
    for name in check_records(type(own)):
        ours, theirs = getattr(own, name), getattr(mind, name)
        if isinstance(ours, tuple):
            marks = [*(one for one in ours if _identity(one) in missing), *theirs]
            setattr(mind, name, tuple(sorted(marks, key=lambda mark: mark.id)))
        else:
            setattr(mind, name, theirs or ours)


def _identity(mark: Mark) -> tuple[object, ...]:
    """A key for one mark that is the same in every copy. A mark from format 1 has no `uid`."""
    return type(mark), getattr(mark, "kind", ""), mark.id, mark.uid


def _restored(mark: Mark, own: Mark, seen: Mark) -> Mark:
    """The sender's mark, with our values for whatever they were not shown or did not change."""
    fields = ["note", "secret"]
    if own.secret or own.cause != seen.cause or not mark.cause:
        fields.append("cause")  # whatever the sender has guessed
    fields += [
        field
        for field, value in mark
        if value == getattr(seen, field) or is_shortened(value, getattr(own, field))
    ]
    return mark.but(**{field: getattr(own, field) for field in fields})


def _habits(mind: Mind, hidden: list[Habit]) -> tuple[Habit, ...]:
    """The sender's habits and the hidden ones. One in both has the higher count."""
    habits = {folded(habit.source): habit for habit in mind.habits}
    for own in hidden:
        theirs = habits.get(folded(own.source), own)
        count, unmoved = max(own.count, theirs.count), own.unmoved or theirs.unmoved
        habits[folded(own.source)] = own.but(count=count, unmoved=unmoved)
    return tuple(habits.values())


def _as_a_note(mark: Mark) -> str:
    about = ", from ".join(filter(None, [getattr(mark, "name", "A shock"), mark.cause]))
    return f"{about}: {mark.note}"
