"""Tables as people paste them from a forum post, or save them from a spreadsheet."""

import pytest

from witsend import Refused, read_table
from witsend.table_files.reading import find_table

CLEAN = [(1, 17, "Faint"), (18, 95, "Run"), (96, 100, "Scream")]


def rows(data):
    return [(row.low, row.high, row.text) for row in read_table(data).rows]


def refusal(data):
    with pytest.raises(Refused) as refused:
        read_table(data)
    return str(refused.value)


def test_a_row_is_looked_up_with_all_its_words():
    table = read_table("1-3 Faint: out cold, for a while\n4-6 Run")
    assert (table.dice, table.lookup(5).text) == ("1d6", "Run")
    assert (table.lookup(1).name, table.lookup(1).text) == ("Faint", "Faint: out cold, for a while")


@pytest.mark.parametrize(
    "text",
    [
        "01-17 Faint\n18-95 Run\n96-00 Scream",
        "01–17 Faint\r\n18—95 Run\r\n96−100 Scream\r\n",
        "０１－１７\u00a0Faint\n18 - 95 - Run\n96 to 00: Scream",
        "01-17% Faint\n(18-95) Run\n96-00. Scream",
        "96-00 Scream\n1-17 Faint\n18-95 Run",
        "17 or less Faint\n18-95 Run\n96-00 Scream",
        "- **01-17** Faint\n- [b]18-95[/b] Run\n* 96-00 Scream",
        "Backlash\n\nd100 Result\n01-17 Faint\n\n18-95 Run\n96-00 Scream\n\nPosted by Sam",
        "```\n01-17 Faint\n18-95 Run\n96-00 Scream\n```",
        "01-17\tFaint\n18-95 Run\n96-00\tScream",
        "01-17,Faint\n18-95,Run\n96-00,Scream",
        "01-17, Faint\n18-95, Run\n96-00, Scream",
        'sep=;\n"01-17";"Faint";;\n;;;\n"18-95";"Run";;\n"96-00";"Scream";;',
        "Backlash,,\n,,\n,Roll,Result\n,01-17,Faint\n,18-95,Run\n,Roll,Result\n,96-00,Scream",
        "Wurf;Ergebnis\n01-17;Faint\n18-95;Run\n96-00;Scream",
        "Result,D100\nFaint,01-17\nRun,18-95\nScream,96-00",
        "From,To,Text\n1,17,Faint\n18,95,Run\n96,0,Scream",
        "1\t17\tFaint\n18\t95\tRun\n96\t100\tScream",
        "| d% | Effect |\n|:--|---|\n| 01-17 | **Faint** |\n| 18-95 | Run |\n| 96-00 | Scream |",
    ],
)
def test_each_way_of_writing_it_gives_the_clean_table(text):
    assert rows(text) == CLEAN
    assert read_table(text).dice == "1d100"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_as_its_text_does(encoding):
    assert rows("1\tZoë flees\r\n2\t山田".encode(encoding)) == [(1, 1, "Zoë flees"), (2, 2, "山田")]


@pytest.mark.parametrize(
    ("text", "dice", "last"),
    [
        ("01-99 Run\n00 Scream", "1d100", (100, 100)),
        ("1-99,Run\n0,Scream", "1d100", (100, 100)),
        ("1-9 Run\n0 Scream", "1d10", (10, 10)),
        ("1-20 Run\n21+ Scream", "1d20", (21, None)),
        ("1-5 Run\n6 or more Scream", "1d6", (6, None)),
        ("2-7 Run\n8-12 Scream", "2d6", (8, 12)),
        ("0-4 Run\n5-9 Scream", "1d10−1", (5, 9)),
        ("Fright (d6)\n1-6 Run\n7-9 Scream", "1d6", (7, 9)),
        ("d20,Result\n1-20,Run\n21-30,Scream", "1d20", (21, 30)),
    ],
)
def test_the_dice_are_those_named_or_else_those_the_ranges_call_for(text, dice, last):
    assert (read_table(text).dice, rows(text)[-1]) == (dice, (*last, "Scream"))


