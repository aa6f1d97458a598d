"""Changing adventures. Each change is one entry that players never see, and one undo."""

from witsend.adventures.models.adventure import (
    MOST_ADVENTURES,
    MOST_STEPS,
    Adventure,
    AdventureStep,
)
from witsend.base.errors import Refused
from witsend.campaign.core import CampaignCore
from witsend.campaign.state import State


def find(campaign: CampaignCore, adventure_id: str) -> Adventure:
    """An adventure by id."""
    for adventure in campaign.state.adventures:
        if adventure.id == adventure_id:
            return adventure
    raise Refused("That adventure is not in this campaign.")


def step_index(adventure: Adventure, number: object) -> int:
    """The index of the step with this number, which counts from 1."""
    numbers = [str(index + 1) for index in range(len(adventure.steps))]
    if str(number) not in numbers:
        raise Refused("That step is not in this adventure.")
    return numbers.index(str(number))


def new_adventure(campaign: CampaignCore, name: str) -> Adventure:
    """An empty adventure that is not kept yet. It is in play unless another is under way."""
    others = campaign.state.adventures
    if len(others) >= MOST_ADVENTURES:
        raise Refused(f"A campaign holds {MOST_ADVENTURES} adventures. Delete one first.")
    free = not any(other.in_play and other.next for other in others)
    adventure = Adventure.parse({"id": "new", "name": name, "in_play": free})
    return adventure.but(id=campaign.new_id())


def with_adventure(state: State, adventure: Adventure) -> State:
    """The state with an adventure added or replaced. Only one is in play at a time."""
    kept = {
        old.id: old.but(in_play=False) if adventure.in_play else old for old in state.adventures
    }
    return state.but(adventures=tuple((kept | {adventure.id: adventure}).values()))


def create(campaign: CampaignCore, name: str) -> Adventure:
    """Begin an empty adventure."""
    return _keep(campaign, new_adventure(campaign, name), "is begun")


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


def make_next(campaign: CampaignCore, adventure: Adventure, index: int) -> Adventure:
    """Put an adventure in play with this step next, and so not played."""
    changed = adventure.with_step(index, adventure.steps[index].but(played=False))
    return _keep(campaign, changed.but(place=index, in_play=True), f"has step {index + 1} next")


def skip(campaign: CampaignCore, adventure: Adventure, index: int) -> Adventure:
    """Count a step as played, without playing it."""
    return _keep(campaign, adventure.with_played(index), f"skips step {index + 1}")


def restart(campaign: CampaignCore, adventure: Adventure) -> Adventure:
    """Count every step as still to come."""
    steps = tuple(step.but(played=False) for step in adventure.steps)
    return _keep(campaign, adventure.but(steps=steps, place=0), "starts again")


def add_step(campaign: CampaignCore, adventure: Adventure, step: AdventureStep) -> Adventure:
    """Add a last step."""
    if len(adventure.steps) >= MOST_STEPS:
        raise Refused(f"An adventure holds {MOST_STEPS} steps. Begin another for the rest.")
    changed = adventure.but(steps=(*adventure.steps, step.but(id=campaign.new_id())))
    return _keep(campaign, changed, f"gains step {len(changed.steps)}")


def change_step(
    campaign: CampaignCore, adventure: Adventure, index: int, step: AdventureStep
) -> Adventure:
    """Replace a step. If it was played, it still is."""
    old = adventure.steps[index]
    changed = adventure.with_step(index, step.but(id=old.id, played=old.played))
    return _keep(campaign, changed, f"has step {index + 1} changed")


def remove_step(campaign: CampaignCore, adventure: Adventure, index: int) -> Adventure:
    """Remove a step. Unless it was the next step, the next step stays the same."""
    steps = adventure.steps[:index] + adventure.steps[index + 1 :]
    changed = adventure.but(steps=steps, place=adventure.place - (index < adventure.place))
    return _keep(campaign, changed, f"loses step {index + 1}")


def swap_steps(campaign: CampaignCore, adventure: Adventure, index: int) -> Adventure:
    """Swap a step with the one after it, without passing over one that is still to come."""
    if not 0 <= index < len(adventure.steps) - 1:
        raise Refused("That step cannot move any further.")
    first, second = adventure.steps[index : index + 2]
    changed = adventure.with_step(index, second).with_step(index + 1, first)
    if adventure.place == index + 1 and not second.played:
        changed = changed.but(place=index)
    return _keep(campaign, changed, f"has steps {index + 1} and {index + 2} swapped")


def _keep(campaign: CampaignCore, adventure: Adventure, news: str) -> Adventure:
    title = f"Adventure “{adventure.name}” {news}"
    campaign.commit(with_adventure(campaign.state, adventure), "prep", title)
    return adventure
