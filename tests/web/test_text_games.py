"""The screens, for games that are written as text."""

import pytest

from support.campaigns import HOSTILE, dread, party
from support.crawl import assert_sound, screens
from support.games import TEXTS
from support.text_games import Playing
from support.web import Tab


def elsewhere(game):
    """The addresses of other games."""
    return f"/games/open/|/(rules|house|add)/(?!{game})[a-z]+"


def party_of_one(game):
    campaign = party(game)
    for other in campaign.state.party[1:]:
        campaign.delete(other.id)
    return dread(campaign, "Ghoul")


@pytest.mark.parametrize("game", TEXTS)
def test_every_link_in_a_starters_campaign_leads_to_a_sound_screen(game):
    visited = []
    for tab in screens(party_of_one(game), skip=elsewhere(game)):
        assert_sound(tab)
        visited.append(tab.url)
    assert [url for url in visited if url.endswith((f"/rules/{game}", f"/{game}/situations"))]


def test_a_games_words_stay_text_and_its_names_can_be_in_any_script():
    words = " ".join(HOSTILE)
    sam = Playing(f"""\
game {HOSTILE[0]}
by {HOSTILE[4]}
about {words}
stat Воля: 1 to 6, usually 3
meter 正気度: starts at 9, falls from 9 to 0
horror Ужас: one of Тьма, Кровь
condition Паника: lasting
  "{words}"
condition Покой: care
check:
  say "{words}"
  start Паника, worded by Страхи
player action Молитва:
  add 1 to 正気度
table Страхи: 1d2
  1-2 {HOSTILE[0]}: {words}
situation {HOSTILE[0]}: Ужас Кровь
""")
    sam.act("check")
    visited = []
    for tab in screens(sam.campaign, skip=elsewhere(sam.game)):
        assert_sound(tab)
        visited.append(tab.text)
    assert sum(words in text for text in visited) >= 3
    tab = Tab.holding(sam.campaign).get("~/check")
    tab.submit("/check", {f"{sam.game}.ужас": "Кровь"})
    assert tab.campaign.sheet(sam.id)["conditions"] == ["паника", "паника"]


def test_a_percentile_check_from_the_form_with_real_dice():
    campaign = party("percentile")
    campaign.set_prefs(dice="check")
    tab = Tab.holding(campaign).get("~/check").submit("/check", {"percentile.loss": "1/1d6"})
    assert [one.prompt.needs for one in tab.campaign.questions()] == [
        f"{sanity} or less" for sanity in (70, 50, 65, 40)
    ]
    assert "70 or less" in tab.text


def test_an_actions_page_says_what_it_will_do():
    campaign = party("percentile")
    address = f"~/character/{campaign.state.party[0].id}/do/read_something_forbidden"
    assert "Forbidden lore rises by 1." in Tab.holding(campaign).get(address).text


def test_a_players_action_has_one_button_on_the_sheet():
    campaign = party("stress_dice")
    campaign.act(who := campaign.state.party[0].id, "take", amount=1)
    assert Tab.holding(campaign).get(f"~/character/{who}").text.count("Catch your breath") == 1


@pytest.mark.parametrize(("willpower", "shown"), [(14, False), (5, True), (0, True)])
def test_a_second_meter_is_on_a_characters_row_once_it_is_harmed(willpower, shown):
    campaign = party("breaking_point")
    campaign.act(campaign.state.party[0].id, "edit", willpower=willpower)
    assert (f"Willpower {willpower}/14" in Tab.holding(campaign).text) == shown
