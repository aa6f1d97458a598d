"""Marking the fields of a game's mind that only record a check, which may have been secret."""

from functools import cache

from witsend.engine.mind import Mind

# Used in `Annotated`. A hand-off omits such a field, or only its secret marks if it holds marks.
CHECK_RECORD = "records a check"


@cache
def check_records(mind: type[Mind]) -> tuple[str, ...]:
    """The names of the fields that are marked `CHECK_RECORD`."""
    fields = mind.model_fields.items()
    return tuple(name for name, field in fields if CHECK_RECORD in field.metadata)
