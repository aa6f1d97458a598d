"""What each change to other people's code saves. It takes minutes, so it runs only when named."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from witsend.site import reachable
from witsend.site.library import compiled_library
from witsend.site.patches import PATCHES
from witsend.site.paths import write_tree
from witsend.site.python import app_archive, runtime_files
from witsend.site.tools import node, run

Times = dict[str, float]  # by module
STARTS, WARM_UPS, SLOW_MS = 12, 2, 1.5
# What a patch lets the build cut, although only an import inside a function asks for it.
NEEDED_WITHOUT = {"No pydantic plugins": {"importlib.readers", "email", "zipfile"}}


def patches(_bench: object) -> Iterator[tuple[str, float, None, str]]:
    """Starts the app under Node without each patch in turn, against a start with all of them."""
    unused, sizes = reachable.UNUSED, {}
    with TemporaryDirectory() as folder:
        for number, name in enumerate(("", *PATCHES)):
            reachable.UNUSED = unused - NEEDED_WITHOUT.get(name, set())
            compiled = compiled_library(*filter(None, [name]))
            files = runtime_files(compiled)
            archives = {"library": files["library.tar"], "app": app_archive(compiled)}
            sizes[name] = sum(len(gzip.compress(one, 6)) for one in archives.values())
            numbered = {f"{part}-{number}.tar": one for part, one in archives.items()}
            write_tree(Path(folder), files | numbered)
        reachable.UNUSED = unused
        script = Path(__file__).with_suffix(".mjs")
        printed = run(node(), script, folder, str(len(sizes)), str(STARTS))
    whole, *others = (starts[WARM_UPS:] for starts in json.loads(printed))
    usual = _medians(whole)
    total = sum(_medians([_steadied(start, usual) for start in whole]).values())
    yield "A start's imports under Node, with every patch", total, None, "ms"
    for name, starts in zip(PATCHES, others, strict=True):
        took = sum(_medians([_steadied(start, usual) for start in starts]).values())
        saved = (sizes[name] - sizes[""]) / 1e3
        yield f"{name}: saves {saved:.0f} KB, and", took - total, None, "ms"


def _medians(starts: list[Times]) -> Times:
    return {module: median(start[module] for start in starts) for module in starts[0]}


def _steadied(start: Times, usual: Times) -> Times:
    """A start's times at the machine's usual speed, which varies by more than most patches save.

    Its speed is judged by the slower imports, which depend least on how a module is found.
    """
    speed = median(start[name] / usual[name] for name in start if usual.get(name, 0) > SLOW_MS)
    return {module: took / speed for module, took in start.items()}
