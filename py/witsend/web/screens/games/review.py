"""Changing a game's rules in mid-campaign: what would happen to each character comes first."""

from zlib import crc32

from witsend.base.errors import Refused
from witsend.campaign.house.games import GameChange, make_change
from witsend.campaign.party.standing import Standing
from witsend.web.screens.games.shared import edited, routes, typed_text
from witsend.web.visit import Go, Screen, Visit


@routes.get("~/games/*/review")
def review(visit: Visit, game_id: str) -> Screen | Go:
    """Show what the change would do. After a reload, go back to the editor, which has the draft."""
    if not visit.form.has("text"):
        return visit.go(f"/games/{game_id}/edit")
    campaign, text, clash = visit.campaign, typed_text(visit), ""
    try:
        change = edited(campaign.state, game_id, text, _renamed(visit))
    except Refused as refused:
        change, clash = edited(campaign.state, game_id, text), str(refused)
    book = change.state.house.book(game_id)
    values = {
        "game_id": game_id,
        "text": text,
        "change": change,
        "clash": clash,
        "agreement": _agreement(change),
        "standings": {
            one.who: Standing.of(change.state.character(one.who), book)
            for one in change.effects
            if one.who
        },
    }
    return Screen("games/review.html", "Change the rules?", values)


@routes.post("~/games/*/change")
def change_rules(visit: Visit, game_id: str) -> Go:
    campaign, text, renamed = visit.campaign, typed_text(visit), _renamed(visit)
    change = edited(campaign.state, game_id, text, renamed)
    if change.losses and not visit.form.ticked(_agreement(change)):
        raise Refused("Tick this to go on, or keep editing.", _agreement(change))
    entry = make_change(campaign, change)
    return visit.go("", f"{entry.title}. Undo takes that back.")


def _renamed(visit: Visit) -> dict[str, str]:
    """What the GM says has become of each name that is gone."""
    form = visit.form.at("renamed")
    names = (name.removeprefix(form.prefix) for name in form.values if name.startswith(form.prefix))
    return {name.replace(":", " "): form.value(name) for name in names}


def _agreement(change: GameChange) -> str:
    """The name of the tick box that agrees to these losses. It changes when the losses do."""
    return f"agreed-{crc32(ascii(change.losses).encode()):x}"
