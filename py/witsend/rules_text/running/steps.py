"""Turns a game's steps into functions, and runs them with a cap on their work."""

from collections.abc import Callable, Iterator
from typing import Any

from witsend.base.words import signed
from witsend.dice import Dice
from witsend.engine.clock import LONGEST_SPAN, UNITS
from witsend.engine.conditions import lift
from witsend.engine.play import Tone, all_alike
from witsend.engine.tables import Row
from witsend.rules_text.limits import LETTERS_A_STEP, MOST_NESTING, MOST_STEPS, PARTS_A_STEP
from witsend.rules_text.reading.names import key_of
from witsend.rules_text.running.rolls import MOST_STEPS_AHEAD, let_step, test_step
from witsend.rules_text.running.run import Run, Stuck
from witsend.rules_text.running.sheet import Sheet, reword
from witsend.rules_text.running.story import tell, tell_counters
from witsend.rules_text.running.values import Asked, evaluator
from witsend.rules_text.tree import (
    THE_CHANGE,
    Ask,
    Change,
    Choose,
    Do,
    End,
    If,
    Let,
    Name,
    Rules,
    RuleStep,
    RuleSteps,
    Say,
    Score,
    Start,
    Test,
    UseTable,
    every_step,
    size_of,
    throws_in,
    values_of,
)

CHOICE = "choice"  # the name of every question
Perform = Callable[[Run], None]
Block = list[tuple[int, int, Perform]]  # each step, after its line and its work


def run_steps(run: Run, block: Block) -> None:
    """Run steps that see the results of those around them."""
    play = run.play
    run.depth += 1
    for line, work, perform in block:
        play.work += work
        try:
            if play.work > run.limit:
                raise Stuck(f"is reached after more than {MOST_STEPS:,} steps")
            if run.depth > MOST_NESTING:
                raise Stuck(f"is inside more than {MOST_NESTING} other steps")
            perform(run)
        except Stuck as stuck:
            raise stuck.on_line(line) from None
    run.depth -= 1
    if run.counted and not run.depth:
        tell_counters(run)


def run_block(run: Run, block: Block, own: dict[str, Any], row: Row | None = None) -> None:
    """Run steps that have results of their own, such as a rule's or a row's."""
    outer = run.own, run.row
    run.own, run.row = own, row
    run_steps(run, block)
    run.own, run.row = outer


