"""Tables are checked as they load."""

import pytest

from support.games import about, printed_table, system, table_ids
from witsend import Refused
from witsend.engine.games import GAMES
from witsend.engine.tables import Table


def table(faint=(), run=(), **changes):
    rows = [
        {"id": "faint", "name": "Faint", "low": 1, "high": 3, **dict(faint)},
        {"id": "run", "name": "Run", "low": 4, "high": 6, **dict(run)},
    ]
    whole = {"id": "panic", "title": "Panic", "stand_in": True, "dice": "1d6", "rows": rows}
    return Table.parse(whole | changes)


def test_a_number_finds_the_row_that_covers_it():
    assert [table().lookup(n).id for n in (1, 3, 4, 6)] == ["faint", "faint", "run", "run"]
    with pytest.raises(Refused, match="no row for 7"):
        table().lookup(7)


def test_an_open_last_row_covers_everything_above():
    assert table(run={"high": None}).lookup(99).range == "4+"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"run": {"low": 6}}, "gap at 4–5, between “Faint” .* and “Run”"),
        ({"faint": {"low": 2}}, "gap at 1, before “Faint”"),
        ({"dice": "1d8"}, "gap at 7–8, after “Run”"),
        ({"run": {"low": 3}}, "“Faint” .* overlaps “Run”"),
        ({"faint": {"high": None}}, "“Faint” .* overlaps “Run”"),
        ({"run": {"high": 2}}, "“Run” .* runs backwards"),
        ({"run": {"low": None}}, "“Run” needs a range"),
        ({"run": {"loss": "1/2d"}}, "Row “Run”: Loss: “2d” is not"),
        ({"run": {"dice": "1d0"}}, "Row “Run”: Dice"),
        ({"run": {"duration": "1d4 ages"}}, "Row “Run”: Duration"),
        ({"run": {"value": 9, "bounds": [1, 5]}}, "“Run” takes a number from 1 to 5"),
        ({"faint": {"value": 1}, "columns": {"value": "Price"}}, "“Run” needs its price"),
        ({"run": {"id": "faint"}}, "Two rows have the id “faint”"),
        ({"stand_in": False}, "names its source"),
        ({"rows": []}, "at least 1"),
    ],
)
def test_a_fault_is_refused_and_names_its_row(changes, cause):
    with pytest.raises(Refused, match=cause):
        table(**changes)


@pytest.mark.parametrize("game", GAMES)
def test_every_shipped_table_loads_with_its_source_or_as_a_stand_in(game):
    tables = [printed_table(game, name) for name in table_ids(game)]
    assert {"conditions", "numbers"} <= {table.id for table in tables}
    assert all(table.source or table.stand_in for table in tables)
    assert about(game).credit


@pytest.mark.parametrize("game", GAMES)
def test_every_loose_number_has_bounds_and_every_lasting_condition_a_row(game):
    assert all(row.bounds for row in printed_table(game, "numbers").rows if row.value is not None)
    assert system(game).lasting <= {row.id for row in printed_table(game, "conditions").rows}
