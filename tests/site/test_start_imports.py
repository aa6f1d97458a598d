"""A start loads only what the party screen needs."""

import json
import subprocess
import sys

import pytest

from witsend import Campaign
from witsend.site.paths import PROJECT
from witsend.storage.campaigns import CampaignStorage
from witsend.storage.store import Store

START = """
import json, sys
sys.path.insert(0, "py")
from witsend.base.model import Model
from witsend.web.app import App, Request

def below(model):
    return [one for child in model.__subclasses__() for one in (child, *below(child))]

items, address = json.load(sys.stdin)
html = App(items).handle(Request("GET", address))["html"]
built = [model.__name__ for model in below(Model) if model.__pydantic_complete__]
print(json.dumps({"html": html, "modules": list(sys.modules), "schemas": built}))
"""
NOT_NEEDED = (
    "adventures.conversion adventures.horrors adventures.reading campaign.saves.migrations "
    "engine.adjust engine.automatic engine.corrections odds players.building players.models "
    "rules_text sharing storage.backups storage.recovery table_files web.live.hosting "
    "web.screens.check web.screens.home systems.cortex systems.fuzion systems.savage "
    "systems.traveller"
).split()
LIBRARIES = "charset_normalizer difflib markdown_it segno snowballstemmer".split()


@pytest.fixture(scope="module")
def started():
    campaign, items = Campaign("Tuesday", seed=1), {}
    campaign.act(campaign.add("palladium", name="Ann", me=12), "check", horror_factor=16)
    address = f"/c/{CampaignStorage(Store(items)).add(campaign).id}"
    given = json.dumps([items, address])
    return json.loads(
        subprocess.check_output([sys.executable, "-c", START], input=given, cwd=PROJECT, text=True)
    )


def test_it_imports_nothing_that_only_other_screens_and_games_need(started):
    assert "Ann" in started["html"]
    unwanted = {*LIBRARIES, *(f"witsend.{name}" for name in NOT_NEEDED)}
    assert unwanted & set(started["modules"]) == set()


def test_it_builds_schemas_only_for_what_it_reads(started):
    settings_and_journal = {"Settings", "Record"}
    campaign = {"Head", "House", "Character"}
    game = {"Investigator", "Options", "Table", "Wording"}
    assert set(started["schemas"]) <= settings_and_journal | campaign | game
