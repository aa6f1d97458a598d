"""A Fuzion character's numbers: Sanity, the Breaking Point and the three pools."""

from typing import Annotated, Literal

from pydantic import Field

from witsend.base.model import Frozen, Model
from witsend.base.typed import AnyCase, Whole
from witsend.engine.book import Book
from witsend.engine.check_records import CHECK_RECORD
from witsend.engine.fields import Shown
from witsend.engine.mind import Count, Mark, Mind

MOST_POINTS = 9_999
MOST_SHOCKS = 50

Level = Annotated[Whole, Field(ge=0, le=99)]
Points = Annotated[Whole, Field(ge=0, le=MOST_POINTS)]


def torture_in_play(book: Book) -> bool:
    """Whether any situation with torture is switched on."""
    return any(row.effect == "torture" for row in book.rows("situations").values())


def _acting_crazy(book: Book) -> str:
    return f"Every {book.numbers['acting_crazy']} Permanent Insanity costs a point of PRE."


_RARE = Shown(fold="Skills, cyberware and other stats")
_DIAL = Shown(options={n: str(n) for n in range(1, 6)})


class Options(Frozen):
    """The source's dial and switches, and the base game's choice of dice."""

    dial: Annotated[Whole, Field(ge=1, le=5), _DIAL] = Field(
        2,
        title="Insanity Dial",
        description="Temporary Insanity is divided by this as it hardens."
        " 1 is Splatterpunk, 5 is Heroic.",
    )
    dice: Annotated[Literal["3d6", "1d10"], AnyCase] = "3d6"
    acting_crazy: Annotated[bool, Shown(hint=_acting_crazy)] = Field(False, title="Acting Crazy")
    empathy: bool = Field(False, description="EMP adds to the difficulty of taking a life.")


class Stats(Model):
    """What a new character needs."""

    will: Annotated[Whole, Field(ge=1, le=99)] = Field(title="WILL")
    intelligence: Level | None = Field(None, title="INT", description="Optional")
    presence: Annotated[Level | None, _RARE] = Field(None, title="PRE")
    empathy: Annotated[Level | None, _RARE] = Field(None, title="EMP")
    tactics: Annotated[Level | None, _RARE] = None
    resist_torture: Annotated[Level | None, Shown(fold=_RARE.fold, offered=torture_in_play)] = (
        Field(None, title="Resist Torture")
    )
    humanity_loss: Annotated[Points, _RARE] = Field(
        0, title="Starting Humanity Loss", description="From the cyberware they begin play with"
    )
    recent_implants: Annotated[bool, _RARE] = Field(
        False, title="The implants are very recent", description="They bring Stress as well."
    )


class Shock(Mark):
    """A horror that was met this game session, and the Temporary Insanity it gave."""

    points: Count


class Fuzion(Stats, Mind):
    """A Fuzion character: their pools, and what this game session has brought."""

    will_now: Level = Field(title="WILL now")
    temporary: Points = Field(0, title="Temporary Insanity")
    permanent: Points = Field(0, title="Permanent Insanity")
    stress: Points = 0
    converted_stress: Points = 0  # the part of `stress` that ends with this game session
    in_play: bool = False  # starting points can no longer be spent
    # These three are about the current game session.
    deranged: bool = False  # one was taken above the Breaking Point, and the pool has not grown
    faced_death: Annotated[bool, CHECK_RECORD] = False
    # The session's worst horrors, which are named as the causes of later conditions.
    worst: Annotated[tuple[Shock, ...], CHECK_RECORD] = Field((), max_length=MOST_SHOCKS)


def plus(pool: int, points: int) -> int:
    """Add points to a pool, keeping it between 0 and the most that a save can hold."""
    return max(0, min(pool + points, MOST_POINTS))


def add_temporary(mind: Fuzion, points: int) -> None:
    """Add to Temporary Insanity. An earlier Derangement does not excuse the new points."""
    mind.temporary = plus(mind.temporary, points)
    mind.deranged &= not points


def sanity(mind: Fuzion, book: Book) -> int:
    """WILL × 10."""
    return mind.will * book.numbers["sanity"]


def adjusted_sanity(mind: Fuzion, book: Book) -> int:
    """Sanity, worked out from WILL as it is now."""
    return mind.will_now * book.numbers["sanity"]


def breaking_point(mind: Fuzion, book: Book) -> int:
    """A fifth of unadjusted Sanity."""
    return sanity(mind, book) // book.numbers["breaking_point"]


def broken(mind: Fuzion, book: Book) -> bool:
    """Whether a Derangement is owed before the game session can end."""
    past = mind.temporary > breaking_point(mind, book)
    return past and not (mind.deranged or mind.has("irrevocably_insane"))


def converted(points: int, book: Book) -> int:
    """What this much Temporary Insanity converts into when the game session ends."""
    dial: int = book.options.dial
    return points // dial


def doomed(mind: Fuzion, book: Book) -> bool:
    """Whether ending the game session as things stand would bring irrevocable insanity."""
    coming = mind.permanent + converted(mind.temporary, book)
    return coming >= adjusted_sanity(mind, book) and not mind.has("irrevocably_insane")


def presence(mind: Fuzion, book: Book) -> int | None:
    """PRE, less what Acting Crazy has worn away."""
    if mind.presence is None or not book.options.acting_crazy:
        return mind.presence
    return max(0, mind.presence - mind.permanent // book.numbers["acting_crazy"])
