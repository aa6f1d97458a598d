"""The Players screens, and the requests that the page makes on behalf of phones."""

import json

import pytest

from support.hosting import SITE, Host
from support.web import NOW, Tab
from witsend import Campaign
from witsend.players.seats import NOT_TAKEN
from witsend.web.app import STALE


@pytest.fixture
def closed():
    campaign = Campaign("Tuesday", seed=1)
    for name in ("Eddie", "Rhee"):
        campaign.add("traveller", name=name, end=10)
    return Host.at_players(campaign)


@pytest.fixture
def tab(closed):
    return closed.submit("/players/open")


def test_nothing_is_hosted_until_the_gm_opens_a_table_whose_relay_is_named(closed):
    assert "pass through relay.example" in closed.text
    assert "network address" in closed.text
    assert closed.response["table"] == ""
    assert closed.exchange()["hosted"] is None
    assert closed.submit("/players/open").response["table"] == closed.campaign_id
    assert closed.campaign.prefs.dice == "check"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({"url": "ws://relay.example"}, "encrypted relay"), ({"user": "gm"}, "address too")],
)
def test_a_relay_that_cannot_work_is_refused_and_changes_nothing(closed, fields, cause):
    before = closed.campaign.prefs
    assert cause in closed.submit("/players/open", fields).refusal
    assert closed.campaign.prefs == before


def test_the_gms_own_relay_is_used_and_a_change_of_it_is_pointed_out(tab):
    tab.submit("/players/close").submit("/players/open", {"url": "own.example", "user": "gm"})
    assert "everyone must join again" in tab.message
    relay = {"url": "wss://own.example", "user": "gm", "password": ""}
    assert tab.exchange()["hosted"]["relay"] == relay


def test_only_a_seats_own_screen_holds_its_key_and_that_is_neither_kept_nor_printed(tab):
    eddie = tab.who("Eddie")
    link, key = tab.campaign.invite(eddie, SITE), tab.campaign.prefs.live.seat(eddie).key
    for path in ("~", "~/players", "~/journal", f"~/character/{eddie}", "~/players/seat/table"):
        assert key not in tab.get(path).html
    tab.get(f"~/players/seat/{eddie}")
    assert key in tab.html.partition('no-print" data-unkept')[2]
    assert tab.submit("/copy").file["text"] == link


def test_links_use_the_address_that_phones_can_reach(tab):
    tab.exchange(address="http://192.168.1.5:8000/")
    assert "http://192.168.1.5:8000/play.html#" in tab.get("~/players/seat/table").html


def test_the_gm_sees_who_is_connected_and_who_has_another_version(tab):
    phones = {tab.topic("Eddie"): [0], tab.topic("Rhee"): [-1], tab.topic(None): [0, 0]}
    assert [tab.exchange(phones=phones)["news"] for _ in range(2)] == [True, False]
    text = tab.get("~/players").text
    for row in ("Eddie Connected", "Rhee Must reload", "2 connected"):
        assert row in text
    tab.exchange(link="lost")
    assert "cannot be reached" in tab.get("~/players").text


def test_the_party_and_the_roll_sheet_show_whose_phone_is_there(tab):
    assert "phone" not in tab.get("~").html
    tab.exchange(phones={tab.topic("Eddie"): [0], tab.topic("Rhee"): [0]})
    tab.exchange(phones={tab.topic("Eddie"): [0]})
    for text in (tab.get("~").text, tab.check().text):
        assert "Eddie, phone connected" in text
        assert "Rhee, phone not connected" in text


def test_a_whisper_is_one_tap_from_a_row_and_goes_to_that_character(tab):
    tab.exchange(phones={tab.topic("Eddie"): [0], tab.topic("Rhee"): [0]})
    for name in ("Eddie", "Rhee", "Rhee"):
        address = f"/players/whisper/{tab.who(name)}"
        assert address in tab.get("~").html
        assert tab.get(f"~{address}").submit(address, {"text": name}).url == tab.base
    seats = tab.played.prefs.live.seats
    assert [[one.text for one in seat.whispers] for seat in seats] == [["Eddie"], ["Rhee"] * 2, []]


def test_a_newcomer_is_invited_and_a_seat_is_revoked(tab):
    who = tab.campaign.add("traveller", name="Vole", end=7)
    assert tab.get("~/players").submit(f"/seat/{who}").url.endswith(f"/seat/{who}")
    topic = tab.topic("Vole")
    tab.submit("/revoke")
    hosted = tab.exchange()["hosted"]
    assert [one["topic"] for one in hosted["revoked"]] == [topic]
    assert topic not in [one["topic"] for one in hosted["seats"]]


