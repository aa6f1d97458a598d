"""The Sanity attack, its damage, and the soak."""

import pytest

from support.savage import ATTACKED, HIT, dice_rolled, survivor

LOWERED = {"severity_lowers_target": True}


def hits(sam, attack, wild=1, **given):
    rolls = ATTACKED | {"attack": attack, "attack_wild": wild, "damage": 1}
    return "The attack hits" in sam.act("check", rolls=rolls, **given).words()


@pytest.mark.parametrize(
    ("options", "humanity", "severity", "needed"),
    [
        (None, 4, "mundane", 5),
        (None, 4, "moderate", 7),
        (None, 4, "extreme", 9),
        (None, 1, "moderate", 4),
        (None, 0, "extreme", 4),
        (None, -1, "extreme", 3),
        (LOWERED, 4, "mundane", 5),
        (LOWERED, 4, "moderate", 3),
        (LOWERED, 8, "extreme", 5),
    ],
)
def test_the_attack_needs_humanity_after_severity_and_armor(options, humanity, severity, needed):
    assert hits(survivor(options, spirit=12, humanity=humanity), needed, severity=severity)
    assert not hits(survivor(options, spirit=12, humanity=humanity), needed - 1, severity=severity)


def test_neither_trauma_nor_the_fear_modifier_changes_the_attack():
    sam = survivor()
    sam.act("edit", trauma=2)
    assert hits(sam, 5, modifier=-2)
    assert not hits(sam, 4, modifier=2, bonus=2)


def test_the_wild_die_can_land_the_attack():
    assert hits(survivor(), 2, 5)


def test_a_critical_failure_misses_any_target():
    assert not hits(survivor(humanity=-3), 1, 1)
    assert hits(survivor(humanity=-3), 1, 2)


@pytest.mark.parametrize(
    ("severity", "attack", "dice"),
    [
        ("mundane", 8, ["1d12"]),
        ("mundane", 9, ["1d12", "1d6"]),
        ("mundane", 23, ["1d12", "1d6"]),
        ("moderate", 10, ["1d12", "1d6"]),
        ("extreme", 9, ["1d12", "2d6"]),
        ("extreme", 13, ["1d12", "2d6", "1d6"]),
    ],
)
def test_damage_is_spirit_with_severity_and_one_d6_for_any_raise(severity, attack, dice):
    rolls = {"attack": attack, "attack_wild": 2, "damage": 1, "raise_damage": 1}
    rolls["severity_damage"] = 2
    entry = survivor(spirit=12).act("attack", severity=severity, rolls=rolls)
    assert dice_rolled(entry)[2:] == dice


def test_every_damage_die_aces():
    rolls = HIT | {"attack": 13, "damage": "8+1", "severity_damage": "6+1+2", "raise_damage": "6+1"}
    assert "25 damage" in survivor().act("check", severity="extreme", rolls=rolls).words()


def test_a_d12_plus_1_adds_one_to_damage():
    sam = survivor(spirit="d12+1")
    sam.act("check", rolls=HIT | {"damage": 11})
    assert sam["trauma"] == 1


@pytest.mark.parametrize(
    ("damage", "trauma", "shaken"),
    [(5, 0, False), (6, 0, True), (9, 0, True), (10, 1, True), (13, 1, True), (14, 2, True)],
)
def test_damage_at_sanity_shakes_and_each_4_more_is_a_trauma(damage, trauma, shaken):
    sam = survivor()
    sam.act("check", rolls=HIT | {"damage": damage})
    assert (sam["trauma"], sam.has("shaken")) == (trauma, shaken)


@pytest.mark.parametrize(("damage", "trauma"), [(5, 0), (6, 1), (9, 1), (10, 1), (14, 2)])
def test_shaken_twice_is_a_trauma_but_never_an_extra_one(damage, trauma):
    sam = survivor()
    sam.act("add_condition", kind="shaken")
    sam.act("check", rolls=HIT | {"damage": damage})
    assert (sam["trauma"], sam["conditions"]) == (trauma, ["shaken"])


def test_this_checks_own_fright_does_not_count_as_already_shaken():
    sam = survivor()
    sam.act("check", rolls=HIT | {"fear_wild": 2, "fright": 5, "damage": 6})
    assert (sam["trauma"], sam["conditions"]) == (0, ["shaken"])


def test_the_gm_can_call_for_an_attack_without_a_fear_check():
    sam = survivor()
    entry = sam.act("attack", rolls={"attack": 7, "attack_wild": 2, "damage": 10})
    assert (sam["trauma"], dice_rolled(entry)) == (1, ["1d8", "1d6", "1d8"])


@pytest.mark.parametrize(("soak", "trauma"), [(3, 3), (4, 2), (7, 2), (8, 1), (13, 0), (17, 0)])
def test_a_soak_removes_one_trauma_for_a_success_and_each_raise(soak, trauma):
    sam = survivor()
    sam.act("check", soak=True, rolls=HIT | {"damage": 18, "soak": soak, "soak_wild": 2})
    assert (sam["trauma"], sam["bennies"], sam.has("shaken")) == (trauma, 2, trauma > 0)


def test_the_soak_is_smarts_unmodified_and_leaves_old_trauma():
    sam = survivor(smarts=10, humanity=-1)
    sam.act("edit", trauma=2)
    sam.act("add_condition", kind="shaken")
    rolls = HIT | {"attack": 2, "damage": 6, "soak": 4, "soak_wild": 1}
    assert dice_rolled(sam.act("check", soak=True, rolls=rolls))[-2:] == ["1d10", "1d6"]
    assert (sam["trauma"], sam["conditions"]) == (2, [])


def test_the_soak_comes_before_insanity_however_great_the_damage():
    sam = survivor()
    entry = sam.act("check", soak=True, rolls=HIT | {"damage": 86, "soak": 73, "soak_wild": 1})
    assert sam["trauma"] == 20 - 18
    assert "Insanity" not in entry.words()


@pytest.mark.parametrize(
    ("bennies", "given", "damage", "trauma"),
    [
        (0, {"soak": True}, 10, 1),
        (3, {"soak": False}, 10, 1),
        (3, {}, 10, 1),
        (3, {"soak": True}, 9, 0),
    ],
)
def test_no_benny_goes_unless_one_is_held_chosen_and_needed(bennies, given, damage, trauma):
    sam = survivor(bennies=bennies)
    sam.act("check", rolls=HIT | {"damage": damage, "soak": 5}, **given)
    assert (sam["trauma"], sam["bennies"]) == (trauma, bennies)


def test_the_app_asks_about_the_benny_once_the_trauma_is_known():
    sam = survivor()
    rolls = HIT | {"damage": 14}
    sam.campaign.begin("check", {sam.id: {}}, ask="all")
    while (question := sam.campaign.questions()[0]).name != "benny":
        sam.campaign.answer(question.id, rolls.get(question.name))
    assert question.prompt.label.startswith("The hit is worth 2 Trauma. Soak it")
    assert sam["trauma"] == 0
    sam.campaign.answer(question.id, "spend")
    assert "Smarts roll" in sam.campaign.roll_the_rest().words()
    assert sam["bennies"] == 2
