"""A character as they may leave the campaign: what a hand-off lists, beyond a view."""

from math import ceil
from typing import Any

from witsend.campaign.state import Character, State
from witsend.engine.check_records import check_records
from witsend.engine.mind import Condition, Mark, Mind, Wording
from witsend.players.building.wording import PlayerWording

# A game's own fields go too. They hold numbers and choices but no free text, which a test checks.
CHARACTER_FIELDS = ("id", "system", "player", "versions")
MIND_FIELDS = ("held", "npc")
CONDITION_FIELDS = (
    "kind",
    "left",
    "waiting",
    "scene",
    "age",
    "until",
    "status",
    "tag",
    "timed_by_hand",
)
_SERIAL_STEP = 1_000


def for_handoff(state: State, character: Character, *, arriving: bool = False) -> Character:
    """The character without notes, secret causes, or the GM's words for what those left behind.

    One that is `arriving` keeps any records of checks, as format 1 sent them.
    """
    words, own, game = PlayerWording(state), character.mind, character.system
    habits = [one for one in own.habits if not (one.secret or words.is_secret(one.source, game))]
    fields = _fields(own, MIND_FIELDS, beyond=Mind)
    # Rounded up, because the exact count of marks would include the records of secret checks.
    fields["serial"] = max(1, ceil(own.serial / _SERIAL_STEP)) * _SERIAL_STEP
    for name in () if arriving else check_records(type(own)):
        if isinstance(marks := fields.pop(name), tuple):
            fields[name] = tuple(one for one in marks if not words.has_secret_cause(one, game))
    mind = type(own).model_construct(**fields, conditions=own.conditions, habits=tuple(habits))
    mind.replace_marks(lambda mark: _mark(mark, words, game))
    listed = {field: getattr(character, field) for field in CHARACTER_FIELDS}
    return Character.model_construct(**listed, name=words.character_name(character), mind=mind)


def _mark(mark: Mark, words: PlayerWording, game: str) -> Mark:
    fields: dict[str, Any] = {"id": mark.id, "uid": mark.uid, "cause": words.cause(mark, game)}
    if isinstance(mark, Condition):
        fields |= _fields(mark, CONDITION_FIELDS, beyond=Condition)
        fields |= dict(words.condition(mark, game))
    else:
        fields |= _fields(mark, (), beyond=Mark)
        fields |= {
            field: None for field, value in fields.items() if _tells(value, mark, words, game)
        }
    if detail := getattr(mark, "detail", None):
        fields["detail"] = words.detail(detail, game)
    return type(mark).model_construct(**fields)


def _tells(value: object, mark: Mark, words: PlayerWording, game: str) -> bool:
    """Whether a value is the GM's wording of something secret, kept on a game's own mark."""
    return isinstance(value, Wording) and (
        words.has_secret_cause(mark, game) or words.any_tells([value.name, value.effect], game)
    )


def _fields(
    model: Mind | Mark, listed: tuple[str, ...], *, beyond: type[Mind | Mark]
) -> dict[str, Any]:
    """The listed fields, and those that a game has added to the engine's class."""
    added = type(model).model_fields.keys() - beyond.model_fields.keys()
    return {field: getattr(model, field) for field in (*listed, *added)}
