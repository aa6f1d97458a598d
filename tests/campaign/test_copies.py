"""Two copies of one campaign: how they compare, and taking one's preparation into the other."""

import json
from pathlib import Path
from random import Random

import pytest

from support.campaigns import dread, ids, party, rounds
from support.house import edit_row, switch_off
from support.sharing import own_table
from witsend import Campaign, starter
from witsend.adventures import horrors, planning
from witsend.adventures.models.adventure import AdventureStep
from witsend.campaign.saves.line import MOST_RUNS

OPPOSITE = {"ahead": "behind", "behind": "ahead"}


def copy_of(campaign):
    return Campaign.load(campaign.export())


def relation(ours, theirs):
    found = ours.compare(theirs)
    assert theirs.compare(ours) == OPPOSITE.get(found, found)
    return found


def loss(formula):
    return {"traveller": {"loss": formula}}


def losses(campaign):
    return {one.name: one.checks["traveller"]["loss"] for one in campaign.state.horrors}


def test_each_relation():
    laptop = party()
    phone = copy_of(laptop)
    assert relation(laptop, phone) == "same"
    dread(phone)
    assert relation(phone, laptop) == "ahead"
    laptop.note("Meanwhile.")
    assert relation(phone, laptop) == "parted"
    assert relation(laptop, party()) == "unrelated"  # even with one name and one seed


def test_a_backup_whose_keys_an_editor_has_sorted_keeps_its_place_in_the_line():
    campaign = party()
    for _ in range(8):
        campaign = rounds(copy_of(campaign), 1)
    resorted = Campaign.load(json.dumps(json.loads(campaign.export()), sort_keys=True))
    assert resorted.line.point == campaign.line.point


def test_an_undo_continues_the_copy_that_had_the_event():
    laptop = dread(party())
    phone, point = copy_of(laptop), laptop.line.point
    phone.undo()
    assert relation(phone, laptop) == "ahead"
    assert phone.line.has_passed(point)
    assert not laptop.line.has_passed(phone.line.point)


@pytest.mark.parametrize("junk", [None, 7, "", "x.y", "0123456789.0", "a." + "9" * 5_000, {}])
def test_junk_is_no_point(junk):
    assert not party().line.has_passed(junk)


def test_a_backup_or_a_setting_parts_no_copies_but_hiding_the_numbers_counts():
    laptop = party()
    phone = copy_of(laptop)
    laptop.set_prefs(backed_up=1, dice="all")
    laptop.open_table()
    assert relation(laptop, phone) == "same"
    laptop.set_prefs(hide_numbers=True)
    assert relation(laptop, phone) == "ahead"


def test_the_line_stays_short_and_a_very_old_copy_is_still_behind():
    first = party()
    latest = copy_of(first)
    for _ in range(MOST_RUNS + 5):
        latest = rounds(copy_of(latest), 1)
    assert len(latest.line.runs) == MOST_RUNS
    assert relation(latest, first) == "ahead"
    first.note("Found in a drawer.")
    assert relation(latest, first) == "parted"


def test_random_copying_agrees_with_the_changes_that_each_copy_has_had():
    random = Random(1)
    copies = [(party(), frozenset())]
    for number in range(60):
        place = random.randrange(len(copies))
        campaign, had = copies[place]
        if random.random() < 0.4:
            copies.append((copy_of(campaign), had))
        else:
            campaign.note(str(number))
            copies[place] = campaign, had | {number}
    for ours, our_changes in copies:
        for theirs, their_changes in copies:
            more, fewer = our_changes >= their_changes, our_changes <= their_changes
            expected = [["parted", "behind"], ["ahead", "same"]][more][fewer]
            assert ours.compare(theirs) == expected


@pytest.mark.parametrize(
    ("format_number", "identity"),
    [(1, "933723378b4453892714baa775bab2c4"), (2, "46d2c1b4012bf9063e7b6ce68177f3bc")],
)
def test_two_copies_of_an_older_backup_share_an_identity(format_number, identity):
    """The identity is pinned, because a later release must give the same one."""
    path = Path(__file__).parents[1] / "storage" / f"format-{format_number}-released.json"
    backup = json.loads(path.read_text("utf-8"))["backup"]
    laptop, phone = Campaign.load(backup), Campaign.load(backup)
    assert (laptop.line.identity, relation(laptop, phone)) == (identity, "same")
    phone.cancel()
    phone.undo()
    assert relation(phone, laptop) == "ahead"


def test_copies_that_were_migrated_at_different_points_are_compared_by_their_journals():
    def as_format_2(campaign):
        backup = json.loads(campaign.export()) | {"format": 2}
        del backup["campaigns"][0]["line"]
        return Campaign.load(json.dumps(backup))

    campaign = party()
    laptop, phone = as_format_2(campaign), as_format_2(rounds(campaign, 3))
    assert relation(phone, laptop) == "ahead"
    laptop.note("Prepared.")
    assert relation(phone, laptop) == "parted"


