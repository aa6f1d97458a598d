"""A game's form fields as plain data, for the GM's screens and for a player's phone.

The descriptions are read from the models that check the answers, so the two cannot disagree.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypedDict, get_args, get_origin

from pydantic.fields import FieldInfo

from witsend.base.model import Model
from witsend.base.words import signed
from witsend.engine.book import Book

# "code" is text that a phone must not correct, such as dice. "choice" shows every option.
Control = Literal["number", "code", "tick", "ticks", "choice", "select"]
MOST_SIDE_BY_SIDE = 5


class Option(TypedDict):
    """One answer to a field that has a list of them."""

    value: str
    label: str
    figure: str  # shown beside the label


class FormField(TypedDict):
    """One field. Answers are sent as text: "true" for a tick, and a list for "ticks"."""

    name: str
    label: str
    control: Control
    hint: str
    default: str
    options: list[Option]
    fold: str  # the heading that a rare field is folded away under


@dataclass(frozen=True, eq=False)
class Shown:
    """In a field's `Annotated`, what its type, `title` and `description` do not tell a form."""

    control: Control | None = None
    options: Mapping[Any, str] = field(default_factory=dict)  # labels, by value
    table: str = ""  # whose rows are the options
    default: str | None = None  # what the form starts with, if not the model's default
    fold: str = ""
    personal: bool = False  # a field of the check that is set for each character
    hint: Callable[[Book], str] | None = None  # a hint that quotes a house number
    offered: Callable[[Book], bool] | None = None


def describe_fields(
    model: type[Model], book: Book, names: Iterable[str] | None = None, *, personal: bool = False
) -> list[FormField]:
    """A model's fields, or only those named. With `personal`, those set for each character."""
    fields = []
    for name in model.model_fields if names is None else names:
        info = model.model_fields[name]
        parts = list(_parts(info.annotation, *info.metadata))
        shown = next((part for part in parts if isinstance(part, Shown)), Shown())
        if shown.personal == personal and (shown.offered is None or shown.offered(book)):
            options = _options(shown, parts, book)
            fields.append(
                FormField(
                    name=name,
                    label=model.label(name),
                    control=shown.control or _control(parts, options),
                    hint=shown.hint(book) if shown.hint else info.description or "",
                    default=_default(info) if shown.default is None else shown.default,
                    options=options,
                    fold=shown.fold,
                )
            )
    return fields


def _parts(*annotations: object) -> Iterator[object]:
    """Every type and annotation within these, such as the `int` of `Annotated[int, …] | None`."""
    for annotation in annotations:
        yield annotation
        yield from _parts(*get_args(annotation))


def _options(shown: Shown, parts: list[object], book: Book) -> list[Option]:
    if shown.table:
        return [
            Option(value=row.id, label=row.name, figure=signed(row.value or 0))
            for row in book.rows(shown.table).values()
        ]
    values = [value for part in parts if get_origin(part) is Literal for value in get_args(part)]
    labels = shown.options or {
        one: f"{one[:1].upper()}{one[1:]}".replace("_", " ") for one in values
    }
    return [Option(value=str(value), label=label, figure="") for value, label in labels.items()]


def _control(parts: list[object], options: list[Option]) -> Control:
    if any(get_origin(part) is tuple for part in parts):
        return "ticks"
    if options:
        return "choice" if len(options) <= MOST_SIDE_BY_SIDE else "select"
    return "tick" if bool in parts else "number" if int in parts else "code"


def _default(info: FieldInfo) -> str:
    if isinstance(info.default, bool):
        return "true" if info.default else "false"
    return str(info.default) if isinstance(info.default, int | str) else ""
