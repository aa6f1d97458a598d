"""Phones that ask to join with the table's code, and the GM's answers."""

import json

import pytest

from support.games import EVERY_GAME, TEXTS
from support.hosting import SITE, Host
from witsend import Campaign
from witsend.campaign.house.games import add_game
from witsend.players.joining import TAKEN

CODE = "c" * 64


@pytest.fixture
def tab():
    campaign = Campaign("Tuesday", seed=1)
    campaign.add("traveller", name="Eddie", end=10)
    campaign.add("traveller", name="Quill", end=10, npc=True)
    return Host.at_players(campaign).submit("/players/open")


def ask(tab, *wishes, **brought):
    texts = [wish if isinstance(wish, str) else json.dumps(wish) for wish in wishes]
    askers = [{"id": f"a{n}", "number": 10 + n, "wish": text} for n, text in enumerate(texts)]
    return tab.exchange(code=CODE, askers=askers, **brought)


def let_in(tab, *wishes):
    """The first of them. Gives every verdict."""
    ask(tab, *wishes)
    tab.get("~/players").submit("/asker/a0")
    return ask(tab, *wishes)["verdicts"]


def test_the_code_shows_only_the_names_of_characters_with_no_phone_there(tab):
    assert ask(tab)["menu"]["characters"] == [{"id": tab.who("Eddie"), "name": "Eddie"}]
    menu = ask(tab, phones={tab.topic("Eddie"): [0]})["menu"]
    assert sorted(menu) == ["campaign", "characters", "fields", "game"]
    assert menu["characters"] == []


def test_the_code_is_on_the_tv_and_no_phone_until_the_gm_puts_it_away(tab):
    views = ask(tab)["views"]
    assert [topic for topic, one in views.items() if "code" in json.loads(one["text"])] == [
        tab.topic(None)
    ]
    assert "code" in json.loads(tab.exchange("window", have="")["shown"]["text"])
    assert tab.get("~/players").submit("/code/copy").file["text"] == f"{SITE}join.html#code={CODE}"
    response = ask(tab.get("~/players").submit("/code/end"))
    assert "code" not in json.loads(response["views"][tab.topic(None)]["text"])
    assert response["hosted"]["door"] is None


def test_the_code_comes_up_on_opening_only_while_someone_has_not_joined(tab):
    first = tab.played.prefs.live.door
    tab.submit("/players/close").submit("/players/open")
    assert tab.played.prefs.live.door not in (None, first)
    let_in(tab, {"who": tab.who("Eddie")})
    tab.get("~/players").submit("/players/close").submit("/players/open")
    assert tab.played.prefs.live.door is None


def test_no_one_gets_a_seat_until_the_gm_lets_them_in_and_then_a_rival_is_refused(tab):
    wish, link = {"who": tab.who("Eddie")}, tab.played.invite(tab.who("Eddie"), SITE)
    assert ask(tab, wish, wish)["verdicts"] == {}
    assert "2 phones waiting to join" in tab.get("~").text
    assert "Ask the player which number" in tab.get("~/players").text
    verdicts = let_in(tab, wish, wish)
    assert verdicts == {"a0": {"seat": link.partition("#")[2]}, "a1": {"refusal": TAKEN}}


def test_a_seat_that_a_phone_has_had_goes_to_the_asker_alone_without_its_whispers(tab):
    eddie = tab.who("Eddie")
    tab.exchange(phones={tab.topic("Eddie"): [0]})
    tab.played.whisper(eddie, "Run.")
    old = tab.played.prefs.live.seat(eddie).key
    ask(tab, {"who": eddie})
    assert "ends that one’s link" in tab.get("~/players").text
    assert old not in let_in(tab, {"who": eddie})["a0"]["seat"]
    assert tab.played.prefs.live.revoked == (old,)
    assert tab.played.prefs.live.seat(eddie).whispers == ()


def test_a_player_makes_a_character_from_the_games_fields_and_no_others(tab):
    wish = {"name": "Quill", "player": "Sam", "inputs": {"end": "B", "psi": " ", "npc": "true"}}
    ask(tab, wish)
    assert "New, for Sam: END B" in tab.get("~/players").text
    assert "seat" in let_in(tab, wish)["a0"]
    made = tab.played.state.characters[-1]
    assert (made.name, made.player, made.npc) == ("Quill", "Sam", False)
    assert tab.played.sheet(made.id)["sanity"] == 7 * 11


@pytest.mark.parametrize("game", EVERY_GAME)
def test_each_games_fields_make_a_character(tab, game):
    if game in TEXTS:
        add_game(tab.played, TEXTS[game], game)
    tab.submit("/players/settings", {"game": game})
    fields = ask(tab)["menu"]["fields"]
    needed = {"end", "me", "int", "pre", "will"}
    inputs = {one["name"]: "8" if one["name"] in needed else one["default"] for one in fields}
    assert ask(tab, {"name": "Vole", "inputs": inputs})["verdicts"] == {}
    let_in(tab, {"name": "Vole", "inputs": inputs})
    assert tab.played.state.characters[-1].system == game


@pytest.mark.parametrize(
    ("wish", "field"),
    [
        ({"name": " ", "inputs": {"end": "8"}}, "name"),
        ({"name": "EDDIE", "inputs": {"end": "8"}}, "name"),
        ({"name": "x" * 121}, "name"),
        ({"name": "Vole", "inputs": {"end": "lots"}}, "end"),
        ({"name": "Vole", "inputs": {"end": ["8"]}}, "end"),
        ({"name": "Vole"}, "end"),
    ],
)
def test_a_mistake_goes_back_to_its_field_without_troubling_the_gm(tab, wish, field):
    assert field in ask(tab, wish)["verdicts"]["a0"]["fields"]
    assert "waiting to join" not in tab.get("~").text


@pytest.mark.parametrize(
    "wish",
    [7, [], "{", "[" * 8000, "\ud800", {"who": "nobody"}, {"name": "\ud800"}, {"inputs": [1]}],
    ids=lambda wish: ascii(wish)[:20],
)
def test_nonsense_is_refused(tab, wish):
    assert ask(tab, wish)["verdicts"]["a0"]["refusal"]


def test_an_npc_is_refused_as_a_stranger_is(tab):
    assert ask(tab, {"who": tab.who("Quill")})["verdicts"]["a0"]["refusal"] == TAKEN


def test_the_gm_cannot_let_in_a_wish_that_has_changed_since_it_was_shown(tab):
    ask(tab, {"who": tab.who("Eddie")})
    tab.get("~/players")
    ask(tab)
    assert "changed what they asked for" in tab.submit("/asker/a0").refusal
