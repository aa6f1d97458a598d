"""Themes cover the GM's own rows, a hand-off says what it shows, and refusals are plain."""

import re

import pytest

from support.games import SOME_GAMES, system
from support.web import Tab
from witsend import Campaign, Refused, replace_table
from witsend.campaign.house import veil_themes
from witsend.engine.adjust import ADJUSTMENTS
from witsend.engine.corrections import CORRECTIONS
from witsend.players.seats import topic_of
from witsend.sharing.handoff import receive, send
from witsend.web.live.answers import receive_all

PASTED = "1 Suicidal\n2 Cuts themselves\n3 Suicide king: sees a playing card\n4 Weeps\n"


@pytest.fixture
def campaign():
    campaign = Campaign("Tuesday", seed=1)
    campaign.add("palladium", name="Ada", me=10)
    return campaign


@pytest.fixture
def pasted(campaign):
    replace_table(campaign, "palladium", "psychosis", PASTED)
    return campaign


def in_play(campaign):
    return list(campaign.book("palladium").names("psychosis").values())


def test_switching_off_a_theme_lists_the_gms_own_rows_ticked(pasted):
    tab = Tab.holding(pasted).get("~/house/veils", {"themes_off[]": "self_harm"})
    boxes = [one for _, one in tab.page.tags if one.get("id", "").startswith("f-row-")]
    ticked = [one["name"] for one in boxes if "checked" in one]
    assert len(ticked) == 3
    assert tab.submit("/veils", {ticked[2]: False}).message == (
        "Saved, with 2 rows of your own switched off."
    )
    assert in_play(tab.campaign) == ["Suicide king", "Weeps"]
    entries = len(tab.campaign.history)
    assert len(tab.get("~/house/veils").submit("/veils").campaign.history) == entries
    tab.get("~/house/veils").submit("/veils", {"themes_off[]": ""})
    assert len(in_play(tab.campaign)) == 4


def test_a_theme_that_is_switched_off_with_no_list_covers_every_match(pasted):
    veil_themes(pasted, ["self_harm"])
    assert in_play(pasted) == ["Weeps"]


def test_a_hand_off_says_that_it_shows_hidden_numbers(campaign):
    ada = campaign.state.characters[0].id
    tab = Tab.holding(campaign)
    assert "every number" not in tab.get(f"~/handoff/{ada}").text
    tab.campaign.open_table()
    tab.campaign.hide_numbers_from(ada)
    assert "shows every number, though you hide them from this player" in tab.get(tab.url).text


@pytest.mark.parametrize("revealed", [False, True])
def test_a_round_trip_keeps_the_name_of_an_npc_who_is_named_after_a_secret(campaign, revealed):
    campaign.conceal("Gloamhound")
    npc = campaign.add("palladium", name="Gloamhound's keeper", me=10, npc=True)
    theirs = Campaign("Theirs")
    receive(theirs, send(campaign, npc), update=False)
    assert theirs.state.character(npc).name == "Someone"
    theirs.act(npc, "take", amount=1)
    if revealed:
        campaign.reveal("Gloamhound")
    receive(campaign, send(theirs, npc), update=True)
    assert campaign.sheet(npc) == theirs.sheet(npc) | {"name": "Gloamhound's keeper"}


def test_a_tap_during_a_secret_check_gets_no_refusal_and_is_taken_when_that_is_over(campaign):
    ada, ned = campaign.state.characters[0].id, campaign.add("cortex", willpower=8, intelligence=6)
    campaign.act(ned, "edit", stress=3)
    campaign.open_table()
    tab = Tab.holding(campaign)
    stored = tab.app.open(tab.base.split("/")[2])
    campaign, topic = stored.campaign, topic_of(campaign.prefs.live.seat(ned).key)
    key = campaign.view(ned)["you"]["offers"][0]["key"]
    tap = {topic: [{"id": key, "given": "", "attempt": "a"}]}
    campaign.begin("check", {ada: {"loss": "0/1"}}, ask="all", secret=True)
    assert receive_all(stored, tap, 0) == ({}, [])
    campaign.roll_the_rest()
    assert receive_all(stored, tap, 2)[0] == {topic: [{"attempt": "a", "refusal": ""}]}
    assert campaign.journal[-1].title == "Second Wind"


def test_an_empty_amount_is_asked_for(campaign):
    tab = Tab.holding(campaign).get("~/adjust").submit("/adjust")
    assert tab.refusal == "Amount: this is needed."


@pytest.mark.parametrize("game", SOME_GAMES)
def test_no_refusal_of_a_form_is_in_pydantics_words(game):
    rules = system(game)
    models = [rules.inputs, rules.options, *(rules.actions | ADJUSTMENTS | CORRECTIONS).values()]
    messages = set()
    for model in models:
        for typed in ("", "?", "1.5", "x" * 3_000, ["?"]):
            try:
                model.parse(dict.fromkeys(model.model_fields, typed))
            except Refused as refused:
                messages |= set(refused.fields.values())
    jargon = re.compile(r"constrained|function-|literal|\w\[|› (int|str)|(Input|String) should")
    assert len(messages) > 20
    assert sorted(filter(jargon.search, messages)) == []
