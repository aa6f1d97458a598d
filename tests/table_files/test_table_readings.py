"""Tables as they are found in PDFs, blogs and notes: each is read right, or the GM is asked."""

import json
from pathlib import Path

import pytest

from witsend import Refused, read_table
from witsend.table_files.imported import UnclearTable
from witsend.table_files.reading import find_table

CASES = json.loads((Path(__file__).parent / "table_cases.json").read_text(encoding="utf-8"))


def written(text, **hints):
    """The table in short: its dice, then each range and its words."""
    table = find_table(text, **hints).for_lookup()
    return " / ".join([table.dice, *(f"{row.range} {row.text}" for row in table.rows)])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_each_worked_case(case):
    expected = case["expected"]
    try:
        table = read_table(case["input"])
    except UnclearTable as refused:
        if not case.get("or_refusal"):
            raise
        if "overlaps" in str(refused):  # no choice of dice mends that
            return
        table = find_table(case["input"], dice=expected["dice"]).for_lookup()
    found = {
        "dice": table.dice,
        "rows": [[row.low, row.high, row.text] for row in table.rows],
        "lookup": {number: table.lookup(int(number)).text for number in expected.get("lookup", ())},
    }
    assert {key: found[key] for key in expected} == expected


# fmt: off
READ = {
    "words that are also headings": [
        ("1 Cold\n2 Age, name, and rank\n3 Rain", "1d3 / 1 Cold / 2 Age, name, and rank / 3 Rain"),
        ("1 Pays a\nprice; text; more\n2 Rain", "1d2 / 1 Pays a price; text; more / 2 Rain"),
        ("Cold\nGrief, loss, and woe\nRain", "1d3 / 1 Cold / 2 Grief, loss, and woe / 3 Rain"),
        ("1 Takes 1, 2, or 3\n2 Rain", "1d2 / 1 Takes 1, 2, or 3 / 2 Rain"),
        ("Roll, then read on.\nRoll,Result\n1,Cold\n2,Rain", "1d2 / 1 Cold / 2 Rain"),
    ],
    "other dice above": [
        ("Panic, for 1d4 rounds\n1-3 Cold\n4-6 Rain", "1d6 / 1–3 Cold / 4–6 Rain"),
        ("Lose 1d6, then roll 2d6:\n2-7 Cold\n8-12 Rain", "2d6 / 2–7 Cold / 8–12 Rain"),
        ("Panic (1d10)\n01-50 Cold\n51-00 Rain", "1d100 / 1–50 Cold / 51–100 Rain"),
        ("Roll 1d8 and add Stress\n1-8 Cold\n9-14 Rain", "1d8 / 1–8 Cold / 9–14 Rain"),
        ("2d6 + d4,Result\n3-9,Cold\n10-16,Rain", "2d6+1d4 / 3–9 Cold / 10–16 Rain"),
        ("| `dice: 1d4` | X |\n|-|-|\n| 1-4 | Cold |\n| 5+ | Rain |", "1d4 / 1–4 Cold / 5+ Rain"),
    ],
    "side by side": [
        ("d6,Omen,,d6,Omen\n1-2,A,,5,C\n3-4,B,,6,D", "1d6 / 1–2 A / 3–4 B / 5 C / 6 D"),
        ("1\tA\t3\tC\t5\tE\n2\tB\t4\tD", "1d5 / 1 A / 2 B / 3 C / 4 D / 5 E"),
        ("1\tA\t2\tB\n3\tC\t4\tD", "1d4 / 1 A / 2 B / 3 C / 4 D"),
        ("Omen,Roll,Omen,Roll\nA,1,C,3\nB,2,D,4", "1d4 / 1 A / 2 B / 3 C / 4 D"),
        ("01-25 A 51-75 C\n26-50 B 76-00 D", "1d100 / 1–25 A / 26–50 B / 51–75 C / 76–100 D"),
        ("d4 Omens\n1 A 3 C\n2 B 4 D", "1d4 / 1 A / 2 B / 3 C / 4 D"),
        ("1  A     3  C\n2  B     4  D", "1d4 / 1 A / 2 B / 3 C / 4 D"),
        ("1 A 2 B\n3 C 4 D 5 E\n6 F", "1d6 / 1 A / 2 B / 3 C / 4 D / 5 E / 6 F"),
        ("1. Cold 2. Rain 3. Fog", "1d3 / 1 Cold / 2 Rain / 3 Fog"),
        ("1 Lose 3 points\n2 Lose 4 points", "1d2 / 1 Lose 3 points / 2 Lose 4 points"),
        ("Score\t0\t1-2\t3+\nMood\tA\tB\tC", "1d4−1 / 0 A / 1–2 B / 3+ C"),
    ],
    "open ends": [
        ("6- A\n7-9 B\n10+ C", "2d6 / 1–6 A / 7–9 B / 10+ C"),
        ("1- A\n2- B\n3- C", "1d3 / 1 A / 2 B / 3 C"),
        ("Under 3: A\n3-5: B\nOver 5: C", "1d6 / 1–2 A / 3–5 B / 6+ C"),
        ("d6-3,Result\n<=0,A\n>0,B", "1d6−3 / −2–0 A / 1+ B"),
        ("up to 50 A\n51-95 B\n96 and up C", "1d100 / 1–50 A / 51–95 B / 96+ C"),
    ],
    "lists": [
        ("Omens (d2)\n- Cold\n- Rain", "1d2 / 1 Cold / 2 Rain"),
        ("Omens\n* Cold\n* Rain", "1d2 / 1 Cold / 2 Rain"),
        ("d6 Omens\nA\nB\nC", "1d6 / 1–2 A / 3–4 B / 5–6 C"),
        ("2d2 Omens\nA\nB\nC", "2d2 / 2 A / 3 B / 4 C"),
        ("1d4 rats\nFog\nA 10-foot pit", "1d3 / 1 1d4 rats / 2 Fog / 3 A 10-foot pit"),
        ("Fog\n3 rats\nRain\n10-foot pit", "1d4 / 1 Fog / 2 3 rats / 3 Rain / 4 10-foot pit"),
        ("Result\nCold\nRain", "1d2 / 1 Cold / 2 Rain"),
        ("# Omens\n\nA | B\n-- | --\nx | y\nz | w\n\nBy Sam", "1d2 / 1 x: y / 2 z: w"),
    ],
    "marks": [
        ("[1] A\n[2] B", "1d2 / 1 A / 2 B"),
        ("1-3–Cold\n4-6–Rain", "1d6 / 1–3 Cold / 4–6 Rain"),
        ("**1.** _Cold_\n**2.** [Rain](x)", "1d2 / 1 Cold / 2 Rain"),
        ("\ufeff1\u200b A\n\u200e2 B", "1d2 / 1 A / 2 B"),
        ("1 - A\n2 - B\n3 - 10 rats", "1d3 / 1 A / 2 B / 3 10 rats"),
        ("1 - 3 rats\n2 - 4 bats", "1d2 / 1 3 rats / 2 4 bats"),
        ("1 A\n2 or 3 B\n4, 5, 6 C", "1d6 / 1 A / 2–3 B / 4–6 C"),
        ("1 -3 A\n4 -6 B", "1d6 / 1–3 A / 4–6 B"),
        ("1-3\nCold\n4-6\nRain", "1d6 / 1–3 Cold / 4–6 Rain"),
    ],
    "ranges elsewhere": [
        ("1. A\n1. B\n1. C", "1d3 / 1 A / 2 B / 3 C"),
        ("1Cold\n2Rain", "1d2 / 1 Cold / 2 Rain"),
        ("01-50.....Cold\n51-00...Rain", "1d100 / 1–50 Cold / 51–100 Rain"),
        ("Omens\nCold (1-3)\nRain (4-6)", "1d6 / 1–3 Cold / 4–6 Rain"),
        ("Rats 1-4\nBats 1-6", "1d2 / 1 Rats 1-4 / 2 Bats 1-6"),
        ("On a 1-3, cold\nOn a 4-6, rain", "1d6 / 1–3 cold / 4–6 rain"),
        ("1/2 A\n3/4 B", "1d4 / 1–2 A / 3–4 B"),
        ("3 Omens\nA\nB\nC", "1d3 / 1 A / 2 B / 3 C"),
        ("1 A\n2 B\n3 Lose 4 Sanity\n\n12 comments", "1d3 / 1 A / 2 B / 3 Lose 4 Sanity"),
        ("d6\td6\tX\n1\t1-2\tA\n1\t3-6\tB\n2-6\t1-6\tC", "d66 / 11–12 A / 13–16 B / 21–66 C"),
        ("Chance,Result\n75%,A\n25%,B", "1d100 / 1–75 A / 76–100 B"),
        ("[tr][td]1[/td][td]A[/td][/tr]\n[tr][td]2[/td][td]B[/td][/tr]", "1d2 / 1 A / 2 B"),
    ],
    "wrapped lines": [
        ("d2\tX\n1\tCold, and\n\tlate\n2\tRain", "1d2 / 1 Cold, and late / 2 Rain"),
        ("1 Mute for\n2 hours.\n2 Rain", "1d2 / 1 Mute for 2 hours. / 2 Rain"),
        ("1 Cold\n2 Mute for\n3 hours", "1d2 / 1 Cold / 2 Mute for 3 hours"),
        ("1 Must roll against\n15.\n2 Rain", "1d2 / 1 Must roll against 15. / 2 Rain"),
        ("1. The cold hands\n+1 Stress\n2. Rain", "1d2 / 1 The cold hands +1 Stress / 2 Rain"),
        ("1 Sleeps for\n4-6 days\n2 Rain", "1d2 / 1 Sleeps for 4-6 days / 2 Rain"),
        ("1 Sees the old mill\n2 rats\n3 Fog", "1d3 / 1 Sees the old mill / 2 rats / 3 Fog"),
        ("1\tCold\n2\tMute for\n3 hours", "1d2 / 1 Cold / 2 Mute for 3 hours"),
        ("1 Full of self-\nloathing\n2 Rain", "1d2 / 1 Full of self-loathing / 2 Rain"),
    ],
    "page breaks": [
        ("Omens\n1 A\n2 B\n\n47\n\nOmens (continued)\n3 C", "1d3 / 1 A / 2 B / 3 C"),
        ("Roll Result\n1 A\nPage 3 of 9\nROLL RESULT\n2 B", "1d2 / 1 A / 2 B"),
        ("|d2|X|\n|-|-|\n|1|A|\n\n|d2|X|\n|-|-|\n|2|B|", "1d2 / 1 A / 2 B"),
        ("20 Omens\n1-10 A\n20 Omens\n11-20 B", "1d20 / 1–10 A / 11–20 B"),
    ],
    "d66 and zero": [
        ("11-36 A\n41-66 B", "d66 / 11–36 A / 41–66 B"),
        ("1D66,Result\n11-16,A\n21-66,B", "d66 / 11–16 A / 21–66 B"),
        ("d66,Result\n1-33,A\n34-66,B", "1d66 / 1–33 A / 34–66 B"),
        ("d10,Result\n0-4,A\n5-9,B", "1d10 / 0–4 A / 5–9 B"),
        ("d20,Result\n0-9,A\n10-19,B", "1d20−1 / 0–9 A / 10–19 B"),
        ("00-49 A\n50-99 B", "1d100 / 0–49 A / 50–99 B"),
    ],
    "columns": [
        ("Von;Bis;Was\n1;3;A\n4;6;B", "1d6 / 1–3 A / 4–6 B"),
        ("#,Roll,Result\n1,1-3,A\n2,4-6,B", "1d6 / 1–3 A / 4–6 B"),
        (",Roll,Result\n0,1-3,A\n1,4-6,B", "1d6 / 1–3 A / 4–6 B"),
        ("From,To,Result\n-,-,\n1,3E+00,A\n4,6,B\nTotal,9,", "1d6 / 1–3 A / 4–6 B"),
        ("A\t1-3\nB\t4-6", "1d6 / 1–3 A / 4–6 B"),
        ("Result;Weight\nA;1\nB;3", "1d4 / 1 A / 2–4 B"),
        ("Roll,,Result\nFrom,To,\n1,3,A\n4,6,B", "1d6 / 1–3 A / 4–6 B"),
        ("Die\tWhat\n(d4)\t\n1-4\tA\n5-6\tB", "1d4 / 1–4 A / 5–6 B"),
        ("|Roll||X|\n|-|-|-|\n|From|To||\n|1|3|A|\n|4|6|B|", "1d6 / 1–3 A / 4–6 B"),
        ("|d2|X|\n|-|-|\n|1|A|more|\n|2|[[Page|B]]|", "1d2 / 1 A: more / 2 B"),
        ("|d2|X|\n|-|-|\n|1|`A` &amp; *B*|\n|2|2*3 <b>|", "1d2 / 1 A & B / 2 2*3 <b>"),
    ],
}
# fmt: on


