"""Finds the mistakes that no single line shows, such as a rule that can reach itself."""

from collections.abc import Iterable, Mapping

from witsend.base.words import listed, quoted
from witsend.rules_text.limits import MOST_LEVELS
from witsend.rules_text.mistakes import Mistakes
from witsend.rules_text.tree import (
    OF_A_BLOCK,
    PASSED,
    SEVERITY,
    THE_CHANGE,
    Ask,
    Change,
    Choose,
    Do,
    End,
    If,
    Let,
    Name,
    Operation,
    Rules,
    RuleStep,
    RuleSteps,
    Start,
    Test,
    Trigger,
    UseTable,
    Value,
    every_step,
    names_in,
    throws_in,
    values_of,
    within,
)

Needs = Mapping[Name, Mapping[Name, int]]  # what each name leads to, and on which line


def check(rules: Rules, mistakes: Mistakes) -> None:
    """Add to `mistakes`. The rules may lack whatever could not be read."""
    for block in rules.blocks():
        event = block.event if isinstance(block, Trigger) else ""
        _check_results(block.steps, _given(rules, event), mistakes)
        for step in every_step(block.steps):
            for problem in _step_problems(step, event, rules):
                mistakes.add(step.line, problem)
    for line, value, may_roll in _declared_values(rules):
        if throws_in(value) and not may_roll:
            mistakes.add(line, "It is worked out again and again, so it cannot roll dice.")
        for problem in _value_problems(value, ""):
            mistakes.add(line, problem)
    for kind in rules.conditions.values():
        if kind.care and kind.holds_while is not None:
            mistakes.add(kind.line, "The GM chooses care, so it cannot also have a “while”.")
    _check_questions(rules, mistakes)
    _check_circles(_calls(rules), "can reach itself", mistakes)
    for needs in (starting_needs(rules), settling_needs(rules)):
        _check_circles(needs, "depends on itself", mistakes)


def _check_questions(rules: Rules, mistakes: Mistakes) -> None:
    """A question's words say whose it is to answer, so the player and the GM cannot share one."""
    of_player: dict[str, bool] = {}
    for step in (step for block in rules.blocks() for step in every_step(block.steps)):
        if not (isinstance(step, Ask) and step.question):
            continue
        if of_player.setdefault(step.question, step.of_player) != step.of_player:
            mistakes.add(step.line, "The player and the GM need differently worded questions.")


def _given(rules: Rules, event: str) -> set[str]:
    """The results that a block starts with."""
    given = {"check": set(rules.fields), "from a loss": {SEVERITY.key, *rules.fields}}
    return given.get(event, {THE_CHANGE.key} if event == "worsens" else set())


def _check_results(steps: RuleSteps, known: set[str], mistakes: Mistakes) -> set[str]:
    """Note each result that may be read before it is set. Return those that are surely set."""
    known = set(known)
    for step in steps:
        lines = [(step.line, value) for value in values_of(step)]
        if isinstance(step, If | Ask):
            lines = [(one.line, one.test) for one in step.branches if one.test is not None]
        for line, value in lines:
            for name in names_in(value):
                if name.kind == "result" and name.key not in known:
                    mistakes.add(line, _unset(name))
                    known.add(name.key)
        if isinstance(step, Test | Let):
            known |= {step.name.key, PASSED.key} if isinstance(step, Test) else {step.name.key}
        elif isinstance(step, If | Ask):
            ends = [_check_results(one.steps, known, mistakes) for one in step.branches]
            if isinstance(step, Ask) or step.branches[-1].test is None:
                known = set.intersection(*ends)
    return known


def _unset(name: Name) -> str:
    if name == PASSED:
        return "This line can be reached without a test, so “passed” may mean nothing here."
    return (
        f"This line can be reached without {quoted(name.words)} being set."
        f" Put “let {name.words} = 0” before the “if” or “ask” that sets it."
    )


