"""A campaign's home: a row for each character, with the latest of the journal beside them."""

from collections import Counter
from itertools import islice

from witsend.base.words import listed
from witsend.campaign.party.standing import Fight, Standing, current_fight, standings
from witsend.campaign.saves.since_backup import since_backup
from witsend.engine.clock import HOUR
from witsend.engine.contract import system_of
from witsend.web.screens.party.warm_up import warm_up
from witsend.web.visit import Routes, Screen, Visit

routes = Routes()
BREAK = 12 * HOUR  # of real time, after which "Previously…" is offered


@routes.get("~")
def party(visit: Visit) -> Screen:
    campaign, state = visit.campaign, visit.campaign.state
    everyone = standings(campaign)
    present = [one for one in everyone if not one.character.away]
    fight = current_fight(state.round, everyone)
    values = {
        "groups": {
            "": [one for one in present if not one.character.npc],
            "NPCs": [one for one in present if one.character.npc],
            "Away tonight": [one for one in everyone if one.character.away],
        },
        "fight": fight,
        "group_actions": _group_actions(present),
        "unnamed": sum(map(_unnamed, everyone)),
        "unbacked": since_backup(campaign),
        "backup_file": visit.app.settings.backup_file,
        "after_break": after_break(visit),
        "latest": list(islice(campaign.history.newest(), 6)) if visit.request.wide else None,
    }
    say = _spoken(fight) if fight else ""
    job = warm_up(state.systems, state.house.games)
    return Screen("party.html", state.name, values, job, say)


def after_break(visit: Visit) -> bool:
    """Whether the campaign has lain unplayed since an earlier day's game."""
    played = visit.campaign.prefs.last_played
    return played is not None and visit.request.now - played >= BREAK


def _unnamed(one: Standing) -> int:
    """How many of a character's madnesses were left for later."""
    rules = system_of(one.book)
    return sum(not c.detail and bool(rules.suggestions(c, one.book)) for c in one.conditions)


def _group_actions(present: list[Standing]) -> dict[tuple[str, str], str]:
    """The titles of the actions that could reach two or more at once, by game and name."""
    able = Counter(
        (one.book.id, name, action.title)
        for one in present
        for name, action in system_of(one.book).actions.items()
        if action.for_group and action.available(one.character.mind, one.book)
    )
    return {(game, name): title for (game, name, title), count in able.items() if count > 1}


def _spoken(fight: Fight) -> str:
    lists = {"Cannot act": fight.helpless, "Must roll": fight.must_roll}
    lines = [f"{what}: {listed(one.name for one in who)}." for what, who in lists.items() if who]
    count = [f"Round {fight.round}."] if fight.round else []
    return " ".join([*count, *(lines or ["Everyone can act."])])