@pytest.mark.parametrize(
    ("text", "expected"),
    [pytest.param(*pair, id=kind) for kind, pairs in READ.items() for pair in pairs],
)
def test_others_of_each_kind(text, expected):
    assert written(text) == expected
    lines = [line for line in find_table(text).account.lines if line[1] == "Ruled line"]
    assert not any(letter.isalnum() for line, _ in lines for letter in line)


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("1 Lose 3 Sanity\n2 Lose 4 Sanity", {"1d2": 2, "1d4": 4}),
        ("1 Cold\n2 Fog\n3 Hears the bell toll\n4 times", {"1d3": 3, "1d4": 4}),
    ],
)
def test_where_two_readings_fit_the_dice_decide(text, choices):
    with pytest.raises(UnclearTable, match="Say which dice") as unclear:
        find_table(text)
    found = {dice: len(find_table(text, dice=dice).table.rows) for dice in unclear.value.choices}
    assert found == choices


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("d20 Omens\n1-6 A\n7-12 B", "gap at 13–20"),
        ("d4 Omens\nA\nB\nC", "4 results, but the list has 3 rows"),
        ("1-3 Runs off in terror\n5-6 faints", "gap at 4"),
        ("11-16 A\n22-66 B", "gap at 21,"),
        ("1-2\tA\t7-8\tC\n3-4\tB\t9-10\tD", "gap at 5–6"),
        ("1-2 A 5-6 C\nand more\n3-4 B 7-8 D", "either of the rows"),
        ("From,To,Result\n,2,A\n3,6,B", "needs a range"),
        ("Name,Price\n,2\nTic,4", "needs a name"),
        ("Weight,Result\n2,A\nlots,B", "whole weight"),
        ("Roll,Result\n1,A\n2,B\n\nRoll,Result\n1,C\n2,D", "overlaps"),
        ("Omens\n3-Jan Cold\n4-6 Rain", "date"),
    ],
)
def test_where_no_reading_fits_the_cause_is_named(text, cause):
    with pytest.raises(UnclearTable, match=cause):
        find_table(text)


