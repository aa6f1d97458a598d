"""A Cortex character's numbers: step dice, Mental Health, and the two tracks of damage."""

import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from witsend.base.model import Model
from witsend.base.typed import AnyCase, Whole, plain
from witsend.base.words import listed, quoted
from witsend.engine.check_records import CHECK_RECORD
from witsend.engine.fields import Shown
from witsend.engine.mind import Count, Detail, Mark, Mind, Seconds, Wording

MOST_DAMAGE = 999
LARGEST_DIE = 12  # past it, a second die starts again from d2
DICE = range(2, LARGEST_DIE + 1, 2)
STEPS = range(2, 2 * LARGEST_DIE + 1, 2)


def faces(step: int) -> tuple[int, ...]:
    """The dice of a step: 14 is a d12 and a d2."""
    return (step,) if step <= LARGEST_DIE else (LARGEST_DIE, step - LARGEST_DIE)


def written(step: int) -> str:
    """`d8`, `d12+d2`."""
    return "+".join(f"d{size}" for size in faces(step))


def _one_of(steps: range) -> BeforeValidator:
    def read(value: object) -> int:
        text = re.sub(r"\b1d", "d", plain(str(value)).lower()).replace(" ", "")
        for step in steps:
            if text in (str(step), written(step)):
                return step
        sizes = listed(map(written, steps), "or")
        raise ValueError(f"{quoted(value)} is not a die size. Choose {sizes}.")

    return BeforeValidator(read)


Attribute = Annotated[
    int, _one_of(STEPS), Shown(options={n: written(n) for n in STEPS}, default="6")
]
Die = Annotated[int, _one_of(DICE), Shown("choice", {n: written(n) for n in DICE}, default="6")]
Damage = Annotated[Whole, Field(ge=0, le=MOST_DAMAGE)]
CareKind = Annotated[Literal["none", "active", "rest"], AnyCase]
CollapseKind = Annotated[Literal["numb", "catatonic", "mad"], AnyCase]


class Stats(Model):
    """What a new character needs."""

    willpower: Attribute
    intelligence: Attribute


class Dulled(Mark):
    """A collapse that a sedative has lifted, and that returns with the damage."""

    kind: CollapseKind
    detail: Detail | None = None
    typed: Wording | None = None  # the GM's own name and effect for it


class Cortex(Stats, Mind):
    """A Cortex character. Stress and Trauma both come off Mental Health."""

    stress: Damage = 0
    trauma: Damage = 0
    dulled_stress: Damage = 0  # held off by a sedative
    dulled_trauma: Damage = 0
    dulled: tuple[Dulled, ...] = Field((), max_length=3)
    care: CareKind = "none"
    cared_for: Seconds = 0  # of the current day's rest
    second_wind_in: Seconds = 0  # until midnight, once today's is spent
    intervention_in: Seconds = 0
    # The last check's margin, by which odds know an Extraordinary Failure.
    failed_by: Annotated[Count, CHECK_RECORD] = 0


def mental_health(stats: Stats) -> int:
    """The two die sizes added."""
    return stats.willpower + stats.intelligence


def remaining(mind: Cortex) -> int:
    """What damage has left of Mental Health. It can be negative."""
    return mental_health(mind) - mind.stress - mind.trauma


def hurt(mind: Cortex, stress: int, trauma: int) -> None:
    """Add to both tracks, no further than a save can hold."""
    mind.stress = min(mind.stress + stress, MOST_DAMAGE)
    mind.trauma = min(mind.trauma + trauma, MOST_DAMAGE)


def heal(mind: Cortex, stress: int, trauma: int) -> tuple[int, int]:
    """Take up to this much off each track, and say how much it was."""
    stress, trauma = min(stress, mind.stress), min(trauma, mind.trauma)
    hurt(mind, -stress, -trauma)
    return stress, trauma
