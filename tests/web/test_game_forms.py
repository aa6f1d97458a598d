"""The games' own forms: a difficulty, a veiled skill, a die in a correction, and a speech."""

import pytest

from support.web import Tab
from witsend import Campaign

SPEECH = {"method": "so_say_we_all", "dice": "d12+d12", "difficulty": 13}


def crew(seed=1):
    """Three with 6 Stress and 2 Trauma, and one unhurt."""
    campaign = Campaign("Fleet", seed=seed)
    ids = [campaign.add("cortex", name=name, willpower=12, intelligence=6) for name in "ABCD"]
    for who in ids[:3]:
        campaign.act(who, "edit", stress=6, trauma=2)
    return campaign, ids


def test_one_roll_of_a_speech_reaches_everyone_or_no_one():
    reached = set()
    for seed in range(12):
        campaign, ids = crew(seed)
        campaign.act_together("intervene", dict.fromkeys(ids[:3], SPEECH))
        reached.add(sum(campaign.sheet(who)["stress"] < 6 for who in ids[:3]))
    assert reached == {0, 3}


def test_a_speech_is_one_form_and_one_undo_for_those_ticked():
    campaign, ids = crew()
    tab = Tab.holding(campaign).get("~/group/cortex/intervene")
    assert "It can do nothing now for D." in tab.text
    tab.submit("/intervene", {f"{ids[1]}._in": False})
    assert "Give the helper" in tab.refusal
    tab.submit("/intervene", {"intervene.outcome": "success"})
    assert [tab.campaign.sheet(who)["stress"] < 6 for who in ids[:3]] == [True, False, True]
    tab.campaign.undo()
    assert [tab.campaign.sheet(who)["stress"] for who in ids[:3]] == [6, 6, 6]


@pytest.mark.parametrize("path", ["cortex/sedate", "savage/intervene", "no/such"])
def test_only_a_group_action_has_a_group_form(path):
    assert Tab.holding(crew()[0]).get(f"~/group/{path}").message == "There is no such page."


@pytest.mark.parametrize("saved", [{"difficulty": "hard", "exact": 20}, {"difficulty": 20}])
@pytest.mark.parametrize(
    ("tapped", "against"), [({}, "difficulty 20"), ({"cortex.difficulty": "easy"}, "Easy 3")]
)
def test_an_exact_difficulty_holds_until_a_rung_is_tapped(saved, tapped, against):
    campaign, _ = crew()
    campaign.save_horror("Raider", {"cortex": saved})
    tab = Tab.holding(campaign).get(f"~/check?horror={campaign.state.horrors[0].id}")
    tab.submit("/check", tapped)
    if tab.campaign.questions():
        tab.campaign.roll_the_rest()
    assert f"against {against}" in tab.campaign.journal[-1].words()


def test_a_cortex_npc_is_set_by_one_box_or_by_the_input():
    campaign, _ = crew()
    who = campaign.add("cortex", name="Deckhand", willpower=6, intelligence=6, npc=True)
    assert campaign.sheet(who)["npc"] is True
    tags = Tab.holding(campaign).get("~/add").page.tags
    assert {a["name"] for _, a in tags if a.get("name", "").endswith("npc")} == {"npc"}


@pytest.mark.parametrize(("themes_off", "shown"), [([], True), (["torture"], False)])
def test_resist_torture_shows_only_while_the_theme_is_on(themes_off, shown):
    campaign = Campaign("Night", themes_off=themes_off)
    who = campaign.add("fuzion", name="Kit", will=5, resist_torture=2)
    tab = Tab.holding(campaign)
    for path in (f"~/character/{who}", f"~/character/{who}/edit"):
        assert ("torture" in tab.get(path).text.lower()) is shown


@pytest.mark.parametrize(
    ("game", "inputs", "change", "told"),
    [
        ("savage", {"spirit": 12, "smarts": 6}, {"spirit": "d12+1"}, "d12 → d12+1"),
        ("cortex", {"willpower": 12, "intelligence": 6}, {"willpower": 14}, "d12 → d12+d2"),
    ],
)
def test_a_correction_tells_a_die_as_it_is_written(game, inputs, change, told):
    campaign = Campaign("Dice")
    assert told in campaign.act(campaign.add(game, **inputs), "edit", **change).words()


def test_an_extra_added_by_the_form_has_no_bennies():
    campaign = Campaign("Farm")
    campaign.add("savage", spirit=6, smarts=6)
    tab = Tab.holding(campaign).get("~/add")
    box = next(a["name"] for _, a in tab.page.tags if a.get("name", "").endswith("wild_card"))
    tab.submit("/add", {"name": "Hand", box: False})
    assert tab.campaign.state.characters[-1].mind.bennies == 0


def test_a_converted_difficulty_off_the_ladder_follows_a_change_of_loss():
    campaign, _ = crew()
    numbers = {
        row.loss: row.value
        for row in campaign.book("cortex").rows("conversion").values()
        if isinstance(campaign.convert(row.loss, "cortex")["difficulty"], int)
    }
    first, *_, last = numbers
    tab = Tab.holding(campaign).get("~/check", {"source": "Raider", "_loss": first})
    tab.submit("/check", {"_loss": last})
    assert f"against difficulty {numbers[last]}," in tab.campaign.journal[-1].words()


@pytest.mark.parametrize(
    "typed",
    [
        {"fuzion.situation": "", "fuzion.difficulty": 30},
        {"fuzion.situation": "insane_torture", "fuzion.harder": 10},
    ],
)
def test_a_number_typed_for_one_situation_never_overrides_a_later_tap(typed):
    campaign = Campaign("Night City")
    campaign.add("fuzion", name="Kit", will=5)
    tab = Tab.holding(campaign).get("~/check", {"source": "Raider", **typed})
    tab.submit("/check", {"fuzion.situation": "wounded"})
    assert " against 15, " in tab.campaign.journal[-1].words()
