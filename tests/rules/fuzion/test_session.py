"""Derangements, the conversion, irrevocable insanity and Stress."""

import pytest

from support.games import printed_table
from support.playing import Solo
from witsend import Refused
from witsend.engine.contract import system_of
from witsend.engine.narrator import Narrator

DERANGEMENTS = printed_table("fuzion", "derangements").rows


def john(options=None, **tracked):
    sam = Solo("fuzion", options, will=6, presence=2)
    sam.act("edit", **tracked)
    return sam


def test_reaching_the_breaking_point_is_not_passing_it():
    sam = john(temporary=12)
    sam.campaign.end_session()
    assert (sam["permanent"], sam["conditions"]) == (6, [])


def test_past_the_breaking_point_the_game_session_waits_for_a_derangement():
    sam = john(temporary=13)
    with pytest.raises(
        Refused, match="Sam: 13 Temporary Insanity is past the Breaking Point of 12"
    ):
        sam.campaign.end_session()


def test_one_derangement_is_enough_for_its_own_game_session_only():
    sam = john(temporary=30)
    sam.act("derange", name="Hums", cost=1)
    sam.campaign.end_session()
    assert sam["permanent"] == 14
    sam.act("edit", temporary=13)
    with pytest.raises(Refused):
        sam.campaign.end_session()


def test_a_derangement_may_cost_the_whole_pool_even_below_the_breaking_point():
    sam = john(temporary=5)
    sam.act("derange", name="Hums", cost=5, effect="One tune, always.")
    assert (sam["temporary"], sam.mind.conditions[0].effect) == (0, "One tune, always.")


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"name": "Hums", "cost": 6}, "cost"),
        ({"name": "Hums", "cost": 0}, "cost"),
        ({"name": "Hums"}, "cost"),
        ({"cost": 2}, "name"),
        ({"derangement": "voices"}, "derangement"),
        ({"derangement": "hums"}, "derangement"),
    ],
)
def test_a_derangement_needs_a_name_and_a_cost_that_the_pool_covers(given, field):
    with pytest.raises(Refused) as refused:
        john(temporary=5).act("derange", **given)
    assert list(refused.value.fields) == [field]


@pytest.mark.parametrize("row", DERANGEMENTS, ids=lambda row: row.id)
def test_a_listed_derangement_is_priced_by_how_hard_and_how_often_it_bites(row):
    hard, often = row.group.split(", bites ")
    grade = ["Easy to resist", "Hard to resist", "Overpowering"].index(hard) + 1
    sam = john(temporary=20)
    sam.act("derange", name=row.name.upper())
    assert sam["temporary"] == 20 - grade * {"seldom": 2, "often": 4, "always": 6}[often]
    assert sam.mind.conditions[0].effect.endswith(f"against {5 + 5 * grade}.")


def test_derangements_gather():
    sam = john(temporary=20)
    sam.act("derange", derangement="rituals")
    sam.act("derange", derangement="phobia")
    assert [condition.name for condition in sam.mind.conditions] == ["Rituals", "Phobia"]


def test_a_derangement_is_put_down_to_the_worst_horror_and_keeps_its_secret():
    sam = john()
    for source, difficulty in (("Rats", 18), ("The choir", 25), ("Dogs", 20)):
        secret = source == "The choir"
        sam.act("check", source=source, difficulty=difficulty, secret=secret, rolls={"check": 10})
    entry = sam.act("derange", derangement="voices")
    assert (sam.mind.conditions[0].cause, sam.mind.conditions[0].secret) == ("The choir", True)
    assert "choir" not in entry.words()


@pytest.mark.parametrize(("dial", "points"), [(1, 11), (2, 5), (3, 3), (4, 2), (5, 2)])
def test_the_dial_divides_what_hardens_into_permanent_insanity_and_stress(dial, points):
    sam = john({"dial": dial}, temporary=11, permanent=10, stress=1)
    sam.campaign.end_session()
    assert (sam["temporary"], sam["permanent"], sam["stress"]) == (0, 10 + points, 1 + points)


@pytest.mark.parametrize("dial", [0, 6])
def test_the_dial_runs_from_one_to_five(dial):
    with pytest.raises(Refused, match="Insanity Dial"):
        john({"dial": dial})


@pytest.mark.parametrize(("permanent", "insane"), [(54, False), (55, True)])
def test_reaching_sanity_is_foretold_and_comes_when_the_game_session_ends(permanent, insane):
    sam = john(permanent=permanent, temporary=10)
    assert (sam["doomed"], sam["conditions"]) == (insane, [])
    sam.campaign.end_session(rolls={"waiver": "waive"})  # which full WILL does not allow
    sam.campaign.end_session()
    assert sam["conditions"] == ["irrevocably_insane"] * insane


