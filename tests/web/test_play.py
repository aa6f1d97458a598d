"""Checks, the clock and undo, through the forms."""

import pytest

from support.campaigns import ids, mixed, party
from support.web import Tab


@pytest.fixture
def tab():
    return Tab.holding(party())


def sanities(tab):
    return [tab.campaign.sheet(who)["sanity"] for who in ids(tab.campaign)]


def check(tab, **fields):
    return tab.get("~/check").submit("/check", {"traveller.loss": "3/3", **fields})


def test_a_group_check_is_one_entry_and_one_undo(tab):
    before, entries = sanities(tab), len(tab.campaign.history)
    check(tab)
    assert sanities(tab) == [sanity - 3 for sanity in before]
    assert tab.url.endswith(f"/entry/{entries + 1}")
    assert sanities(tab.submit("/undo")) == before
    assert "Redo: Horror check" in tab.reload().text


def test_an_unticked_character_sits_the_check_out(tab):
    before = sanities(tab)
    check(tab, **{f"{ids(tab.campaign)[1]}._in": False})
    assert [old - new for old, new in zip(before, sanities(tab), strict=True)] == [3, 0, 3, 3]


def test_a_check_needs_someone(tab):
    check(tab, **{f"{who}._in": False for who in ids(tab.campaign)})
    assert tab.refusal == "Tick at least one character."


@pytest.mark.parametrize("typed", ["1/1d6/2", "0/2d", "", "0/999999d999999"])
def test_a_bad_loss_is_answered_beside_its_field_and_kept(tab, typed):
    check(tab, source="Ghoul", dice="all", _loss=typed, **{"traveller.loss": ""})
    fields = {attributes.get("name"): attributes for _, attributes in tab.page.tags}
    assert fields["_loss"]["aria-invalid"] == "true"
    assert (fields["_loss"]["value"], fields["source"]["value"]) == (typed, "Ghoul")
    assert tab.writes == []


def test_in_a_mixed_party_a_refusal_points_at_its_own_game():
    tab = Tab.holding(mixed()).get("~/check")
    good = {"palladium.loss": "0/1", "fuzion.difficulty": 10, "cortex.difficulty": "easy"}
    tab.submit("/check", {**good, "traveller.loss": "1/"})
    assert [a["name"] for _, a in tab.page.tags if "aria-invalid" in a] == ["traveller.loss"]


def test_a_horror_comes_back_as_a_recent_one(tab):
    before = sanities(tab)
    check(tab, source="Ghoul")
    tab.submit("/undo").get("~/check").submit("/check", {"_horror": "recent0"})
    assert sanities(tab) == [sanity - 3 for sanity in before]
    assert tab.campaign.history.last.title == "Ghoul"


def situations(tab):
    return [a["value"] for _, a in tab.page.tags if a.get("name") == "traveller.situation"][:-1]


def test_situations_are_searched_and_recent_ones_come_first(tab):
    tab.get("~/check", {"source": "", "traveller._find": " JUMP god"})
    assert situations(tab) == ["jumpspace_truth", "jumpspace_mind"]
    tab.get("~/check").submit("/check", {"traveller.situation": "adrift"})
    assert situations(tab.get("~/check"))[:2] == ["adrift", "repulsive_alien"]


def test_the_clock_takes_care_and_rolls_its_own_dice(tab):
    before, who = sanities(check(tab)), ids(tab.campaign)[0]
    tab.campaign.set_prefs(dice="all")
    tab.get("~/clock").submit("/clock", {f"{who}.kind": "rest", "amount": 2, "unit": "months"})
    assert sanities(tab) == [before[0] + 2, *before[1:]]
    assert "Day 61, 00:00" in tab.text


@pytest.mark.parametrize("amount", ["", "-1", "0", "soon", "1e9"])
def test_the_clock_refuses_what_is_no_length(tab, amount):
    tab.get("~/clock").submit("/clock", {"amount": amount})
    assert tab.refusal
    assert tab.campaign.state.clock == 0


def test_a_year_for_six_reads_in_a_few_lines_each():
    campaign = party("palladium")
    for name in ("Ivy", "Jon"):
        campaign.add("palladium", name=name, me=10)
    campaign.act_together("check", {who: {"loss": "9/9"} for who in ids(campaign)})
    tab = Tab.holding(campaign).get("~/clock").submit("/clock", {"amount": 12, "unit": "months"})
    assert [1 <= len(part.steps) <= 8 for part in tab.campaign.history.last.parts] == [True] * 6


def test_a_correction_sets_only_what_was_changed(tab):
    who = ids(tab.campaign)[2]  # END 7 and no PSI: 49
    tab.get(f"~/character/{who}/edit").submit("/edit", {"end": "A"})
    assert tab.campaign.sheet(who)["sanity"] == 70
    assert "Corrected by hand" in tab.get("~/journal").text
    assert "END: 7 → 10" in tab.text


def test_an_untouched_form_changes_nothing_in_any_game():
    tab = Tab.holding(mixed())
    for who in ids(tab.campaign):
        assert tab.get(f"~/character/{who}/edit").submit("/edit").writes == []
    assert tab.get("~/more/settings").submit("/settings").writes == []


def test_conditions_and_habits_are_corrected_by_hand(tab):
    who = ids(tab.campaign)[0]
    page = f"~/character/{who}"
    tab.get(f"{page}/condition").submit("/add_condition", {f"{who}.add_condition.name": "Dreams"})
    tab.get(f"{page}/condition/1").submit("/condition/1", {"note": "Ask", "duration": "2 hours"})
    assert "Dreams Trauma 2 hours" in tab.text
    tab.get(f"{page}/condition/1").submit("/remove_condition")
    tab.get(f"{page}/habit").submit("/habituate", {f"{who}.habituate.source": "Rats & bats"})
    assert "1 meeting so far" in tab.text
    tab.get(next(link for link in tab.page.links if "source=" in link)[1:]).submit("/renew")
    mind = tab.campaign.state.character(who).mind
    assert (mind.conditions, mind.habits) == ((), ())


def test_a_character_is_renamed_retired_deleted_and_brought_back(tab):
    who = ids(tab.campaign)[0]
    details = f"~/character/{who}/details"
    assert "Vera" in tab.get(details).submit("/details", {"name": "Vera"}).text
    tab.get(details).submit("/retire")
    assert "Vera" not in tab.get("~/check").text
    assert who not in ids(tab.get(details).submit("/delete").campaign)
    assert ids(tab.submit("/undo").campaign)[0] == who


def test_house_options_belong_to_one_campaign():
    tab = Tab().post("/home/sample", {"sample": "fuzion"})
    first = tab.base
    tab.get("~/more/settings").submit("/settings", {"fuzion.dial": 5})
    assert tab.post("/home/sample", {"sample": "fuzion"}).campaign.book("fuzion").options.dial == 2
    assert tab.get(first).campaign.book("fuzion").options.dial == 5


def test_a_form_from_before_another_tabs_change_is_not_applied(tab):
    tab.get("~/check")
    Tab(tab.storage).get(tab.base).submit("/round")
    tab.app.reset(dict(tab.storage))
    before = sanities(tab)
    assert "another tab" in tab.submit("/check", {"traveller.loss": "3/3"}).refusal
    assert sanities(tab.submit("/check")) == [sanity - 3 for sanity in before]


@pytest.mark.parametrize("address", ["~/entry/999", "~/entry/x", "~/character/x", "~/nowhere"])
def test_a_dead_address_leads_home_with_a_reason(tab, address):
    home = tab.url
    assert (tab.get(address).url, bool(tab.message)) == (home, True)
