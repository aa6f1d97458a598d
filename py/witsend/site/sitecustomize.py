"""Shipped as the browser's `sitecustomize`, to shorten start-up."""

import gc
import marshal
import os
import sys
from _lzma import LZMADecompressor
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

ROOT = "/python"


class Shipped:
    """Imports modules from the files that `bytecode.joined` made, with one read for each."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.bytecode = os.open(f"{ROOT}/{name}.bytecode", os.O_RDONLY)
        self.source = b""  # until a module needs it
        self.places: dict[str, tuple[int, int]] = marshal.loads(self._read("index"))

    def _read(self, suffix: str) -> bytes:
        with open(f"{ROOT}/{self.name}.{suffix}", "rb") as file:  # noqa: PTH123 - no pathlib yet
            return file.read()

    def find_spec(self, name: str, path: object, _: object = None) -> ModuleSpec | None:
        # By its package's folder, because Jinja makes up the name of the templates' package.
        folder = path[0] if isinstance(path, list) and path else ROOT
        stem = f"{folder}/{name.rpartition('.')[2]}"
        for ending in (".pyc", "/__init__.pyc", ".py", "/__init__.py"):
            if (file := f"{stem}{ending}".removeprefix(f"{ROOT}/")) in self.places:
                spec = ModuleSpec(name, self, origin=stem + ending, loader_state=file)  # type: ignore[arg-type]
                spec.has_location = True
                if ending.startswith("/"):
                    spec.submodule_search_locations = [stem]
                return spec
        return None

    def create_module(self, _spec: ModuleSpec) -> None:
        """The default kind."""

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        file = module.__spec__.loader_state
        size, offset = self.places[file]
        if file.endswith(".pyc"):
            code = marshal.loads(os.pread(self.bytecode, size, offset))
        else:
            self.source = self.source or LZMADecompressor().decompress(self._read("xz"))
            code = compile(self.source[offset : offset + size], file, "exec", optimize=2)
        exec(code, module.__dict__)


for joined in ("library", "app"):
    sys.meta_path.insert(sys.meta_path.index(PathFinder), Shipped(joined))
# Start-up makes many objects and next to no garbage. The worker turns collection on again.
gc.disable()
