"""The check form: what a chip changes, what is remembered, and one horror for several games."""

import pytest

from support.campaigns import ids, mixed, party
from support.web import Tab
from witsend.adventures import planning
from witsend.adventures.horrors import save_horror
from witsend.adventures.models.adventure import AdventureStep
from witsend.adventures.models.horror import SavedHorror
from witsend.engine.games import GAMES
from witsend.sharing.pack_import import take_pack
from witsend.sharing.packs import make_pack


def fields(tab):
    """As the page would send them."""
    return dict(
        next(form for form in tab.page.forms if form["action"].endswith("/check"))["fields"]
    )


def change(tab, changes):
    """What the page does when a field changes."""
    return tab.get(tab.url, fields(tab) | changes)


def ticked(tab):
    return [who for who in ids(tab.campaign) if fields(tab)[f"{who}._in"] == "true"]


def rolled(tab):
    """What the check takes for each witness, by their game."""
    pending = tab.submit("/check", {"dice": "all"}).campaign.prefs.pending
    state = tab.campaign.state
    return {state.character(who).system: given for who, given in pending.event.parts.items()}


@pytest.fixture
def tab():
    campaign = party()
    campaign.save_horror("Ghoul", {"traveller": {"loss": "1/1d6"}})
    campaign.save_horror("Zorgoth", {"traveller": {"situation": "adrift"}}, secret=True)
    return Tab.holding(campaign).get("~/check")


def chip(tab, name):
    return {"_horror": next(one.id for one in tab.campaign.state.horrors if one.name == name)}


def test_a_chip_changes_only_the_horror(tab):
    first, second, *others = ids(tab.campaign)
    chosen = {f"{second}._in": "false", "secret": "true", f"{first}.phobia": "20", "dice": "all"}
    change(change(change(tab, chosen), chip(tab, "Zorgoth")), chip(tab, "Ghoul"))
    assert fields(tab).items() >= chosen.items()
    event = tab.submit("/check").campaign.prefs.pending.event
    assert (list(event.parts), event.secret) == ([first, *others], True)
    assert (
        event.parts[first].items() >= {"source": "Ghoul", "loss": "1/1d6", "phobia": "20"}.items()
    )
    assert "situation" not in event.parts[first]


def test_a_secret_horror_does_not_make_the_check_secret(tab):
    assert fields(change(tab, chip(tab, "Zorgoth")))["secret"] == "false"


def test_roll_straight_after_a_chip_rolls_that_horror(tab):
    assert tab.submit("/check", chip(tab, "Ghoul")).campaign.history.last.title == "Ghoul"


def test_a_chips_numbers_can_be_changed_and_another_name_unpicks_it(tab):
    change(change(tab, chip(tab, "Ghoul")), {"traveller.loss": "2/2d6"})
    assert "_horror" in fields(tab)
    assert "_horror" not in fields(change(tab, {"source": "Ghast"}))
    assert rolled(tab)["traveller"].items() >= {"source": "Ghast", "loss": "2/2d6"}.items()


def test_a_typed_loss_gives_way_to_a_situation_that_is_picked_later(tab):
    assert fields(change(tab, {"_loss": "2 / 2D4"}))["traveller.loss"] == "2/2d4"
    assert fields(change(tab, {"traveller.situation": "adrift"}))["_loss"] == ""
    assert "loss" not in rolled(change(tab, {}))["traveller"]


@pytest.mark.parametrize("game", ["traveller", "percentile", "breaking_point"])
def test_a_game_that_takes_losses_has_one_box_for_them_which_shows_a_chips(game):
    campaign = party(game)
    campaign.save_horror("Ghoul", {game: {"loss": "1/1d6"}})
    tab = Tab.holding(campaign).get("~/check")
    boxes = [one["name"] for tag, one in tab.page.tags if one.get("type") == "text"]
    assert [name for name in boxes if name.endswith("loss")] == ["_loss"]
    assert fields(change(tab, chip(tab, "Ghoul")))["_loss"] == "1/1d6"
    assert rolled(change(tab, {"_loss": "0/1d4"}))[game]["loss"] == "0/1d4"


@pytest.mark.parametrize("kind_first", [True, False])
def test_a_loss_and_a_games_other_fields_can_be_given_in_either_order(kind_first):
    tab = Tab.holding(party("breaking_point")).get("~/check")
    keys = [{"_loss": "1/1d8"[:length]} for length in range(1, 6)]  # 1/1 is automatic, on the way
    kind = [{"breaking_point.kind": "Violence"}]
    for changes in kind + keys if kind_first else keys + kind:
        change(tab, changes)
    assert fields(tab)["_loss"] == "1/1d8"
    assert rolled(tab)["breaking_point"] == {"source": "", "loss": "1/1d8", "kind": "Violence"}


