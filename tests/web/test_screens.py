"""What holds for every screen."""

import pytest

from support.campaigns import HOSTILE, dread, ids, mixed
from support.crawl import assert_sound, screens
from support.games import about, printed_table, table_ids
from support.web import Tab
from witsend.engine.games import GAMES
from witsend.engine.house import House
from witsend.engine.reference import reference
from witsend.web.sample.party import sample_party


def test_every_link_leads_to_a_sound_screen_where_names_stay_text():
    campaign = dread(mixed(HOSTILE, name=HOSTILE[0]), HOSTILE[4])
    for who in ids(campaign):
        campaign.annotate(who, "".join(HOSTILE))
    visited = 0
    for tab in screens(campaign):
        visited += 1
        assert_sound(tab)
    assert visited > 50
    assert all(name in Tab.holding(campaign).text for name in HOSTILE)


@pytest.mark.parametrize("game", GAMES)
def test_the_reference_has_every_row_ruling_and_credit(game):
    text = Tab().get(f"/rules/{game}").text
    tables = [printed_table(game, name) for name in table_ids(game)]
    assert all(row.name in text for table in tables for row in table.rows)
    assert all(ruling.text in text for ruling in reference(House().book(game)).rulings)
    assert about(game).credit in text
    assert all(f"{table.title} stand-in" in text for table in tables if table.stand_in)


@pytest.mark.parametrize("game", GAMES)
def test_a_sample_party_can_meet_a_sample_horror(game):
    tab = Tab.holding(sample_party(game)).get("~/check")
    tab.submit("/check", {"_horror": tab.campaign.state.horrors[0].id})
    assert not tab.refusal
    assert tab.url.endswith(("/ask", "/entry/7"))


def test_a_campaign_needs_a_name_and_keeps_its_veils():
    tab = Tab().get("/home/new").submit("/new", {"name": "  ", "themes_off[]": ["sex"]})
    assert (tab.refusal, tab.writes) == ("Campaign name: this is needed.", [])
    assert tab.submit("/new", {"name": "Tuesday"}).campaign.state.house.themes_off == ("sex",)
