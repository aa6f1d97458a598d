"""House rules are accepted only if the rules can run on them."""

import pytest

from support.games import printed_table
from support.house import edit_row, switch_off, with_rows
from support.playing import Solo
from witsend import Campaign, Refused
from witsend.engine.house import House
from witsend.engine.house_tables import OWN


def rows_of(table):
    return [row.model_dump() for row in printed_table("savage", table).rows]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"chess": {}}, "“chess” is not a system"),
        ({"traveller": {"dial": 3}}, "“dial” is not known here"),
        ({"traveller": {"lasting_scars": "perhaps"}}, "yes or no"),
    ],
)
def test_an_unknown_option_is_refused(options, cause):
    with pytest.raises(Refused, match=cause):
        Campaign("Tuesday", options)


def test_an_edited_number_changes_that_campaigns_rules_and_no_others():
    ours, theirs = Solo("traveller", end=10), Solo("traveller", end=10)
    edit_row(ours.campaign, "traveller", "numbers", "imbalanced", value=71)
    assert (ours["conditions"], theirs["conditions"]) == (["imbalanced"], [])


@pytest.mark.parametrize(
    ("table", "row", "cells", "cause"),
    [
        ("numbers", "raise", {"value": 0}, "takes a number from 2 to 12"),
        ("numbers", "raise", {"value": 0, "bounds": None}, "each must stay"),
        ("conditions", "lost", {"id": "gone"}, "each must stay"),
        ("insanity", "critical", {"duration": None}, "each must stay"),
        ("fright", "frozen", {"effect": "explodes"}, "“Frozen” has an effect"),
        ("fright", "frozen", {"high": 7}, "gap at 8"),
    ],
)
def test_an_edit_that_the_rules_could_not_run_on_is_refused(table, row, cells, cause):
    with pytest.raises(Refused, match=cause):
        edit_row(Campaign("Tuesday"), "savage", table, row, **cells)


def test_rows_come_and_go_only_in_a_table_that_is_not_fixed():
    only = {"id": "scream", "name": "Scream", "low": 1, "effect": "shaken"}
    assert len(with_rows(House(), "savage", "fright", [only]).table("savage", "fright").rows) == 1
    with pytest.raises(Refused, match="each must stay"):
        with_rows(House(), "savage", "severity", rows_of("severity")[1:])


def test_a_free_standing_table_needs_no_printed_one_but_a_replacement_does():
    table = {"id": "omens", "title": "Omens", "stand_in": True, "rows": rows_of("fright")}
    house = House.parse({"tables": [{"system": OWN, "table": table}]})
    assert house.table(OWN, "omens").title == "Omens"
    with pytest.raises(Refused, match="no table “omens” to replace"):
        House.parse({"tables": [{"system": "savage", "table": table}]})
    with pytest.raises(Refused, match="listed twice"):
        House.parse({"tables": [{"system": OWN, "table": table}] * 2})


def test_a_theme_or_a_single_row_can_be_switched_off():
    campaign = Campaign("Tuesday")
    switch_off(campaign, "savage/permanent_psychosis/paranoia", themes=["addiction"])
    in_play = campaign.book("savage").rows("permanent_psychosis")
    assert len(in_play) == 10
    assert not {"paranoia", "dependence"} & set(in_play)


def test_a_row_of_a_fixed_table_stays_on():
    campaign = Campaign("Tuesday")
    switch_off(campaign, "savage/severity/extreme")
    assert "extreme" in campaign.book("savage").rows("severity")


def test_a_table_cannot_be_left_empty():
    keys = [f"savage/permanent_psychosis/{row['id']}" for row in rows_of("permanent_psychosis")]
    with pytest.raises(Refused, match="Permanent psychosis with no rows"):
        switch_off(Campaign("Tuesday"), *keys[:-1], themes=["addiction"])


def test_past_entries_keep_their_words_when_a_table_changes():
    sam = Solo("savage", spirit=6, smarts=6)
    entry = sam.act("check", rolls={"fear": 2, "fear_wild": 2, "fright": 5})
    edit_row(sam.campaign, "savage", "fright", "frozen", name="Rooted")
    assert sam.campaign.journal[1] == entry
    assert "Frozen" in entry.words()
