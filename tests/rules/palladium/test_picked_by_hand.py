"""A Backlash that the GM adds by hand can be given a row of the table."""

import pytest

from support.web import Tab
from witsend import Refused


def test_a_blackout_added_by_hand_cannot_act_and_offers_its_length(sam):
    tab = Tab.holding(sam.campaign).get(f"~/character/{sam.id}/condition")
    fields = {"kind": "backlash", "row": "faint"}
    assert "Blackout" in tab.text
    tab.submit("add_condition", {f"{sam.id}.add_condition.{k}": v for k, v in fields.items()})
    sam.campaign = tab.campaign
    assert sam.only("backlash").name == "Blackout"
    assert sam.ask("stops_acting", sam.only("backlash"))
    assert [offer.label for offer in sam.offers()] == ["Roll how long (1d4 rounds)"]
    sam.take("roll_length", backlash_duration=3)
    assert (sam.only("backlash").left, sam.offers()) == (3 * 15, [])


@pytest.mark.parametrize(("row", "stays"), [("Rigid terror", False), ("blindness", True)])
def test_its_row_says_whether_it_ends_with_the_scene(sam, row, stays):
    sam.act("add_condition", kind="backlash", row=row)
    sam.campaign.end_scene()
    assert sam.has("backlash") == stays


def test_a_kind_with_no_table_refuses_a_row(sam):
    with pytest.raises(Refused, match="no table"):
        sam.act("add_condition", kind="permanent_insanity", row="faint")


def test_a_phobias_button_gives_what_the_die_must_show(sleuth):
    sam = sleuth(me=20)  # +3 against the base game's 12
    phobia = next(
        r for r in sam.campaign.book("palladium").rows("temporary").values() if r.effect == "phobia"
    )
    sam.act("add_condition", kind="temporary_insanity", row=phobia.id, duration="1 hour")
    assert [offer.label for offer in sam.offers()] == ["Go near it (9+)"]
    assert sam.take("face_phobia", save=9).parts[0].headline == "Goes near it"
    assert sam.take("face_phobia", save=8).parts[0].headline == "Will not go near it"
