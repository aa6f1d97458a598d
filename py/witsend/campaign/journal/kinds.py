"""The kind of a condition in the journal, and whether it is one that lasts."""

from functools import lru_cache

from witsend.campaign.journal.entry import ConditionChange
from witsend.engine.game import Game


def kind_of(change: ConditionChange, game: Game) -> str:
    """Its kind. Where only its name is known, the kind that its words point to, or none."""
    if change.kind:
        return change.kind
    kinds = {row.name.casefold(): row.id for row in game.tables["conditions"].rows}
    said = change.introduced_by.casefold().rstrip(": ")
    found = [kind for title, kind in kinds.items() if title == change.name.casefold()]
    found += [kind for title, kind in kinds.items() if said.endswith(title)]
    return found[0] if found else _kinds_by_row(game).get(change.name, "")


def is_lasting(change: ConditionChange, game: Game) -> bool:
    """Whether a condition outlasts a night's sleep."""
    return not change.scene and kind_of(change, game) in game.rules.lasting


@lru_cache(maxsize=8)
def _kinds_by_row(game: Game) -> dict[str, str]:
    """By a row's name, the kind that its effect or its table is named after."""
    kinds = [row.id for row in game.tables["conditions"].rows]
    return {
        row.name: kind
        for table_id, table in game.tables.items()
        for row in table.rows
        for kind in kinds
        if row.effect.endswith(kind) or kind.startswith(table_id) or kind in table_id
    }
