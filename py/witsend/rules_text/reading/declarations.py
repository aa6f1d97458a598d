"""The grammar of declarations. Their names are gathered first, so they may come in any order."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, get_args

from witsend.base.errors import Refused
from witsend.base.words import figure, quoted
from witsend.engine.clock import LONGEST_SPAN, UNITS, span
from witsend.engine.contract import Suggestions
from witsend.rules_text import limits
from witsend.rules_text.mistakes import Mistakes
from witsend.rules_text.reading.lines import Line
from witsend.rules_text.reading.names import Names, key_of, new_name
from witsend.rules_text.reading.steps import VERBS, StepReader, take_unit
from witsend.rules_text.reading.tables import read_example, read_table
from witsend.rules_text.reading.tokens import Tokens, hint, short_enough
from witsend.rules_text.reading.values import Scope, ValueReader
from witsend.rules_text.tree import (
    PASSED,
    SEVERITY,
    THE_CHANGE,
    ConditionKind,
    HorrorField,
    HouseNumber,
    Kind,
    Name,
    Rule,
    Rules,
    RuleSteps,
    Score,
    Trigger,
    Value,
)

_NAMING: dict[str, Kind] = {
    "stat": "stat",
    "meter": "meter",
    "counter": "counter",
    "number": "number",
    "horror": "field",
    "condition": "condition",
    "table": "table",
    "rule": "rule",
    "action": "rule",
    "player action": "rule",
}
_BLOCKS = ("check", "when", "every", "at the end of", "from a loss")
_OPENERS = ("game", "by", "about", *_NAMING, *_BLOCKS, "situation", "sample")
_ONCE = ("game", "by", "check", "from a loss")
_ONE_LINE = ("game", "by", "about", "stat", "meter", "counter", "number", "horror")


class DeclarationReader:
    """Fills in `rules` from the lines that are not indented."""

    def __init__(self, mistakes: Mistakes) -> None:
        self.rules = Rules()
        self._mistakes = mistakes
        self._declared, self._conditions = Names("value"), Names("condition")
        self._tables, self._named_rules = Names("table"), Names("rule or action")
        self._elsewhere = Names("value", (PASSED, THE_CHANGE, SEVERITY))
        self._seen: Counter[str] = Counter()

    def read(self, lines: Sequence[Line]) -> None:
        """Gather every name first, then read the rest of each line. Examples are read last."""
        later: list[tuple[bool, int, Callable[[], None]]] = []
        for line in lines:
            with self._mistakes.on(line.number):
                tokens = Tokens(line.text)
                opener = self._opener(line, tokens)
                name = self._declare(opener, line, tokens) if opener in _NAMING else None
                rest = partial(self._rest, opener, line, tokens, name)
                later.append((opener in ("situation", "sample"), line.number, rest))
        for _, number, read_rest in sorted(later, key=lambda one: one[:2]):
            with self._mistakes.on(number):
                read_rest()
        if not self._mistakes.found:  # otherwise, what seems to be missing may be misspelt
            self._require_essentials(lines[-1].number if lines else 1)

    def _require_essentials(self, last: int) -> None:
        for opener, line, example in (
            ("game", 1, "a title, such as “game Cold comfort”"),
            ("meter", last, "a meter, such as “meter Sanity: starts at 50, falls from 99 to 0”"),
            ("check", last, "a horror check: “check:”, with steps beneath it"),
        ):
            if not self._seen[opener]:
                self._mistakes.add(line, f"The game needs {example}.")

    def _opener(self, line: Line, tokens: Tokens) -> str:
        if not (opener := tokens.take(*_OPENERS)):
            word = tokens.written(0, 1)
            if tokens.take(*VERBS):
                raise Refused(
                    f"{quoted(word)} is a step. Indent it beneath a line such as “check:”."
                )
            raise Refused(f"A line cannot begin with {quoted(word)}.{hint(word, _OPENERS)}")
        self._seen[opener] += 1
        most = limits.MOST_METERS if opener == "meter" else limits.MOST_DECLARED
        if opener in _ONCE and self._seen[opener] > 1:
            raise Refused(f"A game has only one “{opener}”.")
        if self._seen[opener] > most:
            raise Refused(f"A game can have “{opener}” {most} times at most.")
        if opener in _ONE_LINE and line.beneath:
            self._mistakes.add(line.beneath[0].number, f"Nothing is indented beneath “{opener}”.")
        return opener

    def _declare(self, opener: str, line: Line, tokens: Tokens) -> Name:
        kind = _NAMING[opener]
        words = tokens.until(":", ",")
        if kind in ("stat", "meter", "number", "field") and not tokens.next:
            raise Refused(f"It needs a colon after the name, as in “{opener} Name: …”.")
        if kind == "counter" and tokens.ahead(2) == (":", "for"):
            kind = "horror counter"
        name = new_name(words, kind)
        groups = {"condition": self._conditions, "table": self._tables, "rule": self._named_rules}
        names = groups.get(kind, self._declared)
        # Here `_elsewhere` holds only the horror's fields and the language's own names.
        other = self._elsewhere.get(name) if names is self._declared else None
        if names.get(name) or (other and (other != SEVERITY or kind != "field")):
            raise Refused(f"The name {quoted(words)} is already in use.")
        if opener == "horror":  # steps need to know a field's kind and choices
            self._horror(line, name, tokens)
        else:
            names.add(name)
        return name

    def _rest(self, opener: str, line: Line, tokens: Tokens, name: Name | None) -> None:
        if opener in _BLOCKS:
            self._trigger(opener, line, tokens)
        elif name is None:
            self._words(opener, line, tokens)
        elif name.kind == "rule":
            self._rule(opener, line, name, tokens)
        elif name.kind == "table":
            table = read_table(line, name, tokens, self._row_steps, self._mistakes)
            self.rules.tables[name.key] = table
        elif name.kind == "condition":
            self._condition(line, name, tokens)
        elif name.kind == "number":
            tokens.expect(":")
            value = tokens.number(limits.MOST_TABLE_NUMBER)
            self.rules.numbers[name.key] = HouseNumber(line.number, name, value)
            tokens.end()
        elif opener != "horror":
            read = {"stat": self._stat, "meter": self._meter, "counter": self._counter}[opener]
            self.rules.scores[name.key] = read(Score(line.number, name), tokens)
            tokens.end()

    def _words(self, opener: str, line: Line, tokens: Tokens) -> None:
        """The declarations that give no name for steps to use."""
        rules = self.rules
        if opener == "situation":
            one = read_example(line, tokens, rules.fields, rules.situations, self._mistakes)
            rules.situations[one.key] = one
        elif opener == "sample":
            one = read_example(line, tokens, self._asked(), rules.samples, self._mistakes)
            rules.samples[one.key] = one
        else:
            tokens.take(":")
            words = tokens.until() or tokens.refuse("some words")
            if opener == "about":
                rules.about = short_enough(f"{rules.about} {words}".strip(), 2_000)
            else:
                setattr(rules, "title" if opener == "game" else "by", short_enough(words, 80))

    def _asked(self) -> dict[str, HorrorField]:
        """The stats that a new character is asked for, as fields. A faulty one takes any number."""
        fields = {}
        for name in self._declared:
            score = self.rules.scores.get(name.key)
            if name.kind == "stat" and score is None:
                fields[name.key] = HorrorField(0, name, -limits.MOST_VALUE, limits.MOST_VALUE)
            elif score and score.start is None:
                assert isinstance(score.low, int)
                assert isinstance(score.high, int)
                fields[name.key] = HorrorField(0, name, score.low, score.high)
        return fields

    def _stat(self, score: Score, tokens: Tokens) -> Score:
        tokens.expect(":")
        low, high = self._range(tokens)
        tokens.take(",")
        if tokens.expect("usually", "starts at") == "starts at":
            return score._replace(low=low, high=high, start=self._values(tokens).sum())
        if not (isinstance(low, int) and isinstance(high, int)):
            raise Refused("A stat that is asked for needs plain numbers as its range.")
        return score._replace(low=low, high=high, start=None, usual=_usual(low, high, tokens))

    def _meter(self, score: Score, tokens: Tokens) -> Score:
        tokens.expect(":")
        tokens.expect("starts at")
        start = self._values(tokens).sum()
        tokens.take(",")
        rising = tokens.expect("falls from", "rises from") == "rises from"
        low, high = self._range(tokens, downward=not rising)
        return score._replace(start=start, low=low, high=high, rising=rising)

    def _range(self, tokens: Tokens, *, downward: bool = False) -> tuple[Value, Value]:
        first = self._values(tokens).sum()
        tokens.expect("to")
        last = self._values(tokens).sum()
        low, high = (last, first) if downward else (first, last)
        if isinstance(low, int) and isinstance(high, int) and low > high:
            raise Refused("The range runs backwards. Swap its ends.")
        return low, high

    def _counter(self, score: Score, tokens: Tokens) -> Score:
        if not tokens.take(":"):
            return score
        if tokens.expect("resets each", "for each horror") == "resets each":
            return score._replace(resets=tokens.expect("scene", "day", "session"))
        if self.rules.scores_of("horror counter"):
            raise Refused("A game can have only one counter “for each horror”.")
        return score

    def _horror(self, line: Line, name: Name, tokens: Tokens) -> None:
        field = HorrorField(line.number, name, -limits.MOST_VALUE, limits.MOST_VALUE)
        try:
            tokens.expect(":")
            if tokens.take("a loss"):
                field = field._replace(name=name._replace(kind="loss"))
            elif tokens.take("one of"):
                field = field._replace(name=name._replace(kind="choice"), choices=_choices(tokens))
            elif tokens.next in ("-", "+") or tokens.next.isdigit():
                low = tokens.number(limits.MOST_TABLE_NUMBER)
                tokens.expect("to")
                high = tokens.number(limits.MOST_TABLE_NUMBER)
                tokens.expect(", usually", "usually")
                field = field._replace(low=low, high=high, usual=_usual(low, high, tokens))
            else:
                tokens.refuse("“a loss”, “one of A, B” or a range such as “1 to 10, usually 2”")
            tokens.end()
        finally:
            self.rules.fields[name.key] = field
            self._elsewhere.add(field.name)

    def _condition(self, line: Line, name: Name, tokens: Tokens) -> None:
        options: dict[str, Any] = {"words": self._description(line.beneath)}
        while tokens.take(":", ","):
            option = tokens.expect("lasting", "cannot act", "care", "while", "named from")
            if option == "while":
                options["holds_while"] = self._values(tokens).value()
            elif option == "named from":
                options["named_from"] = tokens.expect(*get_args(Suggestions))
            else:
                options[key_of(option)] = True
        self.rules.conditions[name.key] = ConditionKind(line.number, name, **options)
        tokens.end()

    def _description(self, lines: Iterable[Line]) -> str:
        words = ""
        for line in lines:
            with self._mistakes.on(line.number):
                tokens = Tokens(line.text)
                words = short_enough(f"{words} {tokens.in_quotes(2_000)}".strip(), 2_000)
                tokens.end()
                if line.beneath:
                    self._mistakes.add(line.beneath[0].number, "It is indented too far.")
        return words

    def _rule(self, opener: str, line: Line, name: Name, tokens: Tokens) -> None:
        rule = Rule(line.number, name, ())
        if opener != "rule":
            rule = rule._replace(button="gm" if opener == "action" else "player")
        with self._mistakes.on(line.number):
            if rule.button and tokens.take(", if"):
                rule = rule._replace(test=self._values(tokens).value())
            tokens.open_block()
        self.rules.rules[name.key] = rule._replace(steps=self._steps().beneath(line))

    def _trigger(self, opener: str, line: Line, tokens: Tokens) -> None:
        trigger = None
        with self._mistakes.on(line.number):
            trigger = self._event(opener, line.number, tokens)
            tokens.open_block()
        fields = [field.name for field in self.rules.fields.values()]
        given = {"check": fields, "from a loss": [SEVERITY, *fields], "when": [THE_CHANGE]}
        steps = self._steps(given.get(opener, ())).beneath(line)
        if trigger:
            self.rules.triggers.append(trigger._replace(steps=steps))

    def _event(self, opener: str, line: int, tokens: Tokens) -> Trigger:
        if opener == "when":
            if (meter := self._declared.take(tokens)).kind != "meter":
                raise Refused(f"{quoted(meter.words)} is a {meter.kind}. Only a meter worsens.")
            tokens.expect("worsens")
            return Trigger(line, "worsens", (), meter)
        if opener == "every":
            number = tokens.number() if tokens.next.isdigit() else 1
            if not 0 < (period := number * UNITS[take_unit(tokens)]) <= LONGEST_SPAN:
                raise Refused(f"The time between must be from 1 round to {span(LONGEST_SPAN)}.")
            condition = self._conditions.take(tokens) if tokens.take("of") else None
            return Trigger(line, "every", (), condition, period)
        if opener == "at the end of":
            tokens.take("a", "the", "each")
            is_scene = tokens.expect("scene", "session") == "scene"
            return Trigger(line, "scene" if is_scene else "session", ())
        return Trigger(line, "check" if opener == "check" else "from a loss", ())

    def _scope(self, given: Iterable[Name] = ()) -> Scope:
        own = Names("value", given)
        return Scope(self._declared, own, self._elsewhere, self._conditions, self.rules.fields)

    def _values(self, tokens: Tokens) -> ValueReader:
        return ValueReader(tokens, self._scope())

    def _steps(self, given: Iterable[Name] = ()) -> StepReader:
        return StepReader(self._scope(given), self._tables, self._named_rules, self._mistakes)

    def _row_steps(self, lines: Sequence[Line]) -> RuleSteps:
        return self._steps().steps(lines)


def _usual(low: int, high: int, tokens: Tokens) -> int:
    if not low <= (usual := tokens.number()) <= high:
        raise Refused(f"{figure(usual)} is not from {figure(low)} to {figure(high)}.")
    return usual


def _choices(tokens: Tokens) -> tuple[str, ...]:
    choices = [new_name(tokens.until(","), "choice")]
    while tokens.take(","):
        choices.append(new_name(tokens.until(","), "choice"))
    if not 2 <= len({one.key for one in choices}) == len(choices) <= limits.MOST_ANSWERS:
        raise Refused(f"List 2 to {limits.MOST_ANSWERS} different choices, with commas between.")
    return tuple(one.words for one in choices)
