"""The rules' own words, as they ship, to tell them from words that a GM has typed."""

from functools import cache

from witsend.engine.mind import Condition, Wording
from witsend.engine.printed import printed_table, table_ids


@cache
def shipped_wording(system_id: str) -> frozenset[str]:
    """The titles, row names and row texts of a game's tables, as they ship."""
    tables = [printed_table(system_id, table) for table in table_ids(system_id)]
    rows = (text for table in tables for row in table.rows for text in (row.name, row.text))
    return frozenset([*(table.title for table in tables), *rows])


def rules_wording(wording: Wording | Condition, kind: str, system_id: str) -> Wording:
    """The shipped row that has a condition's effect or its name, or else its kind's wording."""
    tables = (printed_table(system_id, table) for table in table_ids(system_id))
    rows = [row for table in tables for row in table.rows if row.text]
    same = [row for row in rows if row.text == wording.effect]
    same += [row for row in rows if row.name == wording.name]
    return (
        Wording(name=same[0].name, effect=same[0].text) if same else kind_wording(system_id, kind)
    )


@cache
def kind_wording(system_id: str, kind: str) -> Wording:
    """A kind of condition's name and effect, or a plain name where the game or kind is unknown."""
    for row in printed_table(system_id, "conditions").rows if system_id else ():
        if row.id == kind:
            return Wording(name=row.name, effect=row.text)
    return Wording(name="A condition")
