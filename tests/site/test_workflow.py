import shutil
import subprocess

import pytest

from witsend.site.paths import PROJECT


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_the_pages_workflow_is_valid():
    workflow = PROJECT / ".github/workflows/pages.yml"
    done = subprocess.run(["actionlint", workflow], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
