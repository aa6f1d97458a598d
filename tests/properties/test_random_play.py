"""Whatever a GM tries, in any system, the campaign stays sound."""

from contextlib import suppress
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, note
from hypothesis import strategies as st

from support.examples import examples
from support.games import SOME_GAMES, system
from support.random_play import RandomGM
from support.web import Tab
from witsend import Campaign, Refused
from witsend.campaign.state import State
from witsend.dice import throw
from witsend.engine.clock import DAY, HOUR, MINUTE, MONTH
from witsend.engine.contract import system_of
from witsend.engine.corrections import CORRECTIONS
from witsend.engine.narrator import Narrator
from witsend.engine.running import pass_time

pytestmark = pytest.mark.parametrize("game", SOME_GAMES)
quick = examples(30)
seeds = st.integers(0, 2**32)


class Fickle(Narrator):
    """Decides at random and rolls many 1s, to reach the rules that defaults and luck do not."""

    def _given(self, question):
        assert question.name in system_of(self.book).questions
        if question.kind == "decision":
            return self._random("fickle").choice(list(question.choices))
        if question.kind == "roll" and self._random("fickle").random() < 0.25:
            return len(question.dice.sides)
        return None


def fickle():
    return patch("witsend.campaign.events.playing.Narrator", Fickle)


def assert_in_range(campaign):
    assert State.model_validate_json(campaign.state.model_dump_json()) == campaign.state
    for character in campaign.state.characters:
        mind, book = character.mind, campaign.book(character.system)
        meters = system_of(book).meters(mind, book)
        assert all(meter.bottom <= meter.value <= meter.top for meter in meters)
        assert system_of(book).mood_step(mind, book) in range(5)
        assert set(campaign.sheet(character.id)["conditions"]) <= set(book.rows("conditions"))


@quick
@given(seed=seeds)
def test_a_move_is_refused_whole_or_leaves_numbers_in_range_and_undoes_exactly(game, seed):
    gm = RandomGM(game, Random(seed))
    campaign = gm.campaign
    for _ in range(40):
        move, before, entries = gm.move(), campaign.state.model_dump_json(), len(campaign.history)
        note(move)
        try:
            with fickle():
                move()
        except Refused:
            assert (campaign.state.model_dump_json(), len(campaign.history)) == (before, entries)
            continue
        assert_in_range(campaign)
        after = campaign.state
        if len(campaign.history) == entries:  # a correction that changed nothing
            assert after.model_dump_json() == before
            continue
        campaign.undo()
        assert campaign.state.model_dump_json() == before
        campaign.redo()
        assert campaign.state == after
    assert Campaign.load(campaign.export()).export() == campaign.export()


@examples(8)
@given(seed=seeds)
def test_whatever_comes_of_it_can_be_drawn(game, seed):
    gm = RandomGM(game, Random(seed))
    with fickle():
        gm.play(60)
    tab = Tab.holding(gm.campaign)
    sheet = tab.get(f"~/character/{gm.who}")
    forms = [link[1:] for link in sheet.page.links if "/do/" in link or link.endswith("/edit")]
    for address in (tab.base, f"{tab.base}/check", *forms):
        assert tab.get(address).url == address
        assert tab.page.forms


class SameRolls(Narrator):
    """The nth roll of a name is the same, however the time is cut up."""

    def __init__(self, book, streams, now):
        super().__init__(book, "", now=now)
        self.streams = streams

    def _given(self, question):
        assert question.name in system_of(self.book).questions
        stream = self.streams.setdefault(question.name, Random(question.name))
        return str(throw(question.dice, stream)) if question.dice else None


def after_steps(gm, steps):
    mind, streams, now = gm.mind.draft(), {}, gm.campaign.state.clock
    for seconds in steps:
        pass_time(mind, seconds, SameRolls(gm.book, streams, now))
        now += seconds
    return mind


lengths = st.builds(int.__mul__, st.integers(1, 9), st.sampled_from([15, MINUTE, HOUR, DAY, MONTH]))


@quick
@given(seed=seeds, steps=st.lists(lengths, min_size=2, max_size=6))
def test_the_clock_gives_the_same_result_in_one_step_as_in_many(game, seed, steps):
    gm = RandomGM(game, Random(seed))
    for _ in range(5):
        with fickle():
            gm.play(10)
        assert after_steps(gm, steps) == after_steps(gm, [sum(steps)])


def test_random_play_gets_every_action_through(game):
    waiting = {*system(game).actions, *CORRECTIONS}
    waiting -= set() if system(game).habit_unit else {"habituate", "renew"}
    for seed in range(200):
        gm = RandomGM(game, Random(seed))
        for _ in range(40 if waiting else 0):
            # A roll that is due may lapse within a round, so chance alone seldom reaches it.
            due = [one for one in gm.rules.offers(gm.mind, gm.book) if one.due]
            due = [one for one in due if one.action in waiting]
            move = gm.act(due[0].action, due[0].given) if due else gm.move()
            with fickle(), suppress(Refused):
                move()
                waiting -= set(getattr(move, "args", ())[1:2])
    assert waiting == set()
