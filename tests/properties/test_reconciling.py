"""Two copies are played and prepared at random, then reconciled either way."""

from random import Random

import pytest

from support.games import SOME_GAMES
from support.secret_play import SecretiveGM
from support.web import Tab
from witsend import Campaign


@pytest.mark.parametrize("stands", ["here", "there"])
@pytest.mark.parametrize("game", SOME_GAMES)
def test_one_sides_play_stands_and_no_secret_or_veil_of_either_is_lost(game, stands):
    gm = SecretiveGM(game, 1, "Zorgoth")
    gm.seen = []
    gm.play(10)
    start, sides = gm.campaign.export(), {}
    for side in ("here", "there"):
        gm.campaign, gm.random = Campaign.load(start, seed=len(side)), Random(side + game)
        gm.play(25)
        gm.campaign.cancel()
        sides[side] = gm.campaign

    tab = Tab.holding(Campaign.load(sides["here"].export())).get("/backup/import")
    tab.submit("/import", {"text": sides["there"].export()}).get(tab.url, {"0.stands": stands})
    assert tab.submit("/preview").refusal == ""
    joined, standing = tab.reload().campaign, sides[stands]
    assert joined.journal[: len(standing.journal)] == standing.journal
    for side in sides.values():
        assert joined.compare(side) == "ahead"
        assert all(map(joined.state.secrets.covers, side.state.secrets.names))
        assert set(side.state.house.rows_off) <= set(joined.state.house.rows_off)
    while len(joined.history) > len(standing.history):
        joined.undo()
    assert joined.state == standing.state
