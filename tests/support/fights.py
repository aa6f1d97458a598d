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
