"""What players do from their phones is told to the GM, who can take each thing back by itself."""

import pytest

from support.web import Tab
from witsend import Campaign, Refused
from witsend.campaign.announcements.announcing import announce
from witsend.campaign.announcements.taking_back import take_back
from witsend.players.seats import receive


def tap(campaign, who, answered, given=""):
    assert receive(campaign, campaign.prefs.live.seat(who), answered, given).refusal == ""


def texts(campaign):
    return [one.text for one in campaign.prefs.announcements]


@pytest.fixture
def failed():
    """Ann and Bo have each failed a Fear check, gained a phobia, and kept their three Bennies."""
    campaign = Campaign("Night", seed=1)
    both = [campaign.add("savage", name=name, spirit=6, smarts=6) for name in ("Ann", "Bo")]
    campaign.open_table()
    campaign.begin("check", {who: {"source": "Ghoul"} for who in both}, ask="all")
    while questions := campaign.questions():
        one = questions[0]
        campaign.answer(one.id, {"fear": 2, "fear_wild": 2, "fright": 13}.get(one.name))
    return campaign, *both


def spend_benny(campaign, who, *, roll=True):
    tap(campaign, who, campaign.view(who)["changeable"][0]["id"], "yes")
    for question in campaign.view(who)["questions"] if roll else ():
        tap(campaign, who, question["id"], "5")


def outcome(campaign, who):
    return campaign.sheet(who)["bennies"], campaign.sheet(who)["conditions"]


def test_one_of_two_late_bennies_is_taken_back_and_the_other_stands(failed):
    campaign, ann, bo = failed
    entries = len(campaign.journal)
    spend_benny(campaign, ann)
    spend_benny(campaign, bo)
    assert [text.split()[0] for text in texts(campaign)] == ["Ann", "Bo"]
    assert outcome(campaign, ann) == outcome(campaign, bo) == (2, [])
    tab = Tab.holding(campaign).get("~/journal").reload().submit("/back")
    assert tab.url.endswith("/journal")
    campaign = tab.campaign
    assert (outcome(campaign, ann), outcome(campaign, bo)) == ((3, ["phobia"]), (2, []))
    assert (len(campaign.journal), len(texts(campaign))) == (entries, 1)
    assert texts(tab.submit("/dismiss").campaign) == []


def test_a_benny_cannot_be_taken_back_once_play_has_gone_on_and_undo_removes_its_news(failed):
    campaign, ann, _ = failed
    spend_benny(campaign, ann)
    campaign.advance(rounds=1)
    assert "Take back" not in Tab.holding(campaign).text
    with pytest.raises(Refused, match="no longer"):
        take_back(campaign, campaign.prefs.announcements[0].id)
    campaign.undo()
    assert len(texts(campaign)) == 1
    campaign.undo()
    assert texts(campaign) == []


def test_a_note_and_a_name_given_while_a_check_is_reopened_outlast_either_ending(failed):
    campaign, ann, bo = failed
    spend_benny(campaign, ann, roll=False)
    campaign.note("The door is open.")
    campaign.name_madness(bo, "phobia", "Cellars")
    with pytest.raises(Refused, match="half done"):
        campaign.rename(bo, "Beau")
    cancelled = Campaign.load(campaign.export())
    cancelled.cancel()
    for question in campaign.questions():
        campaign.answer(question.id, 5)
    assert (outcome(cancelled, ann), outcome(campaign, ann)) == ((3, ["phobia"]), (2, []))
    for one in (cancelled, campaign):
        assert one.state.character(bo).mind.conditions[0].detail.name == "Cellars"
        assert [entry.text for entry in one.journal if entry.text] == ["The door is open."]
        assert [entry.kind for entry in one.journal].count("check") == 1


@pytest.fixture
def stressed():
    campaign = Campaign("Night", seed=1)
    both = [
        campaign.add("cortex", name=name, willpower=8, intelligence=6) for name in ("Ned", "Al")
    ]
    campaign.act(both[0], "edit", stress=5)
    campaign.open_table()
    return campaign, *both


def second_wind(campaign, who):
    tap(campaign, who, campaign.view(who)["you"]["offers"][0]["key"])
    return campaign.prefs.announcements[-1].id


@pytest.mark.parametrize("dice", ["none", "all"])
def test_an_offer_is_taken_back_whether_or_not_its_dice_are_rolled(stressed, dice):
    campaign, ned, _ = stressed
    campaign.set_prefs(dice=dice)
    before = campaign.state, campaign.journal, None, []
    take_back(campaign, second_wind(campaign, ned))
    assert (campaign.state, campaign.journal, campaign.prefs.pending, texts(campaign)) == before


def test_an_offer_is_taken_back_after_other_play_unless_that_has_built_on_it(stressed):
    campaign, ned, al = stressed
    before = campaign.state.character(ned)
    announced = second_wind(campaign, ned)
    campaign.act(al, "edit", stress=2)
    built_on = Campaign.load(campaign.export())
    take_back(campaign, announced)
    assert (campaign.state.character(ned), campaign.sheet(al)["stress"]) == (before, 2)
    built_on.act(ned, "edit", stress=9)
    with pytest.raises(Refused, match="changed again since"):
        take_back(built_on, announced)


def test_a_players_offer_leaves_the_gm_on_the_check_form_that_they_are_filling_in(stressed):
    campaign, ned, _ = stressed
    campaign.set_prefs(dice="all")
    tab = Tab.holding(campaign).get("~/check")
    second_wind(tab.campaign, ned)
    tab.get(tab.url, {"source": "The lodger"})
    assert (tab.url, 'value="The lodger"' in tab.html) == (f"{tab.base}/check", True)
    assert "Ned tapped “Second Wind" in tab.text


def test_an_urgent_announcement_comes_first_and_is_never_crowded_out(campaign):
    announce(campaign, "reply", "First")
    announce(campaign, "pause", "Stop", urgent=True)
    for number in range(40):
        announce(campaign, "reply", f"Reply {number}")
    assert len({one.id for one in campaign.prefs.announcements}) == 30
    assert "Stop 29 more Carry on" in Tab.holding(campaign).text
