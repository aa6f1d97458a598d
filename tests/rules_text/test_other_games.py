"""Rules that are no starter's: Traveller's, and three other kinds, as a trial of the language."""

from fractions import Fraction

import pytest

from support.playing import Solo
from support.text_games import Playing

TRAVELLER = """\
game Traveller, as text
stat END: 0 to 33, usually 7
stat PSI modifier: -3 to 9, usually 0
stat Maximum: 40 to 999, starts at (END + PSI modifier) * 7
meter Sanity: starts at Maximum, falls from Maximum to 0
horror Loss: a loss
condition Trauma: lasting
condition Temporary insanity: lasting, cannot act
condition Imbalanced: lasting, while Sanity < 40
condition Insane: lasting, cannot act, while Sanity = 0

check:
  test Check: 1d100 needs max(1, min(99, Sanity)) or less
  if passed:
    roll Cost: Loss on a pass
  otherwise:
    roll Cost: Loss on a failure
  take Cost from Sanity
  if Cost * 100 > Maximum * 5:
    start Trauma
  if Cost * 100 > Maximum * 10:
    start Temporary insanity
"""


@pytest.mark.parametrize("loss", ["0/1d3", "1/1d6", "1/1d4+1", "1d4-2/2d10", "1d10/1d100"])
@pytest.mark.parametrize(("end", "sanity"), [(3, 40), (8, 42), (8, 3), (15, 105)])
def test_traveller_as_text_has_the_odds_of_traveller_in_python(end, sanity, loss):
    both = Playing(TRAVELLER, end=end), Solo("traveller", end=end)
    for sam in both:
        sam.act("edit", sanity=sanity)
    text, python = (sam.campaign.odds(sam.id, "check", loss=loss) for sam in both)
    assert (text.held, text.losses, text.risks) == (python.held, python.losses, python.risks)
    assert text.of("sanity") == python.of("sanity")


# Each kind of shock has its own notches. A pass hardens, and the hardened need no roll.
NOTCHES = """\
game Notches
stat Mind: 1 to 99, usually 50
meter Failures: starts at 0, rises from 0 to 10
stat Hardened to violence: 0 to 9, usually 0
stat Hardened to isolation: 0 to 9, usually 0
horror Kind: one of Violence, Isolation
horror Rank: 1 to 10, usually 3
condition Reacting: cannot act
condition Callous: lasting, while Hardened to violence + Hardened to isolation >= 12

check:
  let Hardened = Hardened to violence
  if Kind is Isolation:
    let Hardened = Hardened to isolation
  if Rank > Hardened:
    test Check: 1d100 needs Mind or less
    if not passed:
      add 1 to Failures
      ask the player "How do you react?":
        "Freeze":
          start Reacting for the scene
        "Flee"
        "Fight"
    otherwise if Kind is Violence:
      add 1 to Hardened to violence
    otherwise:
      add 1 to Hardened to isolation
"""


def test_notches_for_each_kind_of_shock():
    sam = Playing(NOTCHES, mind=60, hardened_to_violence=9, hardened_to_isolation=2)
    assert sam.odds(kind="Violence", rank=9).held == 1
    odds = sam.odds(kind="Isolation")
    assert (odds.chance("callous"), odds.chance("reacting")) == (Fraction(3, 5), Fraction(2, 5))


# Resisting costs 6 less the highest die. A full track is a trauma, and the fourth is the end.
RESISTANCE = """\
game Resistance
stat Resolve: 0 to 4, usually 2
meter Stress: starts at 0, rises from 0 to 9
counter Traumas
condition Trauma: lasting
condition Retired: lasting, cannot act, while Traumas >= 4

check:
  if Resolve = 0:
    roll Resistance: lowest of 2d6
  otherwise:
    roll Resistance: highest of (Resolve)d6
  add 6 - Resistance to Stress

when Stress worsens:
  if Stress = 9:
    start Trauma
    add 1 to Traumas
    set Stress to 0

player action Indulge a vice, if Stress > 0:
  roll Relief: highest of (max(1, Resolve))d6
  if Relief > Stress:
    say "They overdo it."
  take Relief from Stress
"""


def test_resistance_rolls_and_a_track_that_fills():
    sam = Playing(RESISTANCE)
    sam.act("edit", stress=5, traumas=3)
    assert sam.odds().chance("retired") == Fraction(4, 36)  # both dice show 1 or 2
    sam.act("edit", resolve=0)
    assert sam.odds().chance("retired") == 1 - Fraction(4, 6) ** 2  # either does


# The score is also a pool, spent before the roll to add to it. It runs below 0.
SPENDING = """\
game Spending
stat Rating: 1 to 12, usually 8
meter Stability: starts at Rating, falls from Rating to -12
horror Difficulty: 3 to 6, usually 4
horror Harm: 1 to 8, usually 3
condition Shaken: while Stability <= 0 and Stability > -6
condition Blasted: while Stability <= -6

check:
  let Spend = 0
  ask the player "Spend Stability on the roll?":
    "None"
    "1 point", if Stability >= 1:
      let Spend = 1
    "2 points", if Stability >= 2:
      let Spend = 2
    "3 points", if Stability >= 3:
      let Spend = 3
  take Spend from Stability
  test Check: 1d6 + Spend needs Difficulty or more
  if not passed:
    take Harm from Stability

at the end of a session:
  if Stability > 0:
    set Stability to Rating
"""


def test_a_pool_that_is_spent_before_the_roll():
    sam = Playing(SPENDING, rating=4)
    assert sam.odds().of("stability") == {1: Fraction(1, 2), 4: Fraction(1, 2)}
    spent = sam.odds(decisions={"choice": "2 points"})
    assert (spent.of("stability"), spent.chance("shaken")) == (
        {-1: Fraction(1, 6), 2: Fraction(5, 6)},
        Fraction(1, 6),
    )