@pytest.mark.parametrize(
    "words",
    [
        "Faint, then run; then hide",
        "+2 to the next roll",
        "-2 to every roll",
        "1d4 rats",
        "10 rats, in a row",
        '"Run!" someone shouts',
        "<img src=x onerror=alert(1)> {{7*7}}",
        "word " * 100 + "end",
    ],
)
@pytest.mark.parametrize("between", [" ", "\t", ", ", ","])
def test_a_rows_words_stay_as_written(words, between):
    assert rows(f"1{between}{words}\n2{between}Run") == [(1, 1, words), (2, 2, "Run")]


def test_a_line_that_runs_on_belongs_to_the_row_above():
    text = "1 The lamp\ngutters\n2 A door\nslams"
    assert rows(text) == [(1, 1, "The lamp gutters"), (2, 2, "A door slams")]


def test_a_long_post_may_come_before_a_short_table():
    assert rows("Hello all.\n" * 9 + "1-3 Faint\n4-6 Run") == [(1, 3, "Faint"), (4, 6, "Run")]


def test_a_title_may_start_with_a_number():
    table = read_table("3 Omens\n1. Crows\n2. Fog\n3. Bells")
    assert (table.title, len(table.rows)) == ("3 Omens", 3)


def test_a_list_with_no_ranges_is_numbered():
    assert rows("Omens:\nCrows\nFog, thick") == [(1, 1, "Crows"), (2, 2, "Fog, thick")]


def test_a_price_in_the_first_column_is_not_a_range():
    table = find_table("Price;Name\n2,00;Tic\n4.0;Struck\u00a0mute").table
    assert [(row.name, row.value) for row in table.rows] == [("Tic", 2), ("Struck mute", 4)]


def test_headings_name_the_columns_and_nothing_is_dropped():
    text = "Roll,Name,Text,Lasts,Page\n1,Faint,Out cold,1D4 Rounds,12\n2,Run,,until dawn,"
    faint, run = find_table(text).table.rows
    assert (faint.name, faint.text, faint.duration) == (
        "Faint",
        "Out cold · Page: 12",
        "1d4 rounds",
    )
    assert (run.name, run.text, run.duration) == ("Run", "Lasts: until dawn", None)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1-3 Faint\n5-6 Run", "gap at 4, between “Faint” (1–3) and “Run” (5–6)"),
        ("1-4 Faint\n4-6 Run", "“Faint” (1–4) overlaps “Run” (4–6)"),
        ("d8,Result\n1-3,Faint\n4-6,Run", "gap at 7–8, after “Run”"),
        ("3-1 Faint\n4-6 Run", "“Faint” (3–1) runs backwards"),
        ("Roll,Result\n1-3,Faint\n,Hide\n4-6,Run", "“Hide” needs a range"),
        ("1-3,Faint\n4-6,Run\nseven,Hide", "“seven,Hide” needs a range"),
        ("#REF!,Faint\n2,Run\n3,Hide", "“#REF!,Faint” needs a range"),
        ("18-95 Run\n96-00 Scream", "gap at 1–17, before “Run”"),
        ('Here it is: {"results": []}', "JSON"),
        ("1-3 Faint\n4-6", "“4-6” has a range, but no words"),
        ("1 " + "x" * 2_001, "2000 characters"),
        ("", "no rows"),
        ("Dear diary", "not a table"),
        (b"PK\x03\x04\x14\0\x06\0", "not a text file"),
        ("1 Run\n" * 1_001, "at most 1,000 rows"),
        ("\n" * 10_001, "over 10,000 lines"),
        ("Name," * 51 + "\nFog", "50 columns"),
        (b" " * 10_000_001, "10 MB"),
        (None, "read from text"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_what_cannot_be_read_is_refused_by_cause(text, cause):
    assert cause in refusal(text)


def test_a_row_inside_another_is_an_overlap_and_no_gap():
    assert "gap" not in refusal("1-10 Faint\n3 Run\n11-12 Hide")


@pytest.mark.parametrize(
    "date", ["3-Jan", "Jan-03", "1/3/2024", "2024-01-03 00:00:00", "03.01.2024", "03. Jan", "45294"]
)
@pytest.mark.parametrize("header", ["", "Roll;Result\n"])
def test_a_range_turned_into_a_date_is_refused_by_row(date, header):
    said = refusal(f"{header}{date};Faint\n4-Jun;Run\n7;Hide")
    assert all(word in said for word in ("date", "Faint", "Run"))
    assert "Hide" not in said
