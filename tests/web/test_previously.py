"""Coming back after a break, the GM's notes, and the story's date."""

from datetime import date

import pytest

from support.campaigns import ids, party
from support.web import NOW, Tab
from witsend import Campaign, Refused
from witsend.campaign.story.timestamps import time_since

HOUR, DAY = 3_600, 86_400


def two_sessions():
    """Doc Okonjo begins with Sanity 49, and loses 2, then 3 and 1."""
    campaign = party()
    doc = ids(campaign)[2]
    campaign.act(doc, "check", loss="2/2")
    campaign.note("An old note.")
    campaign.end_session()
    campaign.act(doc, "check", loss="3/3", rolls={"check": 1})
    campaign.act(doc, "take", amount=1)
    campaign.act(doc, "add_condition", kind="trauma", name="Nightmares", duration="3 days")
    campaign.act(doc, "care", kind="rest")
    campaign.note("The cellar door is open.")
    campaign.set_prefs(last_played=NOW - 14 * DAY)
    return campaign, doc


@pytest.mark.parametrize("ended", [True, False])
def test_it_shows_the_last_session_whether_or_not_the_gm_ended_it(ended):
    campaign, _ = two_sessions()
    if ended:
        campaign.end_session()
    tab = Tab.holding(campaign)
    assert "Previously… Last played 2 weeks ago" in tab.text
    text = tab.get("~/previously").text
    assert "Doc Okonjo Sanity 47 → 43" in text
    assert ("cellar door" in text, "old note" in text) == (True, False)
    assert text.index("Nightmares ends Doc Okonjo 3 days") < text.index("Doc Okonjo 1 month")
    assert tab.writes == []


def test_once_play_resumes_the_offer_goes_and_the_summary_stays_last_sessions():
    campaign, doc = two_sessions()
    campaign.end_session()
    campaign.act(doc, "check", loss="1/1", rolls={"check": 1})
    tab = Tab.holding(campaign).submit("/round")
    assert "Previously" not in tab.text
    assert "Doc Okonjo Sanity 47 → 43, now 42" in tab.get("~/previously").text


def test_preparing_between_sessions_does_not_end_the_break():
    tab = Tab.holding(two_sessions()[0]).post("~/note", {"text": "Bring the map."})
    assert "Last played 2 weeks ago" in tab.text
    assert "Sanity 47 → 43" in tab.get("~/previously").text


def test_the_list_of_campaigns_says_when_each_was_played():
    assert "played 2 weeks ago" in Tab.holding(two_sessions()[0]).get("/").text
    told = [time_since(0, then) for then in (-5, HOUR, 8 * DAY, 90 * DAY)]
    assert told == ["in the last hour", "1 hour ago", "8 days ago", "3 months ago"]


def test_a_note_is_private_unless_shared_and_does_not_disturb_a_half_done_check():
    campaign = party()
    campaign.begin("check", {ids(campaign)[0]: {"loss": "0/1"}}, ask="all")
    tab = Tab.holding(campaign).get("~/note").submit("/note", {"text": " \r\n"})
    assert (tab.refusal, tab.writes) == ("Write something in the note first.", [])
    tab.submit("/note", {"text": "The butler lies."})
    tab.get("~/note?from=journal").submit("/note", {"text": "It rains.", "shared": True})
    assert tab.url == f"{tab.base}/journal"
    assert ("The butler lies." in tab.text, "It rains." in tab.text) == (True, True)
    recap = tab.campaign.recap(1)
    assert ("butler" in recap, "It rains." in recap) == (False, True)
    assert len(tab.campaign.questions()) == 1


def test_the_date_that_is_set_is_todays_and_moves_with_the_clock():
    campaign = party()
    campaign.advance(days=2)
    tab = Tab.holding(campaign).get("~/clock").submit("/date", {"date": "28 Feb 1928"})
    assert tab.campaign.state.first_day == date(1928, 2, 26)
    assert "29 February 1928, 00:00" in tab.submit("/clock", {"_span": "A day"}).text
    assert "Day 4, 00:00" in tab.get("~/clock").submit("/date", {"date": ""}).text


@pytest.mark.parametrize(
    "typed",
    [
        "14 March 1926",
        "Sunday, the 14th of march, 1926",
        "Mar. 14, 1926",
        "1926-03-14",
        "１９２６/3/14",
        "14/3/1926",
        "3/14/1926",
        date(1926, 3, 14),
    ],
)
def test_a_date_is_read_as_people_write_it(typed):
    assert Campaign("Tuesday").set_date(typed).title == "It is 14 March 1926"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3/4/1926", "two ways"),
        ("14/3/26", "whole year"),
        ("14 Smarch 1926", "the month"),
        ("March 1926", "the day"),
        ("29 February 1926", "calendar has no"),
    ],
)
def test_an_unclear_or_impossible_date_is_refused_by_its_cause(typed, cause):
    with pytest.raises(Refused, match=cause):
        Campaign("Tuesday").set_date(typed)
