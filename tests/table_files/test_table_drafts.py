"""Putting a pasted table in the place of a game's."""

import pytest

from support.games import printed_table, table_ids
from witsend import Campaign, Refused
from witsend.campaign.house import OWN, add_table, veil_rows, veil_themes
from witsend.campaign.house.replacing import replace_table
from witsend.engine.games import GAMES
from witsend.engine.house import House
from witsend.engine.house_tables import COMMON
from witsend.table_files.csv_export import write_table_csv
from witsend.table_files.editing.draft import Draft
from witsend.table_files.editing.fitting import fit
from witsend.table_files.foundry import write_roll_table
from witsend.table_files.reading import find_table
from witsend.table_files.wording import in_play

DERANGEMENTS = ("fuzion", "derangements")


def fitted(system, table, text, house=None):
    house = house or House()
    draft = Draft.of(system, house.table(system, table))
    fit(house, draft, find_table(text, wanted=draft.base.columns))
    return draft


def replaced(system, table, text, campaign=None, guesses=True):
    campaign = campaign or Campaign("Tuesday")
    replace_table(campaign, system, table, text, guesses=guesses)
    return campaign.book(system).table(table)


@pytest.mark.parametrize("system", [*GAMES, COMMON])
def test_an_export_put_back_in_place_changes_nothing_and_needs_no_guess(system):
    for table in (printed_table(system, table_id) for table_id in table_ids(system)):
        assert fitted(system, table.id, write_table_csv(table)).finish() == table


@pytest.mark.parametrize("write", [write_table_csv, write_roll_table])
def test_a_switched_off_row_stays_out_of_an_export_and_survives_its_return(write):
    house = House(themes_off=("addiction",))
    text = write(in_play(house, "palladium", "prolonged"))
    assert "Dependence" not in text
    draft = fitted("palladium", "prolonged", text, house)
    assert (draft.finish(), draft.hidden) == (draft.base, {"addiction"})


def test_the_sources_own_words_take_each_rows_effect_and_duration_once_confirmed():
    printed = printed_table("palladium", "backlash")
    text = "\n".join(f"{row.range} Original words" for row in printed.rows)
    with pytest.raises(Refused, match="Lasts: 1d4 rounds, as “Blackout” had in this range"):
        replaced("palladium", "backlash", text, guesses=None)
    taken, left = (replaced("palladium", "backlash", text, guesses=g) for g in (True, False))
    assert [(r.effect, r.duration) for r in taken.rows] == [
        (r.effect, r.duration) for r in printed.rows
    ]
    assert {(row.effect, row.duration) for row in left.rows} == {("", None)}


def test_a_lost_original_takes_effects_by_name_and_not_by_one_word():
    text = "1-2 Frozen\n3-8 Gains a phobia\n9-12 Shaken\n13-24 Heart races\n25+ Heart attack"
    table = replaced("savage", "fright", text)
    assert [row.effect for row in table.rows] == ["shaken", "", "shaken", "", "incapacitated"]
    assert table.dice == "1d20"


@pytest.mark.parametrize("last", ["96-00", "96+"])
def test_a_d100_table_over_fright_is_rolled_on_a_d100(last):
    text = f"01-17 A\n18-35 B\n36-53 C\n54-80 D\n81-95 E\n{last} F"
    assert replaced("savage", "fright", text, guesses=None).dice == "1d100"


@pytest.mark.parametrize(
    ("where", "words"),
    [
        (("palladium", "backlash"), "Storage of dread"),
        (("palladium", "backlash"), "Disheartened"),
        (("savage", "fright"), "Calm: not shaken at all"),
        (("savage", "fright"), "Calm: isn’t even a little shaken"),
    ],
)
def test_an_effect_is_not_guessed_from_part_of_a_word_or_from_its_denial(where, words):
    assert fitted(*where, f"1-20 {words}").guesses == []


def test_a_harmless_row_does_not_take_the_veil_of_the_row_that_it_replaces():
    campaign = Campaign("Tuesday")
    veil_themes(campaign, ["bodily"])
    veil_rows(campaign, "palladium", "backlash", ["faint"])
    text = "1-17 Hums\n18-53 Vomits\n54-68 Hiccups\n69-00 Weeps"
    replaced("palladium", "backlash", text, campaign)
    assert [*campaign.book("palladium").names("backlash").values()] == ["Hums", "Hiccups", "Weeps"]


