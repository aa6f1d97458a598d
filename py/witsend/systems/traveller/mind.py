"""A Traveller character's numbers: maximum and active Sanity, and fatigue."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator

from witsend.base.model import Frozen, Model
from witsend.base.typed import AnyCase, Whole, plain, whole
from witsend.engine.book import Book
from witsend.engine.fields import Shown
from witsend.engine.mind import Count, Mark, Mind, Seconds

EHEX = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"  # no I or O, which look like digits


def _ehex(value: object) -> int:
    digit = plain(value).upper() if isinstance(value, str) else ""
    return EHEX.index(digit) if len(digit) == 1 and digit in EHEX else whole(value)


Stat = Annotated[int, Field(ge=0, le=len(EHEX) - 1), BeforeValidator(_ehex), Shown("code")]
CareKind = Annotated[Literal["none", "rest", "retreat", "treatment", "tavrchedl"], AnyCase]
TechLevel = Annotated[Stat, Field(title="Tech Level")]


class Options(Frozen):
    """House options."""

    lasting_scars: bool = Field(
        False,
        title="Lasting scars",
        description="Of each loss, the least that a pass would have cost never heals.",
    )


class Stats(Model):
    """What a new character needs."""

    end: Stat = Field(title="END", description="Such as 11, or B")
    psi: Stat | None = Field(None, title="PSI", description="Leave empty if untested")
    primary: Annotated[
        Literal["end", "psi"], AnyCase, Shown(options={"end": "END", "psi": "PSI"})
    ] = Field("end", title="Sanity rests on")
    max_sanity: Annotated[Whole, Field(ge=1, le=999), Shown(fold="Override the maximum")] | None = (
        Field(None, title="Species maximum", description="Only to replace the usual maximum Sanity")
    )

    @field_validator("primary")
    @classmethod
    def _is_known(cls, primary: str, info: ValidationInfo) -> str:
        if primary == "psi" and info.data.get("psi", 0) is None:
            raise ValueError("PSI is untested, so Sanity cannot rest on it.")
        return primary


class Shock(Mark):
    """One loss of Sanity, kept as its own line."""

    lost: Count
    healed: Count = 0
    scar: Count = 0  # how much of it never heals, with lasting scars


class TraumaCare(Frozen):
    """How long one trauma has been treated in all, and how long its suppression has run."""

    trauma: Count  # the condition's id
    treated: Seconds = 0
    suppressed: Seconds = 0


class Traveller(Stats, Mind):
    """A Traveller character. Active Sanity is the maximum less what is unhealed in `shocks`."""

    end_now: Stat = Field(title="END now")
    psi_now: Stat | None = Field(None, title="PSI now")
    sanity: Annotated[Whole, Field(ge=0, le=9_999)]
    shocks: tuple[Shock, ...] = ()
    care: CareKind = "none"
    tech_level: TechLevel = 15
    cared_for: Seconds = 0  # of the current month
    trauma_care: tuple[TraumaCare, ...] = ()


def max_sanity(stats: Stats, book: Book) -> int:
    """(Primary + the secondary's modifier) × 7, at least 40, unless the GM has set it."""
    if stats.max_sanity is not None:
        return stats.max_sanity
    primary, secondary = (
        (stats.end, stats.psi) if stats.primary == "end" else (stats.psi, stats.end)
    )
    modifier = 0 if secondary is None else book.lookup("modifiers", secondary).value or 0
    rolled_up = ((primary or 0) + modifier) * book.numbers["multiplier"]
    return min(max(book.numbers["least_maximum"], rolled_up), 9_999)


def fatigue(mind: Traveller, book: Book) -> dict[str, int]:
    """The penalty in percent for each stat at half or less."""
    return {
        stat.upper(): book.numbers[
            "primary_fatigue" if stat == mind.primary else "secondary_fatigue"
        ]
        for stat, full, now in (("end", mind.end, mind.end_now), ("psi", mind.psi, mind.psi_now))
        if full and now is not None and now * 2 <= full
    }


def target(mind: Traveller, penalty: int) -> int:
    """Active Sanity less a percentage, halves rounded up."""
    return (mind.sanity * max(0, 100 - penalty) + 50) // 100
