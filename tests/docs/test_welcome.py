"""The welcome's pictures are fixed HTML, so the app checks what they claim."""

import re

from witsend import Campaign, read_horrors, starter
from witsend.site.paths import PROJECT

PAGE = (PROJECT / "index.html").read_text(encoding="utf-8")


def words(element_id):
    inside = re.search(rf'<(\w+)[^>]* id="{element_id}"[^>]*>(.*?)</\1>', PAGE, re.DOTALL)[2]
    return re.sub("<.*?>", "", inside)


def test_its_rules_can_be_played():
    campaign, declared = Campaign("Welcome"), starter("blank").text.partition("check:")[0]
    who = campaign.add(campaign.add_game(declared + words("w-rules")), will=6)
    assert float(campaign.odds(who, "check").held) == 6 / 20


def test_its_scenario_has_the_loss_that_it_marks():
    assert [horror.loss for horror in read_horrors(words("w-scenario"))] == ["1/1d6"]


def test_its_odds_are_those_of_percentile_sanity():
    campaign = Campaign("Welcome")
    game = campaign.add_game(starter("percentile").text)
    rows = re.findall(r'value="(\d+)"></progress> <b>(\d+)%</b> <small>(.*?)<', PAGE)
    assert len(rows) == 4
    for power, held, loss in rows:
        odds = campaign.odds(campaign.add(game, name=power, power=power), "check", loss="1/1d6")
        assert (odds.held * 100, f"{float(odds.expected_loss):.1f}") == (int(held), loss)
