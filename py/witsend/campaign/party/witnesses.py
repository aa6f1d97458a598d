"""Who can see a horror."""

from witsend.campaign.state import State


def unconscious_ids(state: State) -> set[str]:
    """Those in the party who are unconscious or dying."""
    ailing = (one for one in state.party if one.mind.conditions)
    return {one.id for one in ailing if state.house.game(one.system).rules.unconscious(one.mind)}
