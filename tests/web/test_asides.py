"""Notes, names, Conceal and Reveal leave a finished check open to change."""

import pytest

from support.web import Tab
from witsend import Campaign

FAILS = {"fear": 2, "fear_wild": 2, "fright": 13}  # a minor phobia


def frightened(secret=False):
    """Ann has failed, and kept her Benny. The dice of Bo, who passed, can be taken back."""
    campaign = Campaign("Night", seed=1)
    ann, bo = (campaign.add("savage", name=name, spirit=6, smarts=6) for name in ("Ann", "Bo"))
    campaign.save_horror("Ghoul", {"savage": {}}, secret=secret)
    campaign.begin("check", {who: {"source": "Ghoul"} for who in (ann, bo)}, ask="all")
    while questions := campaign.questions():
        one = questions[0]
        campaign.answer(one.id, FAILS.get(one.name) if one.who == ann else 5)
    return campaign, ann, bo


def titles(campaign):
    return [entry.title for entry in campaign.journal[3:]]


@pytest.mark.parametrize(("secret", "verb"), [(False, "conceal"), (True, "reveal")])
def test_a_benny_can_be_spent_after_concealing_or_revealing(secret, verb):
    campaign, ann, _ = frightened(secret)
    tab = Tab.holding(campaign).get("~/entry/4").submit(f"/secrets/{verb}").reload()
    assert titles(tab.campaign) == ["Ghoul", f"Ghoul is {verb}ed"]
    tab.submit("/ask", {"given": "yes"})
    for question in tab.campaign.questions():
        tab.post("~/ask", {"_question": question.id, "given": 5})
    sheet = tab.campaign.sheet(ann)
    assert (sheet["bennies"], sheet["conditions"]) == (2, [])
    assert titles(tab.campaign) == ["Ghoul", f"Ghoul is {verb}ed"]
    assert tab.url.endswith("/entry/4")
    assert ("Ghoul" in tab.campaign.recap(1)) == secret


def test_a_note_a_name_and_a_secret_outlast_an_answer_that_is_taken_back():
    campaign, ann, bo = frightened()
    campaign.note("The door is open.")
    campaign.conceal("Ghoul")
    campaign.name_madness(ann, "phobia", "Cellars")
    campaign.take_back(bo)
    campaign.answer(campaign.questions()[0].id, 4)
    (phobia,) = campaign.state.character(ann).mind.conditions
    assert (phobia.detail.name, phobia.secret) == ("Cellars", True)
    assert titles(campaign) == ["Ghoul", "Note", "Ghoul is concealed", "A madness is named"]
    campaign.undo()
    assert campaign.state.secrets.covers("Ghoul")
    campaign.undo()
    assert not campaign.state.secrets.covers("Ghoul")


def test_the_saved_horrors_can_be_concealed_and_revealed_from_their_list():
    tab = Tab.holding(frightened()[0]).get("~/horrors").submit("/secrets/conceal")
    assert (tab.url, tab.campaign.state.horrors[0].secret) == (f"{tab.base}/horrors", True)
    assert not tab.submit("/secrets/reveal").campaign.state.horrors[0].secret


def test_a_row_names_the_insanity_that_waits_for_a_backlash_to_end():
    campaign = Campaign("Night", seed=1)
    who = campaign.add("palladium", name="Ann", me=12)
    rolls = {"check": 20, "backlash": 81}
    worst = campaign.act(who, "check", loss="0/7", rolls=rolls).parts[0].worst
    assert f"Pleading for mercy 1 hour then {worst}" in Tab.holding(campaign).text
