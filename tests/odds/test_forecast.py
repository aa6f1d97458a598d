"""Forecasts, against results that can be worked out by hand."""

import pytest

from support.playing import Solo
from witsend.adventures import forecasting
from witsend.adventures.models.adventure import AdventureStep
from witsend.engine.clock import MONTH
from witsend.odds.forecast import estimate, most_dangerous


def horror(game, name="", **given):
    return AdventureStep(kind="horror", name=name, checks={game: given})


def forecast(sam, *steps, plays=1, seed=0):
    found = forecasting.forecasts(sam.campaign, list(steps), seed)[sam.id]
    for _ in range(plays):
        found.play()
    return found


def middles(found, meter=0):
    return [spread.middle for spread in found.ranges(meter)]


def test_the_likely_range_leaves_out_a_tenth_at_each_end():
    found = forecast(Solo("traveller", end=10), horror("traveller", loss="3d4/3d4"), plays=2_000)
    low, middle, high = found.ranges()[0]
    # 3d4 is 4 or less in 4 of 64 throws, 5 or less in 10, and 7 or less in half.
    assert (low, high) == (70 - 10, 70 - 5)
    assert middle in (70 - 8, 70 - 7)
    assert found.mean_loss(0) == pytest.approx(7.5, abs=0.2)


def test_a_consequence_counts_once_however_many_steps_bring_it():
    step = horror("traveller", loss="1d4/1d4")  # only a 4 is over 5% of 70
    chance, margin = forecast(Solo("traveller", end=10), step, step, plays=2_000).scars()["Trauma"]
    assert margin == pytest.approx(0.0217, abs=0.0005)
    assert chance == pytest.approx(1 - 0.75**2, abs=2 * margin)


def test_a_margin_does_not_vanish_for_a_rare_event():
    assert estimate(1, 2_000) == pytest.approx((0.0005, 0.00167), abs=0.00001)


def test_each_step_starts_where_the_last_one_ended():
    sam = Solo("traveller", end=10)
    rest = AdventureStep(kind="rest", seconds=2 * MONTH, own={sam.id: {"kind": "rest"}})
    assert middles(forecast(sam, horror("traveller", loss="3/3"), rest, plays=3)) == [67, 69]
    assert sam["sanity"] == 70


def test_habituation_builds_up_within_a_play_but_not_between_them():
    meeting = [horror("traveller", "Rat", loss="2/1d1+1"), AdventureStep(kind="scene")]
    found = forecast(Solo("traveller", end=10), *meeting * 4, plays=50)
    assert (found.mean_loss(0), found.mean_loss(6)) == (2, 0)


def test_the_end_of_a_session_takes_what_the_gm_would_be_asked_for():
    sam = Solo("fuzion", will=5)
    sam.act("edit", temporary=11)
    found = forecast(sam, AdventureStep(kind="scene"), AdventureStep(kind="session"))
    assert found.scars()["Derangement"].chance == 1
    assert middles(found, meter=1) == [11, 0]


def test_the_same_seed_gives_the_same_forecast():
    sam, step = Solo("traveller", end=10), horror("traveller", loss="1d20/1d20")
    first, again, other = (forecast(sam, step, plays=20, seed=n).mean_loss(0) for n in (1, 1, 2))
    assert first == again != other


def test_the_most_dangerous_step_is_a_horror_that_does_harm():
    sam = Solo("traveller", end=10)
    steps = [horror("traveller", loss=loss) for loss in ("0/0", "1/1", "9/9", "3/3")]
    assert most_dangerous([forecast(sam, *steps)], 4) == 2
    assert most_dangerous([forecast(sam, steps[0], AdventureStep(kind="session"))], 2) is None
