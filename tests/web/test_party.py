"""The party's rows, a fight, and the cast."""

import re

import pytest

from support.campaigns import dread, ids, party
from support.fights import fight
from support.games import EVERY_GAME, system
from support.web import Page, Tab


def row(tab, who):
    """The words of a character's row while it is closed."""
    html = re.search(rf'<summary id="{who}-row">.*?</summary>', tab.html, re.DOTALL)[0]
    return " ".join("".join(Page(html).words).split())


def test_a_row_says_who_cannot_act_why_and_for_how_long():
    campaign = fight()
    tab, (miriam, anselm, june, silas, *_) = Tab.holding(campaign), ids(campaign)
    assert row(tab, miriam).endswith("Cannot act: Blackout 2 rounds")
    assert row(tab, june).endswith("Cannot act: Rigid terror 7 rounds")
    assert row(tab, silas).endswith("Sanity Points Desperate fury 2 rounds")
    assert row(tab, anselm).endswith("Steady")


def test_next_round_stays_on_the_party_and_says_who_is_still_helpless_and_who_must_roll():
    tab = Tab.holding(fight()).submit("/round")
    assert (tab.url, tab.message) == (tab.base, "")
    assert tab.response["say"] == (
        "Round 4. Cannot act: Dr. Miriam Voss, June Okafor and Dutch. Must roll: Ada Lindqvist."
    )
    tab.submit("/round")
    assert (tab.url, "1 cannot act: June Okafor" in tab.text) == (tab.base, True)
    assert "Dutch: Headlong flight ends." in tab.message


def test_a_fight_begins_when_a_round_passes_and_ends_with_the_scene():
    campaign = party()
    assert "Round" not in Tab.holding(campaign).text
    campaign.act(ids(campaign)[0], "add_condition", kind="trauma", duration="1 minute")
    tab = Tab.holding(campaign)
    assert "Round" not in tab.text + tab.response["say"]
    assert row(tab, ids(campaign)[0]).endswith("Trauma 4 rounds")
    for _ in range(4):
        tab.submit("/round")
    assert "Round 5" in tab.text
    assert "Round" not in tab.submit("/scene").get("~").text


@pytest.mark.parametrize(
    ("amount", "unit", "banner"),
    [(2, "rounds", "Round 5"), (1, "minutes", "Round 7"), (1, "hours", None)],
)
def test_a_short_wait_goes_on_with_the_fights_count_and_a_long_one_ends_it(amount, unit, banner):
    tab = Tab.holding(fight())
    assert "Round 3" in tab.text
    tab.post("~/clock", {"amount": amount, "unit": unit}).get("~")
    assert banner in tab.text if banner else "Round" not in tab.text


def test_the_shaken_roll_with_one_tap_and_once_a_round():
    campaign = party("savage")
    campaign.act(ids(campaign)[3], "add_condition", kind="shaken")
    campaign.act(ids(campaign)[3], "edit", bennies=0)
    tab = Tab.holding(campaign)
    assert "1 must roll: Dutch" in tab.text
    tab.submit("/do/recover")
    assert (tab.url, tab.campaign.history.last.kind) == (tab.base, "action")
    assert "Dutch" in tab.message
    assert "must roll" not in tab.text


def test_someone_away_owes_no_roll_but_their_time_runs():
    campaign = fight()
    miriam, *_, ada, _, _ = ids(campaign)
    tab = Tab.holding(campaign).submit(f"{ada}/role").submit(f"{miriam}/role")
    assert tab.message == "Dr. Miriam Voss is away."
    assert tab.response["say"] == "Round 3. Cannot act: June Okafor and Dutch."
    assert row(tab.submit("/round"), miriam).endswith("1 round")
    assert tab.submit(f"{ada}/role").message == "Ada Lindqvist is back."


@pytest.mark.parametrize("game", EVERY_GAME)
def test_every_game_has_players_npcs_and_dice_of_their_own(game):
    stats = next(iter(system(game).sample_party.values()))
    stats = {f"{game}.{k}{'[]' if isinstance(v, list) else ''}": v for k, v in stats.items()}
    tab = Tab.holding(party(game)).get(f"~/add/{game}")
    tab.submit("/add", {"name": "Porter", "npc": True, **stats}).get(f"~/add/{game}")
    tab.submit("/add", {"name": "Eddie", "player": " Sam ", "dice": "check", **stats})
    *_, porter, eddie = tab.campaign.state.characters
    assert (porter.npc, porter.shown, eddie.npc, eddie.player) == (True, False, False, "Sam")
    assert tab.campaign.prefs.own_dice == {eddie.id: "check"}
    assert tab.text.index("Eddie Sam") < tab.text.index("NPCs Porter")
    tab.post(f"~/character/{porter.id}/role", {"shown": True})
    assert tab.message == "Porter is shown to players."


def test_the_details_form_changes_all_or_nothing_and_records_only_changes():
    campaign = party()
    who, entries = ids(campaign)[0], len(campaign.history)
    tab = Tab.holding(campaign).get(f"~/character/{who}/details").submit("/details")
    assert len(tab.campaign.history) == entries
    tab.get(f"~/character/{who}/details").submit("/details", {"name": "Ann", "player": "x" * 200})
    assert (tab.refusal, tab.writes) == ("Player: keep it to 120 characters.", [])
    tab.submit("/details", {"player": "Sam", "away": True, "dice": "all"})
    ann = tab.campaign.state.character(who)
    assert (ann.name, ann.player, ann.away) == ("Ann", "Sam", True)
    assert tab.campaign.prefs.dice_of(ann) == "all"
    tab.get(f"~/character/{who}/details").submit("/details", {"dice": ""})
    assert tab.campaign.prefs.own_dice == {}


def test_a_shared_name_is_warned_of_while_typing_and_on_saving():
    campaign, warning = party(), "Another character is also called Rhee."
    tab, (captain, *_, rhee) = Tab.holding(campaign), ids(campaign)
    assert warning in tab.get("~/add/traveller", {"name": " rhee"}).text
    assert warning in tab.submit("/add", {"traveller.end": 7}).message
    tab.submit("/undo")
    assert warning not in tab.get(f"~/character/{rhee}/details").text
    tab.get(f"~/character/{captain}/details").submit("/details", {"name": "RHEE"})
    assert warning in tab.message


@pytest.mark.parametrize("game", EVERY_GAME)
def test_every_character_has_a_row_with_their_score(game):
    campaign = dread(party(game))
    tab = Tab.holding(campaign)
    for one in campaign.state.party:
        meter = system(game).meters(one.mind, campaign.book(game))[0]
        assert row(tab, one.id).startswith(f"{one.name} {meter.value}".replace("-", "−"))
        assert meter.label in row(tab, one.id)


def test_the_journal_is_drawn_beside_the_party_only_in_a_wide_window():
    tab = Tab.holding(dread(party("traveller"), "Ghoul"))
    assert "The whole journal" not in tab.text
    tab.asks_for = {"wide": True}
    assert "Ghoul" in tab.get("~").text.partition("Write a note")[2]


def test_a_groups_result_comes_as_its_summaries_and_then_whole():
    campaign = party("traveller")
    tab = Tab.holding(campaign).get("~/check")
    tab.asks_for = {"accepts_part": True}
    tab.submit("/check", {"_loss": "1/1d6"})
    assert tab.response["partial"]
    assert all(f'id="result-{who}"' in tab.html for who in ids(campaign))
    assert "Next round" not in tab.text
    tab.asks_for = {}
    assert "Next round" in tab.get(tab.url).text
