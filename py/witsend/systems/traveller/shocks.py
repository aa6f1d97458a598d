"""The sheet's lines of lost Sanity: adding to them, and healing the oldest first."""

from witsend.engine.play import Play
from witsend.systems.traveller.mind import Shock, Traveller

HEALED_LINES_KEPT = 20  # the journal remembers the rest


def unhealed(mind: Traveller) -> int:
    """Every point that is still lost."""
    return sum([shock.lost - shock.healed for shock in mind.shocks])


def add_shock(mind: Traveller, play: Play, lost: int, scar: int = 0) -> None:
    """Write down a loss, with its cause."""
    shock = Shock.shared(
        id=mind.next_id(), cause=play.cause, secret=play.secret, lost=lost, scar=scar
    )
    mind.shocks += (shock,)
    mind.sanity -= lost


def healable(shock: Shock, *, scars_last: bool) -> int:
    """How much of one line can still heal."""
    return max(0, shock.lost - shock.healed - (shock.scar if scars_last else 0))


def heal(mind: Traveller, points: int, *, scars_last: bool) -> int:
    """Heal up to this many points, and say how many it was."""
    left, shocks = points, []
    for shock in mind.shocks:
        taken = min(left, healable(shock, scars_last=scars_last))
        left -= taken
        shocks.append(shock.but(healed=shock.healed + taken) if taken else shock)
    closed = [shock.id for shock in shocks if shock.healed >= shock.lost][:-HEALED_LINES_KEPT]
    mind.shocks = tuple(shock for shock in shocks if shock.id not in closed)
    return points - left
