"""Each system's tables and reference text as shipped in `tables/`, loaded on first use."""

import json
from functools import cache

from witsend.base.errors import Refused
from witsend.base.model import Frozen
from witsend.engine.table_data import table_files
from witsend.engine.tables import Table

_ABOUT = "about"
_files = cache(table_files)


class Topic(Frozen):
    """A heading and its paragraph."""

    title: str
    text: str


class About(Frozen):
    """A system in our own words, for the rules reference."""

    summary: str
    credit: str
    rules: tuple[Topic, ...]
    rulings: tuple[Topic, ...]  # where the source is silent, garbled or wrong
    stand_ins: tuple[Topic, ...] = ()  # rules of ours that are not a table
    effects: dict[str, dict[str, str]] = {}  # by table, what each row's `effect` makes the rules do


@cache
def about(system: str) -> About:
    """The reference text of a system."""
    return About.model_validate_json(_files(system)[_ABOUT])


def table_ids(system: str) -> list[str]:
    """The ids of a system's tables."""
    return [name for name in _files(system) if name != _ABOUT]


@cache
def printed_table(system: str, table: str) -> Table:
    """A table without any house changes."""
    try:
        return Table.parse({"id": table, **json.loads(_files(system)[table])})
    except Refused as refused:
        raise Refused(f"tables/{system}/{table}.json: {refused}") from None
