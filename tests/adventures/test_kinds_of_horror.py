"""Automatic losses, horrors that are not creatures, and tags, in each game."""

from fractions import Fraction

import pytest

from support.games import system
from support.playing import Solo
from support.web import Tab
from witsend import Campaign, Refused
from witsend.adventures.conversion import checks_for, loss_of
from witsend.adventures.models.horror import Horror
from witsend.engine.games import GAMES

TAGGED = """game Tagged
meter Nerve: starts at 10, falls from 10 to 0
horror Strain: 0 to 5, usually 1
horror Kind: one of Unnatural, Violence
check:
  take Strain from Nerve
from a loss:
  let Strain = 1
"""


def sample(game):
    return Solo(game, **next(iter(system(game).sample_party.values())))


@pytest.mark.parametrize("game", GAMES)
def test_an_automatic_loss_always_costs_its_point(game):
    sam = sample(game)
    given = sam.campaign.convert("1/1", game)
    assert sam.campaign.odds(sam.id, "check", **given).losses == {1: 1}
    entry = sam.act("check", source="The ledger", **given)
    assert not any(step.rolls for step in entry.parts[0].steps)
    assert (entry.title, sam.mind.habits) == ("The ledger", ())
    assert loss_of(sam.campaign, Horror(checks={game: given})) == "1/1"


@pytest.mark.parametrize(("game", "score"), [("traveller", "sanity"), ("palladium", "points")])
def test_equal_halves_in_a_games_own_field_never_wear_off(game, score):
    sam = sample(game)
    full = sam[score]
    for _ in range(5):
        sam.act("check", loss="1d3/1d3", source="The ledger", rolls={"loss": 2})
        sam.campaign.end_scene()
    assert (sam[score], sam["conditions"]) == (full - 10, [])
    with pytest.raises(Refused, match="situation"):
        sam.act(
            "check", loss="1/1", situation=next(iter(sam.campaign.book(game).rows("situations")))
        )


def test_a_converted_corpse_is_the_sources_own_and_lore_makes_it_worse():
    campaign = Campaign("Test")
    given = checks_for(campaign, Horror(loss="0/1d2", creature=False), ["palladium"])["palladium"]
    assert given == {"loss": "0/1"}
    plain = campaign.add("palladium", me=13)  # 14 points, so 14 to 20 fail
    learned = campaign.add("palladium", me=13, skills=["lore_magic"])
    assert campaign.odds(plain, "check", **given).losses[1] == Fraction(7, 20)
    assert campaign.odds(learned, "check", **given).losses[1] == Fraction(9, 20)


def test_another_games_listed_situation_has_no_horror_factor():
    campaign = Campaign("Test")
    for row in campaign.book("fuzion").rows("situations"):
        horror = Horror(checks={"fuzion": {"situation": row}})
        assert list(checks_for(campaign, horror, ["palladium"])["palladium"]) == ["loss"]


def test_a_tag_is_picked_only_where_the_check_has_that_choice():
    campaign = Campaign("Test")
    game = campaign.add_game(TAGGED)
    checks = checks_for(campaign, Horror(loss="1/1d6", tag="violence"), [game, "fuzion"])
    assert checks == {game: {"strain": 1, "kind": "Violence"}, "fuzion": {"difficulty": 15}}


def test_a_game_with_no_table_takes_a_quarter_of_an_automatic_loss():
    campaign = Campaign("Test")
    game = campaign.add_game(TAGGED)
    amounts = [campaign.convert(loss, game)["automatic_loss"] for loss in ("1/1", "12/12")]
    assert amounts == ["1", "3"]


def test_the_check_form_asks_whether_it_is_a_creature_and_takes_an_automatic_loss():
    sam = Solo("palladium", me=13)
    tab = Tab.holding(sam.campaign).get("~/check")
    assert "It is a creature" not in tab.text
    assert "HF 5" in tab.get("~/check", {"source": "Corpse", "_loss": "0/1d2"}).text
    assert "It is a creature" in tab.text
    tab.get("~/check", {"source": "Corpse", "_loss": "0/1d2", "_creature": "false"})
    assert "HF" not in tab.text
    assert not tab.submit("/check").campaign.prefs.recent[0].creature
    tab.campaign.undo()
    assert "1, automatic" in tab.get("~/check", {"source": "Ledger", "_loss": "1/1"}).text
    assert tab.submit("/check").campaign.sheet(sam.id)["points"] == 13


def test_a_saved_horror_keeps_its_nature_and_marks_numbers_set_by_hand():
    tab = Tab.holding(Solo("palladium", me=13).campaign).get("~/horrors/new")
    fields = {"name": "Corpse", "loss": "0/1d2", "creature": "false", "tag": "Violence"}
    tab.submit("/horrors/new", fields | {"palladium._in": "false"})
    (saved,) = tab.campaign.state.horrors
    form = f"~/horrors/edit/{saved.id}"
    assert "set by hand" not in tab.get(form).text
    assert "set by hand" in tab.get(form, {"loss": "0/1d2", "palladium._in": "true"}).text
    tab.get(form).submit(saved.id, {"palladium._in": "true", "palladium.loss": "1/1d4"})
    assert "0/1d2 · 1/1d4 (set by hand)" in tab.text
    (saved,) = tab.campaign.state.horrors
    assert (saved.creature, saved.tag) == (False, "Violence")


def test_savage_worlds_explains_its_flat_trauma_and_offers_the_option_in_place():
    sam = Solo("savage", spirit=6, smarts=6)
    tab = Tab.holding(sam.campaign).get("~/horrors/new", {"name": "God", "loss": "1d10/1d100"})
    tab.get("~/horrors/new", {"name": "God", "loss": "1d10/1d100", "savage._in": "false"})
    assert "a more severe event hits less often" in tab.text
    typed = dict(tab.page.forms[0]["fields"])
    tab.post("~/more/option/savage/severity_lowers_target", typed)
    assert tab.campaign.book("savage").options.severity_lowers_target
    assert "hits less often" not in tab.text
    assert dict(tab.page.forms[0]["fields"]) == typed
