"""The game that the docs build reads after each step, and plays as they say."""

import re
from fractions import Fraction
from itertools import accumulate
from pathlib import Path

from support.text_games import Playing

PAGE = (Path(__file__).parents[2] / "docs/own-rules.md").read_text(encoding="utf-8")
TUTORIAL = PAGE.partition("## Reference")[0]
STAGES = list(accumulate(re.findall(r"```text\n(.*?)```", TUTORIAL, re.DOTALL)))


def test_each_stage_is_a_game_with_the_odds_that_the_page_gives():
    assert [Playing(text).odds().held for text in STAGES] == [Fraction(21, 36)] * 5


def test_the_finished_game_plays_as_the_page_says():
    sam = Playing(STAGES[-1])
    assert sam.campaign.convert("1/1d6", sam.game) == {"dread": 2}
    sam.act("check", situation="The figure at the foot of the bed", rolls={"nerve": 8})
    assert (sam["composure"], sam["cracks"], sam["conditions"]) == (6, 1, ["shaken"])
    assert len(sam.campaign.view(sam.id)["you"]["offers"]) == 1
    [phobia] = sam.campaign.madnesses(sam.campaign.end_scene(rolls={"aftermath": 6}))
    assert len(phobia.suggestions) == 3
    sam.campaign.advance(weeks=1, care={sam.id: {"kind": "resting"}}, rolls={"composure": 3})
    assert sam["composure"] == 9
