"""Live odds on the check form."""

from fractions import Fraction

import pytest

from support.campaigns import DREADFUL, HOSTILE, ids, mixed
from support.playing import Solo
from support.web import Page, Tab
from witsend.web.charts.chances import loss_bars, mean, percent


def words(html):
    return " ".join("".join(Page(html).words).split())


@pytest.fixture
def sam():
    """Sanity 70."""
    return Solo("traveller", end=10)


def typed(tab, loss, **more):
    return tab.get("~/check", {"source": "", "traveller.loss": loss, **more})


def test_the_form_comes_first_and_the_odds_follow(sam):
    tab = typed(Tab.holding(sam.campaign), "1/1d6")
    assert "Holds" not in tab.text
    drawn = tab.finish_job()
    odds = words(drawn[f"odds-{sam.id}"])
    assert words(drawn[f"hold-{sam.id}"]) == "Holds 70%"
    # 0.7 × 1 + 0.3 × 3.5 is 1.75. A 4, 5 or 6 is over 5% of 70.
    assert "Holds 70% Average loss 1.8" in odds
    assert "Trauma 15%" in odds
    assert "Loss, in Sanity 1 75% 2 5% 3 5% 4 5% 5 5% 6 5%" in odds


def test_they_follow_a_characters_own_modifiers(sam):
    tab = typed(Tab.holding(sam.campaign), "1/1d6", **{f"{sam.id}.phobia": 20})
    assert "Holds 56%" in words(tab.finish_job()[f"odds-{sam.id}"])


def test_odds_for_an_earlier_form_are_marked_stale_until_replaced(sam):
    tab = typed(Tab.holding(sam.campaign), "1/1d6")
    tab.finish_job()
    for _ in range(2):  # the second redraw overtakes the first one's job
        assert 'data-odds="stale"' in typed(tab, "0/10").html
    fresh = tab.finish_job()[f"odds-{sam.id}"]
    assert 'data-full-odds="fresh"' in fresh
    assert "Average loss 3.0" in words(fresh)


def test_a_change_that_leaves_the_odds_alone_costs_no_work(sam):
    tab = typed(Tab.holding(sam.campaign), "1/1d6")
    tab.finish_job()
    typed(tab, "1/1d6", secret=True)
    assert "Holds 70%" in tab.text
    assert 'data-odds="fresh"' in tab.html
    assert not tab.response["more"]


def test_they_are_worked_out_again_once_the_character_has_changed(sam):
    tab = typed(Tab.holding(sam.campaign), "1/1d6")
    tab.finish_job()
    tab.campaign.act(sam.id, "edit", sanity=50)
    assert "Holds 50%" in words(typed(tab, "1/1d6").finish_job()[f"odds-{sam.id}"])


@pytest.mark.parametrize("change", [{"loss": "1/1d"}, {"loss": "1/1d6", "_in": False}])
def test_a_faulty_form_or_an_absent_character_has_none(sam, change):
    tab = typed(Tab.holding(sam.campaign), "1/1d6")
    tab.finish_job()
    typed(tab, change["loss"], **{f"{sam.id}._in": change.get("_in", True)})
    assert "data-odds" not in tab.html
    assert not tab.response["more"]


def test_folding_them_away_keeps_the_form_stops_the_work_and_is_remembered(sam):
    tab = typed(Tab.holding(sam.campaign), "1/1d6").submit("/check", {"_odds": False})
    assert 'value="1/1d6"' in tab.html
    assert len(tab.campaign.journal) == 1
    tab = typed(tab.reload(), "1/1d6")
    assert "Show odds" in tab.text
    assert "Holds" not in tab.text
    assert not tab.response["more"]
    assert f"odds-{sam.id}" in tab.submit("/check", {"_odds": True}).finish_job()


def test_too_many_dice_are_estimated_and_can_still_be_rolled(sam):
    tab = typed(Tab.holding(sam.campaign), "0/100d1000")
    assert "Estimated from 2,000 plays" in tab.finish_job()[f"odds-{sam.id}"]
    assert tab.submit("/check").campaign.journal[-1].kind == "check"


def test_every_system_has_them_with_what_they_assume():
    campaign = mixed(HOSTILE)
    fields = {
        f"{game}.{field}": value
        for game, (given, _) in DREADFUL.items()
        for field, value in given.items()
    }
    odds = Tab.holding(campaign).get("~/check", {"source": "", **fields}).finish_job()
    assert set(odds) == {f"{part}-{who}" for who in ids(campaign) for part in ("odds", "hold")}
    _, fuzion, _, savage, cortex = (words(odds[f"odds-{who}"]) for who in ids(campaign))
    assert "Past the Breaking Point" in fuzion
    assert "“Take the Trauma”, not “Benny: soak it”" in savage
    assert "“Only the damage”" in cortex


def test_they_never_reach_the_player_screen(sam):
    tab = Tab.holding(sam.campaign).get("~/player").submit("/player")
    typed(tab, "1/1d6")
    assert tab.url == "/player"
    assert "odds" not in tab.html
    assert not tab.response["more"]


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (1e-6, "<0.1%"),
        (0.004, "0.4%"),
        (0.996, "99.6%"),
        (0.9999, ">99.9%"),
        (1, "100%"),
    ],
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, shown):
    assert percent(chance) == shown


def test_a_slight_loss_is_never_rounded_to_none():
    assert list(map(mean, (0, 0.001, 0.04, 2.26))) == ["0", "<0.01", "0.04", "2.3"]


def test_many_losses_share_bars_but_no_loss_has_its_own():
    losses = {0: Fraction(1, 2)} | dict.fromkeys(range(1, 21), Fraction(1, 40))
    shown = [(bar.label, bar.chance) for bar in loss_bars(losses)]
    assert shown == [("0", "50%")] + [(f"{n}–{n + 1}", "5%") for n in range(1, 20, 2)]
