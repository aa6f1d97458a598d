"""Campaigns to test screens and storage with."""

import json
from random import Random

from support.games import campaign_for, system
from witsend import Campaign
from witsend.campaign.journal.entry import Entry
from witsend.campaign.journal.pages import PAGE, write_page
from witsend.engine.games import GAMES

HOSTILE = [
    "<img src=x onerror=alert(1)>",
    "{{7*7}}",
    "=1+1",
    "Zoë 山田 🕯️ שלום",
    "\"'><script>alert(1)</script>",
]
# A check that marks everyone, and the rolls that make sure of it.
DREADFUL = {
    "palladium": ({"loss": "12/1d1+11"}, {"check": 20, "backlash": 90}),
    "fuzion": ({"difficulty": 30}, {"check": 5}),
    "traveller": ({"loss": "0/12"}, {"check": 100}),
    "savage": ({"modifier": -4}, {"fear": 2, "fear_wild": 2, "fright": 10}),
    "cortex": ({"difficulty": 15}, {"check": 2}),
    "coin": ({}, {"flip": 10, "frights": 1}),
    "percentile": ({"loss": "0/20"}, {"check": 99}),
    "breaking_point": ({"loss": "0/20"}, {"check": 100}),
    "rising_stress": ({"strain": 10}, {"save": 100, "panic": 2}),
    "stress_dice": ({"strain": 5}, {"panic_roll": 1, "panics": 2}),
    "saving_throw": ({"difficulty": 30}, {"save": 1}),
}


def party(game="traveller", name="Tuesday"):
    campaign = campaign_for(game, name, seed=1)
    for who, inputs in system(game).sample_party.items():
        campaign.add(game, name=who, **inputs)
    return campaign


def mixed(names=("Ada", "Bram", "Cleo", "Dov", "Esme"), name="Tuesday"):
    """One character for each game."""
    campaign = Campaign(name, seed=1)
    for game, who in zip(GAMES, names, strict=True):
        campaign.add(game, name=who, **next(iter(system(game).sample_party.values())))
    return campaign


def ids(campaign):
    return [character.id for character in campaign.state.characters]


def dread(campaign, source="", secret=False):
    """Everyone takes one check, and is left with something to show for it."""
    cast = campaign.state.party
    parts = {one.id: {**DREADFUL[one.system][0], "source": source} for one in cast}
    rolls = {one.id: DREADFUL[one.system][1] for one in cast}
    campaign.act_together("check", parts, rolls, secret=secret)
    return campaign


def rounds(campaign, count):
    for _ in range(count):
        campaign.advance(rounds=1)
    return campaign


def bulky(name, characters):
    """A campaign whose old journal takes about this many characters of storage."""
    campaign, random = party(name=name), Random(name)
    while sum(len(page.packed()) // 2 for page in campaign.history.pages) < characters:
        titles = (random.randbytes(300).hex() for _ in range(PAGE))
        entries = [Entry(kind="party", title=title, session=1, clock=0) for title in titles]
        campaign.history.pages.append(write_page(entries))
    return campaign


def without_identity(campaign):
    """A campaign's backup without its identity and line of history, which no seed repeats."""
    (save,) = json.loads(campaign.export())["campaigns"]
    return json.dumps(save | {"line": None})