class Runner:
    """All of one game's blocks, ready to run."""

    def __init__(self, rules: Rules) -> None:
        self.sheet = Sheet(rules)
        self.questions = {CHOICE}  # the name of every roll and question
        self.tests: set[str] = set()
        self._rules = rules
        self.named = {key: self.block(rule.steps) for key, rule in rules.rules.items()}
        self._effects = {
            key: {row.key: self.block(row.steps) for row in table.rows if row.steps}
            for key, table in rules.tables.items()
        }
        self._worsened = [(one.subject, self.block(one.steps)) for one in rules.on("worsens")]

    def block(self, steps: RuleSteps, *, is_check: bool = False) -> Block:
        """Make a block's steps ready to run."""
        in_order = list(every_step(steps))
        ahead = MOST_STEPS_AHEAD + 1
        later = (in_order[place : place + ahead] for place in range(1, len(in_order) + 1))
        return self._nested(steps, later, is_check)

    def change(self, run: Run, score: Score, by: int, *, rolled: bool = False) -> int:
        """Add to a score or take from it, set off its `when`, and return how far it moved."""
        moved = self.sheet.move(run, score, self.sheet.value(run, score) + by, rolled=rolled)
        if moved and (moved > 0) == score.rising and score.name not in run.worsening:
            outer, run.worsening = run.worsening, (*run.worsening, score.name)
            for meter, block in self._worsened:
                if meter == score.name:
                    run_block(run, block, {THE_CHANGE.key: abs(moved)})
            run.worsening = outer
        return moved

    def asked(self, name: Name, label: str = "", *, matters: bool = True) -> Asked:
        """How to ask for dice that take their name from a score, condition or table."""
        self.questions.add(name.key)
        return Asked(name.key, label or name.words, matters)

    def _nested(self, steps: RuleSteps, later: Iterator[list[RuleStep]], is_check: bool) -> Block:
        """`later` gives the steps that follow each step, in the order of the text."""
        block: Block = []
        for step in steps:
            following = next(later)
            if isinstance(step, If | Ask):
                blocks = [self._nested(one.steps, later, is_check) for one in step.branches]
                self.questions.add(Asked().name)
                perform = _if(step, blocks) if isinstance(step, If) else _ask(step, blocks)
            elif isinstance(step, Test):
                self.tests.add(step.name.key)
                self.questions.add(step.name.key)
                if throws_in(step.target):
                    self.questions.add(f"{step.name.key}_target")
                perform = test_step(step, following, decides=is_check)
            elif isinstance(step, Let):
                self.questions.add(step.name.key)
                perform = let_step(step, following)
            else:
                perform = self._plain(step)
            block.append((step.line, self._work(step), perform))
        return block

    def _work(self, step: RuleStep) -> int:
        """How many steps this one counts as, toward the cap on work."""
        parts = size_of(*values_of(step))
        if isinstance(step, Start | UseTable) and step.table:
            table = self._rules.tables[step.table.key]
            parts += len(table.rows) + (len(Dice.parse(table.dice).totals) if table.dice else 0)
        return 1 + parts // PARTS_A_STEP

    def _plain(self, step: Choose | Change | Start | End | UseTable | Say | Do) -> Perform:
        match step:
            case Choose():
                return lambda run: run.own.update({step.name.key: step.choice})
            case Change():
                return self._change(step)
            case Start():
                return self._start(step)
            case End():
                return self._end(step.condition)
            case UseTable():
                return self._use_table(step)
            case Say():
                return lambda run: _say(run, step.words, "secret" if run.met_in_secret else "")
        return lambda run: run_block(run, self.named[step.rule.key], {})

    def _change(self, step: Change) -> Perform:
        score, sheet, rolled = (
            self._rules.scores[step.name.key],
            self.sheet,
            bool(throws_in(step.amount)),
        )
        done = {"add": "gained", "take": "lost", "set": "rolled"}[step.verb]
        is_counter = step.name.kind not in ("stat", "meter")
        label = "For the GM" if is_counter else f"{step.name.words} {done}"
        amount = evaluator(step.amount, self.asked(step.name, label))
        sign = 1 if step.verb == "add" else -1

        def set_to(run: Run) -> None:
            sheet.move(run, score, int(amount(run)), rolled=rolled)

        def add_or_take(run: Run) -> None:
            if run.repeating is not None and rolled:
                # A long rest rolls nothing once there is nothing left to gain.
                end = sheet.range_of(run, step.name.key)[sign > 0]
                if sheet.value(run, score) == end:
                    return
            self.change(run, score, sign * max(0, amount(run)), rolled=rolled)

        return set_to if step.verb == "set" else add_or_take

    def _start(self, step: Start) -> Perform:
        kind, unit = self._rules.conditions[step.condition.key], UNITS.get(step.unit)
        label = f"{kind.name.words}: how many {step.unit}s"
        length = evaluator(step.length, self.asked(kind.name, label, matters=False))
        table = step.table and self.asked(step.table).name

        def perform(run: Run) -> None:
            left = min(max(1, length(run)) * unit, LONGEST_SPAN) if unit else None
            condition = self.sheet.start(run, kind, left, scene=step.unit == "scene")
            if table:
                reword(run, condition, row := self._pick(run, table, 0))
                self._follow(run, table, row, f"{row.name}. {row.text}", "bad")
            elif run.row:
                reword(run, condition, run.row)

        return perform

    def _end(self, condition: Name) -> Perform:
        def perform(run: Run) -> None:
            lift(run.mind, run.play, run.mind.of_kind(condition.key))
            self.sheet.changed(run, condition)

        return perform

    def _use_table(self, step: UseTable) -> Perform:
        table = step.table.key
        value = evaluator(step.value, self.asked(step.table))

        def perform(run: Run) -> None:
            play, number = run.play, int(value(run))
            row = self._pick(run, table, number) if step.rolled else play.book.lookup(table, number)
            run.told_row = row.name
            plus = f" {signed(number)}" if step.rolled and number and run.repeating is None else ""
            title = play.book.table(table).title
            self._follow(run, table, row, f"{title}{plus}: {row.name}. {row.text}")

        return perform

    def _pick(self, run: Run, table: str, modifier: int) -> Row:
        """Roll on a table. To the odds, rows differ only by their steps."""
        alike = _effect if self._effects[table] else all_alike
        return run.play.pick(table, table, modifier, alike)

    def _follow(self, run: Run, table: str, row: Row, words: str, tone: Tone = "") -> None:
        """Tell a row, and run the steps of its effect."""
        _say(run, words.strip(), tone)
        if row.effect:
            run_block(run, self._effects[table][row.effect], {}, row)


def _say(run: Run, words: str, tone: Tone) -> None:
    run.play.work += len(words) // LETTERS_A_STEP
    tell(run, words, tone)


def _effect(row: Row) -> str:
    return row.effect


def _if(step: If, blocks: list[Block]) -> Perform:
    tests = [(one.line, evaluator(1 if one.test is None else one.test)) for one in step.branches]
    branches = list(zip(tests, blocks, strict=True))

    def perform(run: Run) -> None:
        for (line, test), block in branches:
            try:
                applies = test(run)
            except Stuck as stuck:
                raise stuck.on_line(line) from None
            if applies:
                run_steps(run, block)
                return

    return perform


def _ask(step: Ask, blocks: list[Block]) -> Perform:
    answers = {
        key_of(one.words): (one.words, evaluator(1 if one.test is None else one.test), block)
        for one, block in zip(step.branches, blocks, strict=True)
    }
    default = next(iter(answers))

    def perform(run: Run) -> None:
        offered = {key: words for key, (words, test, _) in answers.items() if test(run)}
        chosen = default
        if len(offered) > 1:
            asked, run.told_result = f"{run.told_result} {step.question}".lstrip(), ""
            chosen = run.play.decide(CHOICE, asked, offered, default, plain=step.question)
            if run.play.narrating:
                told = f"{step.question} {offered[chosen].rstrip('.')}."
                tell(run, told, "" if step.of_player else "secret")
        run_steps(run, answers[chosen][2])

    return perform