@pytest.mark.parametrize(
    "text",
    [
        "1 Hums\n2 Taps\nSevere\n3 Screams",
        "1 Hums\n2 Taps\n\nSevere\n\n3 Screams",
        "1 Hums\n2 Taps\n## Severe\n3 Screams",
        "d3\tResult\n1\tHums\n2\tTaps\nSevere\n3\tScreams",
        "d3,Result\n1,Hums\n2,Taps\nSevere,\n3,Screams",
        "| d3 | Result |\n|--|--|\n|1|Hums|\n|2|Taps|\n|**Severe**||\n|3|Screams|",
    ],
)
def test_a_subheading_goes_in_the_note_and_not_in_a_row(text):
    found = find_table(text)
    assert (found.whole, found.table.about) == (("Hums", "Taps", "Screams"), "Severe")
    assert found.notes == ("“Severe” is taken for a subheading.",)


def test_a_short_line_that_ends_a_sentence_joins_its_row_and_is_pointed_out():
    found = find_table("1 Hums\n2 Calls for Aunt\nMabel\n3 Screams")
    assert found.whole[1] == "Calls for Aunt Mabel"
    assert found.notes == ("“Mabel” has no range, so it joins the row above.",)


def test_rows_that_each_have_a_second_line_keep_it():
    found = find_table("1 Hums\nAll night\n2 Taps\nOn glass\n3 Screams\nOnce")
    assert found.whole == ("Hums All night", "Taps On glass", "Screams Once")


