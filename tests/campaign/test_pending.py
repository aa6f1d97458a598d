"""Real dice and decisions: an event that waits for several people at once."""

import json

import pytest

from support.web import Tab
from witsend import Campaign, Refused
from witsend.campaign.events.playing import Event
from witsend.campaign.pending import answering

LOSS = {"loss": "1d4/1d6"}
WIDE = {"loss": "1d999/1d1000"}


def open_names(campaign):
    return [(question.who, question.name) for question in campaign.questions()]


def question(campaign, who, name):
    return next(one for one in campaign.questions() if (one.who, one.name) == (who, name))


def answer(campaign, who, name, given):
    return campaign.answer(question(campaign, who, name).id, given)


def test_each_roll_is_asked_for_by_name_only_when_it_is_needed(campaign, eddie):
    assert campaign.begin("check", {eddie: LOSS}, ask="all") is None
    assert answer(campaign, eddie, "check", 80) is None
    assert str(question(campaign, eddie, "loss").prompt.dice) == "1d6"
    assert campaign.sheet(eddie)["sanity"] == 77
    entry = answer(campaign, eddie, "loss", "4")
    assert (campaign.journal[-1], campaign.questions()) == (entry, [])
    assert campaign.sheet(eddie)["sanity"] == 73


def test_nobody_waits_for_anybody_and_it_is_one_undo(campaign, eddie, rhee):
    before = campaign.state
    campaign.begin("check", {eddie: LOSS, rhee: LOSS}, ask="all")
    answer(campaign, rhee, "check", 100)
    assert open_names(campaign) == [(eddie, "check"), (rhee, "loss")]
    campaign.roll_the_rest()
    campaign.undo()
    assert campaign.state == before


def test_players_roll_the_check_and_the_app_the_rest(campaign, eddie):
    campaign.begin("check", {eddie: LOSS}, ask="check")
    assert answer(campaign, eddie, "check", 80).parts[0].held is False


def test_each_character_has_a_standing_choice(campaign, eddie, rhee):
    campaign.set_prefs(dice="check", own_dice={eddie: "none"})
    campaign.begin("check", {eddie: LOSS, rhee: LOSS})
    assert open_names(campaign) == [(rhee, "check")]


def test_a_half_done_check_survives_a_reload_with_the_same_dice(campaign, eddie, rhee):
    campaign.begin("check", {eddie: WIDE, rhee: WIDE}, ask="check")
    answer(campaign, eddie, "check", None)
    loaded = Campaign.load(campaign.export(), seed=99)
    assert loaded.questions() == campaign.questions()
    assert answer(loaded, rhee, "check", 2) == answer(campaign, rhee, "check", 2)


@pytest.mark.parametrize("given", [101, "x", "", 1.5, True, "9" * 5_000])
def test_an_impossible_answer_is_refused_and_the_question_stays(campaign, eddie, given):
    campaign.begin("check", {eddie: LOSS}, ask="all")
    before = campaign.export()
    with pytest.raises(Refused):
        answer(campaign, eddie, "check", given)
    assert campaign.export() == before


def test_an_answer_that_comes_twice_or_late_changes_nothing(campaign, eddie):
    seen = set()
    for finish in (campaign.cancel, campaign.roll_the_rest, campaign.cancel):
        campaign.begin("check", {eddie: LOSS}, ask="all")
        for _ in range(2):
            (asked,) = campaign.questions()
            assert asked.id not in seen
            seen.add(asked.id)
            campaign.answer(asked.id, 3)
            campaign.take_back(eddie)
        before = campaign.export()
        assert [campaign.answer(old, 4) for old in seen] == [None] * len(seen)
        assert campaign.export() == before
        finish()


def test_taking_back_never_gives_the_apps_dice_a_second_try(campaign, eddie):
    campaign.begin("check", {eddie: WIDE}, ask="check")
    first, entries = answer(campaign, eddie, "check", None), len(campaign.journal)
    campaign.take_back(eddie)
    assert (campaign.journal[-1], open_names(campaign)) == (first, [(eddie, "check")])
    assert answer(campaign, eddie, "check", None) == first
    assert (len(campaign.journal), campaign.history.next) == (entries, None)


def test_a_finished_check_is_closed_once_anything_else_happens(campaign, eddie):
    campaign.begin("check", {eddie: LOSS}, ask="check")
    answer(campaign, eddie, "check", 3)
    campaign.advance(rounds=1)
    with pytest.raises(Refused, match="No check is waiting"):
        campaign.take_back(eddie)


