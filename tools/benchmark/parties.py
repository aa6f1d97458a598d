"""Campaigns to measure with. Play is seeded, so every run measures the same ones."""

from functools import cache
from random import Random

from witsend import Campaign, Refused
from witsend.adventures import planning
from witsend.adventures.models.adventure import AdventureStep
from witsend.campaign.journal.history import History
from witsend.campaign.journal.pages import PAGE
from witsend.campaign.party.witnesses import unconscious_ids
from witsend.campaign.saves.line import Line
from witsend.campaign.saves.opening import from_parts
from witsend.engine.clock import HOUR
from witsend.engine.games import shipped

DICE = (4, 6, 8, 10, 12, 8)
# No two characters are alike, so none can reuse another's odds.
INPUTS = {
    "palladium": lambda n: {"me": 9 + n % 12, "level": 1 + n % 5},
    "fuzion": lambda n: {"will": 3 + n % 7},
    "traveller": lambda n: {"end": 6 + n % 9, "psi": n % 12},
    "savage": lambda n: {"spirit": DICE[n % 6], "smarts": DICE[(n + 2) % 6], "humanity": 1 + n % 6},
    "cortex": lambda n: {"willpower": DICE[n % 6], "intelligence": DICE[(n + 2) % 6]},
}
WORST = {
    "palladium": {"loss": "1d10/10d10"},
    "fuzion": {"difficulty": 40},
    "traveller": {"loss": "1d10/10d10"},
    "savage": {"severity": "extreme", "modifier": -4, "soak": True},
    "cortex": {"difficulty": "impossible"},
}
WEAPON = WORST["cortex"] | {"extra_stress": "d12", "extra_trauma": "d12"}  # the source's rare case


def party(game, size=6):
    campaign = Campaign(game, seed=1)
    for n in range(size):
        campaign.add(game, name=f"Investigator {n + 1}", **INPUTS[game](n))
    return campaign


def with_horror(campaign, checks):
    while out := sorted(unconscious_ids(campaign.state)):  # the check form would leave them out
        newest = campaign.state.character(out[0]).mind.conditions[-1]
        campaign.act(out[0], "remove_condition", condition=newest.id)
    horror = {"id": "horror", "name": "The horror", "checks": checks}
    mild = {
        game: next(iter(campaign.book(game).game.rules.sample_horrors.values())) for game in checks
    }
    warm_up = {"id": "mild", "name": "A lesser horror", "checks": mild}
    campaign.commit(campaign.state.revised(horrors=[horror, warm_up]), "prep", "Horrors")
    return campaign


def played(entries, witnesses=6):
    """So many events, really played: half are checks by this many of six, the rest time passing."""
    campaign, random = party("palladium"), Random(1)
    ids = [character.id for character in campaign.state.characters]
    while len(campaign.history) < entries:
        check = {
            "horror_factor": random.randint(8, 18),
            "source": f"Horror {random.randint(1, 40)}",
        }
        campaign.act_together("check", dict.fromkeys(random.sample(ids, witnesses), check))
        turn = len(campaign.history) // 2 % 10
        if turn == 9:
            campaign.end_session()
        elif turn % 3 == 2:
            campaign.advance(days=2)
        elif turn % 3:
            campaign.end_scene()
        else:
            campaign.advance(rounds=1)
    return campaign


@cache
def _played(witnesses):
    return played(5 * PAGE, witnesses).export()


def veteran(entries, witnesses=6):
    """Six characters. Pages are compressed one by one, so repeating them changes no figure."""
    campaign = Campaign.load(_played(witnesses))
    played = campaign.history
    pages = (played.pages * entries)[: entries // PAGE - 1]
    history = History(pages, played.recent)
    # With a line of its own, it is not imported as a copy of an earlier one.
    campaign = from_parts(Campaign, campaign.state, campaign.prefs, history, Line.new())
    return with_horror(campaign, {"palladium": {"horror_factor": 16}})


def shaken(game):
    """Six who have something to recover from, and are cared for where the game has that."""
    campaign = party(game)
    for character in campaign.state.characters:
        campaign.act(character.id, "check", **WORST[game])
        try:
            campaign.act(character.id, "care", kind="rest")
        except Refused:
            continue
    return campaign


def adventurers(game):
    """Five characters, and an adventure of six horrors, a scene, two nights and a session's end."""
    campaign = party(game, 5)
    first, second = (
        AdventureStep(kind="horror", name=name, checks={game: given})
        for name, given in shipped(game).rules.sample_horrors.items()
    )
    night = AdventureStep(kind="rest", seconds=8 * HOUR)
    steps = [first, second, AdventureStep(kind="scene"), first.but(name="Third"), night]
    steps += [
        second.but(name="Fourth"),
        first,
        night,
        first.but(name="Last"),
        AdventureStep(kind="session"),
    ]
    adventure = planning.create(campaign, "Adventure")
    for step in steps:
        adventure = planning.add_step(campaign, adventure, step)
    return campaign, adventure.id