def test_every_line_is_accounted_for():
    text = "Omens\nRoll at dusk.\nd4 Result\n-----\n"
    text += "1-2 The lamp\ngutters\n12\nd4 Result\n3-4 Fog\n\nBy Sam"
    assert [use for _, use in find_table(text).account.lines] == [
        "Title",
        "Note",
        "Header",
        "Ruled line",
        "Row 1–2",
        "Joined to the row above",
        "Page number, left out",
        "Heading again, left out",
        "Row 3–4",
        "Note",
    ]


def test_two_rows_of_headings_make_one_loss_and_give_a_duration_its_unit():
    text = "Roll,Name,Sanity loss,,Lasts\n,,Pass,Fail,(rounds)\n1,Rat,0,1d2,1d4\n2,God,1,1d10,2"
    rows = find_table(text).table.rows
    assert [(row.name, row.loss, row.duration) for row in rows] == [
        ("Rat", "0/1d2", "1d4 rounds"),
        ("God", "1/1d10", "2 rounds"),
    ]


@pytest.mark.parametrize(
    ("cell", "value"),
    [("$4", 4), ("4-", -4), ("1.2E+03", 1200), ("1,200", 1200), ("1 200", 1200), ("DM-2", -2)],
)
def test_a_number_is_read_through_a_spreadsheets_formatting(cell, value):
    assert find_table(f"Name\tPrice\nTic\t{cell}").table.rows[0].value == value


