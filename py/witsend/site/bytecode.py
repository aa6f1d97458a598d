"""Python sources in, the browser's bytecode out."""

import io
import json
import lzma
import marshal
import tarfile
import tempfile
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Literal, TypedDict

from witsend.site.npm import run_script
from witsend.site.paths import SITE, Files, write_tree

_HEADER_SIZE = 16
_XZ = {"id": lzma.FILTER_LZMA2, "dict_size": 2**20, "pb": 0}  # for text, in little memory
# Python needs these before our importer is in place.
_KEPT_APART = ("encodings/", "importlib/", "sitecustomize.", "types.", "warnings.", "_py_warnings.")


class Module(TypedDict):
    file: str | None  # None if the interpreter has its own copy
    needs: list[str]  # imported as it loads
    may_need: list[str]  # imported inside its functions


def compile_sources(
    kind: Literal["library", "app"], sources: Files, into: Path, library: Path | None = None
) -> None:
    """Fills a folder with files/ and modules.json; see compiler.py."""
    with tempfile.TemporaryDirectory() as scratch:
        write_tree(Path(scratch), sources)
        mounts = {"/source": Path(scratch), "/compiled": into}
        if library:
            mounts["/library"] = library / "files"
        code = (SITE / "compiler.py").read_text(encoding="utf-8") + f"compile_{kind}()"
        run_script("python", {"mounts": mounts, "code": code})


def modules_in(compiled: Path) -> dict[str, Module]:
    modules: dict[str, Module] = json.loads((compiled / "modules.json").read_bytes())
    return modules


def read_compiled(compiled: Path, names: Iterable[str], as_bytecode: Collection[str]) -> Files:
    """The named files, some of them as bytecode in place of their source."""
    chosen = (f"{name}c" if name in as_bytecode else name for name in names)
    return {name: (compiled / "files" / name).read_bytes() for name in chosen}


def joined(name: str, files: Mapping[str, bytes]) -> Files:
    """The files with their modules joined into two, and an index, for sitecustomize.py to import.

    The source is compressed with xz, which a host would not use. A start never opens it.
    """
    apart, places = dict(files), {}
    bytecode, source = bytearray(), bytearray()
    for path in sorted(files):
        if path.endswith((".py", ".pyc")) and not path.startswith(_KEPT_APART):
            whole, header = (bytecode, _HEADER_SIZE) if path.endswith("c") else (source, 0)
            code = apart.pop(path)[header:]
            places[path] = len(code), len(whole)
            whole += code
    return apart | {
        f"{name}.index": marshal.dumps(places, 2),  # version 2 is the same from every Python
        f"{name}.bytecode": bytes(bytecode),
        f"{name}.xz": lzma.compress(source, filters=[_XZ]),
    }


def archive(files: Mapping[str, bytes]) -> bytes:
    """A plain tar, with no dates or owners. The server compresses it; the browser need not."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as tar:
        # Files of one kind compress better side by side.
        for name in sorted(files, key=lambda name: (name.rpartition(".")[2], name)):
            entry = tarfile.TarInfo(name)
            entry.size = len(files[name])
            tar.addfile(entry, io.BytesIO(files[name]))
    return buffer.getvalue()
