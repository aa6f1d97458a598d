"""What each change to other people's code saves. It takes minutes, so it runs only when named."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from witsend.site import reachable
from witsend.site.library import compiled_library
from witsend.site.patches import PATCHES
from witsend.site.paths import write_tree
from witsend.site.python import app_archive, runtime_files
from witsend.site.tools import node, run

STARTS = 19
QUICKEST = 4
# Without its patch, pydantic needs these; with it, they are cut.
PLUGINS_NEED = {"importlib.metadata", "importlib.readers", "email", "zipfile"}


def patches(_bench: object) -> Iterator[tuple[str, float, None, str]]:
    """Starts the app under Node without each patch in turn, against a start with all of them."""
    reachable.UNUSED -= PLUGINS_NEED
    app, sizes = app_archive(compiled_library()), {}
    with TemporaryDirectory() as folder:
        for number, name in enumerate(("", *PATCHES)):
            files = runtime_files(compiled_library(*filter(None, [name])))
            sizes[name] = len(gzip.compress(files["library.tar"], 6))
            write_tree(
                Path(folder), {**files, "app.tar": app, f"{number}.tar": files["library.tar"]}
            )
        script = Path(__file__).with_suffix(".mjs")
        printed = run(node(), "--expose-gc", script, folder, str(len(sizes)), str(STARTS))
    # A busy machine only ever adds time, so the quickest starts are compared.
    whole, *others = (mean(sorted(times)[:QUICKEST]) for times in json.loads(printed))
    yield "A start under Node, with every patch", whole, None, "ms"
    for name, took in zip(PATCHES, others, strict=True):
        yield (
            f"{name}: saves {(sizes[name] - sizes['']) / 1e3:.0f} KB, and",
            took - whole,
            None,
            "ms",
        )
