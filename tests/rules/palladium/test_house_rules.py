"""The rules under a GM's own tables, lines and veils."""

from random import Random

import pytest

from support.games import printed_table, table_ids
from witsend import Campaign
from witsend.engine.house import House
from witsend.engine.house_tables import HouseTable
from witsend.engine.tables import THEMES


def rewritten(change):
    tables = [printed_table("palladium", table) for table in table_ids("palladium")]
    edited = [table.but(rows=tuple(map(change, table.rows))) for table in tables]
    return House(tables=[HouseTable(system="palladium", table=table) for table in edited])


def at_bound(end):
    return lambda row: row.but(value=row.bounds[end]) if row.bounds else row


def wordy(row):
    return row.but(name="n" * 120, text="t" * 2_000)


def below_zero(row):
    return row.but(
        dice=row.dice and "1d4−9",
        loss=row.loss and "1d4−9/1d4−9",
        duration=row.duration and "0 rounds",
    )


def test_the_veiled_rows_are_the_ones_that_touch_those_themes(sam):
    sam.campaign.set_house(House(themes_off=tuple(THEMES)), "Veils")
    book = sam.campaign.book("palladium")
    off = {
        row.id
        for table in table_ids("palladium")
        for row in book.table(table).rows
        if row.id not in book.rows(table)
    }
    assert off == {"tortured", "soil", "vomit", "urges", "eating", "sexual", "addiction"}


def test_a_reworded_backlash_keeps_its_follow_ups(sam):
    sam.campaign.set_house(rewritten(wordy), "Reworded")
    sam.fail(0, 69)
    assert sam.steps() == ["attacked", "pulled_free"]


@pytest.mark.parametrize("change", [at_bound(0), at_bound(1), wordy, below_zero, lambda row: row])
def test_long_play_under_any_house_tables_leaves_a_campaign_that_loads(sleuth, change):
    sam, choose = sleuth(skills=["lore_magic", "paramedic"]), Random(3).choice
    sam.campaign.set_house(rewritten(change), "House tables")
    sam.act("therapy", diagnose=70, treat=70)
    for row in sam.campaign.book("palladium").rows("backlash"):
        sam.act("check", horror_factor=18, source="Ghoul")
        sam.act("edit", points=1)
        sam.act("check", loss="1/10d10", rolls={"check": 20, "backlash": row})
        for _ in range(3):
            if steps := sam.steps():
                sam.take(choose(steps))
        sam.campaign.advance(**{choose(["rounds", "hours", "months"]): 3})
        assert sam["points"] <= sam["base"]
    assert Campaign.load(sam.campaign.export()).state == sam.campaign.state
