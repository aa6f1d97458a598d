"""Base models, and pydantic's validation errors as sentences for a GM."""

import re
from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self, get_origin

from pydantic import BaseModel, ConfigDict, FailFast, ValidationError
from pydantic_core import CoreSchema, core_schema

from witsend.base.errors import Refused
from witsend.base.words import figure, listed, quoted

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

_FAIL_FAST = FailFast()
_COMPLAINTS = {
    "missing": "this is needed.",
    "string_too_short": "this is needed.",
    "string_too_long": "keep it to {max_length} characters.",
    "too_short": "at least {min_length} needed.",
    "too_long": "no more than {max_length} fit.",
    "greater_than_equal": "the least is {ge}.",
    "less_than_equal": "the most is {le}.",
    "literal_error": "choose {expected}.",
    "bool_parsing": "answer yes or no.",
    "bool_type": "answer yes or no.",
    "string_type": "this must be text.",
    "string_pattern_mismatch": "that is not one of the choices.",
    **dict.fromkeys(("int_parsing", "int_type", "int_from_float"), "give a whole number."),
    **dict.fromkeys(("tuple_type", "list_type"), "this must be a list."),
    "value_error": "{error}",
}
# Where a field takes several types, pydantic adds the type that it tried to the error's location.
_A_TYPE = re.compile(r"(constrained-)?(str|int|float|bool)|none|.*\[.*\]")


class Model(BaseModel):
    """The base of every model. Its schema is built on first use, to keep start-up short."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        """Stop validating a list at its first faulty item, as a million errors take gigabytes."""
        for field in cls.model_fields.values():
            if get_origin(field.annotation) is tuple and _FAIL_FAST not in field.metadata:
                field.metadata.insert(0, _FAIL_FAST)  # before any validator wraps the tuple

    @classmethod
    def parse(cls, data: object) -> Self:
        """Validate, or raise `Refused` naming each field and its cause."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise cls.refusal(error) from None

    @classmethod
    def refusal(cls, error: ValidationError) -> Refused:
        """Turn a validation error of this model into a `Refused`."""
        fields: dict[str, str] = {}
        for problem in error.errors(include_url=False)[:8]:
            place = [str(part) for part in problem["loc"]] or [""]
            fields.setdefault(place[0], cls._sentence(place, problem))
        refused = Refused(" ".join(fields.values()))
        refused.fields = fields
        return refused

    @classmethod
    def label(cls, field: str) -> str:
        """What a GM calls this field."""
        info = cls.model_fields.get(field)
        return (info and info.title) or field.replace("_", " ").capitalize()

    @classmethod
    def _sentence(cls, place: list[str], problem: "ErrorDetails") -> str:
        if problem["type"] == "extra_forbidden" and len(place) == 1:
            known = listed(cls.model_fields) or "nothing"
            return f"{quoted(place[0])} is not known here. This takes {known}."
        context: Mapping[str, Any] = {
            key: figure(value) if type(value) is int else value
            for key, value in problem.get("ctx", {}).items()
        }
        wording = _COMPLAINTS.get(problem["type"])
        if problem["input"] is None:  # a field that was left empty
            wording = _COMPLAINTS["missing"]
        cause = wording.format(**context) if wording else f"{problem['msg']}."
        within = (part for part in place[1:] if not _A_TYPE.fullmatch(part))
        where = " › ".join([cls.label(place[0]), *within])[:120]
        return f"{where}: {cause}" if where else cause


class OnDemand:
    """Marks a nested model that is often absent or already checked, to put off building its schema.

    It goes in `Annotated[Adventure, OnDemand(Adventure)]`, and changes nothing that is checked.
    """

    def __init__(self, model: type[Model]) -> None:
        self.model = model

    def __get_pydantic_core_schema__(self, _source: Any, _handler: Any) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(self._checked)

    def _checked(self, value: object) -> Model:
        return value if isinstance(value, self.model) else self.model.model_validate(value)

    def __get_pydantic_json_schema__(self, _schema: CoreSchema, handler: Any) -> Any:
        self.model.model_rebuild()
        return handler(self.model.__pydantic_core_schema__)


class Frozen(Model):
    """An immutable model. Changing it makes a new one."""

    model_config = ConfigDict(frozen=True)

    @classmethod
    @lru_cache(maxsize=1_024, typed=True)
    def shared(cls, **fields: Hashable) -> Self:
        """Return a cached instance with these fields, as the odds make the same ones often."""
        return cls(**fields)

    def but(self, **changes: object) -> Self:
        """A copy with trusted changes."""
        copy = self.__copy__()
        copy.__dict__.update(changes)
        return copy

    def revised(self, **changes: object) -> Self:
        """A copy with changes that came from a user, and so are checked."""
        return self.parse({**dict(self), **changes})
