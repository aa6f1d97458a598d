"""What a start, a check and a sheet need. It ships as bytecode, and the rest as smaller source.

Whatever a listed module imports as it loads, or a listed template refers to, is included.
tests/site/test_shipped_python.py fails if something is missing.
"""

from jinja2 import ModuleLoader, meta

from witsend.engine.games import GAMES
from witsend.web.templating import environment

LIBRARY = (
    "_pyodide._future_helper _pyodide.docstring _pyodide.jsbind asyncio site sitecustomize "
    "pyodide._package_loader pyodide.code pyodide.ffi encodings.ascii encodings.latin_1 "
    "encodings.utf_8 encodings.utf_16_be encodings.unicode_escape hashlib jinja2 json secrets "
    "pydantic.fields pydantic.functional_serializers pydantic.main pydantic.plugin._loader"
).split()
# The modules above import these only when something has gone wrong.
NEVER_NEEDED = {"logging/__init__.py"}
_APP = (
    "web.app web.screens.ask web.screens.check web.screens.clock web.screens.entry "
    "web.screens.home web.screens.party web.charts.chances odds.exact rules_text.game "
    "web.screens.character campaign.madness.scars "
    "adventures.horrors campaign.events.scripts "
    "adventures.playing adventures.whispers campaign.madness.suggesting campaign.secrets.mentions "
    "engine.adjust engine.automatic engine.corrections players.building.held_back"
).split()
_TEMPLATES = "ask character/page check entry game_forms home party side".split()


def app_modules() -> list[str]:
    """The app's listed modules, the five games, and the modules that the templates compile to."""
    names = [*_APP, *(f"systems.{game}" for game in GAMES)]
    names += (f"web.compiled.{ModuleLoader.get_template_key(name)}" for name in _templates())
    return [f"witsend.{name}" for name in names]


def _templates() -> set[str]:
    jinja, found = environment(), set()
    assert jinja.loader
    waiting = {f"{name}.html" for name in (*_TEMPLATES, *(f"systems/{g}/forms" for g in GAMES))}
    while waiting:
        found.add(name := waiting.pop())
        tree = jinja.parse(jinja.loader.get_source(jinja, name)[0])
        waiting |= set(filter(None, meta.find_referenced_templates(tree))) - found
    return found
