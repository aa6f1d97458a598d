"""Past scars: lasting conditions that have ended, with their cause and dates."""

from pathlib import Path
from random import Random

import pytest

from support.campaigns import ids, rounds
from support.games import SOME_GAMES
from support.playing import Solo
from support.random_play import RandomGM
from support.savage import BROKEN, FAILED, survivor
from witsend import Campaign
from witsend.campaign.journal.compressed import Compressed

SAVES = Path(__file__).parents[1] / "storage"


def scars(campaign, who):
    return [(one["name"], one["cause"], one["dates"]) for one in campaign.view(who)["you"]["scars"]]


def insane_for_nine_weeks():
    sam = Solo("palladium", me=10)
    sam.campaign.advance(days=2)
    sam.act("add_condition", kind="prolonged_insanity", source="Ghoul", duration="9 weeks")
    sam.campaign.name_madness(sam.id, "prolonged_insanity", "Counting heads")
    sam.campaign.end_session()
    sam.campaign.advance(weeks=1)
    assert sam.campaign.scars(sam.id) == []
    sam.campaign.advance(months=6)
    return sam.campaign, sam.id


def test_a_scar_ends_on_the_day_that_it_ran_out_however_long_the_rest():
    campaign, sam = insane_for_nine_weeks()
    name = "Prolonged Insanity (Counting heads)"
    assert scars(campaign, sam) == [(name, "Ghoul", f"Day 3 to Day {3 + 9 * 7}, sessions 1 to 2")]
    campaign.undo()
    assert scars(campaign, sam) == []
    campaign.set_date("10 March 1926")  # a week after it began
    campaign.advance(weeks=8)
    (scar,) = campaign.view(sam)["you"]["scars"]
    assert (scar["began"], scar["ended"]) == ("3 March 1926", "5 May 1926")


def test_concealing_and_revealing_reach_a_scar():
    campaign, sam = insane_for_nine_weeks()
    campaign.conceal("Ghoul")
    assert scars(campaign, sam)[0][:2] == ("Prolonged Insanity (Counting heads)", "")
    assert campaign.scars(sam)[0].condition.cause == "Ghoul"
    campaign.reveal("Ghoul")
    assert scars(campaign, sam)[0][1] == "Ghoul"


def test_what_passes_with_the_scene_or_was_added_by_a_slip_leaves_no_scar():
    sam = survivor()
    sam.act("check", rolls=FAILED | {"fright": 6})
    sam.act("check", rolls=BROKEN | {"psychosis": 15, "psychosis_wild": 2})  # a raise
    assert sam.has("psychosis")
    sam.campaign.end_scene()
    sam.act("add_condition", kind="phobia")
    sam.act("remove_condition", condition="phobia")
    assert (sam["conditions"], sam.campaign.scars(sam.id)) == ([], [])
    sam.act("check", source="Wight", rolls=FAILED | {"fear": 3, "fright": 14})
    sam.act("remove_condition", condition="phobia")
    assert scars(sam.campaign, sam.id) == [("Minor phobia", "Wight", "Day 1, session 1")]


def test_a_deleted_character_comes_back_with_their_scars():
    campaign, sam = insane_for_nine_weeks()
    campaign.add("palladium", name="Ann", me=10)
    campaign.delete(sam)
    campaign = Campaign.load(campaign.export())
    assert campaign.view()["party"][0]["scars"] == []
    campaign.undo()
    assert len(campaign.scars(sam)) == 1


def test_a_view_holds_only_the_latest_and_reads_each_piece_of_the_journal_once(monkeypatch):
    sam = survivor()
    for number in range(110):
        sam.act("add_condition", kind="phobia", name=f"Fear {number}", duration="1 round")
        rounds(sam.campaign, 1)
    campaign = Campaign.load(sam.campaign.export())
    assert campaign.history.pages
    assert [one.name for one in campaign.scars(sam.id)] == [f"Fear {n}" for n in range(110)][::-1]
    assert [name for name, *_ in scars(campaign, sam.id)] == [f"Fear {109 - n}" for n in range(12)]
    assert campaign.view()["party"][0]["scars"] == []
    rounds(campaign, 1)
    opened, real = [], Compressed.open
    monkeypatch.setattr(Compressed, "open", lambda *given: opened.append(given[0]) or real(*given))
    for page in campaign.history.pages:
        page.packed = None
    assert len(campaign.scars(sam.id)) == 110
    assert opened == campaign.history.recent[-1:]


@pytest.mark.parametrize("game", SOME_GAMES)
def test_what_is_remembered_along_the_way_is_what_a_fresh_reading_finds(game):
    gm = RandomGM(game, Random(2))
    campaign = gm.campaign
    for turn in range(40):
        gm.play(1)
        campaign.scars(gm.who)
        if turn % 7 == 6:
            campaign.undo()
    for condition in gm.mind.conditions:
        if condition in gm.mind.conditions:
            campaign.act(gm.who, "remove_condition", condition=condition.id)
    found = campaign.scars(gm.who)
    assert found == Campaign.load(campaign.export()).scars(gm.who)
    assert {scar.condition.kind for scar in found} <= gm.rules.lasting
    assert all(scar.began <= scar.ended for scar in found)


def test_entries_of_save_format_1_give_their_scars():
    campaign = Campaign.load((SAVES / "format-1-scars.json").read_bytes())
    ada, dov = ids(campaign)
    assert scars(campaign, ada) == [
        ("An irresistible impulse", "Ghoul", f"Day 3 to Day {3 + 10 * 7}, sessions 1 to 2"),
        ("A new phobia", "Ghoul", "Day 3, sessions 1 to 2"),  # 23 hours
    ]
    campaign.advance(days=1)
    campaign.act(dov, "remove_condition", condition="phobia")
    assert scars(campaign, dov) == [
        ("Major phobia", "Hound", "Day 183 to Day 184, session 2"),
        ("Fear of barrows", "Wight", "Day 3 to Day 183, sessions 1 to 2"),
    ]
    campaign.conceal("Wight")
    assert scars(campaign, dov)[1][:2] == ("Minor phobia", "")


def test_format_1_does_not_say_which_of_two_traumas_ended_so_neither_cause_is_given():
    campaign = Campaign.load((SAVES / "format-1-secrets.json").read_bytes())
    assert scars(campaign, ids(campaign)[0]) == [("Trauma", "", "Day 1, session 1")]


def test_a_collapse_that_a_sedative_lifts_is_a_scar_only_once_it_is_over():
    campaign = Campaign("Night", seed=1)
    who = campaign.add("cortex", name="Ann", willpower=6, intelligence=6)
    campaign.act(who, "check", difficulty=15, collapse="catatonic", rolls={"check": 2})
    campaign.advance(days=1)
    campaign.act(who, "sedate", die=12, hours=2, rolls={"sedative_stress": 6, "sedative_trauma": 6})
    assert campaign.scars(who) == []
    campaign.advance(days=1)
    assert campaign.scars(who) == []
    campaign.act(who, "edit", stress=0, trauma=0)
    assert scars(campaign, who) == [("Catatonic", "", "Day 1 to Day 3, session 1")]
