"""What a player may send besides a roll, as the GM's app takes it."""

import json
from itertools import count

import pytest

from support.campaigns import HOSTILE, ids
from support.web import NOW, Tab
from witsend import Campaign
from witsend.campaign.live import seating
from witsend.players.seats import NOT_OPEN, seat_views, topic_of
from witsend.web.live.answers import MOST_A_MINUTE, TOO_FAST, receive_all

ATTEMPTS = count()


class Table:
    """Lorna has a phobia that is not named yet. Cass and she have seats, and so has the TV."""

    def __init__(self):
        campaign = Campaign("Tuesday", seed=1)
        for name in ("Lorna", "Cass"):
            campaign.add("savage", name=name, spirit=8, smarts=6)
        self.lorna, self.cass = ids(campaign)
        rolls = {"fear": 2, "fear_wild": 2, "fright": 10}
        campaign.act(self.lorna, "check", source="Ghoul", modifier=-4, rolls=rolls)
        seating.open_table(campaign)
        self.tab = Tab.holding(campaign)

    @property
    def campaign(self):
        return self.tab.campaign

    def sent(self, who):
        return next(view for seat, view in seat_views(self.campaign) if seat.who == who)

    def send(self, who, key, given="", attempt=None, now=NOW):
        """Returns the refusal, if there is one."""
        stored = self.tab.app.open(self.tab.base.split("/")[2])
        topic = topic_of(self.campaign.prefs.live.seat(who).key)
        message = {"id": key, "given": given, "attempt": attempt or f"a{next(ATTEMPTS)}"}
        replies, self.received = receive_all(stored, {topic: [message]}, now)
        return replies[topic][0]["refusal"]

    def told(self):
        return [one.text for one in self.campaign.prefs.announcements]

    def tap(self, action):
        return self.tab.get("~").submit(action)

    def whisper(self, who):
        seating.whisper(self.campaign, who, "It knows your name.")
        return self.sent(who)["whispers"][0]["key"]


@pytest.fixture
def table():
    return Table()


def test_a_pause_is_on_every_screen_until_the_gm_ends_it(table):
    assert table.send(table.lorna, "own-pause") == table.send(table.cass, "own-pause") == ""
    assert table.told() == ["Someone needs the scene to stop."]
    assert "Someone needs the scene to stop." in table.tab.get("~/journal").text
    everyone = (table.lorna, table.cass, None)
    assert [table.sent(who)["view"]["paused"] for who in everyone] == [True] * 3
    table.tap("/dismiss")
    assert [table.sent(who)["view"]["paused"] for who in everyone] == [False] * 3


@pytest.mark.parametrize("key", ["own-pause", "own-self_harm"])
def test_nothing_that_is_stored_or_shown_depends_on_who_sent_a_pause_or_a_theme(key):
    def all_after(sender):
        table = Table()
        assert table.send(getattr(table, sender), key, attempt="same") == ""
        views = [view for _, view in seat_views(table.campaign)]
        prefs = table.campaign.prefs.model_dump(exclude={"live"})
        return views, prefs, table.campaign.history.last, table.received, table.tab.get("~").text

    assert all_after("lorna") == all_after("cass")


def test_a_message_that_the_relay_repeats_counts_once_even_after_a_reload(table):
    table.send(table.lorna, "own-pause", attempt="first")
    table.tab = table.tap("/dismiss").reload()
    assert (table.send(table.lorna, "own-pause", attempt="first"), table.told()) == ("", [])


def test_a_theme_is_switched_off_for_the_table_and_the_gm_can_take_that_back(table):
    assert table.send(table.lorna, "own-self_harm") == ""
    assert table.campaign.state.house.themes_off == ("self_harm",)
    assert table.told() == ["A player has switched off a theme: Self-harm."]
    off = [one["label"] for one in table.sent(table.cass)["own"]["themes"] if one["off"]]
    assert off == ["Self-harm"]
    table.tap("/back")
    assert table.campaign.state.house.themes_off == ()


def test_a_theme_holds_for_the_check_that_is_under_way(table):
    campaign = table.campaign
    who = campaign.add("palladium", name="June", me=11)
    row = next(one for one in campaign.book("palladium").rows("backlash").values() if one.themes)
    campaign.set_prefs(dice="all")
    campaign.begin("check", {who: {"loss": "0/4"}})
    campaign.answer(campaign.questions()[0].id, 20)
    assert table.send(table.cass, f"own-{row.themes[0]}") == ""
    campaign.answer(campaign.questions()[0].id, row.low)
    assert campaign.questions()[0].prompt.again


