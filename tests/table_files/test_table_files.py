"""Foundry VTT's RollTable files, and what the app exports."""

import csv
import json

import pytest

from support.games import printed_table, table_ids
from witsend import Refused, read_table
from witsend.engine.games import GAMES
from witsend.engine.house_tables import COMMON
from witsend.engine.tables import Table
from witsend.table_files.csv_export import write_table_csv
from witsend.table_files.foundry import write_roll_table
from witsend.table_files.reading import find_table

WRITERS = [write_table_csv, write_roll_table]
AWKWARD = [
    "=1+1",
    "-2 to hit",
    "<img src=x onerror=alert(1)> &amp; <b>",
    "[[/r 1d6]] @UUID[Actor.x]{Ghoul}",
    'Zoë; "山田",\tand | more',
    "12",
    "Name",
    "**Run**: now",
]


def roll_table(*results, formula="1d6"):
    return json.dumps({"name": "Omens", "formula": formula, "results": results})


def cells(table):
    return [row.model_dump(exclude={"id", "bounds"}) for row in table.rows]


def test_old_and_new_rows_are_read_in_any_order_and_past_the_die():
    table = read_table(
        roll_table(
            {"type": "text", "name": "Fog", "description": "<p>It is cold.</p>", "range": [5, 9]},
            {"type": 0, "text": "Crows &amp; <em>rooks</em>", "range": [1, 2]},
            {"type": "document", "name": "Ghoul", "description": "", "range": [4, 4]},
            {"type": "text", "name": "", "description": "<p>Bells</p><p>toll</p>", "range": [3, 3]},
        )
    )
    assert (table.title, table.dice) == ("Omens", "1d6")
    texts = ["Crows & rooks", "Bells\ntoll", "Ghoul", "Fog: It is cold."]
    assert [row.text for row in table.rows] == texts


def test_links_and_inline_rolls_become_their_labels():
    text = "[[/r 1d4 #rats]] @UUID[Actor.abc]{Rats}, @UUID[Compendium.x.Actor.Ghoul] [[1D10]] hours"
    table = read_table(roll_table({"text": text, "range": [1, 6]}))
    assert table.lookup(1).text == "1d4 Rats, Ghoul 1D10 hours"


@pytest.mark.parametrize("formula", ["1d7", "1d6 + @mod"])
def test_a_formula_that_misses_the_rows_gives_way_with_a_note(formula):
    found = find_table(roll_table({"text": "Fog", "range": [1, 6]}, formula=formula))
    assert found.table.dice == "1d6"
    assert formula in found.notes[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (roll_table({"text": "Fog", "range": [1, 6]})[:-9], "cut short"),
        ('{"app": "wits-end"}', "not a Foundry RollTable"),
        (roll_table(), "no rows"),
        (roll_table() + "\n" + roll_table(), "several documents"),
        (roll_table({"text": "Fog"}), "“Fog”, needs a range"),
        (roll_table(*[{"text": "Fog", "range": [1, 6]}] * 2), "overlaps"),
        ('{"a":' * 10_000, "damaged"),
    ],
    ids=range(7),
)
def test_a_bad_roll_table_is_refused_by_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        read_table(text)


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize("game", [*GAMES, COMMON])
def test_every_table_reads_back_the_same(game, write):
    for table in (printed_table(game, table_id) for table_id in table_ids(game)):
        again = find_table(write(table).encode()).table
        assert cells(again) == cells(table)
        assert (again.title, again.about, again.columns) == (
            table.title,
            table.about,
            table.columns,
        )
        assert table.dice in (None, again.dice)


@pytest.fixture
def awkward():
    rows = [
        {"id": f"r{n}", "low": n, "high": n, "name": words, "text": f"{words}\n\n{words}"}
        for n, words in enumerate(AWKWARD, 1)
    ]
    head = {
        "id": "odd",
        "title": "{{7*7}} 1-3",
        "about": "=<i>, ;\nx",
        "dice": "1d8",
        "source": "Us",
    }
    return Table.parse({**head, "rows": rows})


@pytest.mark.parametrize("write", WRITERS)
def test_awkward_words_read_back_the_same(awkward, write):
    again = find_table(write(awkward)).table
    assert (again.title, again.about, cells(again)) == (
        awkward.title,
        awkward.about,
        cells(awkward),
    )


def test_a_spreadsheet_finds_no_formula_and_no_date(awkward):
    records = list(csv.reader(write_table_csv(awkward).removeprefix("\ufeff").splitlines(True)))
    assert not [cell for record in records for cell in record if cell.startswith(tuple("=+-@"))]
    assert "\n1–17,Blackout," in write_table_csv(printed_table("palladium", "backlash"))


def test_a_result_names_no_type_because_foundrys_versions_disagree_on_it(awkward):
    assert not any("type" in result for result in json.loads(write_roll_table(awkward))["results"])


@pytest.mark.parametrize(
    ("text", "dice", "formula"),
    [
        ("11-36 Fog\n41-66 Rain", "d66", "1d6 * 10 + 1d6"),
        ("d100 Result\n00-49 Fog\n50-99 Rain", "1d100", "1d100-1"),
        ("0-4 Fog\n5-9 Rain", "1d10−1", "1d10-1"),
    ],
)
def test_foundry_is_given_a_formula_that_it_rolls_the_same(text, dice, formula):
    table = find_table(text).table
    assert json.loads(write_roll_table(table))["formula"] == formula
    assert [find_table(write(table)).table.dice for write in WRITERS] == [dice, dice]


@pytest.mark.parametrize("write", WRITERS)
def test_a_trigger_reads_back_in_its_own_column(write):
    table = find_table("Name,Text,Trigger\nDark,Stay by the lamp.,Cellars\nDepth,,").table
    rows = find_table(write(table)).table.rows
    assert [(row.text, row.trigger) for row in rows] == [("Stay by the lamp.", "Cellars"), ("", "")]


def test_foundry_finds_no_markup_and_no_link_in_the_words(awkward):
    results = json.loads(write_roll_table(awkward))["results"]
    markup = "".join(result["text"] + result["description"] for result in results)
    assert not [live for live in ("<img", "<b>", "[[", "@UUID[") if live in markup]
    assert [result["range"] for result in results] == [[n, n] for n in range(1, 9)]
