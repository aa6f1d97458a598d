"""Shipped as the browser's `sitecustomize`, to shorten start-up."""

import gc
import marshal
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

ROOT = "/python"


class Shipped:
    """Imports bytecode from a file that `bytecode.joined` made, with one read for each module."""

    def __init__(self, name: str) -> None:
        self.file = os.open(f"{ROOT}/{name}.bytecode", os.O_RDONLY)
        with open(f"{ROOT}/{name}.index", "rb") as index:  # noqa: PTH123 - pathlib is not loaded yet
            self.places: dict[str, tuple[int, int]] = marshal.loads(index.read())

    def find_spec(self, name: str, _path: object, _target: object = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        for file in (f"{stem}.pyc", f"{stem}/__init__.pyc"):
            if place := self.places.get(file):
                spec = ModuleSpec(name, self, origin=f"{ROOT}/{file}", loader_state=place)  # type: ignore[arg-type]
                spec.has_location = True
                if file != f"{stem}.pyc":
                    spec.submodule_search_locations = [f"{ROOT}/{stem}"]
                return spec
        return None

    def create_module(self, _spec: ModuleSpec) -> None:
        """The default kind."""

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        size, offset = module.__spec__.loader_state
        exec(marshal.loads(os.pread(self.file, size, offset)), module.__dict__)


for joined in ("library", "app"):
    sys.meta_path.insert(sys.meta_path.index(PathFinder), Shipped(joined))
# Start-up makes many objects and next to no garbage. The worker turns collection on again.
gc.disable()
