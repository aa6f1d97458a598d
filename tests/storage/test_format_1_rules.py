"""A format 1 backup with a house copy of the tables of its day, played on by today's rules."""

import json
from pathlib import Path

import pytest

from support.games import printed_table
from witsend import Campaign
from witsend.engine.clock import ROUND
from witsend.sharing.files import read_pack

SAVED = (Path(__file__).parent / "format-1-tables.json").read_bytes()
TABLES = json.loads(SAVED)["campaigns"][0]["state"]["house"]["tables"]


@pytest.fixture
def campaign():
    return Campaign.load(SAVED)


def named(campaign, name):
    return next(one for one in campaign.state.characters if one.name == name)


def test_every_row_keeps_its_words_and_numbers(campaign):
    for entry in TABLES:
        table = campaign.state.house.table(entry["system"], entry["table"]["id"])
        rows = {row.id: row.model_dump(mode="json") for row in table.rows}
        for old in entry["table"]["rows"]:
            kept = {key: old[key] for key in old.keys() - {"effect", "bounds", "themes"}}
            assert kept.items() <= rows[old["id"]].items()
    assert campaign.book("traveller").numbers["meetings"] == 2


def test_a_pack_of_the_same_tables_opens_the_same(campaign):
    pack = {"app": "wits-end", "kind": "pack", "format": 1, "name": "Old", "tables": TABLES}
    assert read_pack(json.dumps(pack)).tables == campaign.state.house.tables


def test_the_copies_gain_what_the_rules_now_use(campaign):
    june = named(campaign, "June").id
    rolls = {"horror": 1, "check": 20, "loss": 1, "backlash": "soil"}
    campaign.act(june, "check", horror_factor=7, rolls=rolls)
    _, *new = named(campaign, "June").mind.conditions
    assert [(one.kind, one.left) for one in new] == [("horrified", ROUND), ("backlash", ROUND)]


def test_an_unedited_row_has_todays_effect(campaign):
    for entry in campaign.state.house.tables:
        printed = {row.id: row.effect for row in printed_table(entry.system, entry.table.id).rows}
        assert {row.id: row.effect for row in entry.table.rows}.items() <= printed.items()


def test_a_collapse_is_not_cured_by_the_end_of_the_scene(campaign):
    campaign.end_scene()
    assert [one.name for one in named(campaign, "June").mind.conditions] == ["Heart attack"]
    campaign.advance(hours=1)  # its time for aid runs out
    assert [one.name for one in named(campaign, "June").mind.conditions] == ["Danger of death"]


def test_a_violent_death_met_before_still_counts_and_a_suppression_wears_off(campaign):
    rhee = named(campaign, "Rhee").id
    campaign.act(rhee, "check", situation="violent_death", rolls={"check": 100, "loss": 6})
    campaign.advance(days=30)
    mind = named(campaign, "Rhee").mind
    assert (mind.sanity, [one.status for one in mind.conditions]) == (70 - 4 - 3, [""])


def test_a_planned_check_with_no_phobia_still_has_none(campaign):
    (step,) = campaign.state.adventures[0].steps
    assert step.own == {named(campaign, "Rhee").id: {"fresh": "false"}}
