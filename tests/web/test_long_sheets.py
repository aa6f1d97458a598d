"""However many conditions pile up, a screen draws only so many at once."""

from support.playing import Solo
from support.web import Tab


def test_a_sheet_lists_twenty_of_each_and_the_rest_on_request():
    sam = Solo("traveller", end=10)
    for n in range(23):
        sam.act("check", loss="0/0", source=f"Horror {n}")
        sam.act("add_condition", kind="trauma")
    tab = Tab.holding(sam.campaign).get(f"~/character/{sam.id}")
    assert tab.html.count("/do/suppress") == 20
    assert "Show 3 more conditions" in tab.text
    assert "Show 3 more horrors" in tab.text
    assert ("Change Horror 22" in tab.html, 'Change Horror 2"' in tab.html) == (True, False)

    tab.get(next(link for link in tab.page.links if "lists=all" in link)[1:])
    assert tab.html.count("/do/suppress") == tab.html.count("Change Horror") == 23


def test_a_result_offers_to_follow_up_the_five_latest_passing_conditions():
    sam = Solo("savage", spirit=6, smarts=6)
    for n in range(7):
        sam.act("add_condition", kind="incapacitated", name=f"Seizure {n}")
    tab = Tab.holding(sam.campaign).get(f"~/entry/{len(sam.campaign.history)}")
    assert tab.html.count("/do/revive") == 5
    assert ("Seizure 2" in tab.text, "Seizure 1" in tab.text) == (True, False)
