"""A Savage Worlds character's numbers: trait dice, Humanity, Sanity and Trauma."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from witsend.base.model import Frozen, Model
from witsend.base.typed import Whole, plain
from witsend.base.words import listed, quoted
from witsend.engine.book import Book
from witsend.engine.fields import Shown
from witsend.engine.mind import Mind, Seconds

LARGEST_DIE = 12
# A trait is kept as the most that it shows without an ace, so d12+1 is 13.
TRAIT_DICE = {size: f"d{size}" for size in (4, 6, 8, 10, 12)}
TRAIT_DICE |= {LARGEST_DIE + plus: f"d12+{plus}" for plus in (1, 2, 3, 4)}
MOST_HUMANITY = 20
MOST_BENNIES = 99
MOST_MARKS = 99


def _trait_die(value: object) -> int:
    typed = plain(str(value)[:40]).lower().replace(" +", "+").replace("+ ", "+")
    for size, name in TRAIT_DICE.items():
        if typed in (str(size), name, f"1{name}", name[1:]):
            return size
    raise ValueError(f"{quoted(value)} is not a die. Choose {listed(TRAIT_DICE.values(), 'or')}.")


TraitDie = Annotated[int, BeforeValidator(_trait_die), Shown(options=TRAIT_DICE, default="6")]
Bennies = Annotated[Whole, Field(ge=0, le=MOST_BENNIES)]


class Options(Frozen):
    """House options."""

    severity_lowers_target: bool = Field(
        False,
        title="Severity lowers the target",
        description="Worse events hit more often. As written, they hit less often, though harder.",
    )


class Traits(Model):
    """What a new character needs."""

    spirit: TraitDie
    smarts: TraitDie
    humanity: Annotated[Whole, Field(ge=-MOST_HUMANITY, le=MOST_HUMANITY)] = 4
    bennies: Annotated[Bennies, Shown(default="")] = Field(
        3, description="Usually 3, or 0 for an Extra"
    )
    wild_card: bool = Field(
        True, title="Wild Card", description="Rolls a wild die beside each trait die."
    )


class Survivor(Traits, Mind):
    """A Savage Worlds character. `bennies` is what they hold now."""

    trauma: Annotated[Whole, Field(ge=0, le=9)] = 0
    sanity_lost: Annotated[Whole, Field(ge=0, le=99)] = Field(0, title="Sanity lost")
    session_bennies: Bennies = Field(3, title="Usual Bennies")
    marked: Annotated[Whole, Field(ge=0, le=MOST_MARKS)] = Field(0, title="Marks of fear")
    tried_recovering: bool = False  # from Shaken, this round
    healing_for: Seconds = 0  # since the last roll to heal


def out_of_play(mind: Survivor) -> bool:
    """Whether they are lost or dead, and so neither check nor heal."""
    return bool(mind.conditions and mind.of_kind("lost", "dead"))


def full_sanity(mind: Survivor, book: Book) -> int:
    """2 + half the Spirit die."""
    return book.numbers["sanity"] + mind.spirit // 2


def sanity(mind: Survivor, book: Book) -> int:
    """The damage threshold, less what is lost for good."""
    return max(0, full_sanity(mind, book) - mind.sanity_lost)
