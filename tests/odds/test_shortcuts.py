"""Each shortcut that odds and forecasts take gives what the plain way gives."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from math import sqrt
from random import Random

import pytest

from support.games import SOME_GAMES, system
from support.playing import Solo
from support.random_play import RandomGM
from witsend import Refused
from witsend.adventures import forecasting, playing
from witsend.adventures.models.adventure import AdventureStep
from witsend.base.typed import folded
from witsend.campaign.events.playing import run_rules
from witsend.dice import D6, D20, Dice
from witsend.engine.clock import DAY, HOUR, LONGEST_SPAN, MINUTE, MONTH
from witsend.engine.contract import system_of
from witsend.engine.play import all_alike, itself
from witsend.engine.running import perform, read_action
from witsend.odds.exact import OddsCalculation
from witsend.odds.groups import GroupSampler
from witsend.odds.sampling import Sampler

WEAPON = {"difficulty": "hard", "extra_stress": "d6", "extra_trauma": "d4-2"}
SCENE, SESSION = AdventureStep(kind="scene"), AdventureStep(kind="session")


def horrors(game):
    return [
        AdventureStep(kind="horror", name=name, checks={game: given})
        for name, given in system(game).sample_horrors.items()
    ]


def rest(seconds):
    return AdventureStep(kind="rest", seconds=seconds)


def figures(odds):
    return odds.held, odds.losses, odds.risks, odds.assumed


@pytest.mark.parametrize("split", ["even", "stress", "trauma"])
@pytest.mark.parametrize("edits", [{}, {"stress": 7}, {"stress": 990}, {"trauma": 997}])
def test_summed_damage_gives_the_odds_of_every_pair_of_dice(edits, split):
    sam = Solo("cortex", willpower=6, intelligence=8)
    sam.act("edit", **{"stress": 1, **edits})
    book = sam.campaign.book("cortex")
    split = next(row for row in book.rows("splits") if split in row)
    check = read_action(book, "check", WEAPON | {"split": split, "damage": -2})
    quick, plain = (
        OddsCalculation(check, sam.mind, book, summary=s).finish() for s in (True, False)
    )
    assert figures(quick) == figures(plain)
    assert all(quick.chance(kind) == plain.chance(kind) for kind in book.rows("conditions"))
    assert all(quick.of(name) == plain.of(name) for name in ("stress", "trauma", "remaining"))


def test_each_track_keeps_its_own_odds_where_the_damage_is_summed():
    sam = Solo("cortex", willpower=2, intelligence=12)
    given = {"difficulty": 5, "damage": -9, "extra_stress": "d4", "extra_trauma": "d2"}
    odds = sam.campaign.odds(sam.id, "check", **given)  # 2d2 always fails, for no Basic damage
    assert odds.of("stress") == dict.fromkeys((1, 2, 3, 4), Fraction(1, 4))
    assert odds.of("trauma") == dict.fromkeys((1, 2), Fraction(1, 2))


def near(seen, plays, chance):
    return abs(seen - plays * chance) <= 4 * sqrt(plays * chance * (1 - chance)) + 1


def grouped(rule, plays):
    """How many plays gave each result, and in how many runs."""
    play, seen, runs = (
        GroupSampler(Solo("traveller", end=7).campaign.book("traveller"), Random(1)),
        Counter(),
        0,
    )
    for _ in play.runs(plays):
        result = rule(play)
        seen[result] += play.plays
        runs += 1
    assert seen.total() == plays
    return seen, runs


def test_plays_share_a_run_until_their_dice_differ():
    def rule(play):
        passed = play.roll("check", D20, "", lambda roll: roll <= 5) <= 5
        return 0 if passed else play.roll("loss", Dice((2, 2), 1), "", all_alike)

    seen, runs = grouped(rule, 8_000)
    assert runs == 4
    assert all(near(seen[n], 8_000, p / 16) for n, p in {0: 4, 3: 3, 4: 6, 5: 3}.items())


@pytest.mark.parametrize("chained", [False, True])
def test_a_rule_with_very_many_rolls_is_still_played_fairly(chained):
    def sixes(play):
        return sum(play.roll("hour", D6, "", lambda roll: roll == 6) == 6 for _ in range(12))

    seen, _ = grouped(lambda play: play.chain(sixes, later=itself if chained else None), 3_000)
    assert near(seen[0], 3_000, (5 / 6) ** 12)
    assert near(seen[1], 3_000, 12 / 6 * (5 / 6) ** 11)


class NamedDice(Sampler):
    """Each name has its own dice, so that leaving out one roll changes no other."""

    def __init__(self, book, seed, now):
        super().__init__(book, Random())
        self.now, self.seed, self.dice = now, seed, {}

    def turn_to(self, name):
        self._source = self.dice.get(name) or self.dice.setdefault(name, Random(self.seed + name))
        self._random = self._source.random

    def roll(self, name, dice, label, alike=None):
        self.turn_to(name)
        return self.total(dice)

    def pick(self, name, table, modifier=0, alike=None):
        self.turn_to(name)
        return self.row(table, modifier)


def plain_play(campaign, who, prepared, plays, simplify=False):
    """One play, a whole step at a time: each step's meters, loss and scars."""
    one = campaign.state.character(who)
    book, before, now, course = campaign.book(one.system), one.mind, campaign.state.clock, []
    rules = system_of(book)
    for index, (event, actions) in enumerate(prepared):
        mind, play = before.draft(), plays(book, index, now)
        if event.kind == "session":
            rules.autopilot(mind, play)
        run_rules(event, actions.get(who), mind, play)
        lost = rules.loss(before, mind, book) if event.kind == "act" else 0
        levels = [meter.value for meter in rules.meters(mind, book)]
        course.append((levels, lost, set(rules.scars(before, mind, book))))
        if simplify:
            later = [a[who].cause(book) for _, a in prepared[index + 1 :] if who in a]
            rules.simplify(mind, set(map(folded, later)), book)
        before, now = mind, play.now
    return course


