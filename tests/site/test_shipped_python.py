"""The cut, patched and compiled Python that the browser gets, run under Node."""

import json
import os
import shutil
import subprocess
import sysconfig
import zipfile
from pathlib import Path

import pytest

from witsend import Campaign, starter
from witsend.engine.games import GAMES
from witsend.site.npm import node_modules
from witsend.site.paths import PROJECT, write_tree
from witsend.site.tools import node
from witsend.storage.campaigns import CampaignStorage
from witsend.storage.store import Store
from witsend.web.sample.party import add_sample_party

SCRIPTS = Path(__file__).parent / "bundled"
# Starting Python and pytest takes seconds, so several suites share each start.
EVERY_FAST_SUITE = (
    "rules rules_text odds",
    "campaign adventures players storage table_files",
    "web",
)
# The screens, each game's worked cases, and the readers, which need the rarer libraries.
SAMPLE = (
    "web",
    "rules/test_cases.py storage/test_released_data.py table_files/test_table_files.py",
)


def pytest_generate_tests(metafunc):
    if "suites" in metafunc.fixturenames:
        metafunc.parametrize("suites", EVERY_FAST_SUITE if metafunc.config.option.all else SAMPLE)


@pytest.fixture(scope="session")
def borrowed(tmp_path_factory):
    """pytest and the whole standard library, which pytest needs."""
    folder = tmp_path_factory.mktemp("borrowed")
    with zipfile.ZipFile(node_modules() / "pyodide/python_stdlib.zip") as stdlib:
        stdlib.extractall(folder)
    installed = Path(sysconfig.get_path("purelib"))
    for package in ("_pytest", "iniconfig", "packaging", "pluggy", "pygments", "pytest"):
        shutil.copytree(installed / package, folder / package)
    shutil.copy(installed / "py.py", folder)
    return folder


def in_bundle(site, script, *arguments, mounts=None):
    return subprocess.run(
        [node(), SCRIPTS / "run.mjs", site, SCRIPTS / script, *arguments],
        env=os.environ | {"MOUNTS": json.dumps(mounts or {}, default=str)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=False,
    )


def pytest_in_bundle(site, borrowed, root, *targets):
    mounts = {"/borrowed": borrowed, "/host": root.parent}
    return in_bundle(site, "run_pytest.py", f"/host/{root.name}", *targets, mounts=mounts)


def test_every_shipped_module_loads_and_the_libraries_rare_paths_work(site):
    done = in_bundle(site, "rare_paths.py")
    assert "All rare paths work." in done.stdout, done.stdout


def test_starting_a_check_and_a_sheet_need_nothing_that_ships_as_source(site):
    items, checks = {}, {}
    for game in (*GAMES, starter("percentile")):
        campaign = Campaign("Tuesday")
        game_id = game if game in GAMES else campaign.add_game(game.text)
        add_sample_party(campaign, game_id)
        horror = campaign.state.horrors[0]
        campaign.save_horror("Vorthax", horror.checks, secret=True)
        numbers = horror.checks[game_id].items()
        fields = [(f"{game_id}.{name}", str(value)) for name, value in numbers if value != []]
        party = f"/c/{CampaignStorage(Store(items)).add(campaign).id}"
        checks[party] = [*fields, ("source", "Vorthax"), ("dice", "check")]
    done = in_bundle(site, "first_check.py", json.dumps([items, checks]))
    assert "Compiled from source: []" in done.stdout, done.stdout


def test_suites_pass_inside_the_bundle(site, borrowed, suites):
    done = pytest_in_bundle(site, borrowed, PROJECT, *(f"tests/{one}" for one in suites.split()))
    assert done.returncode == 0, done.stdout


def test_the_app_cannot_use_a_module_that_only_pytest_has(site, borrowed, tmp_path):
    probe = b"""
import pytest, shutil

@pytest.mark.parametrize("source", [
    "import shutil",
    "from importlib import metadata",
    "import importlib; importlib.import_module('argparse')",
])
def test_refused(source):
    with pytest.raises(ModuleNotFoundError, match="cut from the bundle"):
        exec(compile(source, "witsend/probe.py", "exec"))
"""
    write_tree(tmp_path, {"test_probe.py": probe})
    done = pytest_in_bundle(site, borrowed, tmp_path, "test_probe.py")
    assert "3 passed" in done.stdout, done.stdout
