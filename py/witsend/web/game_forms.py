"""What `game_forms.html` needs to draw any game's forms and facts."""

from collections.abc import Iterable

from witsend.base.errors import Refused
from witsend.base.words import figure
from witsend.dice import Loss
from witsend.engine.book import Book
from witsend.engine.contract import system_of
from witsend.engine.fields import FormField, describe_fields
from witsend.engine.mind import Mind
from witsend.web.forms import Form

_NARROW = ("number", "code", "select")
_ANY_LOSS = Loss.parse("1/1d6")


def tracked_fields(mind: Mind, book: Book) -> list[FormField]:
    """The numbers that change in play, without any that this character lacks."""
    names = [name for name in system_of(book).tracked if getattr(mind, name) is not None]
    return describe_fields(type(mind), book, names)


def loss_field(book: Book) -> str:
    """The field of a game's check that takes a loss just as it is written, if one does."""
    try:
        given = system_of(book).from_loss(_ANY_LOSS, book)
    except Refused:  # a game's own `from a loss` can fail
        return ""
    return next((name for name, value in given.items() if value == str(_ANY_LOSS)), "")


def plain_facts(mind: Mind, book: Book) -> list[tuple[str, str]]:
    """The label and value of each of a character's numbers that no meter shows."""
    rules = system_of(book)
    metered = {meter.label for meter in rules.meters(mind, book)}
    return [
        (mind.label(name), figure(getattr(mind, name)))
        for name in dict.fromkeys([*rules.inputs.model_fields, *rules.tracked])
        if type(getattr(mind, name)) is int and mind.label(name) not in metered
    ]


def in_lines(fields: Iterable[FormField]) -> list[list[FormField]]:
    """The fields in order, with narrow neighbours two to a line."""
    lines: list[list[FormField]] = []
    for one in fields:
        last = lines[-1] if lines else []
        if len(last) == 1 and last[0]["control"] in _NARROW and one["control"] in _NARROW:
            last.append(one)
        else:
            lines.append([one])
    return lines


def any_set(form: Form, fields: Iterable[FormField]) -> bool:
    """Whether any of these fields was refused or is not at its default, and so must be seen."""
    return any(
        form.error(one["name"]) or form.value(one["name"]) not in ("", one["default"])
        for one in fields
    )
