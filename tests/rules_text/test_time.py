"""What time, and the end of a scene or session, bring in a game that is written as text."""

import pytest

from support.text_games import playing
from witsend import Refused
from witsend.engine.clock import DAY
from witsend.engine.contract import system_of


def test_every_counts_from_when_the_character_joined():
    sam = playing(more="every 2 days:\n  add 1 to Sanity")
    sam.campaign.advance(days=1)
    late = sam.campaign.add(sam.game)
    sam.campaign.advance(days=5)
    assert (sam["sanity"], sam.campaign.sheet(late)["sanity"]) == (53, 52)
    assert sam.story == ["Sanity rises by 3.", "Sanity rises by 2."]


@pytest.mark.parametrize("waits", [[60], [20, 39, 1], [7 * 24 * 60]])
def test_a_scene_whose_counter_has_stood_for_an_hour_ends_by_itself_once(waits):
    more = (
        "counter Cracks: resets each scene\nat the end of a scene:\n  take Cracks + 1 from Sanity"
    )
    sam = playing("add 2 to Cracks", more)
    sam.campaign.advance(minutes=45)
    sam.act("check")
    for minutes in waits:
        assert (sam["cracks"], sam["sanity"]) == (2, 50)
        sam.campaign.advance(minutes=minutes)
    assert (sam["cracks"], sam["sanity"]) == (0, 47)


def test_a_timer_runs_on_while_there_is_nothing_to_recover():
    sam = playing("take 5 from Sanity", "every 1 week:\n  add 1d1 to Sanity")
    sam.act("edit", sanity=60)
    book = sam.campaign.book(sam.game)
    assert system_of(book).next_due(sam.mind, book) == []
    sam.campaign.advance(days=7 * 5_000 + 5)
    sam.act("check")
    assert system_of(book).next_due(sam.mind, book) == [(2 * DAY, "Sanity may change")]
    sam.campaign.advance(days=2)
    assert sam["sanity"] == 56


def test_every_of_a_condition_counts_from_its_start_to_its_very_end():
    sam = playing("start Dazed for 3 days", "every 1 day of Dazed:\n  add 1 to Tally")
    sam.campaign.advance(hours=20)
    sam.act("check")
    sam.campaign.advance(hours=20)
    assert sam["tally"] == 0
    sam.campaign.advance(weeks=2)
    assert sam["tally"] == 3


def test_care_is_one_condition_at_a_time_and_a_change_starts_its_month_afresh():
    more = "condition Rest: care\ncondition Therapy: care\n"
    sam = playing(more=more + "every 1 month of Therapy:\n  add 1d3 to Sanity")
    for kind in ("therapy", "rest", "Therapy"):
        sam.campaign.advance(days=20, care={sam.id: {"kind": kind}})
    assert (sam["sanity"], sam["conditions"]) == (50, ["therapy"])
    sam.campaign.advance(days=40, care={sam.id: {"kind": "therapy"}}, rolls={"sanity": [3, 2]})
    assert (sam["sanity"], sam.story) == (55, ["Therapy: Sanity rises by 5."])
    sam.act("care", kind="none")
    assert sam["conditions"] == []


def test_a_condition_that_time_starts_runs_out_within_the_same_span():
    more = "every 1 day:\n  start Dazed for 2 hours\nevery 1 hour of Dazed:\n  add 1 to Tally"
    sam = playing(more=more)
    sam.campaign.advance(days=3, hours=1)
    assert (sam["tally"], sam.mind.conditions[0].left) == (2 + 2 + 1, 3600)


def test_counters_reset_at_midnight_or_after_the_steps_for_their_end():
    more = """
    counter Today: resets each day
    counter Here: resets each scene
    counter Tonight: resets each session
    at the end of a scene:
      take Here from Sanity
    at the end of a session:
      add Tonight to Will
    """
    sam = playing("add 1 to Today\nadd 2 to Here\nadd 3 to Tonight", more)
    sam.campaign.advance(hours=23)
    sam.act("check")
    sam.campaign.advance(minutes=59)
    sam.campaign.end_scene()
    assert [sam[key] for key in ("today", "here", "tonight", "sanity")] == [1, 0, 3, 48]
    sam.campaign.advance(minutes=1)
    sam.campaign.end_session()
    assert [sam[key] for key in ("today", "tonight", "will")] == [0, 0, 13]


def test_words_that_repeat_are_told_once_and_stay_text():
    sam = playing(more='every 1 day:\n  say "{0} {times.__class__} }"')
    sam.campaign.advance(days=3)
    assert sam.story == ["{0} {times.__class__} } (×3)"]


def test_a_span_with_too_much_to_play_is_refused():
    sam = playing(more="every 1 round:\n  add 1 to Tally")
    with pytest.raises(Refused, match="more than 40,000 steps"):
        sam.campaign.advance(months=12)
    assert (sam["tally"], sam.campaign.state.clock) == (0, 0)
