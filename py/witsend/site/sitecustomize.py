"""Shipped as the browser's `sitecustomize`, to shorten start-up."""

import gc
import marshal
import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType


class Shipped:
    """Imports the bundle's bytecode with one read, where the usual finder looks five times."""

    def find_spec(self, name: str, _path: object, _target: object = None) -> ModuleSpec | None:
        stem = "/python/" + name.replace(".", "/")
        for file in (f"{stem}.pyc", f"{stem}/__init__.pyc"):
            try:
                with open(file, "rb", buffering=0) as bytecode:  # noqa: PTH123 - half the time
                    spec = ModuleSpec(name, self, origin=file, loader_state=bytecode.read())  # type: ignore[arg-type]
            except FileNotFoundError:
                continue
            spec.has_location = True
            if file != f"{stem}.pyc":
                spec.submodule_search_locations = [stem]
            return spec
        return None

    def create_module(self, _spec: ModuleSpec) -> None:
        """The default kind."""

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        bytecode, module.__spec__.loader_state = module.__spec__.loader_state, None
        exec(marshal.loads(memoryview(bytecode)[16:]), module.__dict__)


sys.meta_path.insert(sys.meta_path.index(PathFinder), Shipped())
# Start-up makes many objects and next to no garbage. The worker turns collection on again.
gc.disable()
