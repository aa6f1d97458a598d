"""Following a horror through a change of name."""

from witsend.base.typed import folded
from witsend.campaign.state import State
from witsend.engine.mind import Habit, Mind

_MOST_COUNTED = 10**9


def renamed_source(state: State, old: str, new: str) -> State:
    """The state with every habit and cause that named `old` naming `new`."""
    if old == new or not (folded(old) and folded(new)):
        return state
    minds = [(character, _renamed(character.mind, old, new)) for character in state.characters]
    state = state.but(secrets=state.secrets.renaming(old, new))
    return state.replacing(*(one.but(mind=mind) for one, mind in minds if mind != one.mind))


def _renamed(before: Mind, old: str, new: str) -> Mind:
    mind, names = before.draft(), (folded(old), folded(new))
    mind.replace_marks(lambda mark: mark.but(cause=new) if folded(mark.cause) == names[0] else mark)
    if mind.habit(old):
        same = [habit for habit in mind.habits if folded(habit.source) in names]
        merged = Habit(
            source=new,
            count=min(sum(habit.count for habit in same), _MOST_COUNTED),
            unmoved=any(habit.unmoved for habit in same),
            secret=any(habit.secret for habit in same),
            worst=max((habit.worst for habit in same if habit.worst is not None), default=None),
            meeting_left=max(habit.meeting_left for habit in same),
        )
        mind.habits = tuple(
            merged if habit is same[-1] else habit
            for habit in mind.habits
            if habit is same[-1] or habit not in same
        )
    return mind