@pytest.mark.parametrize("own_words", [None, "Wet rope 👩‍🌾", *HOSTILE])
def test_a_player_chooses_their_madness_once_and_the_gm_can_change_it(table, own_words):
    (choice,) = table.sent(table.lorna)["own"]["madnesses"]
    (madness,) = table.campaign.madnesses()
    assert [one["name"] for one in choice["suggestions"]] == [
        one.name for one in madness.suggestions
    ]
    assert (len(choice["suggestions"]), table.sent(table.cass)["own"]["madnesses"]) == (3, [])
    chosen = choice["suggestions"][1]
    chosen = {"name": own_words, "trigger": "", "cue": ""} if own_words else chosen

    assert table.send(table.cass, choice["key"], "Not mine") == NOT_OPEN
    assert table.send(table.lorna, choice["key"], chosen["name"]) == ""
    assert table.send(table.lorna, choice["key"], "Another") == NOT_OPEN
    assert table.sent(table.lorna)["view"]["you"]["conditions"][choice["place"]]["detail"] == chosen
    page = table.tab.get("~").page
    assert f"Lorna chose a form for Minor phobia: “{chosen['name']}”." in table.tab.text
    assert not {"img", "script"} & {tag for tag, _ in page.tags}
    assert f"#{table.tab.base}/madness/{table.lorna}/{madness.condition.id}?party=1" in page.links
    table.tap("/back")
    assert table.sent(table.lorna)["own"]["madnesses"] == [choice]


def test_guessing_a_secret_horrors_name_tells_a_player_nothing(table):
    table.campaign.conceal("Zorgoth")
    (choice,) = table.sent(table.lorna)["own"]["madnesses"]
    table.send(table.lorna, choice["key"], "Zorgoth")
    assert table.sent(table.lorna)["view"]["you"]["conditions"][0]["detail"]["name"] == "Zorgoth"
    rolls = {"fear": 7, "fear_wild": 2}
    table.campaign.act(table.lorna, "check", source="Zorgoth", rolls=rolls)
    assert table.sent(table.lorna)["view"]["latest"]["title"] == "Horror check"


def test_a_hidden_npcs_madness_does_not_change_what_a_player_is_offered(table):
    before = table.sent(table.lorna)["own"]
    campaign, rolls = table.campaign, {"fear": 2, "fear_wild": 2, "fright": 10}
    npc = campaign.add("savage", name="Keeper", spirit=8, smarts=6, npc=True)
    for _ in range(8):
        campaign.act(npc, "check", modifier=-4, rolls=rolls)
    assert table.sent(table.lorna)["own"] == before
    taken = before["madnesses"][0]["suggestions"][0]["name"]
    campaign.name_madness(npc, campaign.state.character(npc).mind.conditions[0].id, taken)
    assert table.sent(table.lorna)["own"] == before


def test_a_whisper_is_answered_once_by_its_own_player_and_only_the_gm_reads_it(table):
    whisper = table.whisper(table.lorna)
    assert table.send(table.cass, whisper, "Mine") == NOT_OPEN
    assert table.send(table.lorna, whisper, " I tell\nno one. ") == ""
    assert "no one" not in table.received[0].news
    assert table.send(table.lorna, whisper, "Or do I?") == NOT_OPEN
    assert table.told() == ["Lorna answers: “I tell no one.”"]
    assert table.sent(table.lorna)["whispers"][0]["answer"] == "I tell no one."
    assert "no one" not in json.dumps([table.sent(who)["whispers"] for who in (table.cass, None)])
    assert "I tell no one." in table.tap("/dismiss").get(f"~/players/whisper/{table.lorna}").text


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ("x" * 501, "Keep it to 500 characters"),
        ("x" * 60_000, "could not take"),
        (" \n ", "Write a few words"),
        ("\ud83d", "could not take"),
        (["a list"], "could not take"),
    ],
    ids=["long", "huge", "blank", "half a character", "no text"],
)
def test_words_that_will_not_do_are_refused_and_change_nothing(table, given, why):
    whisper, before = table.whisper(table.lorna), table.campaign.export()
    assert why in table.send(table.lorna, whisper, given)
    assert table.campaign.export() == before
    assert table.send(table.lorna, whisper, "x" * 500) == ""


def test_the_tv_can_send_nothing(table):
    assert "own" not in table.sent(None)
    assert (table.send(None, "own-pause"), table.told()) == (NOT_OPEN, [])


def test_a_seat_that_sends_too_fast_waits_a_minute_and_no_other_seat_does(table):
    refusals = [table.send(table.lorna, "own-pause") for _ in range(MOST_A_MINUTE + 1)]
    assert refusals == [""] * MOST_A_MINUTE + [TOO_FAST]
    assert (
        table.send(table.cass, "own-pause")
        == table.send(table.lorna, "own-pause", now=NOW + 60)
        == ""
    )


def test_a_player_reads_their_own_games_rules_by_the_houses_numbers():
    campaign = Campaign("Tuesday")
    who = campaign.add("traveller", name="Eddie", end=8)
    seating.open_table(campaign)
    tab = Tab.holding(campaign)
    rules = next(view for seat, view in seat_views(campaign) if seat.who == who)["own"]["rules"]
    assert rules["title"] == "Traveller"
    assert rules["topics"]
    assert all(one["text"] in tab.get("~/rules").text for one in rules["topics"])
