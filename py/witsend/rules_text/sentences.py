"""A game's values and steps in plain words."""

from collections.abc import Iterator

from witsend.base.words import figure, listed
from witsend.rules_text.tree import (
    PASSED,
    Ask,
    Branch,
    Change,
    Choose,
    End,
    Has,
    If,
    Is,
    Let,
    LossThrow,
    Most,
    Name,
    Operation,
    RuleStep,
    RuleSteps,
    Say,
    Start,
    Test,
    Throw,
    UseTable,
    Value,
    names_in,
    throws_in,
    within,
)

INDENT = "  "  # before a sentence that belongs to the one above it
_COMPARED = {
    "=": "is",
    "!=": "is not",
    "<": "is under",
    "<=": "is at most",
    ">": "is over",
    ">=": "is at least",
}
_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2}


def amount(value: Value) -> str:
    """A value as a quantity, such as `Power × 5`."""
    divides = any(isinstance(one, Operation) and one.sign == "/" for one in within(value))
    return _term(value) + (" (dividing rounds down)" if divides else "")


def _term(value: Value) -> str:
    match value:
        case Name() if value != PASSED:
            return value.words
        case Operation() if value.sign in (*_SIGNS, "mod", "min", "max"):
            return _arithmetic(value)
        case Throw():
            return _dice(value)
        case LossThrow(field, passed):
            return f"the {field.words} on a {'pass' if passed else 'failure'}"
        case Most(dice):
            return f"the highest possible {_term(dice).removeprefix('the ')}"
        case int():
            return figure(value)
    return f"(1 if {holds(value)}, or else 0)"


def _arithmetic(value: Operation) -> str:
    left, right = value.operands[0], value.operands[-1]
    if value.sign in ("min", "max"):
        word = "low" if value.sign == "min" else "high"
        return f"the {word}{'er' if len(value.operands) == 2 else 'est'} of " + listed(
            _operand(one, 2) for one in value.operands
        )
    if value.sign == "mod":
        if right == 10:
            return f"the last digit of {_operand(left, 3)}"
        return f"the remainder of {_operand(left, 2)} ÷ {_operand(right, 3)}"
    binding = _BINDING[value.sign]
    return f"{_operand(left, binding)} {_SIGNS[value.sign]} {_operand(right, binding + 1)}"


def _operand(value: Value, binding: int) -> str:
    """A value, in brackets if it would otherwise be misread beside a sign that binds so tightly."""
    loose = isinstance(value, Operation) and value.sign in (*_SIGNS, "mod", "min", "max")
    if isinstance(value, Operation) and loose and _BINDING.get(value.sign, 0) < binding:
        return f"({_term(value)})"
    return _term(value)


def _dice(throw: Throw, *, rolled: bool = False) -> str:
    number = throw.number
    dice = f"{number if isinstance(number, int) else f'({_term(number)})'}d{throw.sides}"
    if isinstance(number, Name):
        dice = f"a d{throw.sides} for each point of {number.words}"
    if throw.read_as == "count":
        low, high = map(_term, throw.faces)
        counted = f"{low}s" if low == high else f"dice that show {low} to {high}"
        return f"{dice} and count the {counted}" if rolled else f"the number of {counted} on {dice}"
    return {"sum": dice, "d66": "d66"}.get(throw.read_as, f"the {throw.read_as} of {dice}")


def holds(test: Value, *, negated: bool = False) -> str:
    """A value as something that is true or not, such as `Sanity is under 50`."""
    no = "not " if negated else ""
    match test:
        case Has(condition):
            return f"{condition.words} is {no}in effect"
        case Is(field, choice):
            return f"the horror's {field.words} is {no}{choice}"
        case Name() if test == PASSED:
            return f"the test {'failed' if negated else 'passed'}"
        case Operation("not", (inner,)):
            return holds(inner, negated=not negated)
        case Operation(sign) if negated and sign in ("and", "or", *_COMPARED):
            return f"it is not so that ({holds(test)})"
        case Operation("and" | "or"):
            return _joined(test)
        case Operation("=", (Operation("mod", (left, right)), 0)):
            return f"{amount(left)} is a multiple of {amount(right)}"
        case Operation(sign, (left, right)) if sign in _COMPARED:
            return f"{amount(left)} {_COMPARED[sign]} {amount(right)}"
    return f"{amount(test)} is {'' if negated else 'not '}0"