@pytest.fixture
def copies():
    laptop = party()
    for name in ("Ghoul", "Rats", "Eel", "Wight"):
        laptop.save_horror(name, loss("0/1"))
    return laptop, copy_of(laptop)


def test_preparation_is_taken_as_one_undo_and_play_is_not(copies):
    laptop, phone = copies
    laptop.save_scenario("Imp, 0/1d2\nShade, 1/1d6", "The crypt")
    laptop.set_house(laptop.state.house.revised(tables=[own_table("Weather")]), "Added")
    laptop.advance(days=3)
    before = dread(phone).state
    phone.take_preparation(laptop)
    state = phone.state
    assert (state.characters, state.clock) == (before.characters, 0)
    assert [table.title for table in state.house.own()] == ["Weather"]
    (crypt,) = state.adventures
    assert [step.horror(state.horrors).name for step in crypt.steps] == ["Imp", "Shade"]
    assert (crypt.in_play, state.secrets.covers("Shade")) == (True, True)
    assert phone.take_preparation(laptop) is None
    phone.undo()
    assert phone.state == before


def test_only_what_the_other_copy_changed_is_taken(copies):
    laptop, phone = copies
    laptop.save_horror("Ghoul", loss("1/1d6"))
    phone.save_horror("Rats", loss("1/1d4"))
    horrors.delete_horror(phone, horrors.named(phone.state, "Eel").id)
    laptop.save_horror("Wight", loss("1/1d8"))
    phone.save_horror("Wight", loss("2/1d10"))
    edit_row(laptop, "traveller", "numbers", "multiplier", value=6)
    phone.take_preparation(laptop)
    assert losses(phone) == {"Ghoul": "1/1d6", "Rats": "1/1d4", "Wight": "2/1d10"}
    assert phone.book("traveller").row("numbers", "multiplier").value == 6


def test_an_adventure_gains_its_new_steps_and_keeps_what_was_played(copies):
    laptop, _ = copies
    crypt = laptop.save_scenario("Imp, 0/1d2\nShade, 1/1d6", "The crypt")
    phone = copy_of(laptop)
    phone.play_step(crypt.id, 1)
    witness = ids(laptop)[:1]
    planning.add_step(laptop, crypt, AdventureStep(kind="horror", loss="0/1", who=witness))
    phone.take_preparation(laptop)
    (taken,) = phone.state.adventures
    assert [step.played for step in taken.steps] == [True, False, False]
    assert (taken.next_index, taken.steps[2].who) == (1, tuple(witness))


def test_two_adventures_that_only_share_a_name_are_both_kept(copies):
    laptop, phone = copies
    laptop.save_scenario("Imp, 0/1d2", "Next week")
    phone.save_scenario("Shade, 1/1d6", "Next week")
    phone.take_preparation(laptop)
    assert [one.steps[0].name for one in phone.state.adventures] == ["Shade", "Imp"]


def test_a_game_of_the_gms_own_is_taken_when_it_is_new_and_when_it_is_changed(copies):
    laptop, phone = copies
    game = laptop.add_game(starter("percentile").text)
    dread(phone).take_preparation(laptop)
    assert phone.game_text(game) == laptop.game_text(game)

    laptop = copy_of(phone)
    ann = phone.add(game, name="Ann", power=60)
    title = laptop.state.house.titles[game]
    laptop.set_game(game, laptop.game_text(game).replace(title, "Our sanity", 1))
    phone.take_preparation(laptop)
    assert (phone.state.house.titles[game], phone.sheet(ann)["sanity"]) == ("Our sanity", 60)


def test_secrets_and_veils_of_both_sides_stay_in_force(copies):
    laptop, phone = copies
    dread(phone, "Ghoul")
    phone.conceal("Rats")
    switch_off(phone, themes=["torture"])
    laptop.conceal("Ghoul")
    switch_off(laptop, "traveller/situations/corpse")
    phone.take_preparation(laptop)
    house, secrets = phone.state.house, phone.state.secrets
    assert (house.themes_off, house.rows_off) == (("torture",), ("traveller/situations/corpse",))
    assert (secrets.covers("Rats"), "Ghoul" in phone.recap(1)) == (True, False)


def test_beyond_the_reach_of_undo_nothing_of_ours_is_replaced(copies):
    laptop, phone = copies
    laptop.save_horror("Ghoul", loss("1/1d6"))
    laptop.save_horror("Imp", loss("0/1d2"))
    rounds(phone, 200).take_preparation(rounds(laptop, 200))
    assert (losses(phone)["Ghoul"], losses(phone)["Imp"]) == ("0/1", "0/1d2")
