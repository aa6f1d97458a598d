"""A small game that exists only in the tests: it has no template, and is in no list of games."""

COIN = """game Coin
stat Luck: 1 to 9, usually 5
meter Nerve: starts at 6, falls from 6 to 0
number Toll: 2
horror Dread: 0 to 5, usually 1
condition Gone: lasting, cannot act, while Nerve = 0
condition Jumpy
check:
  test Flip: 1d10 needs Luck or less
  if not passed:
    take Toll from Nerve
    roll on Frights
table Frights: 1d2
  1 Yelp: Loudly.
    start Jumpy for the scene
  2 Gulp: Quietly.
situation A creak: Dread 0
situation A howl: Dread 3
sample Ida: Luck 7
sample Jon: Luck 3
sample Kit
"""
