"""Putting a brought table in the place of a game's."""

import pytest

from witsend import Refused
from witsend.campaign.house.draft import Draft
from witsend.campaign.house.fitting import fit
from witsend.campaign.house.wording import in_play
from witsend.engine.games import GAMES
from witsend.engine.house import House
from witsend.engine.printed import printed_table, table_ids
from witsend.storage.tables import find_table, write_roll_table, write_table_csv


def fitted(system, table, text, house=None):
    house, found = house or House(), find_table(text)
    draft = Draft(system, house.table(system, table), 0)
    fit(house, draft, found.table, dice_guessed=found.dice_guessed)
    return draft


@pytest.mark.parametrize("system", GAMES)
def test_an_export_put_back_in_place_changes_nothing(system):
    for table in (printed_table(system, table_id) for table_id in table_ids(system)):
        assert fitted(system, table.id, write_table_csv(table)).finish() == table


@pytest.mark.parametrize("write", [write_table_csv, write_roll_table])
def test_a_switched_off_row_stays_out_of_an_export_and_survives_its_return(write):
    house = House(themes_off=("addiction",))
    text = write(in_play(house, "palladium", "prolonged"))
    assert "Dependence" not in text
    draft = fitted("palladium", "prolonged", text, house)
    assert (draft.finish(), draft.hidden) == (draft.base, {"addiction"})


def test_the_sources_own_words_keep_each_rows_effect_duration_and_theme():
    printed = printed_table("palladium", "backlash")
    text = "\n".join(f"{row.range} Original {row.id}" for row in printed.rows)
    draft = fitted("palladium", "backlash", text)
    reworded = [row.but(name=f"Original {row.id}", text="") for row in printed.rows]
    assert list(draft.finish().rows) == reworded
    assert "duration and effect of “Blackout”, which had this range" in draft.origins["faint"]


def test_a_lost_original_takes_effects_by_name_then_words_then_range():
    text = "1-2 Frozen\n3-8 Gains a phobia\n9-12 Bolts\n13-24 Gasps\n25+ Heart attack"
    table = fitted("savage", "fright", text).finish()
    assert [row.effect for row in table.rows] == ["shaken", "phobia", "shaken", "", "incapacitated"]
    assert table.dice == "1d20"


def test_a_stand_ins_themes_do_not_pass_to_the_original():
    text = "\n".join(f"Madness {letter}" for letter in "abcdefghijkl")
    table = fitted("savage", "temporary_psychosis", text).finish()
    assert (table.lookup(12).name, table.lookup(12).themes) == ("Madness l", ())


@pytest.mark.parametrize(
    ("where", "text", "cells"),
    [
        (("fuzion", "derangements"), "Mute (4)\nTic, 2", [("Mute", 4), ("Tic", 2)]),
        (("fuzion", "derangements"), "Madness;Cost\nMute;4\nTic;2", [("Mute", 4), ("Tic", 2)]),
        (("traveller", "situations"), "Rat\t0/1\nGod 1 / 1D6", [("Rat", "0/1"), ("God", "1/1d6")]),
        (("palladium", "backlash"), "1-6 Sob: for 1d4 hours", [("Sob", "1d4 hours")]),
    ],
)
def test_needed_numbers_are_found_in_columns_or_in_the_words(where, text, cells):
    table = fitted(*where, text).finish()
    (column,) = table.columns
    assert [(row.name, getattr(row, column)) for row in table.rows] == cells


def test_a_number_that_is_missing_is_asked_for():
    with pytest.raises(Refused, match="“Mute” is not finished"):
        fitted("fuzion", "derangements", "Talisman\nMute").finish()


def test_a_fixed_table_takes_new_numbers_row_for_row():
    text = (
        "TL\tCare\tDice\n0-2\tHerbs\t1\n3-7\tBeds\t2\n8-11\tPills\t3\n12-14\tVats\t4\n15+\tAI\t2d6"
    )
    table = fitted("traveller", "treatment", text).finish()
    assert (table.lookup(3).name, table.lookup(20).dice) == ("Beds", "2d6")
    assert House.parse({"tables": [{"system": "traveller", "table": table}]}).tables
    with pytest.raises(Refused, match="all 5 rows"):
        fitted("traveller", "treatment", "1 Herbs\n2 Beds")
