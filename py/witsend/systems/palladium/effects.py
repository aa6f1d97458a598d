"""What a condition's effect means beyond its own rule: how grave it is, and what it prevents."""

from witsend.engine.contract import Suggestions
from witsend.engine.mind import Condition

DEADLY = frozenset({"heart", "dying", "near_death"})
UNCONSCIOUS = frozenset({"faint", "passed_out", "dying", "near_death"})
HELPLESS = UNCONSCIOUS | {"flee", "freeze", "stupor", "regress", "vacant"}
UNNAMED: dict[str, Suggestions] = {
    "phobia": "fears",
    "anxiety": "fears",
    "compulsion": "compulsions",
    "delusion": "delusions",
}


def effect_of(condition: Condition) -> str:
    """The effect of a condition's row. A Backlash's tag adds its check's loss: `faint@1/1d6`."""
    return condition.tag.partition("@")[0]