def test_a_trait_die_and_its_wild_die_are_asked_together_in_either_order(campaign, lorna):
    campaign.begin("check", {lorna: {}}, ask="check")
    trait, wild = campaign.questions()
    assert (trait.name, wild.name) == ("fear", "fear_wild")
    with pytest.raises(Refused):
        campaign.answer(wild.id, "0")
    campaign.answer(wild.id, 5)
    assert campaign.answer(trait.id, 2).parts[0].held
    campaign.take_back(lorna, 0)
    assert open_names(campaign) == [(lorna, "fear_wild")]


@pytest.mark.parametrize(("last", "total"), [(2, range(14, 15)), (None, range(13, 100))])
def test_an_ace_asks_for_its_next_throw(campaign, lorna, last, total):
    campaign.begin("check", {lorna: {}}, ask="check")
    answer(campaign, lorna, "fear", 2)
    for so_far in ("6", "6+6"):
        answer(campaign, lorna, "fear_wild", 6)
        assert question(campaign, lorna, "fear_wild").so_far == so_far
    assert answer(campaign, lorna, "fear_wild", last).parts[0].steps[0].rolls[1].total in total


def test_a_secret_check_and_an_npc_ask_no_player(campaign, eddie, rhee):
    campaign.set_role(rhee, npc=True)
    for secret, audiences in ((False, ["player", "gm"]), (True, ["gm", "gm"])):
        campaign.begin("check", {eddie: LOSS, rhee: LOSS}, ask="all", secret=secret)
        assert [one.audience for one in campaign.questions()] == audiences
        campaign.cancel()


def test_cancelling_changes_nothing(campaign, eddie):
    before = campaign.state, campaign.journal
    campaign.begin("check", {eddie: LOSS}, ask="all")
    answer(campaign, eddie, "check", 80)
    campaign.cancel()
    assert (campaign.state, campaign.journal, campaign.questions()) == (*before, [])


@pytest.mark.parametrize(
    "call",
    [
        lambda c, who: c.undo(),
        lambda c, who: c.delete(who),
        lambda c, who: c.advance(hours=1),
        lambda c, who: c.act(who, "edit", sanity=50),
        lambda c, who: c.add("traveller", end=7),
        lambda c, who: c.set_options("traveller", lasting_scars=True),
        lambda c, who: c.begin("check", {who: LOSS}),
    ],
)
def test_nothing_that_rules_read_changes_while_a_check_is_half_done(campaign, eddie, call):
    campaign.begin("check", {eddie: LOSS}, ask="all")
    before = campaign.export()
    with pytest.raises(Refused, match="half done"):
        call(campaign, eddie)
    assert campaign.export() == before


def test_notes_can_be_written_while_a_check_is_half_done(campaign, eddie):
    campaign.act(eddie, "add_condition", kind="trauma")
    campaign.begin("check", {eddie: LOSS}, ask="check")
    (asked,) = campaign.questions()
    campaign.annotate(eddie, "Owes Rhee")
    campaign.act(eddie, "amend_condition", condition="trauma", note="The airlock")
    assert campaign.answer(asked.id, 1)
    character = campaign.state.character(eddie)
    assert (character.notes, character.mind.conditions[0].note) == ("Owes Rhee", "The airlock")


def test_everyones_input_is_checked_before_anyone_is_asked(campaign, eddie, rhee):
    with pytest.raises(Refused, match="Pick a situation"):
        campaign.begin("check", {eddie: LOSS, rhee: {}}, ask="all")
    assert campaign.questions() == []


def test_a_decision_left_to_its_default_can_still_be_made(campaign):
    who = campaign.add("cortex", willpower=2, intelligence=2)
    event = Event(kind="act", action="check", parts={who: {"difficulty": 9}})
    assert answering.begin(campaign, event, waits=False)
    entries, defaulted = len(campaign.journal), answering.finished_roll_sheet(campaign).defaulted
    assert campaign.sheet(who)["conditions"] == ["numb"]
    (collapse,) = [one for one in defaulted if one.name == "collapse"]
    campaign.answer(collapse.id, "catatonic")
    assert (campaign.sheet(who)["conditions"], len(campaign.journal)) == (["catatonic"], entries)
    assert campaign.answer(collapse.id, "mad") is None


