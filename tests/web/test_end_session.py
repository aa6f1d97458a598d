"""End session: one form, one confirmation and one undo."""

import pytest

from support.web import Tab
from witsend import Campaign
from witsend.adventures import planning
from witsend.adventures.models.adventure import AdventureStep


@pytest.fixture
def tab():
    """Ann and Bo owe a Derangement, Cy could take one, and Di has nothing to settle."""
    campaign = Campaign("Night City")
    for name, temporary in {"Ann": 13, "Bo": 20, "Cy": 4, "Di": 0}.items():
        campaign.act(campaign.add("fuzion", name=name, will=6), "edit", temporary=temporary)
    return Tab.holding(campaign).get("~/session")


def fields(tab, **by_name):
    ids = {one.name: one.id for one in tab.campaign.state.characters}
    return {
        f"{ids[name]}.{field if field.startswith('_') else f'derange.{field}'}": value
        for name, given in by_name.items()
        for field, value in given.items()
    }


def both(tab, **others):
    return fields(
        tab, **{"Ann": {"derangement": "hollow"}, "Bo": {"derangement": "voices"}} | others
    )


def taken(tab):
    return [[c.name for c in one.mind.conditions] for one in tab.campaign.state.characters]


def test_each_gets_what_was_picked_in_one_entry_and_one_undo(tab):
    before, entries = tab.campaign.state, len(tab.campaign.journal)
    assert "Nothing to settle for Di." in tab.text
    tab.submit("/session", both(tab))
    assert taken(tab) == [["Hollowed out"], ["Voices"], [], []]
    assert [one.mind.permanent for one in tab.campaign.state.characters] == [3, 4, 2, 0]
    assert (tab.url.endswith("/ended"), len(tab.campaign.journal)) == (True, entries + 1)
    tab.campaign.undo()
    assert tab.campaign.state == before


def test_the_form_shows_what_a_pick_would_leave_and_changes_nothing(tab):
    tab.get("~/session", both(tab))
    assert "It buys off 6 of 13 Temporary Insanity, leaving 7." in tab.text
    assert taken(tab) == [[], [], [], []]


def test_nothing_is_picked_for_the_gm_and_a_refusal_keeps_the_other_pick(tab):
    tab.submit("/session", fields(tab, Ann={"derangement": "hollow"}))
    assert tab.refusal.startswith("Bo: Pick a Derangement")
    assert taken(tab) == [[], [], [], []]
    tab.submit("/session", fields(tab, Bo={"derangement": "voices"}))
    assert taken(tab) == [["Hollowed out"], ["Voices"], [], []]


def test_a_refusal_keeps_typed_text_and_marks_only_the_faulty_field(tab):
    own = {"derangement": "own", "own": True, "name": "Counts the dead", "cost": 21}
    tab.submit("/session", both(tab, Bo=own))
    invalid = [a["name"] for _, a in tab.page.tags if "aria-invalid" in a]
    assert invalid == list(fields(tab, Bo={"cost": 21}))
    tab.submit("/session", fields(tab, Bo={"cost": 20}))
    assert taken(tab) == [["Hollowed out"], ["Counts the dead"], [], []]


def test_a_listed_pick_replaces_one_of_the_gms_own_that_was_typed_first(tab):
    own = {"derangement": "own", "own": True, "name": "Hums", "cost": 1}
    tab.get("~/session", both(tab, Bo=own))
    tab.submit("/session", fields(tab, Bo={"derangement": "voices"}))
    assert (taken(tab)[1], tab.campaign.state.characters[1].mind.permanent) == (["Voices"], 4)


@pytest.mark.parametrize(("ticked", "theirs"), [(True, ["Talisman"]), (False, [])])
def test_one_who_owes_nothing_takes_a_derangement_only_if_it_is_ticked(tab, ticked, theirs):
    tab.submit("/session", both(tab, Cy={"_taking": ticked, "derangement": "talisman"}))
    assert taken(tab)[2] == theirs


def test_a_second_confirmation_from_the_same_screen_does_nothing(tab):
    picks, page = both(tab), tab.page
    tab.submit("/session", picks)
    tab.page = page
    tab.submit("/session", picks)
    assert (tab.campaign.state.session, taken(tab)[0]) == (2, ["Hollowed out"])


@pytest.mark.parametrize(("choice", "left"), [("waive", []), ("unhinged", ["Unhinged"])])
def test_a_waiver_is_chosen_on_the_same_form(choice, left):
    campaign = Campaign("Night City")
    who = campaign.add("fuzion", name="Ann", will=6)
    campaign.act(who, "edit", permanent=30, will_now=3)
    tab = Tab.holding(campaign).get("~/session")
    assert "What becomes of them?" in tab.text
    tab.submit("/session", {f"{who}._waiver0": choice})
    assert (tab.url.endswith("/ended"), taken(tab)) == (True, [left])


def test_a_waiver_that_is_left_unchosen_is_asked_for_and_the_pick_waits(tab):
    tab.campaign.act(tab.campaign.state.characters[0].id, "edit", permanent=30, will_now=3)
    tab.get("~/session").submit("/session", both(tab))
    (question,) = tab.campaign.questions()
    tab.campaign.answer(question.id, "waive")
    assert taken(tab) == [["Hollowed out"], ["Voices"], [], []]


def test_ending_it_from_a_second_adventures_step_plays_that_step_alone(tab):
    campaign = tab.campaign
    first, second = (
        planning.add_step(campaign, planning.create(campaign, name), AdventureStep(kind="session"))
        for name in ("First", "Second")
    )
    planning.put_in_play(campaign, first, in_play=True)
    tab.get(f"~/adventures/{second.id}").post(f"~/adventures/{second.id}/step/1/play")
    assert tab.submit("/session").refusal
    tab.submit("/session", both(tab))
    assert [one.steps[0].played for one in campaign.state.adventures] == [False, True]
    campaign.undo()
    assert [one.steps[0].played for one in campaign.state.adventures] == [False, False]
