"""In every game, the target that a roll states is what its dice must show."""

import re
from contextlib import suppress
from random import Random

import pytest

from support.games import SOME_GAMES
from support.random_play import RandomGM
from witsend import Refused
from witsend.engine.narrator import Narrator, Unanswered
from witsend.engine.running import perform, read_action


def first_prompts(action, mind, book, script):
    play = Narrator(book, "seed")
    play.script, play.asks = script, lambda prompt: prompt.kind == "roll"
    try:
        perform(action, mind.draft(), play)
    except Unanswered as pause:
        return pause.prompts
    return ()


def plays(action, mind, book, script):
    play = Narrator(book, "seed")
    play.script = script
    perform(action, mind.draft(), play)
    return play


def showing(prompts, number):
    """The first die shows this, and a wild die its worst. An ace goes on to a 1."""
    first, *others = prompts
    aced = first.dice.acing and number % first.dice.sides[0] == 0
    return {first.name: [number + aced]} | {other.name: [1] for other in others}


@pytest.mark.parametrize("game", SOME_GAMES)
def test_the_stated_target_passes_and_one_worse_fails(game):
    tried = 0
    for seed in range(60):
        gm = RandomGM(game, random := Random(seed))
        gm.play(seed % 4)
        given = dict(random.choice(list(gm.rules.sample_horrors.values())))
        if "bonus" in gm.rules.actions["check"].model_fields:
            given["bonus"] = random.randint(-4, 4)
        with suppress(Refused):
            action = read_action(gm.book, "check", given)
            prompts = first_prompts(action, gm.mind, gm.book, {})
            stated = prompts and re.fullmatch(r"(\d+) or (more|less)", prompts[0].needs)
            if not stated:
                continue
            number, dice = int(stated[1]), prompts[0].dice
            worse = number - 1 if stated[2] == "more" else number + 1
            if worse == prompts[0].target.undecided or (dice.acing and worse % dice.most == 0):
                continue
            for shown, passes in ((number, True), (worse, False)):
                script = showing(prompts, shown)
                play = plays(action, gm.mind, gm.book, script)
                rolled = next(roll for step in play.steps for roll in step.rolls)
                assert (rolled.needs, rolled.passed) == (prompts[0].needs, passes)
                assert (
                    play.headline == "Stands firm" if "horror" in script else play.held
                ) == passes
            tried += 1
    assert tried >= 15