@pytest.mark.parametrize("game", SOME_GAMES)
@pytest.mark.parametrize("seed", range(12))
def test_a_simplified_mind_fares_the_same_on_the_same_dice(game, seed):
    gm = RandomGM(game, random := Random(seed))
    gm.play(random.choice([0, 15, 40]))
    rests = [rest(seconds) for seconds in (MINUTE, HOUR, 3 * DAY, 7 * MONTH)]
    prepared = []
    for step in random.choices([*horrors(game) * 4, *rests, SCENE, SESSION], k=20):
        with suppress(Refused):  # its row is switched off
            prepared.append(playing.prepare(gm.campaign, step))
    for play in range(6):

        def dice(book, index, now, play=play):
            return NamedDice(book, f"{play} {index} ", now)

        assert plain_play(gm.campaign, gm.who, prepared, dice, simplify=True) == plain_play(
            gm.campaign, gm.who, prepared, dice
        )


@pytest.mark.parametrize("game", SOME_GAMES)
def test_a_forecast_agrees_with_plays_made_one_by_one(game):
    sam, plays = Solo(game, **[*system(game).sample_party.values()][-1]), 600
    first, *_, last = horrors(game)
    steps = [first, last, first, rest(3 * HOUR), last, SESSION, rest(12 * DAY), first]
    prepared, random = [playing.prepare(sam.campaign, step) for step in steps], Random(3)
    courses = [
        plain_play(sam.campaign, sam.id, prepared, lambda book, *_: Sampler(book, random))
        for _ in range(plays)
    ]
    found = forecasting.forecasts(sam.campaign, steps)[sam.id]
    found.play(10 * plays)

    for step, likely in enumerate(found.ranges()):
        levels, losses, scars = zip(*(course[step] for course in courses), strict=True)
        mean = sum(losses) / plays
        spread = sqrt(sum((lost - mean) ** 2 for lost in losses)) / plays
        assert abs(found.mean_loss(step) - mean) <= 4.5 * spread + 0.01
        assert near(sum(map(bool, scars)), plays, found.scarred(step))
        ranked = sorted(first for first, *_ in levels)
        for level, share in zip(likely, (0.1, 0.5, 0.9), strict=True):
            assert (
                ranked[int(plays * (share - 0.07))] <= level <= ranked[int(plays * (share + 0.07))]
            )
    taken = Counter(name for course in courses for name in set().union(*(c[2] for c in course)))
    assert all(near(taken[name], plays, chance) for name, (chance, _) in found.scars().items())
    assert taken.keys() <= found.scars().keys()


class Swapping(Sampler):
    """Answers each roll with a result that the rule calls alike to the one thrown."""

    def roll(self, name, dice, label, alike=None):
        shown = self.total(dice)
        if alike in (None, all_alike):
            return shown
        same = [n + dice.plus for n in dice.totals if not (dice.acing and n == dice.most)]
        same = [n for n in same if alike(n) == alike(shown)]
        return Random(self.throws).choice([shown, *same])


@pytest.mark.parametrize("game", SOME_GAMES)
@pytest.mark.parametrize("seed", range(6))
def test_rolls_that_are_alike_leave_the_very_same_mind(game, seed):
    gm = RandomGM(game, Random(seed))
    for turn in range(40):
        for given in system(game).sample_horrors.values():
            minds = gm.mind.draft(), gm.mind.draft()
            with suppress(Refused):
                for mind, player in zip(minds, (Sampler, Swapping), strict=True):
                    check = read_action(gm.book, "check", {**given, "source": "Ghoul"})
                    perform(check, mind, player(gm.book, Random(turn)))
                assert minds[0] == minds[1]
        gm.play(turn % 4 == 0)


def test_a_century_passes_in_stretches_with_a_pause_after_each():
    sam = Solo("traveller", end=10, max_sanity=999)
    sam.act("edit", sanity=99)
    step = AdventureStep(kind="rest", seconds=700 * MONTH + DAY, own={sam.id: {"kind": "rest"}})
    found = forecasting.forecasts(sam.campaign, [step, rest(LONGEST_SPAN)])[sam.id]
    assert Counter(found.playing(2_000)) == {0: 6, 1: 10}  # by step, a pause each ten years
    assert [likely.middle for likely in found.ranges()] == [99 + 700, 999]
