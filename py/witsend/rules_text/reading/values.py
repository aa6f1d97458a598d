"""The grammar of values, from `or`, which binds least, down to numbers, names and dice."""

from collections.abc import Callable
from typing import NamedTuple

from witsend.base.errors import Refused
from witsend.base.words import listed, quoted
from witsend.dice import Dice
from witsend.rules_text.limits import MOST_LEVELS
from witsend.rules_text.reading.names import KEYWORDS, Names, take_name
from witsend.rules_text.reading.tokens import DICE, Tokens, hint
from witsend.rules_text.tree import (
    COMPARISONS,
    Has,
    HorrorField,
    Is,
    LossThrow,
    Most,
    Name,
    Operation,
    Throw,
    Value,
)

_FORMS = ("highest of", "lowest of", "count of", "min (", "max (", "most (", "has", "not", "-", "(")


class Scope(NamedTuple):
    """The names that a line can use."""

    declared: Names  # stats, meters, counters and house numbers
    own: Names  # those of the line's own block
    elsewhere: Names  # those of other blocks, to say why they cannot be used
    conditions: Names
    fields: dict[str, HorrorField]


class ValueReader:
    """Reads the values in one line."""

    def __init__(self, tokens: Tokens, scope: Scope) -> None:
        self._tokens, self._scope = tokens, scope
        self._depth = 0

    def value(self) -> Value:
        """Any value, tests included."""
        return self._joined(("or",), lambda: self._joined(("and",), self._negation))

    def sum(self) -> Value:
        """Arithmetic alone, for where `or less` or `to` follows."""
        return self._joined(("+", "-"), lambda: self._joined(("*", "/", "mod"), self._single))

    def choice(self, field: Name) -> str:
        """One of a field's choices."""
        choices = self._scope.fields[field.key].choices
        names = Names("choice", (Name(one, one, "choice") for one in choices))
        if not names.longest(self._tokens)[1]:
            nearest = hint(self._tokens.words_until(KEYWORDS), choices)
            raise Refused(f"{field.words} can be {listed(choices, 'or')}.{nearest}")
        return names.take(self._tokens).words

    def _joined(self, signs: tuple[str, ...], operand: Callable[[], Value]) -> Value:
        value = operand()
        while sign := self._tokens.take(*signs):
            value = Operation(sign, (value, operand()))
        return value

    def _negation(self) -> Value:
        if self._form(("not",)):
            return Operation("not", (self._deeper(self._negation),))
        value = self.sum()
        if sign := self._tokens.take(*COMPARISONS):
            value = Operation(sign, (value, self.sum()))
            if self._tokens.next in COMPARISONS:
                raise Refused("Compare two values at a time, and join the comparisons with “and”.")
        elif self._tokens.next == "is":
            raise Refused("“is” goes with a horror's choice. Compare numbers with “=”.")
        return value

    def _deeper(self, read: Callable[[], Value]) -> Value:
        self._depth += 1
        if self._depth > MOST_LEVELS:
            raise Refused(f"Brackets can be {MOST_LEVELS} levels deep at most.")
        value = read()
        self._depth -= 1
        return value

    def _form(self, forms: tuple[str, ...]) -> str:
        """Take the words that open one of these forms, unless a name as long comes next."""
        tokens, start = self._tokens, self._tokens.place
        named = max(self._scope.own.longest(tokens)[0], self._scope.declared.longest(tokens)[0])
        if (form := tokens.take(*forms)) and tokens.place - start > named:
            return form
        tokens.place = start
        return ""

    def _single(self) -> Value:
        tokens = self._tokens
        if form := self._form(_FORMS):
            return self._deeper(lambda: self._after(form))
        if DICE.fullmatch(tokens.next):
            return self._dice()
        if tokens.next[:1].isdigit() or tokens.next == "+":
            return tokens.number()
        return self._named()

    def _after(self, form: str) -> Value:
        """The rest of a form whose first words have been taken."""
        match form:
            case "(":
                inner = self._closed(self.value())
                return self._dice(inner) if self._tokens.next.startswith("d") else inner
            case "-":
                negated = self._single()
                return -negated if isinstance(negated, int) else Operation("-", (0, negated))
            case "not":
                return Operation("not", (self._single(),))
            case "has":
                return Has(self._scope.conditions.take(self._tokens))
            case "min (" | "max (":
                return self._least_or_most(form[:3])
            case "most (":
                if not isinstance(dice := self._single(), Throw | LossThrow):
                    raise Refused("“most” takes dice, as in most(2d6). For numbers, use “max”.")
                return self._closed(Most(dice))
        return self._pool(form)

    def _closed(self, value: Value) -> Value:
        self._tokens.expect(")")
        return value

    def _least_or_most(self, sign: str) -> Value:
        operands = [self.value()]
        while self._tokens.take(","):
            operands.append(self.value())
        if len(operands) < 2:
            raise Refused(f"“{sign}” takes two values or more, as in {sign}(Sanity, 10).")
        return self._closed(Operation(sign, tuple(operands)))

    def _pool(self, form: str) -> Throw:
        faces: tuple[Value, ...] = ()
        if form == "count of":
            low = self.sum()
            faces = (low, self.sum() if self._tokens.take("to") else low)
            self._tokens.expect("in")
        dice = self._single()
        if not isinstance(dice, Throw) or dice.read_as != "sum":
            raise Refused(f"“{form}” needs dice, such as 2d20 or (Stress)d6.")
        if form == "count of":
            return dice._replace(read_as="count", faces=faces)
        return dice._replace(read_as="highest" if form == "highest of" else "lowest")

    def _dice(self, number: Value | None = None) -> Value:
        """Dice such as `2d6`, or the `d6` that follows their `number` in brackets."""
        if not (found := DICE.fullmatch(self._tokens.next)):
            assert number is not None
            return number
        self._tokens.place += 1
        if number is not None:
            return Throw(number, Dice.parse(f"1{found[0]}").most)
        if found[1] and not found[1].strip("0"):
            return 0
        dice = Dice.parse(found[0])
        return Throw(len(dice.sides), dice.sides[0], "d66" if dice.tens else "sum")

    def _named(self) -> Value:
        tokens, scope = self._tokens, self._scope
        self._refuse_misplaced()
        name = take_name(tokens, "value", scope.own, scope.declared)
        if name.kind == "loss":
            return LossThrow(name, tokens.expect("on a pass", "on a failure") == "on a pass")
        if name.kind == "choice":
            negated = tokens.expect("is not", "is") == "is not"
            test = Is(name, self.choice(name))
            return Operation("not", (test,)) if negated else test
        return name

    def _refuse_misplaced(self) -> None:
        """Say why a name that the text does have cannot stand here."""
        tokens, scope = self._tokens, self._scope
        usable = max(scope.own.longest(tokens)[0], scope.declared.longest(tokens)[0])
        count, name = scope.elsewhere.longest(tokens)
        if name and count > usable:
            raise Refused(f"{quoted(name.words)} {_why_unknown(name, scope)}")
        count, name = scope.conditions.longest(tokens)
        if name and count > usable:
            raise Refused(f"{quoted(name.words)} is a condition. Write “has {name.words}”.")


def _why_unknown(name: Name, scope: Scope) -> str:
    if name.key in scope.fields:
        return "is a field of the horror, so only the check's own steps can read it."
    return {
        "passed": "is known only after a test in the same block.",
        "the_change": "is known only in the steps of a “when”.",
        "severity": "is known only in the steps of “from a loss”.",
    }.get(name.key, "belongs to another block. To share a value, keep it in a counter.")
