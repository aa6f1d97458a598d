import pytest

from support.campaigns import ids, party
from support.house import edit_row, switch_off, with_rows
from support.sharing import GHOUL, own_table, prepared
from support.web import Tab
from witsend import Refused
from witsend.adventures.horrors import save_horror
from witsend.adventures.models.horror import MOST_HORRORS
from witsend.sharing.files import read_pack, write_handoff, write_pack
from witsend.sharing.handoff import send
from witsend.sharing.pack_import import items, take_pack
from witsend.sharing.packs import make_pack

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


def test_only_what_is_chosen_is_replaced_and_our_notes_and_secrecy_are_kept(campaign):
    checks = {"traveller": {"loss": "0/1"}, "savage": {}}
    save_horror(campaign, GHOUL.but(id="mine", name="ghoul", checks=checks, secret=True))
    campaign.set_options("fuzion", dial=1)
    pack = make_pack(prepared().state, ("options", "horrors"), notes=False)
    assert effects(campaign, pack) == {"Fuzion": "replaces", "ghoul": "replaces"}
    take_pack(campaign, pack, ["horror0"])
    (kept,) = campaign.state.horrors
    assert (kept.id, kept.notes, kept.secret) == ("mine", "Shy", True)
    assert kept.checks == {"traveller": {"loss": "1/1d6"}}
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


def with_own_row(campaign, game, table, **row):
    """With a row numbered as format 1 numbered a GM's first."""
    house = campaign.state.house
    rows = [*house.table(game, table).model_dump()["rows"], {"id": "r1_1", **row}]
    campaign.set_house(with_rows(house, game, table, rows), "A row is added")
    return campaign


def with_horror(horror, situation, loss):
    campaign = with_own_row(
        party(name=horror), "traveller", "situations", name=situation, loss=loss
    )
    campaign.save_horror(horror, {"traveller": {"situation": "r1_1"}})
    return campaign


def losses(campaign):
    rows = campaign.book("traveller").rows("situations")
    return {
        one.name: rows[one.checks["traveller"]["situation"]].loss for one in campaign.state.horrors
    }


def sent(campaign, sorts=ALL):
    return read_pack(write_pack(make_pack(campaign.state, sorts, notes=False)))


@pytest.mark.parametrize(
    ("sorts", "keys"),
    [(ALL, ["horror0"]), (ALL, ["table0", "horror0"]), (["horrors"], ["horror0"])],
    ids=["without its table", "with its table", "from a pack of horrors alone"],
)
def test_two_campaigns_rows_with_one_id_are_told_apart(sorts, keys):
    theirs, ours = with_horror("Singer", "Song", "2/3d10"), with_horror("Rat", "Squeak", "0/1")
    who = ids(ours)[0]
    ours.act(who, "check", situation="r1_1")
    pack = sent(theirs, sorts)
    take_pack(ours, pack, keys)
    assert losses(ours) == {"Rat": "0/1", "Singer": "2/3d10"}
    assert [habit.source for habit in ours.state.character(who).mind.habits] == ["Squeak"]
    assert {item.effect for item in items(ours.state, pack) if item.key in keys} == {"same"}
    take_all(theirs, sent(ours))
    assert losses(theirs) == {"Rat": "0/1", "Singer": "2/3d10"}
    assert list(theirs.book("traveller").names("situations").values()).count("Song") == 1


def test_a_packs_row_does_not_inherit_the_veil_of_another_with_its_id():
    theirs, ours = with_horror("Singer", "Song", "2/3d10"), with_horror("Rat", "Squeak", "0/1")
    switch_off(ours, "traveller/situations/r1_1")
    take_all(ours, sent(theirs))
    names = set(ours.book("traveller").names("situations").values())
    assert names & {"Song", "Squeak"} == {"Song"}


def test_a_horror_brings_a_printed_row_as_the_sender_changed_it_and_leaves_ours():
    theirs, ours = party(name="Friday"), party()
    printed = ours.book("traveller").row("situations", "corpse")
    edit_row(theirs, "traveller", "situations", "corpse", loss="2/3d10")
    theirs.save_horror("Body", {"traveller": {"situation": "corpse"}})
    take_all(ours, sent(theirs, ["horrors"]))
    assert losses(ours) == {"Body": "2/3d10"}
    assert ours.book("traveller").row("situations", "corpse") == printed
    assert f"{printed.name} (Friday)" in ours.book("traveller").names("situations").values()


def test_a_horror_brings_its_modifiers_too():
    theirs = with_own_row(party(), "fuzion", "modifiers", name="Fog", value=3)
    ours = with_own_row(party(), "fuzion", "modifiers", name="Daylight", value=-2)
    theirs.save_horror("Shape", {"fuzion": {"difficulty": 10, "modifiers": ["r1_1"]}})
    take_all(ours, sent(theirs, ["horrors"]))
    (modifier,) = ours.state.horrors[0].checks["fuzion"]["modifiers"]
    assert ours.book("fuzion").row("modifiers", modifier).value == 3


def previewed(campaign, pack):
    return Tab.holding(campaign).get("~/packs").submit("/import", {"text": write_pack(pack)})


def test_the_preview_names_the_row_that_a_horror_brings_and_asks_about_one_it_lacks():
    pack = sent(with_horror("Singer", "Song", "2/3d10"), ["horrors"])
    text = previewed(with_horror("Rat", "Squeak", "0/1"), pack).text
    assert "It brings “Song”" in text
    assert "2/3d10" in text
    tab = previewed(with_horror("Rat", "Squeak", "0/1"), pack.but(rows=()))  # as format 1 wrote it
    assert "Here it would be “Squeak”" in tab.text
    assert "at least one" in tab.submit("/preview").refusal
    assert "r1_1" not in tab.text + previewed(party(), pack.but(rows=())).text


def test_nothing_that_is_switched_off_is_shown_or_comes_into_play():
    theirs, ours = with_horror("Jailer", "Tortured for days", "2/3d10"), party()
    theirs.save_horror("Inquisitor", {"fuzion": {"situation": "heavy_torture"}})
    theirs.save_horror("The torturer", {"traveller": {"loss": "1/1"}})
    theirs.set_house(
        theirs.state.house.revised(tables=[*theirs.state.house.tables, own_table("Tortures")]),
        "Added",
    )
    switch_off(ours, themes=["torture"])
    tab = previewed(ours, sent(theirs))
    assert "tortur" not in tab.html.lower()
    assert tab.text.count("switched off in Lines and veils") == 4
    names = tab.submit("/preview").campaign.book("traveller").names("situations")
    assert "Tortured for days" not in names.values()


def test_secret_horrors_stay_secret_and_nothing_else_that_is_private_leaves():
    theirs, ours = prepared(), party()
    theirs.save_horror("Zorgoth", {"traveller": {"loss": "1/1"}}, secret=True)
    theirs.conceal("Unsaved Lurker")
    theirs.open_table()
    theirs.invite(ids(theirs)[0], "https://example.org/")
    live, pack = theirs.prefs.live, sent(theirs)
    texts = write_pack(pack) + write_handoff(send(theirs, ids(theirs)[0]))
    assert not any(word in texts for word in ("Lurker", "Shy", live.host_key, live.seats[0].key))
    tab = previewed(ours, pack)
    assert tab.html.partition('class="secret"')[2].partition("</label>")[0].count("Zorgoth") == 1
    tab.submit("/preview").campaign.act(ids(ours)[0], "check", source="Zorgoth", loss="1/1")
    assert "Zorgoth" not in tab.campaign.recap(1)
