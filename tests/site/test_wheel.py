import os
import re
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

from support.relays import answers_mqtt
from witsend.site.paths import PROJECT, fingerprint, read_tree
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
    run(programs / "pip", "install", "-c", folder / "pins.txt", *folder.glob("*.whl"))
    return programs


def fingerprints(folder):
    return {name: fingerprint({name: content}) for name, content in read_tree(folder).items()}


def test_an_installed_wheel_plays_serves_and_builds_the_same_bytes(site, tmp_path, monkeypatch):
    """One test, since the install is slow. An empty cache makes this a wholly second build."""
    monkeypatch.setenv("WITSEND_CACHE", str(tmp_path / "cache"))
    programs = install_wheel(tmp_path)

    assert run(programs / "python", "-c", PLAY, cwd=tmp_path) == "73\n"

    run(programs / "witsend", "build", "out", "--relay", "relay", cwd=tmp_path)
    assert fingerprints(tmp_path / "out") == fingerprints(site)

    command = [programs / "witsend", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            with build_opener(ProxyHandler({})).open(url) as response:
                assert response.read() == (site / "index.html").read_bytes()
            assert answers_mqtt(url)
        finally:
            server.terminate()
