"""The sheet's lines of lost Sanity: adding to them, and healing the oldest first."""

from witsend.engine.book import Book
from witsend.engine.conditions import afflict
from witsend.engine.play import Play
from witsend.systems.traveller.mind import Shock, Traveller, max_sanity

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


def lose(mind: Traveller, play: Play, points: int, scar: int = 0) -> None:
    """Take one loss, with the trauma and the insanity that a large one leaves."""
    if not points:
        return
    if lost := min(points, mind.sanity):
        add_shock(mind, play, lost, min(lost, scar))
    if lost < points:
        play.say(f"Sanity stops at 0, but the shock of all {points} counts.")
    maximum = max_sanity(mind, play.book)
    for kind in ("trauma", "temporary_insanity"):
        percent = play.book.numbers[kind]
        if points * 100 > maximum * percent:
            afflict(mind, play, kind, f"{points} at once is over {percent}% of {maximum}:")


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
    closed = {*[shock.id for shock in shocks if shock.healed >= shock.lost][:-HEALED_LINES_KEPT]}
    mind.shocks = tuple(shock for shock in shocks if shock.id not in closed)
    return points - left


def can_heal(mind: Traveller, book: Book) -> bool:
    """Whether any lost point can still come back."""
    return any(healable(shock, scars_last=book.options.lasting_scars) for shock in mind.shocks)


def restore(mind: Traveller, points: int, book: Book) -> int:
    """Raise active Sanity by up to this many points, and say how many it was."""
    scars_last: bool = book.options.lasting_scars
    # A lowered maximum can leave more lost than there is to lose, which would swallow the points.
    if (excess := unhealed(mind) - max_sanity(mind, book)) > 0:
        heal(mind, excess, scars_last=scars_last)
    return heal(mind, points, scars_last=scars_last)


def merge_shocks(mind: Traveller, book: Book) -> None:
    """Put all that is still lost on one line, of which just as much can heal."""
    lost, scars_last = unhealed(mind), book.options.lasting_scars
    scar = lost - sum([healable(one, scars_last=True) for one in mind.shocks]) if scars_last else 0
    mind.shocks = (Shock.shared(id=0, lost=lost, scar=scar),) if lost else ()
