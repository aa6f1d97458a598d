import pytest

from support.web import Tab, store
from witsend import Campaign, starter
from witsend.campaign.party.standing import standings
from witsend.engine.games import GAMES
from witsend.engine.tables import THEMES
from witsend.rules_text.starters import BLANK, STARTERS
from witsend.web.sample.party import add_sample_party, sample_party
from witsend.web.sample.story import play_story
from witsend.web.visit import Request


def phone(tab, *taps, opens=False):
    sent = [{"id": key, "given": given, "attempt": f"a{len(given)}"} for key, given in taps]
    live = {"campaign": tab.base.split("/")[2], "taps": sent, "opens": opens}
    response = tab.app.handle(Request("LIVE", "sample", live=live))
    store(tab.storage, [write for group in response["writes"].values() for write in group])
    return response["phone"]


@pytest.mark.parametrize("game", [*GAMES, *STARTERS])
def test_a_sample_is_in_mid_story_and_plays_on(game):
    tab = Tab().post("/home/sample", {"sample": game})
    campaign = tab.campaign
    party, (adventure,) = standings(campaign), campaign.state.adventures
    assert [step.played for step in adventure.steps] == [True] * 4 + [False] * 4
    assert campaign.state.session == 2
    assert sum(bool(one.conditions) or one.mood != "Steady" for one in party) >= 3
    assert any(campaign.scars(one.character.id) for one in party)
    assert all(madness.condition.detail for madness in campaign.madnesses())
    assert [entry.secret for entry in campaign.journal if entry.kind == "note"] == [False, True]
    assert "Player’s phone" in tab.text

    tab.post(phone(tab, opens=True)["next"])
    assert phone(tab)["sent"]["view"]["questions"]
    assert not tab.post("~/ask/rest").refusal
    assert len(tab.campaign.journal[-1].parts) == 4


def test_the_first_sample_shows_a_phone_with_a_named_madness_and_a_scar():
    tab = Tab().post("/home/sample")
    campaign, who = tab.campaign, tab.campaign.prefs.sample_phone
    assert phone(tab)["sent"]["view"]["you"]["id"] == who
    assert who in [madness.character.id for madness in campaign.madnesses()]
    assert campaign.scars(who)
    assert not campaign.prefs.live.open


@pytest.mark.parametrize("seed", range(6))
def test_any_seed_plays_the_story_to_its_middle(seed):
    campaign = sample_party([*GAMES, BLANK][seed])
    campaign.random.seed(seed)
    play_story(campaign)
    assert campaign.state.adventures[0].next_index == 4


def test_the_story_is_always_the_same_and_the_dice_after_it_are_not():
    one, other = (Tab().post("/home/sample").campaign for _ in range(2))
    assert one.state == other.state
    assert one.random.random() != other.random.random()


def test_a_sample_with_every_theme_off_still_has_its_story():
    campaign = Tab().post("/home/sample", {"themes_off[]": list(THEMES)}).campaign
    assert set(campaign.state.house.themes_off) == set(THEMES)
    assert campaign.state.adventures[0].next_index == 4


@pytest.mark.parametrize("cost", ["1", "1000", "1 / (Will - Will)"])
def test_a_game_with_one_character_opens_whatever_its_check_does(cost):
    text = f"""game Odd
stat Will: 1 to 20, usually 12
meter Sanity: starts at 10, falls from 10 to 0
check:
  take {cost} from Sanity
"""
    campaign = Campaign("Odd")
    add_sample_party(campaign, campaign.add_game(text))
    play_story(campaign)
    assert phone(Tab.holding(campaign))["sent"]["view"]["you"]["name"] == "Sam"


def test_the_phone_is_held_to_a_seats_limits_and_the_gm_is_told_of_its_taps():
    tab = Tab().post("/home/sample")
    tab.post(phone(tab, opens=True)["next"])
    shown = phone(tab)
    (question,) = shown["sent"]["view"]["questions"]
    assert shown["next"] == ""
    refused = phone(tab, (question["id"], "21"))
    assert (bool(refused["refusal"]), refused["changed"]) == (True, False)
    assert phone(tab, (question["id"], "20"))["changed"]
    assert tab.reload().campaign.journal[-1].title == "The thing under the chapel"
    assert "learned their voices" not in str(phone(tab))

    phone(tab, (shown["sent"]["own"]["pause"], ""))
    assert "Someone needs the scene to stop." in tab.get("~").text


def test_a_phone_whose_character_is_deleted_shows_no_view():
    tab = Tab().post("/home/sample")
    tab.campaign.delete(tab.campaign.prefs.sample_phone)
    assert phone(tab, opens=True)["sent"]["view"] is None


def test_only_a_sample_with_a_story_offers_the_phone():
    tab = Tab.holding(sample_party("traveller"))
    assert "Player’s phone" not in tab.text
    assert phone(tab, opens=True)["sent"] is None


def test_the_warm_up_plays_a_game_of_the_gms_own_and_stores_nothing():
    campaign = Campaign("Ours")
    campaign.add(campaign.add_game(starter(BLANK).text), name="Ann")
    tab = Tab.holding(campaign)
    assert tab.finish_job() == {}
    assert tab.app.store.take_writes() == {}
