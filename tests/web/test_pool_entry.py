"""A pool with real dice is one question, for the GM and for a player."""

from support.web import Tab
from witsend import Campaign

GAME = """game Ones
meter Stress: starts at 5, rises from 0 to 10
check:
  test Panic: count of 1 in (Stress)d6 needs 0 or less
  add Panic to Stress
"""


def test_a_pool_is_asked_as_one_number_against_its_target():
    campaign = Campaign("Test")
    ann = campaign.add(campaign.add_game(GAME), name="Ann")
    campaign.begin("check", {ann: {}}, ask="check")
    (asked,) = campaign.view(ann)["questions"]
    assert (asked["label"], asked["needs"]) == ("Panic: How many ones?", "no ones")
    assert (asked["dice"]["text"], asked["dice"]["faces"]) == ("5d6", [0, 1, 2, 3, 4, 5])
    tab = Tab.holding(campaign).get("~/ask")
    assert "Roll no ones" in tab.text
    assert "5d6 How many ones?" in tab.text
    assert tab.submit("/ask", {"given": "2"}).campaign.sheet(ann)["stress"] == 7