def _joined(test: Operation) -> str:
    def parts(value: Value) -> Iterator[str]:
        if isinstance(value, Operation) and value.sign == test.sign:
            for operand in value.operands:
                yield from parts(operand)
        elif isinstance(value, Operation) and value.sign in ("and", "or"):
            yield f"({holds(value)})"
        else:
            yield holds(value)

    return f" {test.sign} ".join(parts(test))


def told(steps: RuleSteps) -> str:
    """Steps as sentences, one to a line. Those that belong to another are indented beneath it."""
    return "\n".join(_lines(steps))


def summary(steps: RuleSteps) -> str:
    """Steps in one line."""
    return " ".join(line.strip() for line in _lines(steps))


def _lines(steps: RuleSteps) -> Iterator[str]:
    for step in steps:
        if isinstance(step, If):
            for place, branch in enumerate(step.branches):
                test = "" if branch.test is None else f"if {holds(branch.test)}"
                opening = ", ".join(filter(None, ["otherwise" if place else "", test]))
                yield from _branch(_capital(opening), ",", branch)
        elif isinstance(step, Ask):
            yield f"The {'player' if step.of_player else 'GM'} is asked: “{step.question}”"
            for branch in step.branches:
                only = "" if branch.test is None else f", offered if {holds(branch.test)}"
                lines = _branch(f"“{branch.words}”{only}", ":", branch)
                yield from (INDENT + line for line in lines)
        else:
            yield _sentence(_capital(_clause(step)))


def _branch(opening: str, comma: str, branch: Branch) -> Iterator[str]:
    """One or two plain steps finish the sentence. More go beneath it."""
    steps = branch.steps
    if len(steps) == 1 and isinstance(steps[0], Say):
        yield f"{opening}: {_clause(steps[0])}"
    elif len(steps) <= 2 and not any(isinstance(step, If | Ask | Say) for step in steps):
        yield f"{opening}{comma} {'; then '.join(map(_clause, steps)) or 'nothing comes of it'}."
    else:
        yield f"{opening}:"
        yield from (INDENT + line for line in _lines(steps))


def _clause(step: RuleStep) -> str:
    match step:
        case Test():
            needs = f"{amount(step.target)} or {'less' if step.or_less else 'more'}"
            return f"{_roll(step)}, needing {needs}"
        case Let() if throws_in(step.value) and not isinstance(step.value, LossThrow):
            return _roll(step)
        case Let():
            return f"let {step.name.words} {_takes(step)} {amount(step.value)}"
        case Change():
            does = {"add": "rises by", "take": "falls by", "set": "is set to"}[step.verb]
            return f"{step.name.words} {does} {amount(step.amount)}"
        case Start():
            table = f", in a form rolled on {step.table.words}" if step.table else ""
            return f"{step.condition.words} begins{_lasting(step)}{table}"
        case End():
            return f"{step.condition.words} ends"
        case UseTable() if step.rolled:
            plus = "" if step.value == 0 else f", adding {amount(step.value)}"
            return f"roll on {step.table.words}{plus}"
        case UseTable():
            return f"look up {amount(step.value)} on {step.table.words}"
        case Say():
            return f"“{step.words}”"
    assert not isinstance(step, If | Ask | Choose)
    return f"follow “{step.rule.words}”"


def _roll(step: Test | Let) -> str:
    if isinstance(step.value, Throw) and step.value.read_as == "count":
        return f"for {step.name.words}, roll {_dice(step.value, rolled=True)}"
    return f"roll {amount(step.value)} for {step.name.words}"


def _takes(step: Let) -> str:
    return "become" if step.name in names_in(step.value) else "be"


def _lasting(step: Start) -> str:
    if step.unit in ("", "scene"):
        return " for the scene" if step.unit else ""
    return f" for {_operand(step.length, 3)} {step.unit}{'' if step.length == 1 else 's'}"


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def _sentence(words: str) -> str:
    return words if words.endswith((".”", "!”", "?”")) else f"{words}."
