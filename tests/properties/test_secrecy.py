"""However play goes on after a secret check, its source's name reaches no player."""

import re
from contextlib import suppress
from random import Random

import pytest

from support.campaigns import DREADFUL
from support.random_play import RandomGM
from support.web import Tab
from witsend import Refused
from witsend.engine.games import GAMES
from witsend.players.recaps import journal_csv, shared
from witsend.sharing.files import write_handoff
from witsend.sharing.handoff import send

SECRET = "Nyarlath"


def after_a_secret(game, seed, *, typing):
    """No corrections by hand, by which a GM may tell a secret. With `typing`, any other action."""
    gm = RandomGM(game, Random(seed))
    gm.campaign.act(gm.who, "check", source=SECRET, secret=True, **DREADFUL[game][0])
    for _ in range(seed):
        name = gm.random.choice(list(gm.rules.actions))
        moves = [gm.horror(), gm.offer(), gm.time()]
        moves += [gm.act(name, gm.fill(gm.rules.actions[name]))] * 3 * typing
        with suppress(Refused):
            gm.random.choice(moves)()
    return gm


@pytest.mark.parametrize("game", GAMES)
def test_the_name_is_in_no_export_hand_off_or_player_screen(game):
    for seed in range(25):
        gm = after_a_secret(game, seed, typing=True)
        assert SECRET in journal_csv(gm.campaign.history)
        assert SECRET not in journal_csv(shared(gm.campaign.history))
        assert SECRET not in write_handoff(send(gm.campaign, gm.who))
        assert SECRET not in Tab.holding(gm.campaign).post("~/player").html


@pytest.mark.parametrize("game", GAMES)
def test_with_the_numbers_hidden_the_rules_own_words_show_no_digit(game):
    for seed in range(25):
        tab = Tab.holding(after_a_secret(game, seed, typing=False).campaign)
        assert not re.search(r"\d", tab.post("~/player", {"hide_numbers": True}).text)
