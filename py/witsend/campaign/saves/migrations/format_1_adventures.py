"""Format 1's adventures, which were played strictly in order, as format 2's."""

from witsend.adventures.models.adventure import Adventure
from witsend.campaign.state import State


def with_adventures_converted(state: State) -> State:
    """The state with an id on every step, and the steps before each adventure's place played."""
    return state.but(adventures=tuple(_adventure(state, one) for one in state.adventures))


def _adventure(state: State, adventure: Adventure) -> Adventure:
    # A secret horror used to make a secret check, and these were planned as such.
    secret = {horror.id for horror in state.horrors if horror.secret}
    steps = (
        step.but(
            id=f"step{index + 1}",
            played=index < adventure.place,
            secret=step.secret or step.saved in secret,
        )
        for index, step in enumerate(adventure.steps)
    )
    return adventure.but(steps=tuple(steps))
