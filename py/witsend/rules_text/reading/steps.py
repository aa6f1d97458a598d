"""The grammar of steps."""

from collections.abc import Sequence

from witsend.base.errors import Refused
from witsend.base.words import quoted
from witsend.engine.clock import UNIT_NAMES, UNITS
from witsend.rules_text.limits import MOST_ANSWERS
from witsend.rules_text.mistakes import Mistakes
from witsend.rules_text.reading.lines import Line
from witsend.rules_text.reading.names import Names, key_of, new_name, take_name
from witsend.rules_text.reading.tokens import Tokens, hint
from witsend.rules_text.reading.values import Scope, ValueReader
from witsend.rules_text.tree import (
    PASSED,
    Ask,
    Branch,
    Change,
    Choose,
    Do,
    End,
    If,
    Let,
    Name,
    RuleStep,
    RuleSteps,
    Say,
    Start,
    Test,
    UseTable,
    Value,
)

VERBS = (
    *("test", "roll on", "roll", "let", "add", "take", "set", "start", "end", "look up"),
    *("if", "otherwise", "ask", "say", "do"),
)
_MEANT = {"else": "otherwise", "elif": "otherwise if", "lose": "take", "gain": "add"}


def take_unit(tokens: Tokens) -> str:
    """Take a unit of time, and return it in the singular."""
    unit = tokens.take(*UNITS, *UNIT_NAMES) or tokens.expect(*UNIT_NAMES)
    return unit.removesuffix("s")