@pytest.mark.parametrize("cell", ["(4)", "2.000", "about 2"])
def test_a_cell_that_is_not_surely_a_number_is_kept_as_words_with_a_note(cell):
    imported = find_table(f"Name\tPrice\nTic\t{cell}")
    assert (imported.table.rows[0].value, imported.whole) == (None, (f"Tic: Price: {cell}",))
    assert any(cell in note for note in imported.notes)


def test_the_gm_can_say_what_each_column_means_and_which_dice_to_roll():
    text = "3\tCold\tp. 12\n1\tRain\tp. 13"
    assert written(text, columns=["weight", "name", "skip"]) == "1d4 / 1–3 Cold / 4 Rain"
    assert written("Omens\nA\nB\nC\nD", dice="d4") == "1d4 / 1 A / 2 B / 3 C / 4 D"
    for hints in ({"columns": ["name"]}, {"columns": ["colour"] * 3}, {"dice": "lots"}):
        with pytest.raises(Refused) as refused:
            find_table(text, **hints)
        assert list(refused.value.fields) == list(hints)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("words", ["“Run!”", "Don’t – stay", "£5 for Zoë…", "½ naïve señor"])
def test_a_spreadsheets_file_keeps_its_punctuation(encoding, words):
    data = f"Roll,Result\r\n1–3,{words}\r\n4–6,Fog\r\n".encode(encoding)
    assert written(data) == f"1d6 / 1–3 {words} / 4–6 Fog"


@pytest.mark.parametrize("heading", ["Group", "Trigger", "Rule", "Themes"])
def test_a_tables_only_words_are_kept_under_any_heading(heading):
    table = read_table(f"d2\t{heading}\n1\tChoir\n2\tLodge")
    assert [row.text for row in table.rows] == ["Choir", "Lodge"]


@pytest.mark.parametrize("last", ["x\tSilence", "6\tSilence\t6\tSilence"])
def test_halves_with_a_faulty_cell_are_never_read_as_a_smaller_die(last):
    with pytest.raises(UnclearTable, match="Silence"):
        read_table(f"1\tCrows\t4\tFrost\n2\tBells\t5\tSmoke\n3\tMoths\t{last}")


def test_a_word_split_at_a_lines_end_is_mended():
    table = read_table("1 Hears whis-\npering, and is half-\nawake\n2 Bolts")
    assert table.lookup(1).text == "Hears whispering, and is half-awake"