def test_equal_halves_need_no_check_until_a_situation_is_picked_instead():
    tab = Tab.holding(party("breaking_point")).get("~/check")
    change(tab, {"_loss": "2/2"})
    assert (fields(tab)["_loss"], "2, automatic" in tab.text) == ("2/2", True)
    row = next(iter(tab.campaign.book("breaking_point").rows("situations")))
    change(tab, {"breaking_point.situation": row})
    assert rolled(tab)["breaking_point"] == {"source": "", "situation": row}


def test_modifiers_are_offered_only_in_a_game_that_has_some(tab):
    assert "Modifiers" in tab.text
    assert "Modifiers" not in Tab.holding(party("percentile")).get("~/check").text


def test_witnesses_are_remembered_and_those_away_are_unticked(tab):
    first, second, third, fourth = ids(tab.campaign)
    tab.submit("/check", chip(tab, "Ghoul") | {f"{first}._in": False, f"{third}._in": False})
    assert ticked(tab.reload().get("~/check")) == [second, fourth]
    tab.campaign.set_role(fourth, away=True)
    assert ticked(tab.get("~/check")) == [second]
    assert ticked(tab.get(f"~/check?who={first}")) == [first]


def test_after_a_check_by_everyone_a_newcomer_is_ticked_too(tab):
    tab.submit("/check", chip(tab, "Ghoul")).campaign.add("traveller", name="Vera", end=7)
    assert ticked(tab.get("~/check")) == ids(tab.campaign)


def test_npcs_are_grouped_after_the_players_characters(tab):
    tab.campaign.set_role(ids(tab.campaign)[0], npc=True)
    assert "NPCs Captain Ilse Marrow" in tab.get("~/check").text


def test_a_modifier_that_is_set_shows_on_its_chip_in_every_game(tab):
    assert "modified" not in change(Tab.holding(mixed()).get("~/check"), {"_loss": "1/1d6"}).text
    change(tab, chip(tab, "Ghoul") | {f"{ids(tab.campaign)[0]}.phobia": "10"})
    assert (tab.text.count("modified"), "Marrow modified" in tab.text) == (1, True)


@pytest.mark.parametrize("saved", [{"loss": "1/1d6"}, {"checks": {"traveller": {"loss": "1/1d6"}}}])
def test_a_one_off_change_leaves_a_saved_horrors_chip_as_it_is_saved(saved):
    campaign = party()
    save_horror(campaign, SavedHorror(id="imp", name="Imp", **saved))
    tab = Tab.holding(campaign).get("~/check?horror=imp")
    change(tab, {"traveller.loss": "2/2d10"}).submit("/check")
    change(tab.get("~/check"), {"_horror": "imp"})
    assert rolled(tab)["traveller"]["loss"] == "1/1d6"


def test_a_packs_horror_that_replaces_ours_is_played_with_the_packs_numbers(tab):
    theirs = party()
    save_horror(theirs, SavedHorror(id="theirs", name="Ghoul", loss="2/2d8"))
    take_pack(tab.campaign, make_pack(theirs.state, ("horrors",), notes=False), ["horror0"])
    change(tab.get("~/check"), chip(tab, "Ghoul"))
    assert rolled(tab)["traveller"]["loss"] == "2/2d8"


def test_cancel_keeps_the_form(tab):
    first, second, *_ = ids(tab.campaign)
    chosen = {f"{second}._in": "false", "secret": "true", f"{first}.phobia": "20", "dice": "check"}
    before = fields(change(change(tab, chip(tab, "Ghoul")), chosen | {"traveller.loss": "2/2d6"}))
    assert fields(tab.submit("/check").reload().submit("/cancel")) == before


def test_the_dice_are_remembered_unless_the_form_is_refused(tab):
    before = tab.campaign.prefs
    assert tab.submit("/check", {"dice": "check"}).refusal
    assert (tab.campaign.prefs, fields(tab)["dice"]) == (before, "check")
    assert tab.submit("/check", chip(tab, "Ghoul")).reload().campaign.prefs.dice == "check"


@pytest.fixture
def games():
    return Tab.holding(mixed()).get("~/check")


