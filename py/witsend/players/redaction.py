"""A character as they may leave the campaign: no GM's notes, and no secret source's name."""

import re
from collections.abc import Mapping

from witsend.base.typed import folded
from witsend.campaign.state import Character, State
from witsend.engine.mind import Condition, Mark
from witsend.engine.printed import printed_table, table_ids

WORDING = ("name", "effect", "until", "status")  # of a condition: a GM may name its cause here


def redact_character(state: State, character: Character) -> Character:
    """A source that is secret anywhere on the sheet, or in the saved horrors, is so everywhere."""
    own = character.mind
    names = [horror.name for horror in state.horrors if horror.secret]
    names += [habit.source for habit in own.habits if habit.secret]
    names += [mark.cause for mark in own.marks() if mark.secret]
    secrets = {folded(name): name for name in names if name}
    mind = own.for_players()
    mind.habits = tuple(habit for habit in mind.habits if folded(habit.source) not in secrets)
    mind.replace_marks(lambda mark: _veiled(mark, secrets, character.system))
    return character.but(mind=mind, notes="", retired=False)


def _veiled(mark: Mark, secrets: Mapping[str, str], system_id: str) -> Mark:
    changes = {"cause": ""} if folded(mark.cause) in secrets else {}
    if isinstance(mark, Condition):
        for field in WORDING:
            text: str = getattr(mark, field)
            named = [name for key, name in secrets.items() if key in folded(text)]
            # A hole in the rules' own wording would give away more than it hides.
            if named and not _printed(system_id, text):
                changes[field] = _without(text, named)
    return mark.but(**changes)


def _printed(system_id: str, text: str) -> bool:
    tables = (printed_table(system_id, table) for table in table_ids(system_id))
    return any(text in (row.name, row.text) for table in tables for row in table.rows)


def _without(text: str, names: list[str]) -> str:
    """Plurals go too. Scripts that are written without spaces have no edge of a word to find."""
    for name in sorted(names, key=len, reverse=True):
        words = r"\s+".join(map(re.escape, name.split()))
        text = re.sub(rf"(?<![a-z0-9]){words}(e?s)?(?![a-z0-9])", "…", text, flags=re.IGNORECASE)
    return text
