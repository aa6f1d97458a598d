"""A Savage Worlds character, and the dice that lead to each link of the chain."""

from support.playing import Solo

# With Spirit d8 and Humanity 4, the Fear check passes by the wild die, and the 1 is an attack.
ATTACKED = {"fear": 1, "fear_wild": 11}
HIT = ATTACKED | {"attack": 7, "attack_wild": 2}
FAILED = {"fear": 2, "fear_wild": 2}
BROKEN = HIT | {"damage": 22, "insanity": 2, "insanity_wild": 2}
SHATTERED = BROKEN | {"psychosis": 1, "psychosis_wild": 1, "hours": 3}


def survivor(options=None, **inputs):
    """Sanity 6, unless `inputs` say otherwise."""
    return Solo("savage", options, **{"spirit": 8, "smarts": 6} | inputs)


def dice_rolled(entry):
    return [rolled.dice for step in entry.parts[0].steps for rolled in step.rolls]