def test_enhanced_will_staves_off_the_end():
    sam = john(permanent=65, will_now=7)
    sam.campaign.end_session()
    assert sam["conditions"] == []


def test_the_gm_may_waive_what_only_suppressed_will_causes():
    sam = john(permanent=30, will_now=3)
    sam.campaign.end_session(rolls={"waiver": "waive"})
    assert sam["conditions"] == []
    sam.campaign.end_session()
    assert sam["conditions"] == ["irrevocably_insane"]


def test_or_leave_them_unhinged_until_will_returns():
    sam = john(permanent=30, will_now=3)
    sam.campaign.end_session(rolls={"waiver": "unhinged"})
    sam.act("edit", will_now=5)
    assert sam["conditions"] == ["unhinged"]
    sam.act("edit", will_now=6)
    assert sam["conditions"] == []


@pytest.mark.parametrize(("permanent", "presence"), [(9, 2), (10, 1), (19, 1), (20, 0), (40, 0)])
def test_acting_crazy_costs_a_point_of_pre_for_each_full_ten(permanent, presence):
    assert john({"acting_crazy": True}, permanent=permanent)["presence"] == presence
    assert john(permanent=permanent)["presence"] == 2


def test_other_stress_ends_only_when_the_gm_relieves_it():
    sam = john(stress=9)
    sam.campaign.advance(months=12)
    sam.campaign.end_session()
    sam.act("relieve", points=4)
    assert sam["stress"] == 5
    sam.act("relieve")
    assert sam["stress"] == 0


@pytest.mark.parametrize(
    ("will", "temporary", "left"), [(6, 12, 12), (6, 13, 1), (6, 30, 12), (1, 3, 1)]
)
def test_a_forecast_takes_the_costliest_derangement_only_when_one_is_owed(will, temporary, left):
    sam = john(will=will, temporary=temporary)
    book, mind = sam.campaign.book("fuzion"), sam.mind.draft()
    system_of(book).autopilot(mind, Narrator(book, ""))
    assert mind.temporary == left


def test_a_forecast_goes_on_where_the_house_list_is_out_of_reach():
    sam = john(temporary=13)
    table = printed_table("fuzion", "derangements").revised(
        rows=[{"id": "ruin", "name": "Ruin", "value": 500}]
    )
    house = sam.campaign.state.house.revised(tables=[{"system": "fuzion", "table": table}])
    sam.campaign.set_house(house, "Harsher")
    book, mind = sam.campaign.book("fuzion"), sam.mind.draft()
    system_of(book).autopilot(mind, Narrator(book, ""))
    assert (mind.temporary, mind.has("derangement")) == (0, True)


def test_the_meters_run_to_adjusted_sanity_and_to_the_breaking_point():
    sam = john(permanent=20, temporary=5, will_now=4)
    book = sam.campaign.book("fuzion")
    descent, strain = system_of(book).meters(sam.mind, book)
    assert (descent.value, descent.top, descent.marks[0][0]) == (20, 40, 40)
    assert (strain.value, strain.marks) == (5, ((12, "Breaking Point"),))


def fail(sam, by, **given):
    return sam.act("check", difficulty=16 + by, rolls={"check": 10}, **given)


@pytest.mark.parametrize(("pool", "settled"), [(12, False), (13, True)])
def test_only_a_derangement_taken_above_the_breaking_point_settles_the_debt(pool, settled):
    sam = john(temporary=pool)
    sam.act("derange", derangement="talisman")
    sam.act("edit", will=1)  # what is left of the pool is now past the Breaking Point of 2
    assert sam["owes_derangement"] is not settled
    fail(sam, 30)
    assert sam["owes_derangement"]


def test_the_irrevocably_insane_owe_no_derangement():
    sam = john(permanent=60)
    sam.campaign.end_session()
    assert "Derangement" not in fail(sam, 20).words()
    sam.campaign.end_session()
    assert (sam["permanent"], sam["conditions"]) == (70, ["irrevocably_insane"])


def test_converted_stress_lasts_one_game_session():
    sam, seen = john(), []
    for points in (10, 10, 10, 0):
        sam.act("edit", temporary=points)
        sam.campaign.end_session()
        seen.append(sam["stress"])
    assert seen == [5, 5, 5, 0]


@pytest.mark.parametrize(("relieved", "left"), [(0, 4), (3, 1), (7, 0)])
def test_stress_from_a_check_outlasts_converted_stress_and_is_relieved_first(relieved, left):
    sam = john(temporary=10)
    sam.campaign.end_session()
    fail(sam, 4, harm="stress")
    sam.act("give", amount=relieved)
    sam.campaign.end_session()
    assert sam["stress"] == left


