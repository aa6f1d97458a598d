"""Random games play consistently, and no text makes the reader crash."""

import re
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from support.agreement import assert_play_agrees_with_odds
from support.games import TEXTS
from support.random_games import GameWriter
from support.text_games import Playing
from witsend import Campaign, Refused
from witsend.engine.clock import DAY, HOUR, MINUTE
from witsend.engine.contract import system_of
from witsend.engine.narrator import Narrator
from witsend.engine.play import all_alike
from witsend.engine.reference import reference
from witsend.engine.running import pass_time, perform, read_check, read_sheet
from witsend.odds.paths import Walker
from witsend.rules_text.mistakes import Unreadable

HORROR = {"loss": "0/1d3", "kind": "Dark"}


def random_game(seed):
    return Playing(GameWriter(Random(seed)).game())


@pytest.mark.parametrize("seed", range(4))
def test_exact_odds_agree_with_play(seed):
    sam = random_game(seed)
    sam.act("check", **HORROR)
    assert not sam.odds(**HORROR).estimated
    assert_play_agrees_with_odds(sam, "check", HORROR, {}, ["sanity", "fear", "will"])


class EveryTotal(Walker):
    """Takes no total to stand for another, except in a length of time."""

    def roll(self, name, dice, label, alike=None):
        return super().roll(name, dice, label, alike if alike is all_alike else None)


def test_totals_are_merged_only_where_they_lead_to_the_same_sheet():
    for seed in range(30):
        sam = random_game(seed)
        if len(sam.odds(**HORROR)._endings) > 60:  # too slow to walk in full
            continue
        book = sam.campaign.book(sam.game)
        check, found = read_check(book, HORROR), []
        for play in (Walker(book, {}), EveryTotal(book, {})):

            def ending(sam=sam, check=check, play=play):
                perform(check, mind := sam.mind.draft(), play)
                return str([read_sheet(mind, play.book), play.held])

            found.append(chances := Counter())
            for end, weight, total in play.walk(ending):
                chances[end] += Fraction(weight, total)
        assert found[0] == found[1], seed


def test_time_in_one_step_equals_time_in_many():
    for seed in range(60):
        sam, random = random_game(seed), Random(seed)
        sam.campaign.advance(minutes=random.randint(1, 3_000))
        sam.act("check", **HORROR)
        steps = [random.randint(1, 5) * random.choice([MINUTE, HOUR, DAY]) for _ in range(6)]
        minds = []
        for spans in (steps, [sum(steps)]):
            play = Narrator(sam.campaign.book(sam.game), "dice", now=sam.campaign.state.clock)
            minds.append(sam.mind.draft())
            for seconds in spans:
                pass_time(minds[-1], seconds, play)
        assert minds[0] == minds[1], seed


ODDITIES = [
    *'()",:#=-+*/\t\n',
    *("\n  ", "```", "\x00", "\ud83d", "²", "٣", "ß", "İ", "_", "'", "{0}", "山", "\u2028", "."),
    *("0", "00", "-1", "1d0", "0d6", "d66", "100d1000", "d%", "99999999999999999", "1000000"),
    *("not", "has", "to", "for", "passed", "the change", "most(", "count of", "otherwise:", "is"),
]


def mutated(text, random):
    pieces = re.findall(r"\w+|\n *|.", text)
    for _ in range(random.choice([1, 1, 1, 2, 8])):
        place = random.randrange(len(pieces))
        other = random.choice(random.choice([ODDITIES, pieces]))
        same_sort = [one for one in pieces if one[0].isdigit() == pieces[place][0].isdigit()]
        instead = [[], [other], [other, " ", pieces[place]], [random.choice(same_sort)]]
        pieces[place : place + 1] = random.choice(instead)
    lines = "".join(pieces).split("\n")
    if random.random() < 0.3:
        lines.insert(random.randrange(len(lines)), lines.pop(random.randrange(len(lines))))
    return "\n".join(lines)


def play_whatever_reads(text):
    """Return whether the text reads. Anything but a refusal is a fault."""
    campaign = Campaign("Fuzz", seed=1)
    try:
        game = campaign.add_game(text)
    except Unreadable as refused:
        assert all(1 <= one.line <= text.count("\n") + 1 for one in refused.mistakes)  # noqa: PT017
        return False
    book = campaign.book(game)
    rules = system_of(book)
    assert reference(book).rules
    with suppress(Refused):
        who = campaign.add(game, **next(iter(rules.sample_party.values())))
        for given in (*rules.sample_horrors.values(), campaign.convert("1d4/2d10", game)):
            campaign.act(who, "check", **given)
        campaign.advance(days=2)
        campaign.end_scene()
        campaign.view(who)
    assert Campaign.load(campaign.export()).state == campaign.state
    return True


def test_a_damaged_text_is_refused_or_plays():
    random = Random(0)
    texts = [*TEXTS.values(), *(GameWriter(random).game() for _ in range(3))]
    # Most of a starter is prose, which any change leaves readable.
    texts = [re.sub(r'(?m)(?<=[a-z]: )[A-Z].{30,}\.$|(?<=").{20,}(?=")', "X", one) for one in texts]
    read = Counter(play_whatever_reads(mutated(random.choice(texts), random)) for _ in range(150))
    assert min(read[True], read[False]) > 15
