"""Mental Health, the Willpower check, its damage, and desensitization."""

import pytest

from support.playing import Solo
from witsend import Campaign, Refused
from witsend.engine.contract import system_of

LADDER = ["Easy", "AVERAGE", "hard", " Formidable ", "Heroic", "Incredible", "Ridiculous"]


def john(**stats):
    return Solo("cortex", **{"willpower": 6, "intelligence": 6, **stats})


def damage(sam):
    return sam["stress"], sam["trauma"]


@pytest.mark.parametrize(
    ("typed", "size"),
    [
        ("d8", 8),
        ("D8", 8),
        ("8", 8),
        (8, 8),
        ("1d8", 8),
        ("d12+d2", 14),
        ("D12 + D4", 16),
        (14, 14),
    ],
)
def test_mental_health_adds_the_die_sizes_however_they_are_typed(typed, size):
    assert john(willpower=typed)["mental_health"] == size + 6


@pytest.mark.parametrize("typed", ["d7", 0, "d12+1", "2d8", "", 26, True])
def test_any_other_die_is_refused_with_the_sizes(typed):
    with pytest.raises(Refused, match=r"Willpower: .* d2, d4, d6, d8, d10, d12, d12\+d2"):
        john(willpower=typed)


@pytest.mark.parametrize(
    ("name", "number"), list(zip([*LADDER, "impossible"], range(3, 32, 4), strict=True))
)
def test_each_named_difficulty_has_the_base_games_number(name, number):
    sam = john()
    sam.act("check", difficulty=name, rolls={"check": 2})
    assert sum(damage(sam)) == number - 2


@pytest.mark.parametrize(("willpower", "dice"), [(6, "2d6"), (14, "2d12+2d2")])
def test_willpower_is_rolled_twice(willpower, dice):
    entry = john(willpower=willpower).act("check", difficulty=7)
    assert entry.parts[0].steps[0].rolls[0].dice == dice


@pytest.mark.parametrize(
    ("roll", "dealt"), [(12, (0, 0)), (9, (0, 0)), (8, (1, 0)), (5, (2, 2)), (4, (3, 2))]
)
def test_a_tie_passes_and_the_margin_is_split_with_the_odd_point_to_stress(roll, dealt):
    sam = john()
    entry = sam.act("check", difficulty="9", rolls={"check": roll})
    assert (damage(sam), entry.parts[0].held) == (dealt, roll >= 9)


@pytest.mark.parametrize(
    ("given", "dealt"),
    [
        ({"bonus": 3}, (1, 0)),
        ({"exact": 9}, (1, 1)),
        ({"damage": 2}, (3, 3)),
        ({"damage": -9}, (0, 0)),
        ({"split": "mostly_stress"}, (3, 1)),
        ({"split": "all_stress"}, (4, 0)),
        ({"split": "mostly_trauma"}, (1, 3)),
        ({"split": "all_trauma"}, (0, 4)),
        ({"extra_stress": "d4"}, (5, 2)),
        ({"extra_trauma": "d2+1"}, (2, 5)),
    ],
)
def test_the_gm_can_change_a_failure_by_four(given, dealt):
    sam = john()
    rolls = {"check": 7, "extra_stress": 3, "extra_trauma": 2}
    sam.act("check", difficulty="hard", rolls=rolls, **given)
    assert damage(sam) == dealt


def test_extra_damage_comes_only_with_a_failure():
    sam = john()
    sam.act("check", difficulty=7, damage=3, extra_stress="d6", rolls={"check": 7})
    assert damage(sam) == (0, 0)


@pytest.mark.parametrize(("roll", "count"), [(9, 0), (10, 1)])
def test_passing_by_seven_desensitizes(roll, count):
    sam = john()
    sam.act("check", difficulty="easy", source="Murder", rolls={"check": roll})
    assert sam.mind.count("murder") == count


@pytest.mark.parametrize(("source", "lost"), [(" murder ", 3), ("Ghoul", 5), ("", 5)])
def test_desensitization_is_worth_two_against_that_source_alone(source, lost):
    sam = john()
    sam.act("check", difficulty=3, source="Murder", rolls={"check": 10})
    sam.act("check", difficulty=7, source=source, rolls={"check": 2})
    assert sum(damage(sam)) == lost


def test_the_immune_roll_only_for_a_brutal_case_and_keep_their_bonus():
    sam = john()
    for _ in range(2):
        sam.act("check", difficulty=3, source="Murder", rolls={"check": 10})
    assert not sam.act("check", difficulty=31, source="Murder").parts[0].steps[0].rolls
    entry = sam.act("check", difficulty="hard", source="Murder", brutal=True, rolls={"check": 4})
    assert [step.text for step in entry.parts[0].steps] == [
        "Willpower 4, desensitized +2: 6 against Hard 11, failed by 5.",
        "5 damage is 3 Stress and 2 Trauma.",
    ]


def test_an_unnamed_horror_desensitizes_no_one():
    sam = john()
    sam.act("check", difficulty=3, rolls={"check": 12})
    assert sam.mind.habits == ()


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({}, "difficulty"),
        ({"difficulty": "tricky"}, "difficulty"),
        ({"difficulty": -1}, "difficulty"),
        ({"difficulty": 1.5}, "difficulty"),
        ({"difficulty": 7, "split": "sideways"}, "split"),
        ({"difficulty": 7, "extra_stress": "2d"}, "extra_stress"),
        ({"difficulty": 7, "collapse": "fine"}, "collapse"),
    ],
)
def test_a_bad_check_is_refused_by_its_field(given, field):
    with pytest.raises(Refused) as refused:
        john().act("check", **given)
    assert list(refused.value.fields) == [field]


def test_damage_never_outgrows_the_save():
    sam = john()
    huge = {"difficulty": 999, "extra_stress": "100d1000", "extra_trauma": "9999"}
    sam.act("check", **huge)
    sam.act("sedate", die=12, hours=1)
    sam.act("check", **huge)
    sam.campaign.advance(hours=1)
    assert Campaign.load(sam.campaign.export()).sheet(sam.id)["remaining"] == 12 - 2 * 999


def test_the_meter_stacks_both_tracks_and_reaches_below_zero():
    sam = john()
    sam.act("edit", stress=9, trauma=5)
    book = sam.campaign.book("cortex")
    (meter,) = system_of(book).meters(sam.mind, book)
    assert (meter.value, meter.bottom, meter.top) == (-2, -2, 12)
    assert meter.parts == ((9, "Stress"), (5, "Trauma"))
