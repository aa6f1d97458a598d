"""A game's rules page, written out in sentences from its text."""

from collections.abc import Iterator

from witsend.base.words import figure, listed
from witsend.engine.game import About, Topic
from witsend.rules_text.running.timers import heading
from witsend.rules_text.sentences import amount, holds, summary, told
from witsend.rules_text.tables import other_fields
from witsend.rules_text.tree import ConditionKind, HorrorField, Rule, Rules, Score, Trigger

_ORDER = ("check", "worsens", "rule", "action", "every", "scene", "session")


def about(rules: Rules) -> About:
    """The rules in sentences: characters, horrors, the check and all that follows, conditions."""
    blocks: list[tuple[str, Rule | Trigger]] = [(one.event, one) for one in rules.triggers]
    blocks += [("action" if one.button else "rule", one) for one in rules.rules.values()]
    # `reference` fills in each number, as the campaign plays it.
    numbers = [f"{one.name.words} is {{{key}}}." for key, one in rules.numbers.items()]
    topics = [
        Topic(title="Characters", text="\n".join(map(_score, rules.scores.values()))),
        Topic(title="Horrors", text="\n".join(map(_field, rules.fields.values()))),
        Topic(title="House numbers", text="\n".join(numbers)),
        *(_block(one, rules) for wanted in _ORDER for kind, one in blocks if kind == wanted),
        Topic(title="Conditions", text="\n".join(map(_condition, rules.conditions.values()))),
    ]
    main = rules.scores_of("meter")[0]
    return About(
        summary=rules.about
        or f"Horrors {'raise' if main.rising else 'wear down'} {main.name.words}.",
        credit=f"By {rules.by.rstrip('.')}." if rules.by else "",
        rules=tuple(topic for topic in topics if topic.text),
        effects=dict(_effects(rules)),
    )


def _effects(rules: Rules) -> Iterator[tuple[str, dict[str, str]]]:
    """By table, what each row's effect does."""
    for key, table in rules.tables.items():
        if effects := {row.key: summary(row.steps) for row in table.rows if row.steps}:
            yield key, effects
    filled = {key: other_fields(one, rules) for key, one in rules.situations.items()}
    if any(filled.values()):
        yield "situations", {key: f"{words}." for key, words in filled.items() if words}


def _score(score: Score) -> str:
    name = score.name.words
    if score.name.kind == "horror counter":
        return f"The GM counts {name} separately for each horror."
    if score.low is None or score.high is None:
        return (
            f"The GM counts {name}{f', from 0 again each {score.resets}' if score.resets else ''}."
        )
    low, high = amount(score.low), amount(score.high)
    if score.start is None:
        return f"{name} is from {low} to {high}, and is usually {figure(score.usual)}."
    starts = f"{name} starts at {amount(score.start)}"
    if score.name.kind == "stat":
        return f"{starts}, and stays from {low} to {high}."
    best, worst = (low, high) if score.rising else (high, low)
    return f"{starts}. At best it is {best}, and at worst {worst}."


def _field(field: HorrorField) -> str:
    name = f"A horror's {field.name.words}"
    if field.name.kind == "loss":
        return f"{name} is written like 1/1d6: what a pass costs, then what a failure costs."
    if field.choices:
        return f"{name} is {listed(field.choices, 'or')}."
    low, high, usual = map(figure, (field.low, field.high, field.usual))
    return f"{name} is from {low} to {high}, and is usually {usual}."


def _block(block: Rule | Trigger, rules: Rules) -> Topic:
    title, opening = _introduction(block, rules)
    return Topic(title=title, text=f"{opening}\n{told(block.steps)}".strip())


def _introduction(block: Rule | Trigger, rules: Rules) -> tuple[str, str]:
    if isinstance(block, Rule):
        when = "" if block.test is None else f" while {holds(block.test)}"
        who = {"gm": "The GM can call for this", "player": "A player can choose this"}
        return block.name.words, f"{who[block.button]}{when}." if block.button else ""
    if block.event == "worsens" and block.subject:
        way = "rises" if rules.scores[block.subject.key].rising else "falls"
        return f"When {block.subject.words} {way}", f"“The change” is how far it {way}."
    if block.event == "every":
        return heading(block), ""
    return "The check" if block.event == "check" else f"At the end of a {block.event}", ""


def _condition(kind: ConditionKind) -> str:
    sentences = [kind.words] if kind.words else []
    if kind.holds_while is not None:
        sentences.append(f"It holds while {holds(kind.holds_while)}.")
    elif kind.lasting:
        sentences.append("It is a lasting mark.")
    if kind.cannot_act:
        sentences.append("The character cannot act.")
    if kind.care:
        sentences.append("It is a kind of care, chosen when time passes.")
    return f"{kind.name.words}: {' '.join(sentences) or 'The group decides what it means.'}"
