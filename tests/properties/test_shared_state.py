"""A tap skips whatever two states share, and gives what going through all of them would."""

import json
from contextlib import suppress
from random import Random

import pytest

from support.playing import Solo
from support.random_play import RandomGM
from witsend import Refused
from witsend.base.stretches import differing_stretches
from witsend.campaign.journal.changes import Change, applied, apply_to_json, changes_between
from witsend.campaign.secrets.concealing import with_secrets_applied
from witsend.campaign.state import State
from witsend.engine.games import GAMES


@pytest.mark.parametrize("seed", range(5))
def test_the_stretches_turn_one_tuple_into_the_other(seed):
    random, things = Random(seed), [object() for _ in range(9)]
    for _ in range(200):
        old, new = (random.choices(things, k=random.randrange(8)) for _ in range(2))
        made = list(old)
        for went, came in reversed(differing_stretches(old, new)):
            made[went] = new[came]
        assert made == new


def test_an_item_that_moves_to_the_end_disturbs_no_other():
    a, b, c, d, new = (object() for _ in range(5))
    assert differing_stretches((a, b, c, d), (a, c, d, new)) == [
        (slice(1, 2), slice(1, 1)),
        (slice(4, 4), slice(3, 4)),
    ]


def as_json(state):
    return state.model_dump(mode="json")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_changes_and_secrets_agree_with_the_whole_state(game, seed):
    gm = RandomGM(game, Random(seed))
    for _ in range(50):
        before = gm.campaign.state
        with suppress(Refused):
            gm.move()()
        after = gm.campaign.state
        assert with_secrets_applied(after) == after

        stored = json.loads(json.dumps(changes_between(before, after)))
        changes = tuple(Change(*change) for change in stored)
        back = tuple(change.reversed() for change in changes[::-1])
        assert applied(before, changes) == after
        assert applied(after, back) == before
        apply_to_json(whole := as_json(before), changes)
        assert whole == as_json(after)
        assert changes_between(after, State.parse(as_json(after))) == ()


def test_a_change_is_no_larger_for_a_long_history():
    sam = Solo("traveller", end=10, max_sanity=999)
    sizes = []
    for horrors in (3, 60):
        for n in range(horrors):
            sam.act("check", loss="1/1", source=f"Horror {n}")
        sam.campaign.end_scene()
        before = sam.campaign.state
        sam.act("check", loss="1/1", source="Horror 0", rolls={"check": 100})
        sizes.append(len(changes_between(before, sam.campaign.state)))
    assert sizes[0] == sizes[1]


def test_undo_keeps_what_it_does_not_change():
    sam = Solo("traveller", end=10)
    sam.act("check", loss="9/9", source="Ghoul")
    first = sam.mind.conditions[0]
    sam.act("check", loss="9/9", source="Ghast")
    sam.campaign.undo()
    assert sam.mind.conditions[0] is first
