"""Maximum Sanity, fatigue, and corrections by hand."""

import pytest

from witsend import Refused


@pytest.mark.parametrize(
    ("primary", "maximum", "target"), [("psi", 77, 54), ("PSI", 77, 54), ("end", 63, 57)]
)
def test_the_sources_psion_with_spent_psi(spacer, primary, maximum, target):
    eddie = spacer(end=8, psi=11, primary=primary)
    eddie.act("edit", psi_now=5)
    assert (eddie["max_sanity"], eddie["sanity"], eddie["target"]) == (maximum, maximum, target)


@pytest.mark.parametrize("psi", range(34))
def test_the_secondary_stat_adds_a_third_of_itself_less_two(spacer, psi):
    assert spacer(psi=psi)["max_sanity"] == (10 + psi // 3 - 2) * 7


@pytest.mark.parametrize(("end", "maximum"), [(0, 40), (5, 40), (6, 42), (33, 231)])
def test_the_maximum_is_at_least_40_and_has_no_ceiling(spacer, end, maximum):
    assert spacer(end=end)["max_sanity"] == maximum


def test_a_species_can_start_with_very_little(spacer):
    valkyrie = spacer(max_sanity=15)
    assert (valkyrie["sanity"], valkyrie["conditions"]) == (15, ["imbalanced"])


@pytest.mark.parametrize("end", ["B", "b", " 11 ", 11])
def test_a_stat_can_be_written_in_ehex(spacer, end):
    assert spacer(end=end)["max_sanity"] == 77


def test_untested_psi_cannot_be_primary(spacer):
    with pytest.raises(Refused) as refused:
        spacer(primary="psi")
    assert list(refused.value.fields) == ["primary"]
    psion = spacer(psi=9, primary="psi")
    with pytest.raises(Refused) as refused:
        psion.act("edit", psi=None)
    assert list(refused.value.fields) == ["primary"]


@pytest.mark.parametrize(
    ("psi_now", "end_now", "target"), [(6, 5, 77), (5, 5, 54), (6, 4, 69), (5, 4, 46)]
)
def test_a_stat_at_half_or_less_takes_30_or_10_percent_and_both_add(
    spacer, psi_now, end_now, target
):
    eddie = spacer(end=8, psi=11, primary="psi")
    eddie.act("edit", psi_now=psi_now, end_now=end_now)
    assert eddie["target"] == target
    assert (eddie.holds(target), eddie.holds(target + 1)) == (True, False)


def test_half_a_point_of_target_rounds_up(sam):
    sam.act("edit", sanity=55, end_now=5)
    assert sam["target"] == 39


def test_a_stat_of_zero_is_never_fatigued(spacer):
    assert spacer(psi=0)["target"] == 56


def test_a_new_maximum_keeps_the_losses(sam):
    sam.fail(3)
    sam.act("edit", end=12)
    assert (sam["max_sanity"], sam["sanity"], sam["end_now"]) == (84, 81, 12)


def test_sanity_set_by_hand_is_squared_with_the_lines_and_leaves_no_trauma(sam):
    sam.act("edit", sanity=50)
    sam.act("edit", sanity=55)
    assert (sam.lines(), sam["conditions"]) == ([("", 20, 5)], [])


def test_sanity_cannot_be_set_above_the_maximum(sam):
    with pytest.raises(Refused) as refused:
        sam.act("edit", sanity=71)
    assert "sanity" in refused.value.fields
