"""A game that is written as text, as a `System`."""

from collections.abc import Iterable, Iterator, Set
from contextlib import suppress
from typing import Any, cast

from witsend.base.errors import Refused
from witsend.base.words import figure, listed
from witsend.dice import Loss
from witsend.engine.book import Book
from witsend.engine.contract import Meter, Offer, Suggestions, System
from witsend.engine.mind import Condition, Mind
from witsend.engine.moods import Ladder
from witsend.engine.play import Play
from witsend.engine.running import LONGEST_SCENE
from witsend.rules_text import models
from witsend.rules_text.checker import in_order, starting_needs
from witsend.rules_text.horrors import Horrors
from witsend.rules_text.running.run import Run, Stuck
from witsend.rules_text.running.steps import CHOICE, Runner, run_block
from witsend.rules_text.running.timers import Timers, heading
from witsend.rules_text.running.trial import Trial
from witsend.rules_text.running.values import Evaluate, evaluator
from witsend.rules_text.tree import (
    ON_THE_SHEET,
    Ask,
    Change,
    ConditionKind,
    If,
    Name,
    Operation,
    Rules,
    Score,
    Start,
    Trigger,
    Value,
    every_step,
    names_in,
    throws_in,
    values_of,
)

MOST_PIPS = 10


class TextSystem(System[Any]):
    """Plays `rules`. Each game's text makes one of these, with models of its own."""

    def __init__(self, rules: Rules) -> None:
        self.tree = rules
        self._runner = runner = Runner(rules)
        self._sheet, self._timers = runner.sheet, Timers(rules, runner)
        self._horrors = Horrors(rules, runner)
        self._meters = rules.scores_of("meter")
        self._main = self._meters[0]
        self._ends = [
            (one.event, runner.block(one.steps))
            for one in (*rules.on("scene"), *rules.on("session"))
        ]
        names = [name for name in in_order(starting_needs(rules)) if name.kind in ON_THE_SHEET]
        self._in_order = [rules.scores[name.key] for name in names]
        self.settles_by_session = bool(rules.on("session"))
        self._starts = {
            one.name.key: evaluator(one.start, runner.asked(one.name))
            for one in self._in_order
            if one.start is not None
        }
        self._marks = list(_thresholds(rules))
        self._read_conditions = _conditions_read(rules)

        self.inputs, self.mind = models.inputs_model(rules), models.mind_model(rules)
        self.tracked = tuple(key for key in rules.scores if key in self._starts)
        self.actions = {"check": models.check_model(rules, runner, self._horrors)}
        if any(kind.care for kind in rules.conditions.values()):
            self.actions["care"] = models.care_model(rules, runner)
        self.actions |= {
            key: models.button_model(rule, runner)
            for key, rule in rules.rules.items()
            if rule.button
        }
        self.offered_only = tuple(key for key, one in rules.rules.items() if one.button == "player")
        steps = [step for block in rules.blocks() for step in every_step(block.steps)]
        self._players_asked = {
            one.question for one in steps if isinstance(one, Ask) and one.of_player
        }
        self.questions, self.check_rolls = frozenset(runner.questions), frozenset(runner.tests)
        self.player_decisions = frozenset([CHOICE] if self._players_asked else [])
        self.player_facts = {one.name.key: one.name.words for one in rules.scores_of("stat")}
        self.gravest = tuple(
            sorted(rules.conditions, key=lambda key: _gravity(rules.conditions[key]))
        )
        self.lasting = frozenset(key for key, kind in rules.conditions.items() if kind.lasting)
        self.loss_unit = self._main.name.words
        self.habit_unit = "".join(one.name.words for one in rules.scores_of("horror counter"))
        starts = [step for step in steps if isinstance(step, Start)]
        self.rolled_on = {step.condition.key: step.table.key for step in starts if step.table}
        self.rolls_tables = any(table.dice for table in rules.tables.values())
        self.sample_party = {one.name: one.given for one in rules.samples.values()} or {"Sam": {}}
        self.sample_horrors = self._sample_horrors()

    def _sample_horrors(self) -> dict[str, dict[str, Any]]:
        listed = [one for one in self.tree.situations.values() if not one.themes]
        losses = {key: "1/1d6" for key, one in self.tree.fields.items() if one.name.kind == "loss"}
        middling = [listed[len(listed) * quarters // 4] for quarters in (2, 1) if listed]
        return {one.name: dict(one.given) for one in middling} or {"Something in the dark": losses}

    # A character

    def create(self, inputs: Any, play: Play) -> Mind:
        """Work out each score that is not asked for, after those that it needs."""
        mind: Mind = self.mind.model_construct(**dict.fromkeys(self._starts, 0), **dict(inputs))
        self.begin(mind, dict(inputs).keys(), play)
        return mind.parse(dict(mind))

    def begin(self, mind: Mind, known: Set[str], play: Play) -> None:
        """Give each score that is not `known` its starting value, and bring all within range."""
        run = Run(mind, play)
        for score in self._in_order:
            key, start = score.name.key, self._starts.get(score.name.key)
            low, high = self._sheet.range_of(run, key)
            try:
                value = run.scores[key] if key in known or start is None else int(start(run))
            except Stuck as stuck:
                raise stuck.on_line(score.line) from None
            run.scores[key] = min(max(low, value), high)
            if key not in known and throws_in(score.start or 0):
                play.say(f"{score.name.words} starts at {figure(run.scores[key])}.")

    def sheet(self, mind: Mind, book: Book) -> dict[str, object]:
        """No derived values, as every score is on the sheet already."""
        return {}

    def meters(self, mind: Mind, book: Book) -> tuple[Meter, ...]:
        """Each meter, with its thresholds marked."""
        run = Run(mind, Trial(book))
        return tuple(self._meter(score, run) for score in self._meters)

    def _meter(self, score: Score, run: Run) -> Meter:
        name, (low, high) = score.name, self._sheet.range_of(run, score.name.key)
        marks = [(int(at(run)), words) for meter, at, words in self._marks if meter == name]
        return Meter(
            name.words,
            run.scores[name.key],
            high,
            low,
            marks=tuple(sorted(mark for mark in marks if low <= mark[0] <= high)),
            rising=score.rising,
            pips=low == 0 and 0 < high <= MOST_PIPS,
        )

    def loss(self, before: Mind, after: Mind, book: Book) -> int:
        """How far the first meter worsened. The odds ask often, so no `Meter` is made."""
        fell: int = getattr(before, self._main.name.key) - getattr(after, self._main.name.key)
        return max(0, -fell if self._main.rising else fell)

    def moods(self, mind: Mind, book: Book) -> Ladder:
        """The moods, by how far the first meter has worsened, and by lasting conditions."""
        run, main = Run(mind, Trial(book)), self._main
        low, high = self._sheet.range_of(run, main.name.key)
        best, worst = (low, high) if main.rising else (high, low)
        start = best
        if not throws_in(main.start or 0):
            with suppress(Stuck):
                start = min(max(low, self._starts[main.name.key](run)), high)
        left, whole = abs(run.scores[main.name.key] - worst), abs(start - worst) or high - low
        kinds = [self.tree.conditions.get(one.kind) for one in mind.conditions]
        lasting = [kind for kind in kinds if kind and kind.lasting and not kind.care]
        return {
            "Shattered": any(kind.cannot_act for kind in lasting),
            "On the brink": whole and not left,
            "Coming apart": left * 4 < whole,
            "Fraying": left * 2 < whole,
            "Haunted": any(kind.holds_while is None for kind in lasting),
            "Worn": left * 10 < whole * 9,
        }

    def maximums(self, mind: Mind, book: Book) -> dict[str, int | None]:
        """The top of each meter that falls."""
        run = Run(mind, Trial(book))
        keys = [one.name.key for one in self._meters if not one.rising]
        return {key: self._sheet.range_of(run, key)[1] for key in keys}

    def offers(self, mind: Mind, book: Book) -> Iterable[Offer]:
        """The players' actions that are possible now."""
        for key, rule in self.tree.rules.items():
            if rule.button == "player" and self.actions[key].available(mind, book):
                yield Offer(rule.name.words, key, players=True)

    def player_decides(self, name: str, question: str) -> bool:
        """Whether the player decides, by the question's words, since all have the same name."""
        return question in self._players_asked

    def stops_acting(self, condition: Condition, book: Book) -> bool:
        """Whether the text declares that the condition stops them acting."""
        kind = self.tree.conditions.get(condition.kind)
        return bool(kind and kind.cannot_act)

    def suggestions(self, condition: Condition, book: Book) -> Suggestions | None:
        """The suggestions for a lasting condition, unless a row has worded it."""
        if not (kind := self.tree.conditions.get(condition.kind)):
            return None
        worded = (condition.printed or condition).name != book.names("conditions")[condition.kind]
        is_open = kind.lasting and kind.holds_while is None and not (kind.care or worded)
        return cast("Suggestions | None", kind.named_from or ("traumas" if is_open else None))

    def edited(self, before: Mind, mind: Mind, given: set[str], play: Play) -> None:
        """Refuse a score that is set outside its range."""
        run = Run(mind, play)
        for key in (key for key in self.tree.scores if key in given):
            low, high = self._sheet.range_of(run, key)
            if run.scores[key] != getattr(before, key) and not low <= run.scores[key] <= high:
                limit = (
                    f"least is {figure(low)}"
                    if run.scores[key] < low
                    else f"most is {figure(high)}"
                )
                raise Refused(f"{mind.label(key)}: the {limit}.", key)

    def settle(self, mind: Mind, play: Play) -> None:
        """Clamp the scores to their ranges, and update the `while` conditions."""
        self._sheet.settle(Run(mind, play))

    # Horrors and harm

    def from_loss(self, loss: Loss, book: Book) -> dict[str, object]:
        """Convert a loss by the block `from a loss`, or put it in the field that is a loss."""
        return self._horrors.from_loss(loss, book)

    def to_loss(self, check: Any, book: Book) -> Loss:
        """The check's loss, or the one that converts most nearly to it."""
        return self._horrors.to_loss(self._horrors.filled(check.__dict__, book), book)

    def give(self, mind: Mind, points: int, play: Play) -> None:
        """Improve the first meter."""
        self._adjust(mind, points, play, rises=not self._main.rising)

    def take(self, mind: Mind, points: int, play: Play) -> None:
        """Worsen the first meter, which sets off its `when`."""
        self._adjust(mind, points, play, rises=self._main.rising)

    def _adjust(self, mind: Mind, points: int, play: Play, *, rises: bool) -> None:
        by = points if rises else -points
        moved = self._runner.change(Run(mind, play), self._main, by, rolled=True)
        verb = "Loses" if not rises else "Gains" if self._main.rising else "Regains"
        play.outcome(f"{verb} {abs(moved) or 'no'} {self.loss_unit}")

    # Time

    def next_due(self, mind: Mind, book: Book) -> Iterable[tuple[int, str]]:
        """Each `every` that would do something."""
        return [
            (left, _what_falls_due(one)) for left, one in self._timers.coming(mind, Trial(book))
        ]

    def next_stop(self, mind: Mind, seconds: int, play: Play) -> int:
        """When an `every` next falls due, or midnight if a counter resets then."""
        return self._timers.next_stop(mind, seconds, play)

    def elapse(self, mind: Mind, seconds: int, play: Play) -> None:
        """Move the timers on."""
        self._timers.elapse(mind, seconds)

    def fall_due(self, mind: Any, play: Play) -> None:
        """Run each `every` that is due, and end a scene whose counters have stood for an hour."""
        self._timers.fall_due(mind, play)
        if mind.scene_age >= LONGEST_SCENE:
            self.end_scene(mind, play)

    def ended(self, mind: Mind, condition: Condition, play: Play) -> None:
        """Reset the timers of the ended condition's `every` blocks."""
        self._timers.ended(mind)

    def end_scene(self, mind: Any, play: Play) -> None:
        """Run `at the end of a scene`, then reset the scene's counters."""
        self._end("scene", mind, play)
        mind.scene_age = 0

    def end_session(self, mind: Mind, play: Play) -> None:
        """Run `at the end of a session`, then reset the session's counters."""
        self._end("session", mind, play)

    def _end(self, event: str, mind: Mind, play: Play) -> None:
        self.settle(mind, play)
        for ending, block in self._ends:
            if ending == event:
                run_block(Run(mind, play), block, {})
        self._timers.reset_counters(mind, play, event)

    def simplify(self, mind: Mind, coming: Set[str], book: Book) -> None:
        """Keep only the conditions that a step reads, and of those only their kind and time."""
        super().simplify(mind, coming, book)
        read = mind.of_kind(*self._read_conditions)
        times = {
            (one.kind, one.left or 0, one.scene and not one.timed_by_hand, one.age) for one in read
        }
        mind.conditions = tuple(
            Condition.shared(
                id=number, kind=kind, name=kind, left=left or None, scene=scene, age=age
            )
            for number, (kind, left, scene, age) in enumerate(sorted(times))
        )


def _what_falls_due(trigger: Trigger) -> str:
    """Such as `In therapy: Sanity may change`, which is followed by "in 3 days"."""
    changed = [step.name for step in every_step(trigger.steps) if isinstance(step, Change)]
    names = dict.fromkeys(name.words for name in changed if name.kind in ON_THE_SHEET)
    if not names:
        return f"“{heading(trigger)}” comes round"
    return f"{f'{trigger.subject.words}: ' if trigger.subject else ''}{listed(names)} may change"


def _gravity(kind: ConditionKind) -> tuple[bool, ...]:
    """Sorts the gravest first: what lasts, then what stops them acting. Care is last."""
    return kind.care, not kind.lasting, not kind.cannot_act


def _thresholds(rules: Rules) -> Iterator[tuple[Name, Evaluate, str]]:
    """Each meter's marks: where a `while` condition begins, and a stat that its `when` reads."""
    tests: list[tuple[Value | None, str]]
    tests = [(kind.holds_while, kind.name.words) for kind in rules.conditions.values()]
    ifs = [step for one in rules.on("worsens") for step in one.steps if isinstance(step, If)]
    for test, words in (*tests, *((step.branches[0].test, "") for step in ifs)):
        match test:
            case Operation("=" | "<" | "<=" | ">" | ">=", (Name(kind="meter") as meter, at)):
                if isinstance(at, Name) and at.kind == "stat":
                    yield meter, evaluator(at), words or at.words
                elif words and (
                    isinstance(at, int) or (isinstance(at, Name) and at.kind == "number")
                ):
                    yield meter, evaluator(at), words


def _conditions_read(rules: Rules) -> set[str]:
    steps = [step for block in rules.blocks() for step in every_step(block.steps)]
    values = [value for step in steps for value in values_of(step)]
    values += [one.holds_while or 0 for one in rules.conditions.values()]
    values += [end or 0 for one in rules.scores.values() for end in (one.low, one.high)]
    names = [name for value in values for name in names_in(value)]
    names += [one.subject for one in rules.triggers if one.subject]
    # A `while` does not start its condition again if the GM has added it by hand.
    names += [one.name for one in rules.conditions.values() if one.holds_while is not None]
    return {name.key for name in names if name.kind == "condition"}
