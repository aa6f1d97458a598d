"""Numbers and names as people type them, and the sentences that refuse them."""

from typing import Annotated

import pytest
from pydantic import Field

from witsend import Refused
from witsend.base.model import Frozen
from witsend.base.typed import Id, Name, Whole, folded
from witsend.base.words import counted, listed, quoted, signed


class Wound(Frozen):
    name: Name
    depth: Annotated[Whole, Field(ge=-5, le=9)] = Field(0, title="How deep")


@pytest.mark.parametrize(
    ("typed", "number"), [("+2", 2), ("−5", -5), ("– 5", -5), (" 07 ", 7), ("３", 3), (4.0, 4)]
)
def test_a_modifier_is_read_with_any_sign(typed, number):
    assert Wound.parse({"name": "Bite", "depth": typed}).depth == number


class Kind(Frozen):
    id: Id


@pytest.mark.parametrize("given", ["", "Shaken", "1st", "a b", "shaken\n", "\nshaken", "a" * 41])
def test_an_id_matches_its_pattern_from_end_to_end(given):
    assert Kind.parse({"id": "échec_2"}).id == "échec_2"
    with pytest.raises(Refused, match="Id: "):
        Kind.parse({"id": given})


@pytest.mark.parametrize("typed", ["", "two", "1.5", 1.5, True, "1_0", "²", float("inf")])
def test_anything_else_is_not_a_whole_number(typed):
    with pytest.raises(Refused, match=r"How deep: .* is not a whole number"):
        Wound.parse({"name": "Bite", "depth": typed})


def test_a_number_that_is_left_empty_is_asked_for():
    with pytest.raises(Refused, match="How deep: this is needed"):
        Wound.parse({"name": "Bite", "depth": None})


def test_a_refusal_names_every_field_and_its_cause():
    with pytest.raises(Refused) as refused:
        Wound.parse({"name": " ", "depth": -6, "colour": "red"})
    assert refused.value.fields == {
        "name": "Name: this is needed.",
        "depth": "How deep: the least is −5.",
        "colour": "“colour” is not known here. This takes name and depth.",
    }


def test_a_revision_is_checked_and_leaves_the_original_alone():
    wound = Wound(name="Bite")
    assert (wound.revised(depth="+3").depth, wound.depth) == (3, 0)
    with pytest.raises(Refused, match="the most is 9"):
        wound.revised(depth=10)


@pytest.mark.parametrize(
    ("one", "other"), [("Ghoul", " ghoul "), ("Deep  One", "deep one"), ("Zoë", "ZOE\u0308")]
)
def test_case_spacing_and_composition_do_not_make_another_name(one, other):
    assert folded(one) == folded(other)


def test_small_pieces_of_english_agree():
    assert [counted(n, "point") for n in (0, 1, 1_200)] == ["0 points", "1 point", "1,200 points"]
    assert [listed("abc"[:n], "or") for n in range(4)] == ["", "a", "a or b", "a, b or c"]
    assert [signed(n) for n in (-5, 0, 2)] == ["−5", "+0", "+2"]


def test_a_quotation_is_short_and_can_always_be_encoded():
    assert quoted("x" * 10_000) == f"“{'x' * 40}…”"
    assert quoted("\ud800") == "“?”"
