"""Makes a `Game` from its text."""

from functools import cached_property

from witsend.engine.game import About, Game
from witsend.rules_text.reading import read_rules
from witsend.rules_text.starters import in_a_starter
from witsend.rules_text.system import TextSystem
from witsend.rules_text.tables import printed_tables
from witsend.rules_text.tree import Ask, Let, RuleStep, Say, Test, every_step


class TextGame(Game):
    """A GM's own game. Its rules page is written only when it is wanted."""

    rules: TextSystem

    def __init__(self, game_id: str, text: str) -> None:
        tree = read_rules(text)
        self.id, self.title = game_id, tree.title
        self.rules, self.tables = TextSystem(tree), printed_tables(tree)

    @cached_property
    def wording(self) -> frozenset[str]:
        """The words of its tables, of its buttons, and of what its steps say, ask and roll."""
        tree = self.rules.tree
        buttons = (rule.name.words for rule in tree.rules.values() if rule.button)
        steps = (step for block in tree.blocks() for step in every_step(block.steps))
        return super().wording.union(buttons, *map(_words_of, steps))

    @cached_property
    def typed(self) -> frozenset[str]:  # type: ignore[override]
        """Those of its words that no starter has. Like a house table's, they may be secret."""
        return frozenset(words for words in self.wording if not in_a_starter(words))

    @cached_property
    def about(self) -> About:  # type: ignore[override]
        """The rules in sentences."""
        from witsend.rules_text.about import about

        return about(self.rules.tree)


def _words_of(step: RuleStep) -> tuple[str, ...]:
    match step:
        case Say():
            return (step.words,)
        case Ask():
            return (step.question, *(answer.words.rstrip(".") for answer in step.branches))
        case Test() | Let():
            return (step.name.words,)
    return ()


def read_game(game_id: str, text: str) -> TextGame:
    """The game that a text describes. Its mistakes are raised together, as `Unreadable`."""
    return TextGame(game_id, text)