def test_stress_that_is_relieved_does_not_end_a_second_time():
    sam = john(temporary=10)
    sam.campaign.end_session()
    sam.act("relieve")
    fail(sam, 4, harm="stress")
    sam.campaign.end_session()
    assert sam["stress"] == 4


def test_the_stress_of_recent_implants_lasts_the_first_game_session():
    sam = Solo("fuzion", will=6, humanity_loss=25, recent_implants=True)
    assert sam["stress"] == 6
    sam.campaign.end_session()
    assert (sam["permanent"], sam["stress"]) == (6, 0)


def test_the_game_session_can_end_with_the_derangement_in_one_undo():
    sam = john(temporary=13)
    sam.campaign.end_session(choices={sam.id: {"derangement": "hollow"}})
    assert (sam["permanent"], sam["conditions"]) == (3, ["derangement"])
    sam.campaign.undo()
    assert (sam["temporary"], sam["conditions"]) == (13, [])


@pytest.mark.parametrize(
    ("secrets", "cause"), [(["Zorgoth"], "Zorgoth"), ([""], ""), (["Zorgoth", "Ygg"], "")]
)
@pytest.mark.parametrize("by", [0, 1])
def test_a_derangement_in_the_gms_words_is_secret_after_any_secret_shock(secrets, cause, by):
    sam = john()
    for source in secrets:
        fail(sam, by, source=source, secret=True)
    fail(sam, 14, source="Rats")
    sam.act("derange", name="Fear of Zorgoth", cost=2)
    sam.act("derange", derangement="voices")
    worded, listed = sam.mind.conditions
    assert (worded.secret, worded.cause, worded.printed.name) == (True, cause, "Derangement")
    assert (listed.secret, listed.cause, listed.printed) == (False, "Rats", None)


def test_a_secret_horror_met_in_the_open_counts_as_a_secret_shock_for_that_session_only():
    sam = john()
    sam.campaign.conceal("Zorgoth")
    fail(sam, 1, source="Zorgoth")
    fail(sam, 9, source="Rats")
    sam.act("derange", name="Dreads the deep", cost=2)
    sam.campaign.end_session()
    fail(sam, 9, source="Rats")
    sam.act("derange", name="Dreads rats", cost=2)
    assert [condition.secret for condition in sam.mind.conditions] == [True, False]


def test_the_reminder_about_mortality_is_for_the_gm_alone():
    sam = john()
    sam.act("check", situation="wounded", secret=True)
    steps = sam.act("check", situation="wounded").parts[0].steps
    assert [step.tone for step in steps if "reminder" in step.text] == ["secret"]


def test_unhinged_for_a_length_set_by_hand_outlasts_the_return_of_will():
    sam = john(permanent=30, will_now=3)
    sam.campaign.end_session(rolls={"waiver": "unhinged"})
    sam.act("amend_condition", condition="unhinged", duration="3 days")
    sam.act("edit", will_now=6)
    assert sam["conditions"] == ["unhinged"]


def test_points_taken_are_temporary_insanity_and_points_given_spare_permanent():
    sam = john(stress=4, permanent=9)
    sam.act("take", amount=13)
    assert (sam["temporary"], sam["owes_derangement"]) == (13, True)
    sam.act("give", amount=15)
    assert (sam["temporary"], sam["stress"], sam["permanent"]) == (0, 2, 9)


@pytest.mark.parametrize(
    ("given", "table"),
    [
        ({"derangement": "phobia"}, "fears"),
        ({"derangement": "delusion"}, "delusions"),
        ({"derangement": "talisman"}, None),
        ({"name": "A phobia of cats", "cost": 2}, None),
    ],
)
def test_suggestions_follow_the_row_and_not_the_wording(given, table):
    sam = john(temporary=20)
    sam.act("derange", **given)
    book = sam.campaign.book("fuzion")
    assert system_of(book).suggestions(sam.mind.conditions[0], book) == table


def test_a_player_is_told_what_the_dice_and_a_critical_must_show():
    sam = john()
    sam.campaign.begin("check", {sam.id: {"difficulty": 30, "bonus": 1}}, ask="check")
    (check,) = sam.campaign.questions()
    sam.campaign.answer(check.id, 18)
    (critical,) = sam.campaign.questions()
    assert (check.prompt.needs, check.prompt.adds) == ("exactly 18, then a further roll", 7)
    assert (critical.name, critical.prompt.needs) == ("critical", "5 or more")
