import pytest

from support.campaigns import ids, party
from support.house import edit_row, switch_off
from support.sharing import GHOUL, own_table, prepared
from witsend import Refused
from witsend.adventures.horrors import save_horror
from witsend.campaign.horror import MOST_HORRORS
from witsend.sharing.packs import items, make_pack, take_pack

ALL = ("options", "tables", "horrors")


def take_all(campaign, pack):
    return take_pack(campaign, pack, [item.key for item in items(campaign.state, pack)])


def effects(campaign, pack):
    return {item.name: item.effect for item in items(campaign.state, pack)}


def test_a_pack_carries_everything_but_lines_and_veils_in_one_undo(campaign, eddie):
    theirs, before = prepared(), campaign.state
    switch_off(theirs, themes=["torture"])
    pack = make_pack(theirs.state, ALL, notes=True)
    assert set(effects(campaign, pack).values()) == {"added"}
    take_all(campaign, pack)
    assert campaign.state.house == theirs.state.house.but(themes_off=())
    assert campaign.state.horrors == (GHOUL,)
    assert campaign.sheet(eddie)["sanity"] == 66
    assert set(effects(campaign, pack).values()) == {"same"}
    campaign.undo()
    assert campaign.state == before


def test_notes_and_sorts_are_the_gms_choice():
    pack = make_pack(prepared().state, ["horrors"], notes=False)
    assert (pack.options, pack.tables, pack.horrors) == ({}, (), (GHOUL.but(notes=""),))
    with pytest.raises(Refused, match="at least one"):
        make_pack(party().state, ALL, notes=False)


def test_only_what_is_chosen_is_replaced_and_what_a_pack_lacks_is_kept(campaign):
    checks = {"traveller": {"loss": "0/1"}, "savage": {}}
    save_horror(campaign, GHOUL.but(id="mine", name="ghoul", checks=checks, secret=True))
    campaign.set_options("fuzion", dial=1)
    pack = make_pack(prepared().state, ("options", "horrors"), notes=False)
    assert effects(campaign, pack) == {"Fuzion": "replaces", "ghoul": "replaces"}
    take_pack(campaign, pack, ["horror0"])
    (kept,) = campaign.state.horrors
    assert (kept.id, kept.notes, kept.secret) == ("mine", "Shy", True)
    assert kept.checks == {"traveller": {"loss": "1/1d6"}, "savage": {}}
    assert campaign.book("fuzion").options.dial == 1


def test_an_id_shared_by_chance_replaces_nothing(campaign):
    campaign.set_house(campaign.state.house.revised(tables=[own_table("Omens")]), "Added")
    save_horror(campaign, GHOUL.but(name="Rats"))
    take_all(campaign, make_pack(prepared().state, ALL, notes=False))
    assert [entry.table.title for entry in campaign.state.house.tables][:2] == ["Omens", "Weather"]
    assert [horror.name for horror in campaign.state.horrors] == ["Rats", "Ghoul"]


def test_habituation_follows_a_situation_that_a_pack_rewords():
    theirs, ours = party(), party()
    row, who = next(iter(ours.book("traveller").rows("situations"))), ids(ours)[0]
    ours.act(who, "check", situation=row)
    edit_row(theirs, "traveller", "situations", row, name="Reworded")
    take_all(ours, make_pack(theirs.state, ALL, notes=False))
    assert ours.state.character(who).mind.count("Reworded") == 1


def test_a_pack_that_will_not_fit_changes_nothing(campaign):
    full = tuple(GHOUL.but(id=f"h{n}", name=f"{n}") for n in range(MOST_HORRORS))
    campaign.commit(campaign.state.but(horrors=full), "prep", "Horrors")
    before = campaign.state
    with pytest.raises(Refused, match="no more than 500"):
        take_all(campaign, make_pack(prepared().state, ALL, notes=False))
    assert campaign.state is before
