"""A GM's own game in hand-offs and packs."""

import pytest

from support.campaigns import ids, party
from support.coin import COIN
from support.house import edit_row
from support.web import Tab
from witsend import Campaign, starter
from witsend.sharing.files import read_handoff, read_pack, write_handoff, write_pack
from witsend.sharing.handoff import consider, receive, send
from witsend.sharing.pack_import import items, take_pack
from witsend.sharing.packs import make_pack

WITH_GRIT = COIN.replace("meter Nerve", "stat Grit: 1 to 9, usually 2\nmeter Nerve")


def playing(text=COIN, seed=1, name="Ann"):
    campaign = Campaign("Tuesday", seed=seed)
    game = campaign.add_game(text)
    return campaign, game, campaign.add(game, name=name)


def sent(campaign, who):
    return read_handoff(write_handoff(send(campaign, who)))


def packed(campaign, *sorts):
    return read_pack(write_pack(make_pack(campaign.state, sorts, notes=False)))


def test_a_hand_off_brings_its_game_in_one_undo_without_comments_or_situations():
    gm, game, ann = playing(COIN + "# Vorthax is the vicar\nsituation Meeting Vorthax\n")
    player = Campaign("Phone")
    assert "Vorthax" not in write_handoff(send(gm, ann))
    receive(player, sent(gm, ann), update=False)
    player.act(ann, "check", rolls={"flip": 10, "frights": 2})
    assert not consider(gm, sent(player, ann), update=True).arrival.rules_differ
    receive(gm, sent(player, ann), update=True)
    assert gm.sheet(ann)["nerve"] == 4
    assert "the vicar" in gm.game_text(game)
    player.undo(), player.undo()
    assert player.state.house.games == ()


def test_a_character_joins_our_game_of_the_same_title():
    (theirs, _, ann), (ours, game, _) = playing(), playing(seed=2, name="Bo")
    receive(ours, sent(theirs, ann), update=False)
    assert (ours.state.systems, len(ours.state.house.games)) == ([game], 1)


@pytest.mark.parametrize("take_rules", [False, True])
def test_another_version_of_the_rules_is_taken_only_if_the_receiver_says_so(take_rules):
    gm, game, ann = playing()
    player = Campaign("Phone")
    receive(player, sent(gm, ann), update=False)
    gm.set_game(game, WITH_GRIT)
    gm.act(ann, "edit", grit=7, nerve=3)
    tab = Tab.holding(player).get("/handoff")
    tab.submit("/handoff", {"text": write_handoff(send(gm, ann))})
    assert "another version of these rules" in tab.text
    assert "Grit (7) is dropped." in tab.text
    sheet = tab.submit("/preview", {"take_rules": take_rules}).campaign.sheet(ann)
    assert (sheet["nerve"], sheet.get("grit")) == (3, 7 if take_rules else None)


def test_a_table_or_a_horror_in_a_pack_brings_its_game():
    theirs, game, _ = playing(starter("percentile").text)
    edit_row(theirs, game, "numbers", "shock", value=7)
    theirs.save_horror("Sky", {game: {"situation": "the_sky_looks_back"}})
    ours = party(name="Friday")
    take_pack(ours, packed(theirs, "tables"), ["table0"])
    assert ours.book(game).numbers["shock"] == 7
    ours.undo()
    assert ours.state.house.games == ()
    tab = Tab.holding(ours).get("~/packs")
    tab.submit("/import", {"text": write_pack(packed(theirs, "horrors"))})
    assert "It brings the game Percentile sanity." in tab.text
    ours = tab.submit("/preview", {"game0": False}).campaign
    assert ours.game_text(game) == starter("percentile").text
    assert ours.state.horrors[0].checks == {game: {"situation": "the_sky_looks_back"}}


def test_a_packs_version_of_our_game_says_what_it_would_drop():
    (theirs, their_game, _), (ours, game, bo) = playing(), playing(WITH_GRIT, 2, "Bo")
    theirs.save_horror("Imp", {their_game: {"dread": 3}})
    pack = packed(theirs, "games", "horrors")
    version, _ = items(ours.state, pack)
    assert (version.effect, version.losses) == ("replaces", ("Bo: Grit (2) is dropped.",))
    take_pack(ours, pack, ["horror0"])
    assert (ours.state.horrors[0].checks, ours.game_text(game)) == ({game: {"dread": 3}}, WITH_GRIT)
    take_pack(ours, pack, ["game0"])
    assert "grit" not in ours.sheet(bo)
    assert Campaign.load(ours.export()).state == ours.state


def test_rules_that_were_changed_on_another_device_come_with_its_preparation():
    phone, game, ann = playing()
    laptop = Campaign.load(phone.export())
    laptop.set_game(game, WITH_GRIT)
    phone.act(ann, "edit", nerve=2)
    phone.take_preparation(laptop)
    assert (phone.sheet(ann)["nerve"], phone.sheet(ann)["grit"]) == (2, 2)


def test_a_secret_name_on_a_step_without_a_saved_horror_stays_secret():
    campaign, other = party(), party(name="Friday")
    crypt = campaign.save_scenario("Imp, 0/1d2", "The crypt", secret=False)
    crypt = crypt.with_step(0, crypt.steps[0].but(saved=None, name="Vorthax", loss="1/1d6"))
    campaign.commit(campaign.state.but(adventures=(crypt,)), "prep", "Planned")
    campaign.conceal("Vorthax")
    take_pack(other, packed(campaign, "adventures"), ["adventure0"])
    assert other.state.secrets.covers("Vorthax")
    assert other.play_step(other.state.adventures[0].id, 1, ids(other)).title == "Vorthax"
