"""Reading the `rolls` that a caller of the API supplies."""

from collections.abc import Mapping, Sequence

from witsend.base.errors import Refused
from witsend.base.words import listed, quoted
from witsend.campaign.events.playing import Script
from witsend.campaign.state import Character
from witsend.engine import automatic
from witsend.engine.adjust import AMOUNT
from witsend.engine.house import House
from witsend.engine.narrator import Answer

Rolls = Mapping[str, object]


def read_scripts(
    rolls: Rolls | None, cast: Sequence[Character], house: House
) -> Mapping[str, Script]:
    """Named answers for everyone, and under a character's id, answers for them alone."""
    if rolls is None:
        return {}
    if not isinstance(rolls, Mapping):
        raise Refused("Give rolls as a map from each roll's name to what it showed.")
    ids = {character.id for character in cast}
    shared = _script({name: rolls[name] for name in rolls if name not in ids}, cast, house)
    return {c.id: shared | _script(rolls.get(c.id, {}), [c], house) for c in cast}


def _script(rolls: object, cast: Sequence[Character], house: House) -> dict[str, list[Answer]]:
    if not isinstance(rolls, Mapping):
        raise Refused("Under a character's id, give a map from each roll's name to what it showed.")
    known = {name for character in cast for name in house.game(character.system).rules.questions}
    known |= {AMOUNT, automatic.ROLL}
    script = {}
    for name, given in rolls.items():
        if name not in known:
            names = listed(sorted(known), "or") or "none"
            raise Refused(f"There is no roll named {quoted(name)}. It can be {names}.")
        script[name] = list(given) if isinstance(given, list | tuple) else [given]
        if any(type(answer) not in (int, str) for answer in script[name]):
            raise Refused(f"The roll {quoted(name)} takes a whole number, or a list of them.", name)
    return script
