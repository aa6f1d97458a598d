"""Changing adventures. Each change is one entry of the GM's own, and one undo."""

from witsend.base.errors import Refused
from witsend.campaign.adventure import MOST_ADVENTURES, MOST_STEPS, Adventure, AdventureStep
from witsend.campaign.core import CampaignCore


def find(campaign: CampaignCore, adventure_id: str) -> Adventure:
    """An adventure by id."""
    for adventure in campaign.state.adventures:
        if adventure.id == adventure_id:
            return adventure
    raise Refused("That adventure is not in this campaign.")


def create(campaign: CampaignCore, name: str) -> Adventure:
    """An empty adventure. It goes into play unless another is under way."""
    others = campaign.state.adventures
    if len(others) >= MOST_ADVENTURES:
        raise Refused(f"A campaign holds {MOST_ADVENTURES} adventures. Delete one first.")
    free = not any(other.in_play and other.next for other in others)
    adventure = Adventure.parse({"id": "new", "name": name, "in_play": free})
    return _keep(campaign, adventure.but(id=campaign.new_id()), "is begun")


def rename(campaign: CampaignCore, adventure: Adventure, name: str) -> Adventure:
    """Give it a new name."""
    return _keep(campaign, adventure.revised(name=name), "is named")


def delete(campaign: CampaignCore, adventure: Adventure) -> None:
    """Remove it."""
    others = tuple(other for other in campaign.state.adventures if other.id != adventure.id)
    title = f"Adventure “{adventure.name}” is deleted"
    campaign.commit(campaign.state.but(adventures=others), "prep", title)


def put_in_play(campaign: CampaignCore, adventure: Adventure, *, in_play: bool) -> Adventure:
    """Put its next step on the party screen, or take it off."""
    return _keep(
        campaign, adventure.but(in_play=in_play), "is in play" if in_play else "is set aside"
    )


def resume_at(campaign: CampaignCore, adventure: Adventure, place: int) -> Adventure:
    """Skip ahead, or go back, without playing anything."""
    news = f"goes on from step {place + 1}" if place < len(adventure.steps) else "is over"
    return _keep(campaign, adventure.but(place=place), news)


def add_step(campaign: CampaignCore, adventure: Adventure, step: AdventureStep) -> Adventure:
    """Add a last step."""
    if len(adventure.steps) >= MOST_STEPS:
        raise Refused(f"An adventure holds {MOST_STEPS} steps. Begin another for the rest.")
    place = min(adventure.place, len(adventure.steps))
    changed = adventure.but(steps=(*adventure.steps, step), place=place)
    return _keep(campaign, changed, f"gains step {len(changed.steps)}")


def change_step(
    campaign: CampaignCore, adventure: Adventure, index: int, step: AdventureStep
) -> Adventure:
    """Replace a step."""
    steps = (*adventure.steps[:index], step, *adventure.steps[index + 1 :])
    return _keep(campaign, adventure.but(steps=steps), f"has step {index + 1} changed")


def remove_step(campaign: CampaignCore, adventure: Adventure, index: int) -> Adventure:
    """Remove a step. Whichever was next still is."""
    steps = adventure.steps[:index] + adventure.steps[index + 1 :]
    changed = adventure.but(steps=steps, place=adventure.place - (index < adventure.place))
    return _keep(campaign, changed, f"loses step {index + 1}")


def swap_steps(campaign: CampaignCore, adventure: Adventure, index: int) -> Adventure:
    """Swap a step with the one after it. What is played keeps its order."""
    if not adventure.place <= index < len(adventure.steps) - 1:
        raise Refused("That step cannot move any further.")
    steps = list(adventure.steps)
    steps[index], steps[index + 1] = steps[index + 1], steps[index]
    news = f"has steps {index + 1} and {index + 2} swapped"
    return _keep(campaign, adventure.but(steps=tuple(steps)), news)


def _keep(campaign: CampaignCore, adventure: Adventure, news: str) -> Adventure:
    """Only one adventure is in play at a time."""
    kept = {
        old.id: old.but(in_play=False) if adventure.in_play else old
        for old in campaign.state.adventures
    }
    state = campaign.state.but(adventures=tuple((kept | {adventure.id: adventure}).values()))
    campaign.commit(state, "prep", f"Adventure “{adventure.name}” {news}")
    return adventure
