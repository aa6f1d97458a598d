"""A form's fields as sent, so that a refusal can show them again with its reasons."""

from collections.abc import Iterable, Mapping
from typing import Any

from witsend.base.errors import Refused


class Form:
    """Fields under one prefix, such as `traveller.`, sharing their form's values and errors.

    A name ending in `[]` is a list. A name starting with `_` only steers the page.
    """

    def __init__(self, fields: Iterable[tuple[str, str]] = ()) -> None:
        self.values: dict[str, list[str]] = {}
        self.errors: dict[str, str] = {}
        self.prefix = ""
        for name, value in fields:
            self.values.setdefault(name, []).append(value)

    def at(self, part: object) -> "Form":
        """The fields under a further prefix."""
        inner = Form()
        inner.values, inner.errors, inner.prefix = self.values, self.errors, f"{self.prefix}{part}."
        return inner

    def name(self, field: str) -> str:
        """The field's name in the page."""
        return self.prefix + field

    def id(self, field: str) -> str:
        """The id of the field's control."""
        return "f-" + self.name(field).replace(".", "-").removesuffix("[]")

    def has(self, field: str) -> bool:
        """Whether the field was sent at all."""
        return self.name(field) in self.values

    def value(self, field: str, default: object = "") -> str:
        """What was sent. The last value wins, so a ticked box overrides its hidden `false`."""
        return self.values.get(self.name(field), [_text(default)])[-1]

    def ticked(self, field: str, default: bool = False) -> bool:
        """Whether a box is ticked."""
        return self.value(field, default) == "true"

    def chosen(self, field: str, default: Iterable[str] = ()) -> list[str]:
        """The values of a list field."""
        return [value for value in self.values.get(self.name(f"{field}[]"), default) if value]

    def error(self, field: str) -> str:
        """Why the field was refused, if it was."""
        return self.errors.get(self.name(field), "")

    def blame(self, refused: Refused) -> None:
        """Put each reason beside its field."""
        self.errors.update({self.name(field): why for field, why in refused.fields.items()})

    def fill(self, given: Mapping[str, object]) -> "Form":
        """Start from these values wherever nothing was sent."""
        for field, value in given.items():
            if isinstance(value, list | tuple):
                self.values.setdefault(self.name(f"{field}[]"), [_text(item) for item in value])
            else:
                self.values.setdefault(self.name(field), [_text(value)])
        return self

    def fall_back_on(self, fields: Iterable[tuple[str, str]]) -> None:
        """Add other forms' fields, wherever this one has none of that name."""
        for name, values in Form(fields).values.items():
            self.values.setdefault(name, values)

    def data(self, *, blanks: bool = False) -> dict[str, Any]:
        """The fields directly under the prefix. Empty ones are left out, or with `blanks`, None."""
        data: dict[str, Any] = {}
        for name, values in self.values.items():
            field = name.removeprefix(self.prefix)
            if not name.startswith(self.prefix) or "." in field or field.startswith("_"):
                continue
            if field.endswith("[]"):
                data[field[:-2]] = self.chosen(field[:-2])
            elif values[-1].strip():
                data[field] = values[-1]
            elif blanks:
                data[field] = None
        return data


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if value is None else str(value)
