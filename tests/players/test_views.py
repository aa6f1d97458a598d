"""What a player's view holds: their sheet, their questions and their offers."""

import json

import pytest

from witsend import Refused


def offers(campaign, who):
    you = campaign.view(who)["you"]
    on_conditions = (offer for one in you["conditions"] for offer in one["offers"])
    return {offer["label"]: offer["key"] for offer in (*you["offers"], *on_conditions)}


def test_a_view_is_plain_data_with_the_sheet_and_what_just_happened(campaign, eddie, dov):
    campaign.set_date("1926-03-14")
    campaign.act(eddie, "check", source="Ghoul", loss="0/4", rolls={"check": 100})
    view = campaign.view(eddie)
    assert json.loads(json.dumps(view)) == view
    assert (view["campaign"], view["time"]) == ("Tuesday", "14 March 1926, 00:00")
    (meter,), (condition,) = view["you"]["meters"], view["you"]["conditions"]
    assert (meter["value"], meter["of"], meter["fill"]) == (73, 77, round(100 * 73 / 77, 1))
    assert (condition["name"], condition["cause"]) == ("Trauma", "Ghoul")
    assert view["latest"]["outcomes"][0]["summary"] == "Shocked. Trauma. Sanity 77 → 73."
    assert [one["name"] for one in view["party"]] == ["Dov"]
    assert campaign.view(dov)["latest"] is None


def test_a_view_follows_undo_and_concealing_and_changing_it_changes_no_other(campaign, eddie):
    campaign.act(eddie, "check", source="Ghoul", loss="0/1")
    campaign.view(eddie)["latest"]["outcomes"][0]["name"] = "Changed"
    assert campaign.view(eddie)["latest"]["outcomes"][0]["name"] == "Eddie"
    campaign.conceal("Ghoul")
    assert campaign.view()["latest"]["title"] == "Horror check"
    campaign.undo()
    assert campaign.view()["latest"]["title"] == "Ghoul"
    campaign.undo()
    assert campaign.view()["latest"] is None


def test_a_player_is_asked_only_their_own_roll(campaign, eddie, dov):
    campaign.begin("check", {eddie: {"loss": "0/1", "source": "Ghoul"}, dov: {}}, ask="check")
    view = campaign.view(eddie)
    (question,) = view["questions"]
    assert (question["dice"]["text"], question["needs"]) == ("1d100", "77 or less")
    assert (view["check"]["title"], view["check"]["waiting_for"]) == ("Ghoul", ["Eddie", "Dov"])
    assert campaign.view(dov)["questions"][0]["dice"]["faces"] == [1, 2, 3, 4, 5, 6, 7, 8]
    assert campaign.view()["questions"] == []
    campaign.answer(question["id"], 77)
    assert campaign.view(eddie)["check"]["outcomes"][0]["held"] is True


def test_a_secret_check_asks_no_player_anything(campaign, eddie):
    before = campaign.view(eddie)
    campaign.begin("check", {eddie: {"loss": "0/1"}}, ask="all", secret=True)
    assert campaign.questions()
    assert campaign.view(eddie) == before


def test_with_the_numbers_hidden_no_question_has_a_target_or_a_score(campaign, dov):
    campaign.set_prefs(hide_numbers=True)
    campaign.begin("check", {dov: {"modifier": -4}}, ask="all")
    kinds = set()
    while asked := campaign.questions():
        for question in campaign.view(dov)["questions"]:
            kinds.add(question["kind"])
            words = [question["label"], *(choice["label"] for choice in question["choices"])]
            assert not any(letter.isdigit() for letter in "".join(words))
            assert (question["needs"], question["adds"]) == ("", 0)
        campaign.answer(asked[0].id, 2 if asked[0].name.startswith("fear") else None)
    assert kinds == {"roll", "decision"}


@pytest.fixture
def shaken(campaign, dov):
    campaign.act(dov, "add_condition", kind="shaken")
    return offers(campaign, dov)["Spend a Benny"]


def test_an_offer_works_once_even_after_an_undo(campaign, dov, shaken):
    campaign.take_offer(dov, shaken)
    assert (campaign.sheet(dov)["bennies"], campaign.sheet(dov)["conditions"]) == (2, [])
    campaign.undo()
    with pytest.raises(Refused, match="no longer on offer"):
        campaign.take_offer(dov, shaken)
    assert campaign.take_offer(dov, offers(campaign, dov)["Spend a Benny"])


def test_an_offer_outlasts_another_players_turn_but_not_the_round(campaign, eddie, dov, shaken):
    campaign.act(eddie, "check", loss="0/1")
    assert offers(campaign, dov)["Spend a Benny"] == shaken
    campaign.advance(rounds=1)
    with pytest.raises(Refused, match="no longer on offer"):
        campaign.take_offer(dov, shaken)


def test_an_offer_is_its_own_players_and_waits_for_a_check(campaign, eddie, dov, shaken):
    assert shaken not in json.dumps([campaign.view(), campaign.view(eddie)])
    with pytest.raises(Refused, match="no longer on offer"):
        campaign.take_offer(eddie, shaken)
    campaign.begin("check", {eddie: {"loss": "0/1"}}, ask="all")
    with pytest.raises(Refused, match="in a moment"):
        campaign.take_offer(dov, shaken)
