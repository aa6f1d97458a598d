"""Which copy of a campaign may host, given what the relay and the phones have seen."""

import pytest

from support.hosting import Host
from support.web import NOW
from witsend import Campaign

EARLIER, LATER = (NOW - 60) * 1000, (NOW + 60) * 1000
UNKNOWN_POINT = "0123456789.7"


@pytest.fixture
def tab():
    campaign = Campaign("Tuesday", seed=1)
    for name in ("Eddie", "Rhee"):
        campaign.add("traveller", name=name, end=10)
    return Host.at_players(campaign).submit("/players/open")


def record(point, *, elsewhere=False, number=EARLIER):
    return {"records": [{"point": point, "number": number, "elsewhere": elsewhere}]}


def test_a_copy_that_continues_what_players_saw_hosts_at_once_even_after_an_undo(tab):
    tab.check().submit("/ask/rest")
    point = tab.exchange()["hosted"]["point"]
    tab.played.undo()
    assert tab.exchange(**record(point))["role"] == "hosting"


@pytest.mark.parametrize(
    ("elsewhere", "role", "words"),
    [(False, "behind", "this copy lacks"), (True, "elsewhere", "Another device")],
)
@pytest.mark.parametrize("number", [EARLIER, LATER])  # the other device's clock may be ahead
def test_another_copy_is_overruled_only_once_the_gm_agrees(tab, elsewhere, role, words, number):
    heard = record(UNKNOWN_POINT, elsewhere=elsewhere, number=number)
    response = tab.exchange(**heard)
    assert (response["role"], response["views"], response["changed"]) == (role, {}, True)
    assert words in tab.get("~/journal").text
    tab.submit("/players/takeover")
    assert len(tab.exchange(**heard)["views"]) == 3
    assert words not in tab.get("~").text
    again = record(UNKNOWN_POINT, elsewhere=elsewhere, number=LATER + 1)
    assert tab.exchange(**again)["role"] == role


def test_a_copy_that_may_not_host_takes_no_answer(tab):
    (question,) = tab.check().played.view(tab.who("Eddie"))["questions"]
    answers = {tab.topic("Eddie"): [{"id": question["id"], "given": "5", "attempt": "1"}]}
    seen = {tab.topic("Eddie"): [{"phone": "a", "point": UNKNOWN_POINT, "number": EARLIER}]}
    for heard in (record(UNKNOWN_POINT), {"seen": seen}):
        assert tab.exchange(answers=answers, **heard)["replies"] == {}
    assert len(tab.played.questions()) == 2


def test_a_phone_that_is_ahead_stops_only_its_own_seat_and_cannot_turn_the_guard_off(tab):
    seen = {tab.topic("Eddie"): [{"phone": "a", "point": "", "number": 10**15}]}
    response = tab.exchange(seen=seen)
    assert (response["role"], response["ahead"]) == ("hosting", ["a"])
    tab.get("~").submit("/players/takeover")
    next_week = (NOW + 7 * 86_400) * 1000
    assert tab.exchange(**record(UNKNOWN_POINT, number=next_week))["role"] == "behind"


def test_a_seat_that_another_copy_revoked_is_sent_nothing_more(tab):
    topic = tab.topic("Eddie")
    response = tab.exchange(revoked=[topic])
    assert topic not in response["views"]
    assert [one["topic"] for one in response["hosted"]["revoked"]] == [topic]


def test_no_view_holds_what_only_hosts_may_know(tab):
    response = tab.exchange()
    secrets = [response["hosted"]["hosts"]["key"], response["hosted"]["point"]]
    sent = "".join(one["text"] for one in response["views"].values())
    assert [one for one in (*secrets, tab.played.line.identity) if one in sent] == []