def test_a_typed_loss_is_converted_for_every_game_and_shown_with_its_odds(games):
    change(games, {"_loss": "1d10/1d100"})
    assert "Converted" in games.text
    assert {f"hold-{who}" for who in ids(games.campaign)} <= games.finish_job().keys()
    for game, given in rolled(games).items():
        wanted = games.campaign.convert("1d10/1d100", game)
        assert {field: given[field] for field in wanted} == {f: str(v) for f, v in wanted.items()}


def test_a_conversion_that_the_gm_changes_stays_until_another_loss_is_typed(games):
    change(change(games, {"_loss": "1d10/1d100"}), {"savage.severity": "mundane"})
    assert fields(change(games, {"source": "Ghoul"}))["savage.severity"] == "mundane"
    assert fields(change(games, {"_loss": "1d10/2d100"}))["savage.severity"] == "extreme"


def test_a_listed_situation_reaches_every_game_under_its_own_name(games):
    name = games.campaign.book("traveller").rows("situations")["adrift"].name
    entry = games.submit("/check", {"_horror": "traveller:adrift"}).campaign.history.last
    assert (entry.title, len(entry.parts)) == (name, len(GAMES))


def test_a_listed_situation_in_a_secret_check_does_not_become_a_secret(games):
    campaign = games.submit("/check", {"_horror": "traveller:adrift", "secret": True}).campaign
    assert (campaign.history.last.secret, campaign.state.secrets.names) == (True, ())


def test_a_bad_loss_is_refused_beside_its_field(games):
    games.submit("/check", {"_loss": "1/1d"})
    assert [a["name"] for _, a in games.page.tags if "aria-invalid" in a] == ["_loss"]


def test_a_recent_horror_keeps_its_numbers_for_those_who_sat_it_out(games):
    change(games, {"source": "Ghoul", "_loss": "0/1"})
    games.submit("/check", {"savage.severity": "extreme", "traveller.loss": "0/2"})
    savage = next(one.id for one in games.campaign.state.party if one.system == "savage")
    change(games.get("~/check"), {"_horror": "recent0", f"{savage}._in": "false"}).submit("/check")
    change(games.get("~/check"), {"_horror": "recent0", f"{savage}._in": "true"})
    given = rolled(games)
    assert (given["savage"]["severity"], given["traveller"]["loss"]) == ("extreme", "0/2")


@pytest.mark.parametrize(("other_chip", "played"), [(False, True), (True, False)])
def test_an_adventures_step_is_played_with_the_witnesses_chosen_then(tab, other_chip, played):
    campaign, first = tab.campaign, ids(tab.campaign)[0]
    step = AdventureStep(kind="horror", name="Rats", checks={"traveller": {"loss": "0/1"}})
    adventure = planning.add_step(campaign, planning.create(campaign, "The wreck"), step)
    tab.get(f"~/check?adventure={adventure.id}&step={adventure.steps[0].id}")
    change(tab, {f"{first}._in": "false", "dice": "all"}).submit("/check").submit("/cancel")
    tab.submit("/check", {"dice": "none"} | (chip(tab, "Ghoul") if other_chip else {}))
    assert [part.who for part in campaign.history.last.parts] == ids(campaign)[1:]
    assert (campaign.state.adventures[0].next is None) == played


def test_a_saved_horrors_chip_plays_its_step_in_the_adventure_that_is_in_play():
    campaign = party()
    campaign.save_scenario("Imp, 0/1d2\nWight, 1/1d6", "The crypt")
    wight = next(one.id for one in campaign.state.horrors if one.name == "Wight")
    tab = Tab.holding(campaign).get(f"~/check?horror={wight}").submit("/check")
    assert [step.played for step in tab.campaign.state.adventures[0].steps] == [False, True]


def test_a_draft_takes_a_saved_horrors_new_numbers_and_keeps_the_rest():
    campaign = party()
    campaign.save_horror("Ghoul", {"traveller": {"loss": "1/1"}})
    first, *_ = ids(campaign)
    tab = Tab.holding(campaign).get(
        "~/check", {"source": "", "_horror": campaign.state.horrors[0].id}
    )
    draft = {}
    for name, value in tab.page.forms[0]["fields"]:
        draft.setdefault(name, []).append(value)
    draft |= {f"{first}._in": False, "traveller.loss": "2/2"}
    assert ["traveller.loss", "2/2"] in tab.get("~/check", draft).page.forms[0]["fields"]
    tab.campaign.save_horror("Ghoul", {"traveller": {"loss": "3/3"}})
    parts = tab.get("~/check", draft).submit("/check").campaign.journal[-1].parts
    assert [part.before - part.after for part in parts] == [3, 3, 3]
