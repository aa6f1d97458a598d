"""Updating a character from a hand-off, while keeping what the hand-off could not carry."""

from witsend.base.errors import Refused
from witsend.base.typed import folded
from witsend.campaign.state import Character, State
from witsend.engine.mind import Habit, Mark, Mind
from witsend.players.building.handoffs import for_handoff


def merged(
    state: State, old: Character, sent: Character, *, changed: bool
) -> tuple[Character, int]:
    """The sender's sheet with the receiver's notes and secrets, and how many notes had to move."""
    public = for_handoff(state, old).mind
    unmatched = {
        own.id: (own, seen) for own, seen in zip(old.mind.marks(), public.marks(), strict=True)
    }

    def restored(mark: Mark) -> Mark:
        if mark.id in unmatched and _is_the_same(mark, *unmatched[mark.id], changed=changed):
            return _restored(mark, *unmatched.pop(mark.id))
        return mark

    mind = sent.mind.draft()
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
    return kept.but(name=sent.name, mind=mind), len(moved)


def _is_the_same(mark: Mark, own: Mark, seen: Mark, *, changed: bool) -> bool:
    """A number is no proof: after an undo or a backup, two copies give it to different marks."""
    if type(mark) is not type(own) or getattr(mark, "kind", "") != getattr(own, "kind", ""):
        return False
    if folded(mark.cause) in (folded(own.cause), folded(seen.cause)):
        return True
    return own.cause != seen.cause and not changed  # a player's guess at a secret cause


def _restored(mark: Mark, own: Mark, seen: Mark) -> Mark:
    fields = ["note", "secret", "cause"]
    fields += [field for field, value in mark if value == getattr(seen, field)]
    return mark.but(**{field: getattr(own, field) for field in fields})


def _habits(mind: Mind, hidden: list[Habit]) -> tuple[Habit, ...]:
    """The sender knows of a hidden one only if it was open once, so the counts are not added."""
    habits = {folded(habit.source): habit for habit in mind.habits}
    for own in hidden:
        theirs = habits.get(folded(own.source), own)
        count, unmoved = max(own.count, theirs.count), own.unmoved or theirs.unmoved
        habits[folded(own.source)] = own.but(count=count, unmoved=unmoved)
    return tuple(habits.values())


def _as_a_note(mark: Mark) -> str:
    about = ", from ".join(filter(None, [getattr(mark, "name", "A shock"), mark.cause]))
    return f"{about}: {mark.note}"
