import os
import subprocess
import sys

import pytest

from tools.chromium import find_chromium
from witsend.site.paths import PROJECT
from witsend.site.tools import BuildError, install_npm_packages

posix_only = pytest.mark.skipif(os.name == "nt", reason="the mock programs are shell scripts")


def mock_program(path, output=""):
    path.write_text(f"#!/bin/sh\necho {output}\n")
    path.chmod(0o755)


def complaint(*arguments, **environment):
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=PROJECT,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 1
    (sentence,) = done.stderr.splitlines()
    return sentence


def test_an_old_python_gets_one_sentence():
    pretend = (
        "import runpy, sys; sys.version_info = (3, 9); runpy.run_path('build.py', {}, '__main__')"
    )
    assert "needs Python 3.11 or later" in complaint("-c", pretend)


def test_missing_node_gets_one_sentence(tmp_path):
    assert "needs Node.js 20 or later" in complaint("build.py", PATH=str(tmp_path))


@posix_only
def test_an_old_node_gets_one_sentence(tmp_path):
    mock_program(tmp_path / "node", "v18.19.0")
    assert "not v18.19.0" in complaint("build.py", PATH=str(tmp_path))


@posix_only
def test_missing_npm_gets_one_sentence(tmp_path, monkeypatch):
    mock_program(tmp_path / "node", "v22.0.0")
    (tmp_path / "package-lock.json").write_text("{}")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BuildError, match="needs npm"):
        install_npm_packages(tmp_path)


def test_a_wrong_chromium_setting_gets_one_sentence(tmp_path):
    setting = str(tmp_path / "absent")
    assert "not a program" in complaint("build.py", "bench", WITSEND_CHROMIUM=setting)


@posix_only
def test_chromium_comes_from_the_setting_then_from_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("WITSEND_CHROMIUM", raising=False)
    assert find_chromium() is None
    mock_program(tmp_path / "chromium")
    assert find_chromium() == str(tmp_path / "chromium")
    mock_program(tmp_path / "mine")
    monkeypatch.setenv("WITSEND_CHROMIUM", str(tmp_path / "mine"))
    assert find_chromium() == str(tmp_path / "mine")