def test_only_views_that_changed_are_sent(tab):
    assert len(tab.exchange()["views"]) == 3
    tab.campaign.annotate(tab.who("Eddie"), "Is a clone")
    assert tab.exchange()["views"] == {}
    tab.get(f"~/players/whisper/{tab.who('Rhee')}").submit(tab.who("Rhee"), {"text": "Run."})
    assert list(tab.exchange()["views"]) == [tab.topic("Rhee")]


def test_hiding_the_numbers_reaches_every_seat(tab):
    tab.submit("/players/settings", {"hide_numbers": True})
    views = [json.loads(one["text"])["view"] for one in tab.exchange()["views"].values()]
    assert [view["numbers"] for view in views] == [False] * 3


def test_answers_are_stored_even_under_the_locked_player_screen(tab):
    tab.check().get("~/player").submit("/player")
    assert tab.url == "/player"
    tab.answer("Eddie", "99")
    assert "That was the last answer" in tab.answer("Rhee", "1")["said"]["text"]
    stored = Tab(tab.storage).app.open(tab.campaign_id).campaign
    assert [stored.sheet(tab.who(name))["sanity"] for name in ("Eddie", "Rhee")] == [66, 69]
    assert stored.prefs.last_played == NOW


def test_answers_do_not_make_the_gms_next_tap_stale(tab):
    tab.check().get("~/players")
    tab.answer("Eddie", "99")
    tab.answer("Rhee", "1")
    assert tab.submit("/players/close").message.startswith("The table is closed")


def test_a_late_benny_from_a_phone_is_announced_over_the_result_that_the_gm_is_reading(tab):
    lorna = tab.campaign.add("savage", name="Lorna", spirit=4, smarts=6)
    tab.campaign.invite(lorna, SITE)
    tab.campaign.begin("check", {lorna: {}}, ask="check")
    for question in tab.campaign.questions():
        tab.campaign.answer(question.id, 2)
    tab.campaign.roll_the_rest()
    result = tab.get(f"~/entry/{len(tab.campaign.journal)}").url
    (reroll,) = tab.campaign.view(lorna)["changeable"]
    answers = [{"id": reroll["id"], "given": "yes", "attempt": "1"}]
    assert tab.exchange(answers={tab.topic("Lorna"): answers})["changed"]
    assert tab.get(result).url == result
    assert "Lorna changed their result: “Benny: reroll" in tab.text
    assert len(tab.campaign.view(lorna)["questions"]) == 2
    assert tab.submit("/back").url == result
    assert (tab.campaign.prefs.pending, "changed their result" in tab.text) == (None, False)


def test_another_tabs_change_still_does(tab):
    tab.check().get("~/players")
    Tab(tab.storage).get(f"{tab.base}/players").submit("/players/settings", {"hide_numbers": True})
    tab.app.reset(dict(tab.storage))
    tab.answer("Eddie", "99")
    assert tab.submit("/players/close").refusal == STALE


@pytest.mark.parametrize("given", [None, "9" * 201, "\ud800", "4\0"])
def test_a_malformed_answer_changes_nothing(tab, given):
    response = tab.check().answer("Eddie", given)
    assert response["replies"] == {tab.topic("Eddie"): [{"attempt": "1", "refusal": NOT_TAKEN}]}
    assert not response["writes"]


def test_an_imported_campaign_keeps_its_seats_with_its_table_closed(tab):
    other = Tab().get("/backup/import").submit("/import", {"text": tab.campaign.export()})
    live = other.submit("/preview").campaign.prefs.live
    assert (live.open, live.seats) == (False, tab.campaign.prefs.live.seats)
    assert other.response["table"] == ""


def test_deleting_a_campaign_ends_its_table(tab):
    tab.get("~/more").submit("/delete")
    assert tab.exchange()["hosted"] is None
    assert json.loads(tab.exchange("window", have="")["shown"]["text"])["view"] is None


def test_a_second_window_gets_the_tables_view_with_no_table_open(closed):
    shown = closed.exchange("window", have="")["shown"]
    assert json.loads(shown["text"])["view"] == closed.campaign.view()
    assert closed.exchange("window", have=shown["digest"])["shown"] is None
