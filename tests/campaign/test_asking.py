"""Real dice and decisions: an event that stops at each question."""

import pytest

from witsend import Campaign, Refused
from witsend.campaign import asking
from witsend.campaign.events import Event
from witsend.campaign.journal.entry import Entry
from witsend.campaign.prefs import Pending
from witsend.engine.narrator import FOR_ME

LOSS = {"loss": "1d4/1d6"}


@pytest.fixture(autouse=True)
def real_dice(campaign):
    campaign.prefs = campaign.prefs.but(real_dice=True)


def begin(campaign, parts, **pending):
    event = Event(kind="act", action="check", parts=parts)
    return asking.begin(campaign, Pending(event=event, **pending))


def test_each_roll_is_asked_for_by_name_only_when_it_is_needed(campaign, eddie):
    assert begin(campaign, {eddie: LOSS}).question.name == "check"
    question = asking.answer(campaign, eddie, "check", "80").question
    assert (question.name, str(question.dice)) == ("loss", "1d6")
    assert campaign.sheet(eddie)["sanity"] == 77
    entry = asking.answer(campaign, eddie, "loss", "4")
    assert (campaign.journal[-1], campaign.prefs.pending) == (entry, None)
    assert campaign.sheet(eddie)["sanity"] == 73


def test_a_half_done_check_survives_a_reload_with_the_same_dice(campaign, eddie, rhee):
    campaign.prefs = campaign.prefs.but(own_dice={eddie: False})
    begin(campaign, {eddie: {"loss": "1d1000/1d1000"}, rhee: LOSS})
    waiting = asking.answer(campaign, rhee, "check", FOR_ME)
    loaded = Campaign.load(campaign.export(), seed=99)
    assert asking.question(loaded) == waiting
    assert asking.answer(loaded, rhee, "loss", "2").parts[0] == waiting.told[0]


def test_an_impossible_answer_is_refused_and_the_question_stays(campaign, eddie):
    waiting = begin(campaign, {eddie: LOSS})
    with pytest.raises(Refused, match="1 to 100"):
        asking.answer(campaign, eddie, "check", "101")
    assert asking.question(campaign) == waiting


def test_an_answer_sent_twice_counts_once(campaign, eddie):
    begin(campaign, {eddie: LOSS})
    first = asking.answer(campaign, eddie, "check", "3")
    assert asking.answer(campaign, eddie, "check", "3") == first


def test_cancelling_leaves_no_trace(campaign, eddie):
    before = campaign.export()
    begin(campaign, {eddie: LOSS})
    asking.answer(campaign, eddie, "check", "80")
    asking.cancel(campaign)
    assert campaign.export() == before
    with pytest.raises(Refused, match="No check is waiting"):
        asking.question(campaign)


@pytest.mark.parametrize(
    "call",
    [
        lambda c, who: c.undo(),
        lambda c, who: c.delete(who),
        lambda c, who: c.advance(hours=1),
        lambda c, who: c.add("traveller", end=7),
        lambda c, who: c.set_options("traveller", lasting_scars=True),
        lambda c, who: begin(c, {who: LOSS}),
    ],
)
def test_nothing_else_happens_while_a_check_is_half_done(campaign, eddie, call):
    begin(campaign, {eddie: LOSS})
    before = campaign.export()
    with pytest.raises(Refused, match="half done"):
        call(campaign, eddie)
    assert campaign.export() == before


def test_everyones_input_is_checked_before_anyone_is_asked(campaign, eddie, rhee):
    with pytest.raises(Refused, match="Pick a situation"):
        begin(campaign, {eddie: LOSS, rhee: {}})
    assert campaign.prefs.pending is None


def test_rolling_the_rest_still_stops_for_a_decision(campaign, lorna):
    rolls = {"fear": ["1"], "fear_wild": ["5"], "attack": ["7"], "attack_wild": ["2"]}
    begin(campaign, {lorna: {}}, answers={lorna: rolls})
    asking.answer(campaign, lorna, "damage", "10")
    assert asking.roll_the_rest(campaign).question.kind == "decision"
    assert asking.answer(campaign, lorna, "benny", "spend").question.name == "soak"
    assert isinstance(asking.roll_the_rest(campaign), Entry)


def test_the_gm_can_pick_rows_while_the_app_rolls(campaign, lorna):
    campaign.prefs = campaign.prefs.but(real_dice=False)
    waiting = begin(
        campaign, {lorna: {"modifier": -20}}, picking=True, answers={lorna: {"fear": ["2"]}}
    )
    assert waiting.question.choices["minor_phobia"] == "Minor phobia"
    asking.answer(campaign, lorna, "fright", "minor_phobia")
    assert campaign.sheet(lorna)["conditions"] == ["phobia"]


def test_the_clock_rolls_its_own_dice(campaign, lorna):
    campaign.act(lorna, "edit", trauma=1)
    entry = asking.begin(campaign, Pending(event=Event(kind="time", seconds=5 * 86_400)))
    assert "Spirit rolls to heal: 1." in entry.words()