def test_the_gm_can_pick_rows_while_the_app_rolls(campaign, lorna):
    campaign.act(lorna, "edit", bennies=0)
    event = Event(kind="act", action="check", parts={lorna: {"modifier": -20}})
    answering.begin(campaign, event, ask="check", picking=True)
    answer(campaign, lorna, "fear", 2)
    answer(campaign, lorna, "fear_wild", 2)
    asked = question(campaign, lorna, "fright")
    assert (asked.audience, asked.prompt.choices["minor_phobia"]) == ("gm", "Minor phobia")
    campaign.answer(asked.id, "minor_phobia")
    assert campaign.sheet(lorna)["conditions"] == ["phobia"]


def test_the_clock_rolls_its_own_dice(campaign, lorna):
    campaign.set_prefs(dice="all")
    campaign.act(lorna, "edit", trauma=1)
    entry = answering.begin(campaign, Event(kind="time", seconds=5 * 86_400))
    assert "Spirit rolls to heal: 1." in entry.words()


@pytest.mark.parametrize("given", ["x?", "3+?", "99?", 10**5_000], ids=range(4))
def test_a_bad_wild_die_is_refused_even_before_the_trait_die_is_known(campaign, lorna, given):
    campaign.begin("check", {lorna: {}}, ask="check")
    with pytest.raises(Refused):
        answer(campaign, lorna, "fear_wild", given)
    assert open_names(campaign) == [(lorna, "fear"), (lorna, "fear_wild")]


def test_aces_without_end_are_refused_and_the_die_can_be_taken_back(campaign, lorna):
    campaign.begin("check", {lorna: {}}, ask="check")
    with pytest.raises(Refused):  # noqa: PT012
        for _ in range(3):
            answer(campaign, lorna, "fear_wild", "+".join("6" * 499))
    campaign.take_back(lorna)
    assert question(campaign, lorna, "fear_wild").so_far == ""


def test_taking_back_a_reroll_keeps_the_first_roll_and_the_benny_that_was_spent(campaign, lorna):
    campaign.begin("check", {lorna: {}}, ask="check")
    for name, given in (("fear", 2), ("fear_wild", 2)):
        answer(campaign, lorna, name, given)
    (reroll,) = campaign.questions()
    campaign.answer(reroll.id, next(c for c in reroll.prompt.choices if c != reroll.prompt.default))
    trait, wild = campaign.questions()
    campaign.answer(wild.id, 5)
    campaign.answer(trait.id, 3)
    campaign.take_back(lorna, 3)  # the wild die: the trait die that was thrown with it stays
    assert open_names(campaign) == [(lorna, wild.name)]
    assert answer(campaign, lorna, wild.name, 4).parts[0].held
    assert campaign.sheet(lorna)["bennies"] == 2


def stored_with(campaign, change):
    document = json.loads(campaign.export())
    change(document["campaigns"][0]["prefs"]["pending"])
    return Campaign.load(json.dumps(document))


def test_a_stored_answer_that_the_rules_now_refuse_is_asked_again(campaign, eddie, rhee):
    campaign.begin("check", {eddie: LOSS, rhee: LOSS}, ask="all")
    for who in (eddie, rhee):
        answer(campaign, who, "check", 80)
    loaded = stored_with(campaign, lambda p: p["answers"][eddie]["given"][0].update(value="800"))
    assert open_names(loaded) == [(eddie, "check"), (rhee, "loss")]
    assert loaded.roll_the_rest().parts[1].held is False


def test_a_stored_check_that_the_rules_now_refuse_asks_nothing_and_is_cancelled(campaign, eddie):
    campaign.begin("check", {eddie: LOSS}, ask="all")
    loaded = stored_with(campaign, lambda p: p["event"]["parts"][eddie].update(loss="1/"))
    assert loaded.questions() == []
    tab = Tab.holding(loaded).get("~/check")
    assert "no longer accept" in tab.text
    assert tab.submit("/cancel").campaign.prefs.pending is None


def test_the_apps_dice_that_format_1_stored_cannot_be_taken_back(campaign, eddie, rhee):
    campaign.set_prefs(own_dice={rhee: "all"})
    campaign.begin("check", {eddie: LOSS, rhee: LOSS})
    rolled = {"given": [{"name": "check", "value": "99", "group": 0}]}
    loaded = stored_with(campaign, lambda p: p["answers"].update({eddie: rolled}))
    with pytest.raises(Refused, match="Eddie has no answer"):
        loaded.take_back(eddie)
    assert loaded.roll_the_rest().parts[0].held is False
