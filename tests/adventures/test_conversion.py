"""One loss in every game, held to the exact odds."""

import json
from fractions import Fraction
from functools import cache
from itertools import pairwise

import pytest

from support.games import printed_table, system, table_ids
from witsend import Campaign, Refused
from witsend.adventures.conversion import checks_for, loss_of, name_of
from witsend.adventures.models.horror import Horror
from witsend.dice import Dice
from witsend.engine.games import GAMES
from witsend.engine.house_tables import HouseTable

CONVERTED = [game for game in GAMES if "conversion" in table_ids(game)]
ORDINARY = {
    "palladium": [{"me": me} for me in (6, 10, 12, 15)],
    "savage": [{"spirit": die, "smarts": 6} for die in (4, 6, 8, 10, 12)],  # starting Humanity
}
PASSES = ["0", "1", "1d2", "1d3", "1d4", "3", "1d6", "1d8", "1d10"]
FAILURES = ["1", "1d2", "1d3", "1d4", "1d4+1", "1d6+1", "1d8", "1d10", "2d6", "1d10+2", "2d8"]
FAILURES += ["1d20", "2d10", "4d6", "3d10", "4d10", "6d10", "1d100", "10d10"]


def average(formula):
    dice = Dice.parse(formula)
    return Fraction(dice.least + dice.most, 2)


@pytest.mark.parametrize("game", CONVERTED)
def test_a_worse_loss_is_never_easier_to_hold_against_nor_cheaper(game):
    campaign = Campaign("Ordinary")
    for inputs in ORDINARY.get(game) or system(game).sample_party.values():
        campaign.add(game, **inputs)

    @cache
    def odds(who, given):
        found = campaign.odds(who, "check", **json.loads(given))
        return found.held, found.expected_loss

    losses = [(p, f) for p in PASSES for f in FAILURES if p != f]
    losses.sort(key=lambda halves: sum(map(average, halves)))
    checks = [json.dumps(campaign.convert("/".join(halves), game)) for halves in losses]
    assert len(set(checks)) == len(printed_table(game, "conversion").rows)
    for one in campaign.state.party:
        line = [odds(one.id, given) for given in checks]
        for (held, cost), (held_worse, cost_worse) in pairwise(line):
            assert held_worse <= held
            assert cost_worse >= cost
        assert line[-1][0] < line[0][0]
        assert line[-1][1] > line[0][1]


@pytest.mark.parametrize(
    ("game", "mildest", "worst"),
    [
        ("palladium", {"horror_factor": 5}, {"horror_factor": 18}),
        ("fuzion", {"difficulty": 5}, {"difficulty": 40}),
        ("savage", {"severity": "mundane", "modifier": 0}, {"severity": "extreme", "modifier": -4}),
        ("cortex", {"difficulty": "easy"}, {"difficulty": "impossible"}),
    ],
)
def test_the_ends_are_those_of_the_games_own_scale(game, mildest, worst):
    convert = Campaign("Ends").convert
    assert convert("0/1", game) == convert("0/1d2", game) == mildest
    assert convert("1d10/d%", game) == convert("100d10/100d1000", game) == worst
    assert printed_table(game, "conversion").stand_in


def test_traveller_takes_a_loss_as_written():
    assert Campaign("As written").convert(" 1 / 1D6 + 1", "traveller") == {"loss": "1/1d6+1"}


@pytest.mark.parametrize(
    ("loss", "game", "field"),
    [("1/", "savage", "loss"), (None, "fuzion", "loss"), ("1", "chess", "system")],
)
def test_bad_input_is_refused_by_its_field(loss, game, field):
    with pytest.raises(Refused) as refused:
        Campaign("Bad").convert(loss, game)
    assert list(refused.value.fields) == [field]


def test_a_house_table_changes_the_conversion():
    campaign, table = Campaign("House"), printed_table("cortex", "conversion")
    rows = tuple(row.but(value=13) if row.loss == "1/1d6" else row for row in table.rows)
    ours = HouseTable(system="cortex", table=table.but(rows=rows))
    campaign.set_house(campaign.state.house.revised(tables=[ours]), "Harder")
    assert campaign.convert("1/1d6", "cortex") == {"difficulty": 13}


def test_a_games_own_numbers_win_over_the_loss():
    horror = Horror(loss="0/1d2", checks={"fuzion": {"difficulty": 22}})
    assert checks_for(Campaign("Own"), horror, ["fuzion", "cortex"]) == {
        "fuzion": {"difficulty": 22},
        "cortex": {"difficulty": "easy"},
    }
    assert checks_for(Campaign("None"), Horror(name="Nothing"), GAMES) == {}


@pytest.mark.parametrize("game", [game for game in GAMES if "situations" in table_ids(game)])
def test_every_listed_situation_reaches_every_game_under_its_own_name(game):
    campaign = Campaign("Situations")
    for row in printed_table(game, "situations").rows:
        horror = Horror(checks={game: {"situation": row.id}})
        assert list(checks_for(campaign, horror, GAMES)) == list(GAMES)
        assert name_of(campaign, horror) == row.name
        assert row.loss in (None, loss_of(campaign, horror))


@pytest.mark.parametrize("game", ["fuzion", "savage", "cortex"])
def test_a_check_with_no_loss_of_its_own_converts_back_to_its_rows(game):
    campaign = Campaign("Back")
    for row in printed_table(game, "conversion").rows:
        assert (
            loss_of(campaign, Horror(checks={game: campaign.convert(row.loss, game)})) == row.loss
        )
