"""The difference between two states, small enough to store for every step of undo.

States share whatever did not change, so only the rest is ever turned into JSON or read back.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from witsend.base.errors import Refused
from witsend.base.model import Model
from witsend.base.stretches import differing_stretches
from witsend.campaign.state import Character, State
from witsend.engine.mind import Mind

Path = tuple[str | int, ...]
_BY_FIELD = (State, Character, Mind)  # these grow with play, so are compared field by field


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
    """The changes that turn one state into the other."""
    return tuple(_between_models((), before, after))


def _between_models(path: Path, old: Model, new: Model) -> Iterator[Change]:
    if type(old) is not type(new) or not isinstance(old, _BY_FIELD):
        yield from _differences(path, _json(old), _json(new))
        return
    for field, value in vars(new).items():
        if value is (was := getattr(old, field)):
            continue
        if isinstance(was, Model) and isinstance(value, Model):
            yield from _between_models((*path, field), was, value)
        elif _holds_models(was) or _holds_models(value):
            yield from _between_tuples((*path, field), was, value)
        elif value != was:
            before, after = (model.model_dump(mode="json", include={field}) for model in (old, new))
            yield from _differences(path, before, after)


def _between_tuples(path: Path, old: tuple[Model, ...], new: tuple[Model, ...]) -> Iterator[Change]:
    # Changes are applied in order, so each stretch starts at its position in the new list.
    for went, came in differing_stretches(old, new):
        if len(old[went]) == len(new[came]):
            for index, pair in enumerate(zip(old[went], new[came], strict=True), came.start):
                yield from _between_models((*path, index), *pair)
        else:
            yield _splice(path, _json(old[went]), _json(new[came]), came.start)


def _differences(path: Path, old: Any, new: Any) -> Iterator[Change]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new):
        for key in old:
            yield from _differences((*path, key), old[key], new[key])
    elif not (isinstance(old, list) and isinstance(new, list)):
        yield Change(path, None, old, new)
    elif len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _differences((*path, index), *pair)
    else:
        yield _splice(path, old, new)


def _splice(path: Path, old: list[Any], new: list[Any], offset: int = 0) -> Change:
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    return Change(path, offset + start, old[start : len(old) - end], new[start : len(new) - end])


def _shared(old: list[Any], new: list[Any]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(old), len(new)))


def applied(state: State, changes: tuple[Change, ...]) -> State:
    """The state after these changes, which must have been made from it."""
    data = _opened(state)
    try:
        apply_to_json(data, changes)
        return State.model_validate(data)
    except (LookupError, TypeError, ValueError):
        raise Refused("That step of the history is damaged, so nothing was changed.") from None


def apply_to_json(data: Any, changes: tuple[Change, ...]) -> None:
    """Make these changes to a state's JSON, in place. A model in it is opened when reached."""
    for change in changes:
        _apply(data, change)


def _apply(data: Any, change: Change) -> None:
    place: list[Any] = list(change.path)
    if change.start is not None:
        place.append(slice(change.start, change.start + len(change.before)))
    for key in place[:-1]:
        if isinstance(data[key], Model):
            data[key] = _opened(data[key])
        data = data[key]
    if _json(data[place[-1]]) != change.before:
        raise ValueError(change.path)
    data[place[-1]] = change.after


def _opened(model: Model) -> dict[str, Any]:
    """A model as a dict. If it grows with play, the models within it are not converted."""
    if not isinstance(model, _BY_FIELD):
        return model.model_dump(mode="json")
    kept = {
        field: value if isinstance(value, Model) else list(value)
        for field, value in vars(model).items()
        if isinstance(value, Model) or _holds_models(value)
    }
    return model.model_dump(mode="json", exclude=set(kept)) | kept


def _holds_models(value: object) -> bool:
    return isinstance(value, tuple) and bool(value) and isinstance(value[0], Model)


def _json(value: Any) -> Any:
    if isinstance(value, Model):
        return value.model_dump(mode="json")
    if isinstance(value, dict):
        return {key: _json(item) for key, item in value.items()}
    return list(map(_json, value)) if isinstance(value, list | tuple) else value