@pytest.mark.parametrize(
    ("where", "text", "cells"),
    [
        (DERANGEMENTS, "Mute (4)\nTic, 2", [("Mute", 4), ("Tic", 2)]),
        (DERANGEMENTS, "Mute - 4 points\nTic [price 2]", [("Mute", 4), ("Tic", 2)]),
        (DERANGEMENTS, "Madness;Cost\nMute;4\nTic;2", [("Mute", 4), ("Tic", 2)]),
        (DERANGEMENTS, "Madness\tPts\nMute\t4\nTic\t2", [("Mute", 4), ("Tic", 2)]),
        (("traveller", "situations"), "Rat\t0/1\nGod 1 / 1D6", [("Rat", "0/1"), ("God", "1/1d6")]),
        (("traveller", "situations"), "Rat\t0/1\nGod\t1/1D6", [("Rat", "0/1"), ("God", "1/1d6")]),
        (("palladium", "backlash"), "1-6 Sob: for 1d4 hours", [("Sob", "1d4 hours")]),
    ],
)
def test_needed_numbers_are_found_in_columns_or_in_the_words(where, text, cells):
    table = replaced(*where, text)
    (column,) = table.columns
    assert [(row.name, getattr(row, column)) for row in table.rows] == cells


def test_a_number_that_ends_a_sentence_stays_in_it_and_is_no_price():
    draft = fitted(*DERANGEMENTS, "Mute: Resist with WILL against 15.\nRolls against 10.")
    assert [(row.name, row.text, row.value) for row in draft.rows.values()] == [
        ("Mute", "Resist with WILL against 15.", ""),
        ("Rolls against 10.", "", ""),
    ]
    assert draft.guesses == []
    with pytest.raises(Refused, match="“Mute” is not finished"):
        draft.finish()


def test_a_column_that_the_table_has_no_use_for_stays_in_the_words():
    table = replaced("savage", "fright", "Roll,Name,Lasts\n1-20,Hums,2 hours")
    assert table.rows[0].text == "Lasts: 2 hours"


@pytest.mark.parametrize("header", ["", "Score{}Modifier\n", "Characteristic{}DM\n"])
@pytest.mark.parametrize("between", ["\t", ",", ", ", " ", " | "])
def test_two_columns_over_the_modifier_table_are_its_new_values(header, between):
    rows = (("0", "-3"), ("1-5", "−2"), ("6-8", "-1"), ("9-11", "0"), ("12+", "+4"))
    text = header.format(between) + "\n".join(map(between.join, rows))
    table = replaced("traveller", "modifiers", text)
    assert [row.value for row in table.rows] == [-3, -2, -1, 0, 4]
    assert [table.lookup(n).name for n in (2, 7)] == ["Secondary stat 1–5", "Secondary stat 6–8"]


@pytest.mark.parametrize(
    ("where", "text", "number", "cell"),
    [
        (("traveller", "treatment"), "0-7\t0\n8-14\t1d4\n15+\t2d6", 9, "1d4"),
        (("traveller", "treatment"), "TL,Sanity a month\n0-7,1\n8+,2d6", 20, "2d6"),
        (("traveller", "treatment"), "TL 0-7\tHerbs\t1\nTL 8+\tVats\t1D6", 8, "1d6"),
        (("traveller", "modifiers"), "Score\t0-2\t3-8\t9+\nDM\t-1\t0\t+2", 9, 2),
        (("palladium", "horror_factors"), "5 0/2\n6-9 1/1d4\n10 2/1d8", 5, "0/2"),
        (("palladium", "horror_factors"), "HF;SAN lost\n8-11;1/2\n12-18;2/2d6", 12, "2/2d6"),
        (("palladium", "me_bonus"), "1-15,0\n16+,3", 16, 3),
    ],
)
def test_a_table_that_is_looked_up_takes_any_number_of_rows(where, text, number, cell):
    table = replaced(*where, text, guesses=False)
    (column,) = table.columns
    assert getattr(table.lookup(number), column) == cell


def test_a_new_row_keeps_within_what_the_rules_can_work_with():
    with pytest.raises(Refused, match="0 to 99"):
        replaced("palladium", "me_bonus", "1-14,-5\n15+,3")


def test_a_table_whose_rows_the_rules_name_takes_them_all_or_none():
    with pytest.raises(Refused, match=r"all \d+ rows"):
        replaced("traveller", "care", "Herbs\nBeds")


def test_pasting_over_a_table_keeps_its_title_and_its_id():
    campaign = Campaign("Tuesday")
    omens = add_table(campaign, find_table("Omens\n1-3 Crows\n4-6 Fog").table)
    for text in ("1 Bells\n2 Rain", "Portents\n1 Bells\n2 Snow"):
        assert replaced(OWN, omens, text, campaign).title == "Omens"


def test_rows_added_in_two_campaigns_never_share_an_id():
    tables = [
        replaced("traveller", "situations", "Name,Loss\nRat,0/1", Campaign("Twin", seed=1))
        for _ in range(2)
    ]
    assert tables[0].rows[0].id != tables[1].rows[0].id
