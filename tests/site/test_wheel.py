import os
import re
import subprocess
import sys
import tomllib
from urllib.request import ProxyHandler, build_opener

import pytest

from support.relays import answers_mqtt
from witsend.site.paths import PROJECT, read_tree
from witsend.site.tools import run

PLAY = """
from witsend import Campaign
campaign = Campaign("Tuesday")
eddie = campaign.add("traveller", name="Eddie", psi=11, end=8, primary="psi")
campaign.act(eddie, "check", loss="1/1d6", rolls={"check": 80, "loss": 4})
print(campaign.sheet(eddie)["sanity"])
"""


def install_wheel(folder):
    """Into a new environment, with the locked dependencies. Returns its folder of programs."""
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=PROJECT)
    run(sys.executable, "-m", "venv", folder / "venv")
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pins = re.findall(
        r"^\S+==\S+", (PROJECT / "requirements-browser.lock").read_text(), re.MULTILINE
    )
    (folder / "pins.txt").write_text("\n".join(pins))
    run(
        programs / "pip",
        "install",
        "--no-compile",
        "-c",
        folder / "pins.txt",
        *folder.glob("*.whl"),
    )
    return programs


def download(url):
    with build_opener(ProxyHandler({})).open(url) as response:
        return response.read()


def test_the_wheel_has_every_page():
    listed = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))
    included = listed["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    assert {page.name for page in PROJECT.glob("*.html")} <= included.keys()


@pytest.mark.slow
def test_an_installed_wheel_plays_and_serves_the_same_bytes(site, tmp_path, monkeypatch):
    """One test, since the install is slow. An empty cache makes this a wholly second build."""
    monkeypatch.setenv("WITSEND_CACHE", str(tmp_path / "cache"))
    programs = install_wheel(tmp_path)

    assert run(programs / "python", "-c", PLAY, cwd=tmp_path) == "73\n"

    command = [programs / "witsend", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            found = (re.search(r"http://127\.0\.0\.1:\d+/", line) for line in server.stdout)
            url = next(filter(None, found))[0]
            built = read_tree(site)
            assert [name for name in built if download(url + name) != built[name]] == []
            assert answers_mqtt(url)
        finally:
            server.terminate()
