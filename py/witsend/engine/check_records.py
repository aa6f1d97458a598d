"""Marking the fields of a game's mind that only record a check, which may have been secret."""

from functools import cache

from witsend.engine.mind import Mind

# For `Annotated`. A hand-off leaves such a field out, or if it holds marks, the secret ones.
CHECK_RECORD = "records a check"


@cache
def check_records(mind: type[Mind]) -> tuple[str, ...]:
    """The names of the fields that are marked `CHECK_RECORD`."""
    fields = mind.model_fields.items()
    return tuple(name for name, field in fields if CHECK_RECORD in field.metadata)
