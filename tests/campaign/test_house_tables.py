"""Setting, resetting, veiling and rolling a campaign's tables."""

import pytest

from support.games import printed_table, table_ids
from witsend import Campaign, Refused
from witsend.campaign.house import (
    OWN,
    add_table,
    remove_table,
    reset_table,
    roll_table,
    set_table,
    veil_rows,
    veil_themes,
)
from witsend.engine.games import GAMES
from witsend.engine.house import House
from witsend.engine.tables import Row
from witsend.table_files.reading import find_table
from witsend.table_files.wording import effect_names

SITUATIONS = ("traveller", "situations")
BACKLASH = ("palladium", "backlash")


@pytest.fixture
def game():
    return Campaign("Tuesday", seed=7)


def edit(game, where, **changes):
    table = game.state.house.table(*where)
    rows = tuple(row.but(**changes.get(row.id, {})) for row in table.rows)
    return set_table(game, where[0], table.but(rows=rows))


def own(game, text="1-3 Crows\n4-5 Fog: it is cold\n6 Bells"):
    return add_table(game, find_table(text).table)


def rolled(game, *where, **how):
    return roll_table(game, *where, **how).parts[0].name


def meet(game, situation="repulsive_alien"):
    who = game.add("traveller", name="Eddie", psi=11, end=8, primary="psi")
    game.act(who, "check", situation=situation, rolls={"check": 99, "loss": 3})
    return who


def test_a_check_follows_an_edit_and_the_journal_does_not(game):
    meet(game)
    journal = game.journal
    edit(game, SITUATIONS, repulsive_alien={"loss": "0/1d3+10", "name": "A slimy envoy"})
    assert game.journal[:-1] == journal
    assert game.sheet(meet(game))["sanity"] == 77 - 13
    assert Campaign.load(game.export()).state == game.state


def test_habituation_and_causes_follow_a_rewording_a_swap_and_a_reset(game):
    def mind():
        return game.state.character(who).mind

    who, before = meet(game), printed_table(*SITUATIONS).rows
    edit(game, SITUATIONS, **{before[0].id: {"name": before[1].name}, before[1].id: {"name": "X"}})
    assert [(habit.source, habit.count) for habit in mind().habits] == [(before[1].name, 1)]
    assert {mark.cause for mark in mind().marks()} == {before[1].name}
    reset_table(game, *SITUATIONS)
    assert [habit.source for habit in mind().habits] == [before[0].name]
    assert game.state.house.tables == ()


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"high": 16}, "gap at 17"), ({"duration": "ages"}, "Blackout"), ({"effect": "x"}, "effect")],
)
def test_a_table_that_the_rules_cannot_run_on_changes_nothing(game, change, cause):
    with pytest.raises(Refused, match=cause):
        edit(game, BACKLASH, faint=change)
    assert (game.journal, game.state.house.tables) == ([], ())


@pytest.mark.parametrize("dice", ["5", "100d1000"])
def test_a_table_needs_dice_that_can_be_rolled(game, dice):
    with pytest.raises(Refused, match="at most 1,000"):
        add_table(game, find_table("1+ Fog").table.but(dice=dice))


@pytest.mark.parametrize(
    ("where", "inputs", "check"),
    [
        (BACKLASH, {"me": 12}, {"loss": "1", "rolls": {"check": 20}}),
        (("palladium", "temporary"), {"me": 12}, {"loss": "9", "rolls": {"check": 20}}),
        (("savage", "fright"), {"spirit": 6, "smarts": 6}, {"rolls": {"fear": 2, "fear_wild": 2}}),
    ],
)
def test_the_rules_run_on_a_bare_row_with_any_effect(game, where, inputs, check):
    for effect in effect_names(House(), *where):
        row = Row(id="only", name="My own", low=1, effect=effect)
        set_table(game, where[0], printed_table(*where).but(rows=(row,)))
        assert "My own" in game.act(game.add(where[0], **inputs), "check", **check).words()


def test_an_untouched_table_has_nothing_to_reset(game):
    with pytest.raises(Refused, match="no changes"):
        reset_table(game, *BACKLASH)


def test_a_free_standing_table_is_added_deleted_and_brought_back(game):
    table = own(game)
    veil_rows(game, OWN, table, ["r1"])
    remove_table(game, table)
    assert (game.state.house.own(), game.state.house.rows_off) == ([], ())
    game.undo()
    assert rolled(game, OWN, table, roll=6) == "Bells"


def test_a_roll_is_told_in_the_journal_and_can_be_undone(game):
    entry = roll_table(game, *BACKLASH, "07", secret=True)
    assert (game.journal, entry.secret) == ([entry], True)
    assert all(words in entry.words() for words in ("Blackout", "gives 7", "Lasts: 1d4 rounds"))
    assert game.undo() == entry


def test_a_modifier_reaches_rows_past_the_die(game):
    assert rolled(game, "savage", "fright", roll=19, modifier="+2") == "Heart attack"


@pytest.mark.parametrize("system", GAMES)
def test_every_table_can_be_rolled_and_names_its_effects(game, system):
    for table in (printed_table(system, table_id) for table_id in table_ids(system)):
        assert rolled(game, system, table.id) in {row.name for row in table.rows}
        effects = set() if table.fixed else {row.effect for row in table.rows} - {""}
        assert set(effect_names(House(), system, table.id)) == effects


def test_a_switched_off_row_is_never_rolled(game):
    table = own(game)
    veil_rows(game, OWN, table, ["r1"])
    assert {rolled(game, OWN, table) for _ in range(40)} == {"Fog", "Bells"}
    for roll, cause in ((2, "Roll again"), (7, "1 to 6")):
        with pytest.raises(Refused, match=cause) as refused:
            roll_table(game, OWN, table, roll)
        assert list(refused.value.fields) == ["roll"]


def test_a_veil_outlasts_the_row_being_removed_and_reset(game):
    veil_rows(game, *SITUATIONS, ["repulsive_alien"])
    table = printed_table(*SITUATIONS)
    set_table(game, "traveller", table.but(rows=table.rows[1:]))
    veil_rows(game, *SITUATIONS, [table.rows[1].id])
    reset_table(game, *SITUATIONS)
    assert len(game.book("traveller").rows("situations")) == len(table.rows) - 2


def test_a_table_cannot_be_left_empty(game):
    table = own(game, "Name,Themes\nThe rack,Torture\nFog,")
    veil_rows(game, OWN, table, ["r2"])
    for veil in (
        lambda: veil_themes(game, ["torture"]),
        lambda: veil_rows(game, OWN, table, ["r1", "r2"]),
    ):
        with pytest.raises(Refused, match="no rows"):
            veil()


@pytest.mark.parametrize(
    ("table", "cause"), [("numbers", "every row"), ("situations", "no row “nope”")]
)
def test_only_a_loose_row_can_be_switched_off(game, table, cause):
    with pytest.raises(Refused, match=cause):
        veil_rows(game, "traveller", table, ["nope"])
