"""What a Horror Check is rolled against: a situation, its modifiers, and who faces it.

A situation's `effect` is its family, such as "corpse". A modifier's is the family that it belongs
to (none is any), then perhaps "personal", or a set of which only one row can apply.
"""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from witsend.base.errors import Refused
from witsend.base.typed import AnyCase, Name, Whole
from witsend.engine.book import Book
from witsend.engine.contract import SituationCheck
from witsend.engine.tables import Row
from witsend.systems.fuzion.mind import Fuzion, Level

ONE_OF = ("corpse bond", "unnatural entity")

Modifier = Annotated[Whole, Field(ge=-999, le=999)]


class Term(NamedTuple):
    """One part of a difficulty, with its reason."""

    why: str
    points: int


class Horror(SituationCheck):
    """The inputs of a check that set its difficulty."""

    difficulty: Annotated[Whole, Field(ge=0, le=999)] | None = None
    # Any modifier can go in `modifiers`. The next three let a form vary some by character.
    modifiers: tuple[Name, ...] = Field((), max_length=100)
    personal: tuple[Name, ...] = Field((), max_length=100)
    bond: Name | None = Field(None, title="Whose body")
    entity: Name | None = Field(None, title="What is present")
    captor_skill: Level = Field(0, title="Captor's skill")
    harder: Modifier = Field(0, title="Harder by")
    training: Annotated[Literal["tactics", "intelligence", "none"], AnyCase] = "tactics"
    reasoned: bool = False
    # The situation that a form showed `difficulty` or `harder` for. Any other situation ignores
    # them.
    typed_for: Literal["own", "torture"] | None = Field(None, exclude=True)

    def brief(self, book: Book) -> str:
        """Such as `Difficulty 15`."""
        return f"Difficulty {self.common_difficulty(book)}"

    def common_difficulty(self, book: Book) -> int:
        """The difficulty before a character's own stats count."""
        return _total(self._circumstances(book, self.family(book)))

    def family(self, book: Book) -> str:
        """The kind of situation, which decides the modifiers that apply."""
        row = self._situation(book)
        return row.effect if row else ""

    def terms(self, mind: Fuzion, book: Book) -> list[Term]:
        """The base difficulty, then all that changes it for this character."""
        family = self.family(book)
        terms = self._circumstances(book, family)
        if family == "torture" and mind.resist_torture:
            terms.append(Term("Resist Torture", -mind.resist_torture))
        if family == "killing" and book.options.empathy and mind.empathy:
            terms.append(Term("EMP", mind.empathy))
        by_int = self.leans_on_int(family)
        intelligence = mind.intelligence or 0 if by_int else 0
        tactics = mind.tactics or 0 if (family, self.training) == ("combat", "tactics") else 0
        if intelligence or tactics:  # one or the other, never both
            stat = "Tactics" if tactics >= intelligence else "INT"
            terms.append(Term(stat, -max(intelligence, tactics)))
        return terms

    def against(self, mind: Fuzion, book: Book) -> int:
        """The difficulty for this character."""
        return _total(self.terms(mind, book))

    def leans_on_int(self, family: str) -> str:
        """The field that brings INT into the check, if one does."""
        if family == "combat" and self.training == "intelligence":
            return "training"
        return "reasoned" if self.reasoned else ""

    def strays(self, book: Book) -> list[str]:
        """The modifiers that belong to another kind of situation, by name.

        They are left out rather than refused: a form still holds them as its situation changes.
        """
        family = self.family(book)
        names = [row.name for _, row in self._ticked(book) if not _applies(row, family)]
        return names + (["The captor's skill"] if self.captor_skill and family != "torture" else [])

    def _situation(self, book: Book) -> Row | None:
        return book.row("situations", self.situation, "situation") if self.situation else None

    def _ticked(self, book: Book) -> list[tuple[str, Row]]:
        chosen = dict.fromkeys(self.modifiers, "modifiers") | dict.fromkeys(
            self.personal, "personal"
        )
        for field, name in (("bond", self.bond), ("entity", self.entity)):
            if name and name != "none":
                chosen[name] = field
        return [(field, book.row("modifiers", name, field)) for name, field in chosen.items()]

    def _circumstances(self, book: Book, family: str) -> list[Term]:
        terms = [self._base(book)]
        counted: dict[str, Row] = {}
        for field, row in self._ticked(book):
            if _applies(row, family):
                rival = counted.setdefault(row.effect if row.effect in ONE_OF else row.id, row)
                if rival is not row:
                    raise Refused(f"Only one of “{rival.name}” and “{row.name}” can apply.", field)
        terms += [Term(row.name, row.value or 0) for row in counted.values()]
        if family == "torture" and self.captor_skill:
            terms.append(Term("The captor's skill", self.captor_skill))
        if self.harder and self.typed_for in (None, "own", family):
            terms.append(Term("The GM's adjustment", self.harder))
        return terms

    def _base(self, book: Book) -> Term:
        if row := self._situation(book):
            if self.difficulty is not None and self.typed_for != "own":
                raise Refused("Give a situation or a difficulty, not both.", "difficulty")
            return Term(row.name, row.value or 0)
        if self.difficulty is None:
            raise Refused("Pick a situation, or set a difficulty.", "difficulty")
        return Term("Set by the GM", self.difficulty)


def _applies(modifier: Row, family: str) -> bool:
    return modifier.effect.partition(" ")[0] in ("", family)


def _total(terms: list[Term]) -> int:
    return sum(term.points for term in terms)
