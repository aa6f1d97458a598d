"""The site, built once for a whole test run."""

import os

from filelock import FileLock

from witsend.site.bundle import site_files
from witsend.site.output import write_site


def built_site(tmp_path_factory):
    run_folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        run_folder = run_folder.parent  # the workers' folders sit side by side in this one
    folder = run_folder / "site"
    with FileLock(run_folder / "site.lock"):
        if not folder.exists():
            write_site(folder, site_files())
    return folder