class StepReader:
    """Reads the steps of one block. A line with a mistake is left out, but its name is kept."""

    def __init__(self, scope: Scope, tables: Names, rules: Names, mistakes: Mistakes) -> None:
        self._scope, self._tables, self._rules, self._mistakes = scope, tables, rules, mistakes

    def beneath(self, line: Line) -> RuleSteps:
        """The steps beneath a line that must have some."""
        if not line.beneath and all(one.line != line.number for one in self._mistakes.found):
            self._mistakes.add(line.number, "It needs steps, indented beneath it.")
        return self.steps(line.beneath)

    def steps(self, lines: Sequence[Line]) -> RuleSteps:
        """A step for each line. An `otherwise` joins the `if` before it."""
        steps: list[RuleStep] = []
        for line in lines:
            tokens = Tokens(line.text)
            verb = tokens.take(*VERBS)
            with self._mistakes.on(line.number):
                if verb == "if":
                    steps.append(If(line.number, (self._branch(line, tokens, tested=True),)))
                elif verb == "otherwise":
                    self._otherwise(line, tokens, steps)
                elif verb == "ask":
                    steps.append(self._ask(line, tokens))
                else:
                    self._one_line(verb, line, tokens, steps)
        return tuple(steps)

    def _one_line(self, verb: str, line: Line, tokens: Tokens, steps: list[RuleStep]) -> None:
        if not verb:
            word = tokens.written(0, 1)
            raise Refused(
                f"{quoted(word)} is not a step.{hint(_MEANT.get(tokens.next, word), VERBS)}"
            )
        if verb in ("test", "roll", "let"):
            self._naming(verb, line.number, tokens, steps)
        else:
            steps.append(self._plain(verb, line.number, tokens))
        tokens.end()
        if line.beneath:
            self._mistakes.add(line.beneath[0].number, "It is indented too far.")

    def _naming(self, verb: str, line: int, tokens: Tokens, steps: list[RuleStep]) -> None:
        """Read `test`, `roll` or `let`. Declaring the name first avoids follow-on mistakes."""
        values = ValueReader(tokens, self._scope)
        words = tokens.until(":", "=")
        if not tokens.next:
            form = {"let": "let NAME = X", "roll": "roll NAME: DICE"}
            raise Refused(f"Write it as “{form.get(verb, 'test NAME: DICE needs X or less')}”.")
        name = self._result(words)
        steps.append(Test(line, name, 0, 0, True) if verb == "test" else Let(line, name, 0))
        try:
            tokens.take(":", "=")
            if name.kind == "loss":
                raise Refused(f"{quoted(name.words)} is the horror's loss. Choose another name.")
            if name.kind == "choice":
                steps[-1] = Choose(line, name, values.choice(name))
            elif verb == "test":
                value = values.sum()
                tokens.expect("needs")
                target = values.sum()
                or_less = tokens.expect("or less", "or more") == "or less"
                steps[-1] = Test(line, name, value, target, or_less)
            else:
                steps[-1] = Let(line, name, values.value())
        finally:
            for named in (name, PASSED) if verb == "test" else (name,):
                self._scope.own.add(named)
                self._scope.elsewhere.add(named)

    def _result(self, words: str) -> Name:
        name = new_name(words, "result")
        if declared := self._scope.declared.get(name):
            raise Refused(
                f"{quoted(words)} is already a {declared.kind}. Give this result another name,"
                f" such as “{declared.words} roll”, or change the {declared.kind} with “set”."
            )
        return self._scope.own.get(name) or name

    def _plain(self, verb: str, line: int, tokens: Tokens) -> RuleStep:
        values = ValueReader(tokens, self._scope)
        match verb:
            case "add" | "take":
                amount = values.value()
                tokens.expect("to" if verb == "add" else "from")
                return Change(line, verb, self._score(tokens), amount)
            case "set":
                name = self._score(tokens)
                tokens.expect("to")
                return Change(line, verb, name, values.value())
            case "start":
                return self._start(line, tokens, values)
            case "end":
                return End(line, self._scope.conditions.take(tokens))
            case "roll on":
                table = self._tables.take(tokens)
                return UseTable(line, table, values.sum() if tokens.take("plus", "+") else 0, True)
            case "look up":
                value = values.value()
                tokens.expect("on")
                return UseTable(line, self._tables.take(tokens), value, False)
            case "say":
                return Say(line, tokens.in_quotes(1_000))
        return Do(line, self._rules.take(tokens))

    def _score(self, tokens: Tokens) -> Name:
        name = take_name(tokens, "stat, meter or counter", self._scope.declared, self._scope.own)
        if name.kind == "number":
            raise Refused(f"{quoted(name.words)} is a house number, which no step can change.")
        if self._scope.own.get(name):
            raise Refused(f"{quoted(name.words)} is not on the sheet. Change it with “let”.")
        return name

    def _start(self, line: int, tokens: Tokens, values: ValueReader) -> Start:
        start = Start(line, self._scope.conditions.take(tokens))
        if tokens.take("for the scene"):
            start = start._replace(unit="scene")
        elif tokens.take("for"):
            start = start._replace(length=values.sum(), unit=take_unit(tokens))
        if tokens.take(", worded by", "worded by"):
            start = start._replace(table=self._tables.take(tokens))
        return start

    def _branch(self, line: Line, tokens: Tokens, *, tested: bool) -> Branch:
        test: Value | None = 0 if tested else None
        with self._mistakes.on(line.number):
            if tested:
                test = ValueReader(tokens, self._scope).value()
            tokens.open_block()
        return Branch(line.number, test, self.beneath(line))

    def _otherwise(self, line: Line, tokens: Tokens, steps: list[RuleStep]) -> None:
        branch = self._branch(line, tokens, tested=bool(tokens.take("if")))
        last = steps[-1] if steps else None
        if not isinstance(last, If) or last.branches[-1].test is None:
            raise Refused("“otherwise” must follow an “if”, and be indented as far as it is.")
        steps[-1] = last._replace(branches=(*last.branches, branch))

    def _ask(self, line: Line, tokens: Tokens) -> Ask:
        whom, question = "", ""
        with self._mistakes.on(line.number):
            whom = tokens.take("the player", "the gm") or tokens.refuse("“the player” or “the GM”")
            question = tokens.in_quotes(200)
            tokens.open_block()
        answers = tuple(self._answer(one) for one in line.beneath)
        if not 2 <= len(answers) <= MOST_ANSWERS:
            raise Refused(f"A question needs 2 to {MOST_ANSWERS} answers beneath it, in quotes.")
        if answers[0].test is not None:
            self._mistakes.add(answers[0].line, "The first answer is the default: it has no “if”.")
        keys = [key_of(answer.words) for answer in answers]
        for place, answer in enumerate(answers):
            if answer.words and (not keys[place] or keys[place] in keys[:place]):
                self._mistakes.add(answer.line, "Each answer needs words of its own.")
        return Ask(line.number, whom == "the player", question, answers)

    def _answer(self, line: Line) -> Branch:
        tokens, words, test = Tokens(line.text), "", None
        with self._mistakes.on(line.number):
            words = tokens.in_quotes(120)
            if tokens.take(", if", "if"):
                test = ValueReader(tokens, self._scope).value()
            if tokens.next:
                tokens.open_block()
        return Branch(line.number, test, self.steps(line.beneath), words)
