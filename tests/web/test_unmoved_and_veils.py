"""Traveller's list of known horrors, and veiled words on two games' screens."""

import re

import pytest

from support.games import about, printed_table, table_ids
from support.house import switch_off
from support.playing import Solo
from support.web import Tab
from witsend.engine.tables import THEMES


def options(tab):
    return [attributes["value"] for tag, attributes in tab.page.tags if tag == "option"]


def test_unmoved_offers_saved_horrors_those_met_and_the_situations_in_play():
    sam = Solo("traveller", end=10)
    sam.campaign.save_horror("Ghoul", {"traveller": {"loss": "1/1d6"}})
    sam.act("check", loss="0/0", source="The purser")
    switch_off(sam.campaign, themes=["torture"])
    tab = Tab.holding(sam.campaign).get(f"~/character/{sam.id}/do/unmoved")
    offered = options(tab)
    assert (offered[:3], len(offered)) == (["", "Ghoul", "The purser"], 3 + 21 - 2)
    assert "torture" not in tab.html

    assert "this is needed" in tab.submit("/do/unmoved").text
    assert options(tab) == offered
    tab.submit("/do/unmoved", {f"{sam.id}.unmoved.source": "Ghoul"})
    entry = tab.campaign.act(sam.id, "check", loss="1/1d6", source="Ghoul")
    assert entry.parts[0].headline == "Unmoved"


@pytest.mark.parametrize("game", ["traveller", "palladium"])
def test_veiled_themes_appear_only_in_the_rows_that_are_marked_with_them(game):
    tables = [printed_table(game, table) for table in table_ids(game)]
    rows = [row for table in tables for row in table.rows if not set(row.themes) & set(THEMES)]
    words = [about(game).model_dump_json(), *(table.about for table in tables)]
    words += [f"{row.name} {row.text}" for row in rows]
    veiled = r"tortur|sexual|bladder|bowel|\bsoil|vomit|heaving|doubled over|binge|drugs|addict"
    assert re.findall(veiled, " ".join(words), re.IGNORECASE) == []
