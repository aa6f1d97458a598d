"""Who is left out of a check, a step, a session's end or a forecast, and how the GM is told."""

import pytest

from support.web import Page, Tab
from witsend import Campaign
from witsend.adventures import planning
from witsend.adventures.models.adventure import AdventureStep
from witsend.web.screens.adventures import forecast as forecasts


def plan(campaign, **step):
    adventure = planning.create(campaign, "The wreck")
    return planning.add_step(campaign, adventure, AdventureStep(kind="horror", **step))


def ticked(tab, *cast):
    fields = next(form for form in tab.page.forms if form["action"].endswith("/check"))["fields"]
    return [[f"{who}._in", "true"] in fields for who in cast]


def forecast(campaign, adventure, monkeypatch):
    monkeypatch.setattr(forecasts, "PLAYS", 40)
    tab = Tab.holding(campaign).get(f"~/adventures/{adventure.id}/forecast")
    return tab.text + " ".join("".join(Page(" ".join(tab.finish_job().values())).words).split())


@pytest.fixture
def campaign():
    return Campaign("Test", seed=1)


@pytest.fixture
def pair(campaign):
    """Ann has blacked out for two rounds."""
    ann, bo = (campaign.add("palladium", name=name, me=14) for name in ("Ann", "Bo"))
    campaign.act(
        ann, "check", loss="0/1", rolls={"check": 20, "backlash": 1, "backlash_duration": 2}
    )
    return ann, bo


@pytest.fixture
def fuzion(campaign):
    """Each has a Breaking Point of 12. Bo is away."""
    ann, bo = (campaign.add("fuzion", name=name, will=6) for name in ("Ann", "Bo"))
    campaign.set_role(bo, away=True)
    return ann, bo


def test_a_step_leaves_out_the_unconscious_and_says_so(campaign, pair):
    adventure = plan(campaign, name="Ghoul", loss="0/1d2")
    tab = Tab.holding(campaign)
    assert "Everyone but Ann (unconscious)" in tab.text
    step = f"~/check?adventure={adventure.id}&step={adventure.steps[0].id}"
    assert ticked(tab.get(step), *pair) == [False, True]
    tab.get("~").submit("/play")
    assert [part.name for part in next(tab.campaign.history.newest())[1].parts] == ["Bo"]


def test_a_step_for_everyone_opens_with_everyone_ticked(campaign):
    cast = [campaign.add("traveller", name=name, end=9) for name in ("Ann", "Bo")]
    campaign.set_prefs(witnesses=(cast[0],))
    adventure = plan(campaign, name="Ghoul", loss="0/1d2")
    tab = Tab.holding(campaign)
    assert ticked(tab.get("~/check"), *cast) == [True, False]
    step = f"~/check?adventure={adventure.id}&step={adventure.steps[0].id}"
    assert ticked(tab.get(step), *cast) == [True, True]


def test_a_row_says_that_a_derangement_is_owed(campaign, fuzion):
    campaign.act(fuzion[0], "add_condition", kind="derangement")
    campaign.act(fuzion[0], "take", amount=12)
    assert "Owes a Derangement" not in Tab.holding(campaign).text
    campaign.act(fuzion[0], "take", amount=1)
    assert "Owes a Derangement" in Tab.holding(campaign).html.partition("</summary>")[0]


def test_a_forecast_counts_what_falls_due_and_names_who_is_away(campaign, fuzion, monkeypatch):
    # The best roll without a critical, 17 + 6, still fails by 22.
    text = forecast(campaign, plan(campaign, checks={"fuzion": {"difficulty": 45}}), monkeypatch)
    assert "Derangement 100%" in text
    assert "2. End of the session" in text
    assert "Bo is away, and left out." in text
    assert "No lasting consequence" not in text


def test_a_forecast_says_who_meets_no_horror(campaign, pair, monkeypatch):
    text = forecast(campaign, plan(campaign, loss="0/1d2", who=pair[:1]), monkeypatch)
    assert "They meet no horror in these steps." in text.partition("Bo Sanity Points")[2]


def test_the_form_leaves_out_the_unconscious_until_they_come_round(campaign, pair):
    tab = Tab.holding(campaign).get("~/check")
    assert (ticked(tab, *pair), "Ann Unconscious" in tab.text) == ([False, True], True)
    tab.submit("/check", {"palladium.loss": "0/1"}).campaign.end_scene()
    assert ticked(tab.get("~/check"), *pair) == [True, True]


def test_the_gm_can_still_tick_the_unconscious(campaign, pair):
    tab = Tab.holding(campaign).get("~/check")
    tab.submit("/check", {"palladium.loss": "0/1", f"{pair[0]}._in": "true"})
    assert [part.name for part in next(tab.campaign.history.newest())[1].parts] == ["Ann", "Bo"]


def test_a_session_ends_without_the_fuzion_character_who_is_away(campaign, fuzion):
    ann, bo = fuzion
    campaign.set_role(bo, away=False)
    campaign.act(bo, "take", amount=10)
    campaign.end_session()  # 5 Stress, for the next session that Bo plays
    campaign.act_together("take", {ann: {"amount": 4}, bo: {"amount": 20}})
    campaign.set_role(bo, away=True)
    tab = Tab.holding(campaign).get("~/session")
    assert "Bo Away, so nothing changes." in tab.text
    after = tab.submit("/session").campaign
    pools = [[after.sheet(who)[pool] for pool in ("temporary", "stress")] for who in fuzion]
    assert (after.state.session, pools) == (3, [[0, 2], [20, 5]])
