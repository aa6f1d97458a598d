"""A party in the middle of a fight."""

from witsend import Campaign

NAMES = [
    "Dr. Miriam Voss",
    "Father Anselm Reyes",
    "June Okafor",
    "Silas Crane",
    "Bartholomew Finch",
    "Ada Lindqvist",
    "Dutch",
    "Constable Pruitt",
    "Rhee",
    "Old Tobias",
]
# Rolls on the table of Backlashes, in the order of `NAMES`.
BLACKOUT, FLIGHT, FURY, FROZEN, HEART_ATTACK = 1, 18, 86, 69, 99
BACKLASHES = (BLACKOUT, None, FROZEN, FURY, None, HEART_ATTACK, FLIGHT)


def fight(size=8):
    """Round 3 of Beyond the Supernatural. The last of them is an NPC."""
    campaign = Campaign("The Drowned Choir", seed=1)
    cast = [
        campaign.add("palladium", name=name, me=12 + place % 3, npc=name == NAMES[size - 1])
        for place, name in enumerate(NAMES[:size])
    ]
    campaign.advance(rounds=1)
    rolls = {who: {"check": 1} for who in cast}
    for who, row in zip(cast, BACKLASHES, strict=False):
        if row:
            lasting = 6 if row == FROZEN else 3  # of 2d4+2 rounds, or of 1d4
            rolls[who] = {"check": 20, "loss": 4, "backlash": row, "backlash_duration": lasting}
    horror = {"loss": "0/1d6+1", "source": "The thing under the chapel"}
    campaign.act_together("check", dict.fromkeys(cast, horror), rolls)
    campaign.advance(rounds=1)
    return campaign


def rout():
    """Eight in Savage Worlds, none of whom can act, and each with a roll due."""
    campaign = Campaign("Dead of Night", seed=1)
    stats = {"spirit": 6, "smarts": 6, "player": "Priya"}
    cast = [campaign.add("savage", name=name, npc=name == NAMES[7], **stats) for name in NAMES[:8]]
    frights = (20, 1, 5, 9, 12, 14, 6, 7)  # the first, with the penalty, is a heart attack
    rolls = {
        who: {"fear": 2, "fear_wild": 2, "fright": fright}
        for who, fright in zip(cast, frights, strict=True)
    }
    campaign.act_together("check", {who: {"modifier": -4} for who in cast}, rolls)
    for who in cast[1:]:
        if "shaken" not in campaign.sheet(who)["conditions"]:
            campaign.act(who, "add_condition", kind="shaken")
    return campaign
