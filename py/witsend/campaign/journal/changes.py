"""The difference between two states, small enough to store for every step of undo."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from witsend.base.errors import Refused
from witsend.campaign.state import State

Path = tuple[str | int, ...]


class Change(NamedTuple):
    """The value at `path` in the state's JSON, or with `start`, a stretch of the list there."""

    path: Path
    start: int | None
    before: Any
    after: Any

    def reversed(self) -> "Change":
        """The change that takes this one back."""
        return Change(self.path, self.start, self.after, self.before)


def changes_between(before: State, after: State) -> tuple[Change, ...]:
    """What makes one state into the other."""
    fields = {field for field, value in after if value is not getattr(before, field)}
    old, new = (state.model_dump(mode="json", include=fields) for state in (before, after))
    return tuple(_differences((), old, new))


def _differences(path: Path, old: Any, new: Any) -> Iterator[Change]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new):
        for key in old:
            yield from _differences((*path, key), old[key], new[key])
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) == len(new):
            for index, pair in enumerate(zip(old, new, strict=True)):
                yield from _differences((*path, index), *pair)
            return
        start = _shared(old, new)
        end = _shared(old[start:][::-1], new[start:][::-1])
        yield Change(path, start, old[start : len(old) - end], new[start : len(new) - end])
    else:
        yield Change(path, None, old, new)


def _shared(old: list[Any], new: list[Any]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(old), len(new)))


def applied(state: State, changes: tuple[Change, ...]) -> State:
    """The state after these changes, which must have been made from it."""
    data = state.model_dump(mode="json")
    try:
        apply_to_json(data, changes)
        return State.model_validate(data)
    except (LookupError, TypeError, ValueError):
        raise Refused("That step of the history is damaged, so nothing was changed.") from None


def apply_to_json(data: Any, changes: tuple[Change, ...]) -> None:
    """Make these changes to a state's JSON, in place."""
    for change in changes:
        _apply(data, change)


def _apply(data: Any, change: Change) -> None:
    place: list[Any] = list(change.path)
    if change.start is not None:
        place.append(slice(change.start, change.start + len(change.before)))
    for key in place[:-1]:
        data = data[key]
    if data[place[-1]] != change.before:
        raise ValueError(change.path)
    data[place[-1]] = change.after
