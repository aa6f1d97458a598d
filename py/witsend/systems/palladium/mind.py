"""A Palladium character's numbers: the base, the bonuses, and what is left of the points."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from witsend.base.model import Frozen, Model
from witsend.base.typed import AnyCase, Whole
from witsend.dice import LossFormula
from witsend.engine.book import Book
from witsend.engine.fields import Shown
from witsend.engine.mind import Count, Mark, Mind, Seconds

MOST = 9_999  # the limit of any tracked number, either side of zero

Skill = Annotated[
    Literal[
        "forensics",
        "medical_doctor",
        "paramedic",
        "lore_demons",
        "lore_cults",
        "lore_magic",
        "lore_entities",
        "lore_monsters",
        "lore_werebeasts",
        "lore_vampires",
    ],
    AnyCase,
]
Skills = Annotated[tuple[Skill, ...], AfterValidator(lambda skills: tuple(dict.fromkeys(skills)))]
Rating = Annotated[Whole, Field(ge=1, le=99)]
Tally = Annotated[Whole, Field(ge=0, le=MOST)]
Percentage = Annotated[Whole, Field(ge=1, le=200)]
Cooperation = Annotated[Whole, Field(ge=-25, le=25)]


class Options(Frozen):
    """House options."""

    ties_pass: bool = Field(
        False, title="Ties pass", description="A roll equal to Sanity Points passes the check."
    )
    spells_cost_at_least_one: bool = Field(
        False,
        title="Every spell costs",
        description="A spell at or below the caster's level still costs 1 point.",
    )


class Stats(Model):
    """What a new character needs."""

    me: Rating = Field(title="M.E.")
    level: Rating = 1
    skills: Annotated[Skills, Shown(table="skills")] = Field(
        (), title="Skills that change Sanity Points"
    )
    me_bonus: Annotated[Whole, Field(ge=0, le=99), Shown(fold="Override the M.E. bonus")] | None = (
        Field(None, title="M.E. bonus", description="Leave empty to use the chart")
    )


class Waking(Mark):
    """A faint that has just run out. If its horror is still there, they check again."""

    loss: LossFormula


class Course(Frozen):
    """A course of therapy."""

    diagnose: Percentage
    treat: Percentage
    cooperation: Cooperation
    visits: Annotated[int, Field(ge=0, le=7)] = 0  # a week; none until there is a diagnosis
    months: Count = 0  # of treatment, toward the next point
    elapsed: Seconds = 0  # of the current month


class Investigator(Stats, Mind):
    """A Palladium character. A habit's count is what that horror has cost in this game session."""

    points: Annotated[Whole, Field(ge=-MOST, le=MOST)] = Field(title="Sanity Points")
    lost_for_good: Tally = Field(0, title="Points lost for good")
    breakdowns: Tally = Field(
        0,
        title="Prolonged Insanities so far",
        description="Those that count toward a Permanent one",
    )
    calm: Seconds = 0  # of the current hour since the last loss
    pe_lost: Tally = 0  # to exertion, during a heart attack
    rolled: tuple[Count, ...] = ()  # the conditions whose roll has been made this round
    wakings: tuple[Waking, ...] = ()
    course: Course | None = None


def me_bonus(stats: Stats, book: Book) -> int:
    """The bonus to save against insanity: from the chart, unless the GM has set it."""
    if stats.me_bonus is not None:
        return stats.me_bonus
    return book.lookup("me_bonus", stats.me).value or 0


def skill_modifiers(stats: Stats, book: Book) -> list[int]:
    """What each skill adds to the base."""
    return [book.rows("skills")[skill].value or 0 for skill in stats.skills]


def horror_bonus(stats: Stats, book: Book) -> int:
    """The bonus against Horror Factor from Lore, which equals what Lore costs the base."""
    return -sum(modifier for modifier in skill_modifiers(stats, book) if modifier < 0)


def base(mind: Investigator, book: Book) -> int:
    """M.E. + level + M.E. bonus + skills − permanent losses, and at least 1."""
    skills = sum(skill_modifiers(mind, book))
    return max(1, mind.me + mind.level + me_bonus(mind, book) + skills - mind.lost_for_good)


def highest_pass(points: int, book: Book) -> int:
    """The highest d20 that passes a Sanity check. A 1 always does."""
    return max(1, points if book.options.ties_pass else points - 1)


def breakdowns_borne(stats: Stats, book: Book) -> int:
    """How many Prolonged Insanities come before a Permanent one."""
    return max(1, me_bonus(stats, book))
