"""Held and reopened checks, together with secrets, notes and what players send meanwhile."""

import json

import pytest

from support.campaigns import DREADFUL, dread, ids, party
from support.games import SOME_GAMES
from support.web import Tab
from witsend import Campaign
from witsend.campaign.announcements.taking_back import can_take_back, take_back
from witsend.campaign.events.playing import Event
from witsend.campaign.pending import answering
from witsend.players.messages import receive_message
from witsend.players.seats import receive, seat_views
from witsend.web.visit import Request

FAILS = {"fear": 2, "fear_wild": 2, "fright": 13}  # a minor phobia


def sent(campaign):
    return json.dumps([view for _, view in seat_views(campaign)])


def send(campaign, who, key, given=""):
    assert receive_message(campaign, campaign.prefs.live.seat(who), key, given).refusal == ""


def answer_all(campaign, rolls):
    while questions := campaign.questions():
        campaign.answer(questions[0].id, rolls.get(questions[0].name))


def frightened(**told):
    """Ann has failed against Vorthax, gained a phobia, and kept her three Bennies."""
    campaign = Campaign("Night", seed=1)
    ann = campaign.add("savage", name="Ann", spirit=6, smarts=6)
    campaign.open_table()
    event = Event(kind="act", action="check", parts={ann: {"source": "Vorthax"}}, **told)
    answering.begin(campaign, event, ask="all")
    answer_all(campaign, FAILS)
    return campaign, ann


def tap_benny(campaign, who):
    (question,) = campaign.view(who)["changeable"]
    assert receive(campaign, campaign.prefs.live.seat(who), question["id"], "yes").refusal == ""


def pass_reroll(campaign):
    answer_all(campaign, {"fear": 5, "fear_wild": 5})


def choose_madness(campaign, who, words):
    (choice,) = next(view for seat, view in seat_views(campaign) if seat.who)["own"]["madnesses"]
    send(campaign, who, choice["key"], words)
    return campaign.prefs.announcements[-1]


@pytest.mark.parametrize("hold", [False, True])
@pytest.mark.parametrize("game", SOME_GAMES)
def test_a_public_name_hides_a_new_horror_from_the_first_die_on(game, hold):
    campaign = party(game)
    campaign.open_table()
    campaign.set_prefs(hold_results=hold)
    parts = {ids(campaign)[0]: {**DREADFUL[game][0], "source": "Vorthax"}}
    event = Event(kind="act", action="check", parts=parts, public_name="A smell")
    answering.begin(campaign, event, ask="all")
    assert campaign.view()["check"]["title"] == "A smell"
    while questions := campaign.questions():
        assert "Vorthax" not in sent(campaign)
        campaign.answer(questions[0].id, None)
    assert "Vorthax" not in sent(campaign)


@pytest.mark.parametrize("game", ["palladium", "savage", "percentile", "rising_stress"])
def test_while_results_are_held_no_later_roll_says_what_it_is_for(game):
    campaign, asked = party(game), []
    who, (horror, rolls) = ids(campaign)[-1], DREADFUL[game]
    campaign.set_prefs(hold_results=True)
    campaign.begin("check", {who: horror}, ask="all")
    first = [question.name for question in campaign.questions()]
    assert all(one["needs"] for one in campaign.view(who)["questions"])
    while questions := campaign.questions():
        view = campaign.view(who)
        if questions[0].name not in first and questions[0].prompt.dice:
            asked += [(one["label"], one["needs"], one["adds"]) for one in view["questions"]]
            assert all(one["label"] == "Another roll" for one in view["thrown"])
            (outcome,) = view["check"]["outcomes"]
            (step,) = outcome["steps"]
            dice = [(one["total"], one["passed"]) for one in step["rolls"]]
            assert dice == [(rolls[name], False) for name in first]
            assert (step["text"], outcome["summary"]) == ("", "")
        campaign.answer(questions[0].id, rolls.get(questions[0].name))
    assert set(asked) == {("Another roll", "", 0)}


@pytest.mark.parametrize("game", SOME_GAMES)
def test_a_horror_that_was_met_before_is_concealed_and_revealed_while_results_are_held(game):
    campaign = dread(party(game), "Vorthax")
    campaign.open_table()
    campaign.set_prefs(hold_results=True)
    campaign.begin("check", {ids(campaign)[-1]: {**DREADFUL[game][0], "source": "Vorthax"}})
    for change in (campaign.conceal, campaign.reveal, campaign.conceal):
        change("Vorthax")
        assert ("Vorthax" in sent(campaign)) == (change == campaign.reveal)
    campaign.roll_the_rest()
    campaign.tell()
    assert "Vorthax" not in sent(campaign)


def test_the_gm_sees_held_results_in_the_party_beside_the_roll_sheet():
    campaign, ann = frightened()
    campaign.undo()
    campaign.set_prefs(hold_results=True)
    campaign.begin("check", {ann: {}}, ask="all")
    answer_all(campaign, FAILS)
    tab = Tab.holding(campaign)
    tab.response = tab.app.handle(Request("GET", f"{tab.base}/ask", wide=True))
    assert "phobia" in tab.finish_job()["side"]
    assert "phobia" not in json.dumps(campaign.view(ann))


