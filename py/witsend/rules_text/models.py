"""Makes the models that a `System` needs from a game's text: inputs, a mind and actions."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field, create_model

from witsend.base.errors import Refused
from witsend.base.model import Model
from witsend.base.typed import Whole
from witsend.base.words import figure
from witsend.dice import LossFormula
from witsend.engine.book import Book
from witsend.engine.conditions import lift
from witsend.engine.contract import Action, HorrorCheck, SituationCheck
from witsend.engine.fields import Control, Shown
from witsend.engine.mind import Mind, Seconds
from witsend.engine.play import Play
from witsend.rules_text.horrors import Horrors, usual
from witsend.rules_text.limits import MOST_VALUE
from witsend.rules_text.reading.names import key_of
from witsend.rules_text.running.run import Run, Stuck
from witsend.rules_text.running.steps import Runner, run_block
from witsend.rules_text.running.trial import Trial
from witsend.rules_text.running.values import evaluator
from witsend.rules_text.sentences import holds
from witsend.rules_text.tables import NO_CARE
from witsend.rules_text.tree import ON_THE_SHEET, HorrorField, Rule, Rules, Score


def inputs_model(rules: Rules) -> type[Model]:
    """What a new character is asked for."""
    asked = {key: _score(one, one.usual) for key, one in rules.scores.items() if one.start is None}
    return create_model("Inputs", __base__=Model, **asked)


def mind_model(rules: Rules) -> type[Mind]:
    """Every score on the sheet, and a timer for each `every`."""
    fields = {one.name.key: _score(one, ...) for one in rules.scores_of(*ON_THE_SHEET)}
    count = len(rules.on("every"))
    fields["timers"] = (
        tuple[Seconds, ...],
        Field((0,) * count, min_length=count, max_length=count),
    )
    fields["scene_age"] = (Seconds, 0)  # since a counter that resets each scene left 0
    return create_model("TextMind", __base__=Mind, **fields)


def _score(score: Score, default: Any) -> Any:
    """A score's field. A limit that can change is enforced by the rules, and not by the model."""
    low = score.low if isinstance(score.low, int) else -MOST_VALUE
    high = score.high if isinstance(score.high, int) and low != -MOST_VALUE else MOST_VALUE
    hint = "" if default is ... else _from_to(low, high)
    info = Field(default, title=score.name.words, description=hint)
    return Annotated[Whole, Field(ge=low, le=high)], info


def _one_of(choices: Mapping[str, str], control: Control | None = None) -> Any:
    """A choice, from labels by value. It may be given by either, in any letter case."""
    by_key = {key_of(words): value for value, label in choices.items() for words in (label, value)}
    tidy = BeforeValidator(lambda given: by_key.get(key_of(str(given)[:200]), given))
    return Annotated[Literal[tuple(choices)], tidy, Shown(control, options=choices)]


def _horror_field(field: HorrorField) -> Any:
    kind: Any = Annotated[Whole, Field(ge=field.low, le=field.high)]
    hint = _from_to(field.low, field.high)
    if field.name.kind == "loss":
        kind, hint = LossFormula | None, "Pass / fail, such as 1/1d6"
    elif field.choices:
        kind, hint = _one_of({choice: choice for choice in field.choices}), ""
    return kind, Field(usual(field), title=field.name.words, description=hint)


def _from_to(low: int, high: int) -> str:
    return f"{figure(low)} to {figure(high)}"


def check_model(rules: Rules, runner: Runner, horrors: Horrors) -> type[Action]:
    """The action `check`, with the horror's fields."""
    steps = runner.block(rules.on("check")[0].steps, is_check=True)
    base: Any = SituationCheck if rules.situations else HorrorCheck

    class Check(base):  # type: ignore[misc]
        def brief(self, book: Book) -> str:
            return horrors.brief(horrors.filled(self.__dict__, book))

        def apply(self, mind: Mind, play: Play) -> None:
            run = Run(mind, play)
            run.met_in_secret = bool((habit := mind.habit(play.cause)) and habit.secret)
            run_block(run, steps, horrors.filled(self.__dict__, play.book))
            held = run.held is not False
            play.outcome(run.told_row or _verdict(run), held=held)

    fields = {key: _horror_field(field) for key, field in rules.fields.items()}
    return create_model("Check", __base__=Check, **fields)


def _verdict(run: Run) -> str:
    if run.held is None:
        return "Endures it" if run.harmed else "Unmoved"
    return "Holds steady" if run.held else "Unnerved"


def button_model(rule: Rule, runner: Runner) -> type[Action]:
    """An action that takes nothing, and is offered while its test holds."""
    test = evaluator(1 if rule.test is None else rule.test)

    class Button(Action):
        title: ClassVar[str] = rule.name.words

        @classmethod
        def available(cls, mind: Any, book: Book) -> bool:
            try:
                return bool(test(Run(mind, Trial(book))))
            except Stuck:
                return False

        def apply(self, mind: Mind, play: Play) -> None:
            if rule.test is not None and not self.available(mind, play.book):
                raise Refused(f"“{self.title}” is possible only while {holds(rule.test)}.")
            run = Run(mind, play)
            run_block(run, runner.named[rule.name.key], {})
            play.outcome(run.told_row)

    return Button


def care_model(rules: Rules, runner: Runner) -> type[Action]:
    """The action `care`, which starts one of the conditions that are care and ends the others."""
    kinds = {key: one for key, one in rules.conditions.items() if one.care}

    class Care(Action):
        title: ClassVar[str] = "Care"

        @classmethod
        def prefilled(cls, mind: Any) -> dict[str, object]:
            return {"kind": next((one.kind for one in mind.of_kind(*kinds)), NO_CARE)}

        def apply(self, mind: Mind, play: Play) -> None:
            chosen = self.__dict__["kind"]
            lift(mind, play, [one for one in mind.of_kind(*kinds) if one.kind != chosen])
            if chosen != NO_CARE and not mind.has(chosen):
                runner.sheet.start(Run(mind, play), kinds[chosen])

    choices = {NO_CARE: "None"} | {key: one.name.words for key, one in kinds.items()}
    return create_model(
        "Care", __base__=Care, kind=(_one_of(choices, "select"), Field(title="Care"))
    )