def _step_problems(step: RuleStep, event: str, rules: Rules) -> Iterable[str]:
    for value in values_of(step):
        yield from _value_problems(value, event)
    if event == "from a loss" and not isinstance(step, Let | Choose | If):
        yield "Only “let” and “if” can go in “from a loss”."
    if isinstance(step, Choose) and event != "from a loss":
        yield f"{quoted(step.name.words)} is the horror's choice. Choose another name."
    if isinstance(step, Change):
        yield from _value_problems(step.name, event)
    if isinstance(step, Start | End):
        kind = rules.conditions.get(step.condition.key)
        if kind and kind.holds_while is not None:
            yield f"{quoted(kind.name.words)} has a “while”, so it starts and ends by itself."
    if isinstance(step, Start) or (isinstance(step, UseTable) and step.rolled):
        table = rules.tables.get(step.table.key) if step.table else None
        if table and not table.dice:
            name = table.name.words
            yield f"{quoted(name)} has no dice to roll. Give it some, as in “table {name}: 1d6”."


def _value_problems(value: Value, event: str) -> Iterable[str]:
    for name in names_in(value):
        if event == "from a loss" and name.kind not in (*OF_A_BLOCK, "number"):
            yield f"“from a loss” is for no one character, so it cannot use {quoted(name.words)}."
        elif name.kind == "horror counter" and event != "check":
            yield f"{quoted(name.words)} is kept for each horror, so only “check” can use it."
    if event == "from a loss" and throws_in(value):
        yield "“from a loss” cannot roll dice."
    for part in within(value):
        if isinstance(part, Operation) and part.sign in ("/", "mod") and part.operands[1] == 0:
            yield "It divides by 0."


def _declared_values(rules: Rules) -> Iterable[tuple[int, Value, bool]]:
    """Each value outside any steps, with its line and whether it may roll dice."""
    found = [(one.line, one.start, True) for one in rules.scores.values()]
    found += [
        (one.line, end, False) for one in rules.scores.values() for end in (one.low, one.high)
    ]
    found += [(one.line, one.holds_while, False) for one in rules.conditions.values()]
    found += [(one.line, one.test, False) for one in rules.rules.values()]
    return [(line, value, may_roll) for line, value, may_roll in found if value is not None]


def _calls(rules: Rules) -> Needs:
    """The rules and tables that each rule or table runs."""
    blocks = {rule.name: rule.steps for rule in rules.rules.values()}
    for table in rules.tables.values():
        blocks[table.name] = tuple(step for row in table.rows for step in row.steps)
    calls: dict[Name, dict[Name, int]] = {name: {} for name in blocks}
    for name, steps in blocks.items():
        for step in every_step(steps):
            if isinstance(step, Do):
                calls[name].setdefault(step.rule, step.line)
            elif isinstance(step, Start | UseTable) and step.table:
                calls[name].setdefault(step.table, step.line)
    return calls


def starting_needs(rules: Rules) -> Needs:
    """What each score needs before a new character can be given it."""
    return {
        one.name: dict.fromkeys(
            [*names_in(one.start), *names_in(one.low), *names_in(one.high)], one.line
        )
        for one in rules.scores.values()
    }


def settling_needs(rules: Rules) -> Needs:
    """What each score's range reads, and each condition's `while`."""
    needs = {
        one.name: dict.fromkeys([*names_in(one.low), *names_in(one.high)], one.line)
        for one in rules.scores.values()
    }
    for kind in rules.conditions.values():
        if kind.holds_while is not None:
            needs[kind.name] = dict.fromkeys(names_in(kind.holds_while), kind.line)
    return needs


def in_order(needs: Needs) -> list[Name]:
    """The names, each after all that it needs. Any that are in or behind a circle are left out."""
    ordered: dict[Name, None] = {}
    for _ in range(MOST_LEVELS):
        waiting = needs.keys() - ordered.keys()
        ordered |= {name: None for name in needs if waiting.isdisjoint(needs[name])}
    return list(ordered)


def _check_circles(needs: Needs, fault: str, mistakes: Mistakes) -> None:
    left = set(needs) - set(in_order(needs))
    told: set[Name] = set()
    for first in (name for name in needs if name in left):
        path = [first]
        while (onward := next((one for one in needs[path[-1]] if one in left), None)) not in path:
            if onward is None:
                break
            path.append(onward)
        if told.isdisjoint(path):
            if onward is None:
                line = min(needs[path[-1]].values())
                mistakes.add(line, f"This leads through more than {MOST_LEVELS} levels of others.")
            else:
                others = [quoted(name.words) for name in path[path.index(onward) + 1 :]]
                through = f" through {listed(others[:5])}" if others else ""
                mistakes.add(needs[path[-1]][onward], f"{quoted(onward.words)} {fault}{through}.")
        told.update(path)