def test_a_secret_check_is_not_held_since_there_is_no_one_to_tell():
    campaign = party()
    campaign.set_prefs(hold_results=True)
    assert campaign.begin("check", {ids(campaign)[0]: {"loss": "0/1"}}, secret=True).secret


@pytest.mark.parametrize("hold", [False, True])
def test_a_late_benny_leaves_every_entry_its_number(hold):
    campaign, ann = frightened()
    campaign.note("The door is open.")
    campaign.conceal("Vorthax")
    campaign.set_prefs(hold_results=hold)
    titles, tab = [entry.title for entry in campaign.journal], Tab.holding(campaign)
    tap_benny(tab.campaign, ann)
    pass_reroll(tab.campaign)
    if hold:
        assert tab.get("~/ask").submit("/tell").url.endswith("/entry/2")
    campaign = tab.campaign
    assert [entry.title for entry in campaign.journal] == titles
    assert (campaign.journal[1].parts[0].held, campaign.prefs.announcements[0].entry) == (True, 2)
    assert "Vorthax" not in sent(campaign)
    assert [campaign.undo().title for _ in range(3)] == ["Vorthax is concealed", "Note", "Vorthax"]
    assert campaign.sheet(ann)["bennies"] == 3


def test_a_late_choice_that_needs_no_dice_is_announced_with_its_check_and_not_a_note():
    campaign = party("breaking_point")
    who = ids(campaign)[0]
    campaign.open_table()
    event = Event(kind="act", action="check", parts={who: {"loss": "20/20"}})
    answering.begin(campaign, event, waits=False)
    number = len(campaign.history)
    campaign.note("The door is open.")
    (question,) = campaign.view(who)["changeable"]
    receive(
        campaign, campaign.prefs.live.seat(who), question["id"], question["choices"][1]["value"]
    )
    assert [one.entry for one in campaign.prefs.announcements] == [number]


def test_a_horror_that_was_revealed_after_its_check_stays_so_through_a_late_benny():
    campaign, ann = frightened(public_name="A smell")
    campaign.reveal("Vorthax")
    tap_benny(campaign, ann)
    assert campaign.view(ann)["check"]["title"] == "Vorthax"
    pass_reroll(campaign)
    assert campaign.view(ann)["latest"]["title"] == "Vorthax"


@pytest.mark.parametrize("benny_first", [False, True])
def test_one_players_theme_does_not_cost_another_their_benny(benny_first):
    campaign, ann = frightened()
    campaign.note("The door is open.")
    choose_madness(campaign, ann, "Cellars")  # an entry of its own, which goes with the phobia
    steps = [lambda: send(campaign, ann, "own-self_harm"), lambda: tap_benny(campaign, ann)]
    for step in reversed(steps) if benny_first else steps:
        step()
    pass_reroll(campaign)
    assert (campaign.sheet(ann)["bennies"], campaign.sheet(ann)["conditions"]) == (2, [])
    assert campaign.state.house.themes_off == ("self_harm",)
    take_back(campaign, next(one.id for one in campaign.prefs.announcements if one.urgent))
    assert (campaign.state.house.themes_off, campaign.sheet(ann)["bennies"]) == ((), 2)


def test_the_first_of_two_themes_is_taken_back_by_itself():
    campaign, ann = frightened()
    send(campaign, ann, "own-self_harm")
    send(campaign, ann, "own-torture")
    take_back(campaign, campaign.prefs.announcements[0].id)
    assert campaign.state.house.themes_off == ("torture",)


def test_a_reopened_check_that_came_on_a_row_now_off_stands_and_the_gm_is_told():
    campaign = Campaign("Night", seed=1)
    june, bo = (campaign.add("palladium", name=name, me=11) for name in ("June", "Bo"))
    row = next(one for one in campaign.book("palladium").rows("backlash").values() if one.themes)
    campaign.open_table()
    campaign.begin("check", {who: {"loss": "0/4"} for who in (june, bo)}, ask="all")
    answer_all(campaign, {"check": 20, "backlash": row.low})
    before = campaign.state.characters
    campaign.take_back(bo)
    send(campaign, june, f"own-{row.themes[0]}")
    assert (campaign.state.characters, campaign.questions()) == (before, [])
    assert campaign.prefs.announcements[-1].text.endswith("stands as it was.")


def test_take_back_never_removes_a_name_that_the_player_did_not_choose():
    campaign, ann = frightened()
    chosen = choose_madness(campaign, ann, "Cellars")
    assert can_take_back(campaign, chosen)
    campaign.name_madness(ann, "phobia", "Attics")
    assert not can_take_back(campaign, chosen)
    campaign.undo()
    campaign.act(ann, "check", rolls=FAILS)
    campaign.name_madness(ann, "phobia", "Wells")
    assert not can_take_back(campaign, chosen)
