"""Which library modules ship: those that import statements can reach."""

from collections.abc import Iterable, Mapping

from witsend.site.bytecode import Module

# Whatever else the app imports ships too, with the app, so the runtime's URLs stay as they are.
RUNTIME_ROOTS = (
    # Pyodide starts with these.
    "_pyodide._future_helper _pyodide.docstring _pyodide.jsbind asyncio site sitecustomize "
    "pyodide._package_loader pyodide.code pyodide.ffi "
    # Compiled code imports these, where no import statement shows it.
    "_pylong copyreg dataclasses decimal enum fractions uuid warnings zoneinfo "
    "encodings.ascii encodings.cp437 encodings.cp1252 encodings.latin_1 encodings.mac_roman "
    "encodings.raw_unicode_escape encodings.unicode_escape encodings.utf_8 encodings.utf_8_sig "
    "encodings.utf_16 encodings.utf_16_be encodings.utf_16_le "
    "encodings.utf_32 encodings.utf_32_be encodings.utf_32_le "
    # segno tries these on any text.
    "encodings.shift_jis encodings.gb2312 "
    # pydantic imports these by name, on first use.
    "pydantic.alias_generators pydantic.dataclasses pydantic.functional_serializers "
    "pydantic.functional_validators pydantic.main pydantic.root_model pydantic.type_adapter "
    "pydantic.validate_call_decorator "
    # The libraries that the app is known to use.
    "base64 csv datetime hashlib html.parser jinja2 json random secrets segno urllib.parse"
).split()

# An import inside a library's function is not followed to these, nor to their submodules.
# One at the top of a module is, and so is any import of the app's own.
UNUSED = frozenset(
    (
        # Interactive and debugging aids, and the modules' own command lines.
        "_pyrepl argparse code doctest getopt optparse pdb pydoc rlcompleter tracemalloc unittest "
        # Networks, processes, archives and installed packages.
        "email ftplib http importlib.metadata importlib.resources multiprocessing socket ssl "
        "subprocess tarfile urllib.error urllib.request webbrowser zipfile bz2 lzma compression "
        "concurrent.futures.process concurrent.futures.interpreter plistlib xml ctypes "
        "importlib.readers pickle shutil tempfile "
        "pyodide._nodesock_transport pyodide.http pyodide.console "
        # pydantic's first version, and the methods that imitate it.
        "pydantic.deprecated pydantic.v1 "
        # What pydantic.version_info() prints.
        "pydantic._internal._git "
        # Jinja's extensions, which need its compiler.
        "jinja2.ext jinja2.compiler jinja2.lexer jinja2.parser "
        # Jinja's logging of undefined names, and random's self-test.
        "logging statistics"
    ).split()
)

# Imported at the top of a module, but only on other platforms or where a C module is missing.
FOR_OTHER_PLATFORMS = frozenset(
    "_py_abc _threading_local encodings._win_cp_codecs platform xml.sax.expatreader".split()
)


def reachable(
    roots: Iterable[str], modules: Mapping[str, Module], *, deferred: bool = True
) -> set[str]:
    """The files of the roots and of all that they import. Other names are built in, or values.

    Without `deferred`, imports inside functions are not followed.
    """
    seen: set[str] = set()
    waiting = list(roots)
    while waiting:
        for name in _lineage(waiting.pop()):
            if name in modules and name not in seen and name not in FOR_OTHER_PLATFORMS:
                seen.add(name)
                waiting += modules[name]["needs"]
                later = modules[name]["may_need"] if deferred else ()
                waiting += (n for n in later if UNUSED.isdisjoint(_lineage(n)))
    return {file for name in seen if (file := modules[name]["file"])}


def _lineage(name: str) -> list[str]:
    """Importing a.b.c imports a and a.b too."""
    parts = name.split(".")
    return [".".join(parts[: count + 1]) for count in range(len(parts))]
